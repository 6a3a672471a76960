/** Draws constraints and joints. */
import { circle, drawnPoint, fill, line, place, stroke, viewOf } from './scene.js';
import { listOf } from '../api/internal/operands.js';

/** @typedef {import('clatter').Body} BodyType */
/** @typedef {import('clatter').Joint} JointType */
/** @typedef {{ x: number, y: number }} Point */

const ANCHOR_RADIUS = 3;
const JOINT_RADIUS = 5;
const COIL_RADIUS = 4;
/** How far a slider's rail is drawn past the carriage, on a side with no limit. */
const OPEN_RAIL = 30;

/** @type {(body: BodyType | null | undefined, offset: Point) => Point} */
function anchorOf(body, offset) {
  if (!body) return offset;
  place(body);
  const { x, y } = drawnPoint({ x: body.position.x + offset.x, y: body.position.y + offset.y });
  return { x, y };
}

/** @type {(context: CanvasRenderingContext2D, a: Point, b: Point, restLength: number) => void} */
function traceSpring(context, a, b, restLength) {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const pieces = Math.ceil(Math.min(20, Math.max(12, restLength / 5)));
  let side = COIL_RADIUS / (Math.sqrt(dx * dx + dy * dy) || 1);
  context.moveTo(a.x, a.y);
  for (let i = 1; i < pieces; i++, side = -side) {
    context.lineTo(a.x + (dx * i) / pieces + dy * side, a.y + (dy * i) / pieces - dx * side);
  }
  context.lineTo(b.x, b.y);
}

/**
 * A slack rope hangs as a parabola of about its own length.
 * @type {(context: CanvasRenderingContext2D, a: Point, b: Point, length: number) => void}
 */
function traceRope(context, a, b, length) {
  const span2 = (b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y);
  const dip = 0.9 * Math.sqrt(Math.max(0, length * length - span2));
  context.moveTo(a.x, a.y);
  context.quadraticCurveTo((a.x + b.x) / 2, (a.y + b.y) / 2 + dip, b.x, b.y);
}

/** @type {(context: CanvasRenderingContext2D, joint: JointType, a: Point, b: Point) => void} */
function traceRail(context, { axis, limits }, a, b) {
  if (!axis) return;
  const travel = (b.x - a.x) * axis.x + (b.y - a.y) * axis.y;
  const ends = [limits?.min, limits?.max].map((limit, i) => {
    const isOpen = !Number.isFinite(limit);
    const along = isOpen ? (i ? Math.max(0, travel) + OPEN_RAIL : Math.min(0, travel) - OPEN_RAIL) : Number(limit);
    const x = a.x + axis.x * along;
    const y = a.y + axis.y * along;
    const stop = isOpen ? 0 : JOINT_RADIUS;
    line(context, x - axis.y * stop, y + axis.x * stop, x + axis.y * stop, y - axis.x * stop);
    return { x, y };
  });
  line(context, ends[0].x, ends[0].y, ends[1].x, ends[1].y);
}

/**
 * A wheel's two anchors coincide at rest, so its spring is drawn from further along the axis, on the chassis's side.
 * @type {(context: CanvasRenderingContext2D, joint: JointType, a: Point, b: Point) => void}
 */
function traceSuspension(context, { axis, pointA }, a, b) {
  if (!axis || !pointA) return;
  const along = pointA.x * axis.x + pointA.y * axis.y < 0 ? OPEN_RAIL : -OPEN_RAIL;
  traceSpring(context, { x: a.x + axis.x * along, y: a.y + axis.y * along }, b, 0);
}

/** @type {(context: CanvasRenderingContext2D, joint: JointType, a: Point, b: Point) => void} */
function tracePulley(context, { groundA, groundB }, a, b) {
  if (!groundA || !groundB) return;
  context.moveTo(a.x, a.y);
  for (const { x, y } of [groundA, groundB, b]) context.lineTo(x, y);
  circle(context, groundA, JOINT_RADIUS);
  circle(context, groundB, JOINT_RADIUS);
}

/** @type {(context: CanvasRenderingContext2D, joint: JointType, a: Point, b: Point) => void} */
function traceJoint(context, joint, a, b) {
  const { kind } = joint;
  if (kind === 'gear') return line(context, a.x, a.y, b.x, b.y);
  if (kind === 'pulley') return tracePulley(context, joint, a, b);
  if (kind === 'rope') return traceRope(context, a, b, joint.length);
  if (kind === 'slider') traceRail(context, joint, a, b);
  if (kind === 'wheel') traceSuspension(context, joint, a, b);
  if (kind === 'hinge' || kind === 'wheel') circle(context, b, JOINT_RADIUS);
  else context.rect(b.x - JOINT_RADIUS, b.y - JOINT_RADIUS, 2 * JOINT_RADIUS, 2 * JOINT_RADIUS);
}

/** @type {typeof import('clatter').Render.constraints} */
export function constraints(constraints, context) {
  const view = viewOf(context);
  for (const constraint of listOf('Render.constraints', 'constraints', constraints)) {
    const { render: style, pointA, pointB } = constraint;
    if (!style.visible || !pointA || !pointB) continue;
    const a = anchorOf(constraint.bodyA, pointA);
    const b = anchorOf(constraint.bodyB, pointB);
    const joint = /** @type {JointType} */ (constraint);
    // Rails and slack ropes can be on screen when neither of their anchors is.
    const margin = joint.kind ? Infinity : COIL_RADIUS + 5 * (style.lineWidth || 0);
    if (Math.max(a.x, b.x) + margin < view.minX || Math.min(a.x, b.x) - margin > view.maxX) continue;
    if (Math.max(a.y, b.y) + margin < view.minY || Math.min(a.y, b.y) - margin > view.maxY) continue;

    context.beginPath();
    if (joint.kind) traceJoint(context, joint, a, b);
    else if (style.type === 'pin') circle(context, a, ANCHOR_RADIUS);
    else if (style.type === 'spring') traceSpring(context, a, b, constraint.length);
    else line(context, a.x, a.y, b.x, b.y);
    if (style.lineWidth) stroke(context, style.strokeStyle, style.lineWidth);
    if (!style.anchors) continue;
    context.beginPath();
    circle(context, a, ANCHOR_RADIUS);
    circle(context, b, ANCHOR_RADIUS);
    fill(context, style.strokeStyle);
  }
}
