/**
 * Knots: moving bodies that constraints hold, and that were never added to a world. Matter.js moves them by their
 * constraints alone, and programs hang loads from them. Each has a twin that no list of bodies accounts for.
 */
import { removeTwin } from './body-members.js';
import { BodyTwin, syncBody } from './body-twins.js';

/** @typedef {import('./world-twin.js').WorldTwin} WorldTwin */
/** @typedef {import('./state.js').BodyState} BodyState */

/** @param {BodyState} state */
export const isKnot = (state) => !state.wasInWorld && !state.props.isStatic;

/**
 * Gives a knot its twin. Not for a paused step.
 * @param {WorldTwin} worldTwin
 * @param {BodyState} state
 */
export function addKnot(worldTwin, state) {
  const twin = new BodyTwin(state.body, state);
  twin.listings = 0;
  twin.isKnot = true;
  worldTwin.twinOf.set(state, twin);
  worldTwin.knots = [...worldTwin.knots, twin];
  syncBody(worldTwin, twin, false);
  return twin;
}

/**
 * Drops the knots that no constraint holds any more, and forgets those that have joined the world.
 * @param {WorldTwin} worldTwin
 * @param {boolean} isPaused
 */
export function dropLooseKnots(worldTwin, isPaused) {
  const { knots, joints } = worldTwin;
  const held = new Set();
  for (const { a, b } of joints) for (const { body } of [a, b]) held.add(body?._clatter?.parent ?? body?._clatter);
  const kept = knots.filter((twin) => twin.isKnot && held.has(twin.state));
  if (kept.length === knots.length) return;
  for (const twin of knots) if (twin.isKnot && !held.has(twin.state)) removeTwin(worldTwin, twin, isPaused);
  worldTwin.knots = kept;
}
