/** All poses in one array, blended between the last two updates when a Runner asks for that. */
import { engineStateOf } from './engine-state.js';
import { joinMembers, listComposites } from './members.js';

/** @typedef {import('clatter').Engine} EngineType */
/** @typedef {{ bodies: import('clatter').Body[], data: Float64Array }} Poses */
/** @typedef {{ alpha: number, now: Poses, before: Poses }} Blend */

const noPoses = () => ({ bodies: [], data: new Float64Array(0) });

/** @param {EngineType} engine */
const blendOf = (engine) => (engineStateOf(engine).blend ??= { alpha: 1, now: noPoses(), before: noPoses() });

/**
 * @param {EngineType} engine
 * @param {Poses} poses
 * @param {Poses['bodies']} known A list that probably still holds.
 */
function read(engine, poses, known) {
  const bodies = (poses.bodies = joinMembers(listComposites(engine.world, []), 'bodies', known));
  if (poses.data.length !== 3 * bodies.length) {
    const { buffer } = poses.data;
    const room = buffer.byteLength >= 24 * bodies.length ? buffer : new ArrayBuffer(48 * bodies.length);
    poses.data = new Float64Array(room, 0, 3 * bodies.length);
  }
  const { data } = poses;
  for (let i = 0; i < bodies.length; i++) {
    const { position, angle } = bodies[i];
    data[3 * i] = position.x;
    data[3 * i + 1] = position.y;
    data[3 * i + 2] = angle;
  }
  return poses;
}

/**
 * Notes the poses before an update.
 * @param {EngineType} engine
 */
export function rememberPoses(engine) {
  const { before, now } = blendOf(engine);
  now.bodies = read(engine, before, now.bodies).bodies;
}

/**
 * @param {EngineType} engine
 * @param {number} alpha From 0, before the last update, to 1, after it.
 */
export function setBlend(engine, alpha) {
  blendOf(engine).alpha = alpha;
}

/** @param {EngineType} engine */
export const isBlending = (engine) => (engine._clatter?.blend?.alpha ?? 1) < 1;

/** @param {EngineType} engine */
export function posesOf(engine) {
  const { alpha, before, now } = blendOf(engine);
  const { bodies, data } = read(engine, now, now.bodies);
  if (alpha >= 1) return now;
  const places = bodies === before.bodies ? null : new Map(before.bodies.map((body, i) => [body, i]));
  for (let i = 0; i < bodies.length; i++) {
    const was = places ? places.get(bodies[i]) : i;
    for (let k = 0; was !== undefined && k < 3; k++)
      data[3 * i + k] += (before.data[3 * was + k] - data[3 * i + k]) * (1 - alpha);
  }
  return now;
}
