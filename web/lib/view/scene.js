/** What there is to draw: the parts that are on screen, at their true or their interpolated poses. */
import { Engine } from '../api/engine.js';
import { isBlending } from '../bridge/blend.js';
import { reachOf, worldOutline } from '../bridge/outline.js';

/** @typedef {string | undefined} Colour A canvas ignores one that is missing, and keeps the last. */
/** @typedef {import('clatter').Body} BodyType */
/** @typedef {{ minX: number, minY: number, maxX: number, maxY: number }} Box */
/** @typedef {{ points: ArrayLike<number>, count: number }} Outline */

export const TURN = 2 * Math.PI;

/** @type {Map<BodyType, number>} Where each body's pose starts in `blendedPoses`. Empty unless interpolating. */
const blendedAt = new Map();
/** @type {ArrayLike<number>} */
let blendedPoses = [];

/** The rigid motion from the true pose of the body last given to `place` to its drawn pose. */
export const shift = { active: false, angle: 0, cos: 1, sin: 0, x: 0, y: 0 };
const point = { x: 0, y: 0 };
const shifted = { points: /** @type {number[]} */ ([]), count: 0 };

/** @param {import('clatter').Engine} engine */
export function beginScene(engine) {
  if (!isBlending(engine)) return;
  const { bodies, data } = Engine.poses(engine);
  for (let i = 0; i < bodies.length; i++) blendedAt.set(bodies[i], 3 * i);
  blendedPoses = data;
}

export function endScene() {
  blendedAt.clear();
}

/**
 * Chooses the body that `drawnPoint` and `drawnOutline` answer for.
 * @param {BodyType} body
 */
export function place(body) {
  const at = blendedAt.size ? blendedAt.get(body) : undefined;
  shift.active = at !== undefined;
  shift.angle = 0;
  if (at === undefined) return;
  const { x, y } = body.position;
  shift.angle = blendedPoses[at + 2] - body.angle;
  shift.cos = Math.cos(shift.angle);
  shift.sin = Math.sin(shift.angle);
  shift.x = blendedPoses[at] - (shift.cos * x - shift.sin * y);
  shift.y = blendedPoses[at + 1] - (shift.sin * x + shift.cos * y);
}

/**
 * @param {{ x: number, y: number }} given A point of the placed body.
 * @returns {{ x: number, y: number }} Valid until the next call.
 */
export function drawnPoint(given) {
  if (!shift.active) return given;
  const { x, y } = given;
  point.x = shift.cos * x - shift.sin * y + shift.x;
  point.y = shift.sin * x + shift.cos * y + shift.y;
  return point;
}

/**
 * @param {BodyType} part A part of the placed body.
 * @param {Outline} outline
 * @returns {Outline} Valid until the next call.
 */
export function drawnOutline(part, outline = worldOutline(part)) {
  if (!shift.active) return outline;
  const { points, count } = outline;
  for (let at = 0; at < 2 * count; at += 2) {
    shifted.points[at] = shift.cos * points[at] - shift.sin * points[at + 1] + shift.x;
    shifted.points[at + 1] = shift.sin * points[at] + shift.cos * points[at + 1] + shift.y;
  }
  shifted.count = count;
  return shifted;
}

/**
 * The part of the world that can leave a mark on the canvas, whoever set the context's transform.
 * @param {CanvasRenderingContext2D} context
 * @returns {Box}
 */
export function viewOf(context) {
  const inverse = context.getTransform?.()?.inverse?.();
  if (!inverse) return { minX: -Infinity, minY: -Infinity, maxX: Infinity, maxY: Infinity };
  const { a, b, c, d, e, f } = inverse;
  const margin = 2 + 2 * context.shadowBlur + Math.abs(context.shadowOffsetX) + Math.abs(context.shadowOffsetY);
  const halfWidth = context.canvas.width / 2;
  const halfHeight = context.canvas.height / 2;
  const x = a * halfWidth + c * halfHeight + e;
  const y = b * halfWidth + d * halfHeight + f;
  const halfX = Math.abs(a) * (halfWidth + margin) + Math.abs(c) * (halfHeight + margin);
  const halfY = Math.abs(b) * (halfWidth + margin) + Math.abs(d) * (halfHeight + margin);
  return { minX: x - halfX, minY: y - halfY, maxX: x + halfX, maxY: y + halfY };
}

/** @type {(view: Box, centre: { x: number, y: number }, reach: number) => boolean} */
export function inView(view, { x, y }, reach) {
  return x + reach >= view.minX && x - reach <= view.maxX && y + reach >= view.minY && y - reach <= view.maxY;
}

/**
 * Visits the parts of the visible bodies that are on screen, each with its body placed.
 * @param {readonly BodyType[]} bodies
 * @param {CanvasRenderingContext2D} context
 * @param {(part: BodyType) => number} overhang How far beyond its outline a part's drawing may go, in px.
 * @param {(part: BodyType, body: BodyType, reach: number, index: number) => void} visit Given the body's index.
 */
export function eachPart(bodies, context, overhang, visit) {
  const view = viewOf(context);
  for (let i = 0; i < bodies.length; i++) {
    const body = bodies[i];
    if (!body.render.visible) continue;
    place(body);
    const { parts } = body;
    const reach = reachOf(body);
    const centre = drawnPoint(body.position);
    if (parts.length < 2) {
      if (inView(view, centre, reach) || inView(view, centre, reach + overhang(body))) visit(body, body, reach, i);
      continue;
    }
    // The first part of a compound is its hull. Parts are judged by the body's reach, since reading their own
    // positions would make the engine keep those current from then on.
    const { x, y } = centre;
    for (let k = 1; k < parts.length; k++) {
      if (inView(view, { x, y }, reach + overhang(parts[k]))) visit(parts[k], body, reach, i);
    }
  }
}

/**
 * Adds an outline to the context's path.
 * @param {CanvasRenderingContext2D} context
 * @param {Outline} outline
 * @param {boolean[] | null} [hidden] For each corner, whether to leave out the edge that starts there.
 */
export function trace(context, { points, count }, hidden) {
  context.moveTo(points[0], points[1]);
  for (let i = 1; i <= (count > 2 ? count : 1); i++) {
    const at = i < count ? 2 * i : 0;
    if (hidden?.[i - 1]) context.moveTo(points[at], points[at + 1]);
    else context.lineTo(points[at], points[at + 1]);
  }
}

/** @type {(context: CanvasRenderingContext2D, colour: Colour, width: number) => void} */
export function stroke(context, colour, width) {
  context.strokeStyle = /** @type {string} */ (colour);
  context.lineWidth = width;
  context.stroke();
}

/** @type {(context: CanvasRenderingContext2D, colour: Colour) => void} */
export function fill(context, colour) {
  context.fillStyle = /** @type {string} */ (colour);
  context.fill();
}

/** @type {(context: CanvasRenderingContext2D, x0: number, y0: number, x1: number, y1: number) => void} */
export function line(context, x0, y0, x1, y1) {
  context.moveTo(x0, y0);
  context.lineTo(x1, y1);
}

/** @type {(context: CanvasRenderingContext2D, centre: { x: number, y: number }, radius: number) => void} */
export function circle(context, { x, y }, radius) {
  context.moveTo(x + radius, y);
  context.arc(x, y, radius, 0, TURN);
}
