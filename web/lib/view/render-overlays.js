/** The debugging views behind Render's `show...` options. */
import { worldBox } from '../bridge/outline.js';
import { circle, drawnOutline, drawnPoint, eachPart, fill, line, place, stroke, trace } from './scene.js';
import { listOf } from '../api/internal/operands.js';

/** @typedef {import('clatter').Body} BodyType */

/** Labels and axes reach at most this far beyond a part, in px. */
const labelRoom = () => 80;
const AXIS_LENGTH = 20;
const NORMAL_LENGTH = 8;

/** @type {(alpha: number) => string} */
const white = (alpha) => `rgba(255,255,255,${alpha})`;
/** @type {(alpha: number) => string} */
const orange = (alpha) => `rgba(255,165,0,${alpha})`;

/** @type {(bodies: readonly BodyType[], visit: (body: BodyType) => void) => void} */
function eachBody(bodies, visit) {
  for (const body of listOf('Render', 'bodies', bodies)) {
    place(body);
    if (body.render.visible) visit(body);
  }
}

/** @type {typeof import('clatter').Render.bodyConvexHulls} */
export function bodyConvexHulls(_render, bodies, context) {
  context.beginPath();
  eachBody(bodies, (body) => body.parts.length > 1 && trace(context, drawnOutline(body)));
  stroke(context, white(0.2), 1);
}

/** @type {typeof import('clatter').Render.vertexNumbers} */
export function vertexNumbers(_render, bodies, context) {
  context.fillStyle = white(0.2);
  eachPart(bodies, context, labelRoom, (part, _body, _reach, index) => {
    const { x, y } = drawnPoint(part.position);
    const { points, count } = drawnOutline(part);
    for (let i = 0; i < count; i++) {
      context.fillText(`${index}_${i}`, x + 0.8 * (points[2 * i] - x), y + 0.8 * (points[2 * i + 1] - y));
    }
  });
}

/** @type {typeof import('clatter').Render.mousePosition} */
export function mousePosition(_render, mouse, context) {
  const { x, y } = mouse.position;
  context.fillStyle = white(0.8);
  context.fillText(`${Number(x.toFixed(2))}  ${Number(y.toFixed(2))}`, x + 5, y - 5);
}

/** @type {typeof import('clatter').Render.bodyBounds} */
export function bodyBounds(render, bodies, context) {
  context.beginPath();
  eachPart(bodies, context, labelRoom, (part, { velocity: { x, y } }) => {
    const { minX, minY, maxX, maxY } = worldBox(part);
    context.rect(minX + Math.min(0, x), minY + Math.min(0, y), maxX - minX + Math.abs(x), maxY - minY + Math.abs(y));
  });
  stroke(context, render.options.wireframes ? white(0.08) : 'rgba(0,0,0,0.1)', 1);
}

/** @type {typeof import('clatter').Render.bodyAxes} */
export function bodyAxes(render, bodies, context) {
  const { showAxes, wireframes } = render.options;
  context.beginPath();
  eachPart(bodies, context, labelRoom, (part) => {
    const { x, y } = drawnPoint(part.position);
    const { points, count } = drawnOutline(part);
    const last = 2 * count - 2;
    // Parallel edges share an axis.
    const seen = new Set();
    for (let at = last, next = 0; at >= 0; next = at, at -= 2) {
      const angle = Math.atan2(points[at] - points[next], points[next + 1] - points[at + 1]);
      const direction = Math.round((angle / Math.PI + 1) * 1000) % 1000;
      if (seen.has(direction)) continue;
      seen.add(direction);
      if (showAxes) line(context, x, y, x + AXIS_LENGTH * Math.cos(angle), y + AXIS_LENGTH * Math.sin(angle));
      // Going over the indicator once for each axis makes a hairline bold enough to see.
      else line(context, x, y, (points[0] + points[last]) / 2, (points[1] + points[last + 1]) / 2);
    }
  });
  if (wireframes) return stroke(context, 'indianred', 1);
  context.globalCompositeOperation = 'overlay';
  stroke(context, white(0.4), 2);
  context.globalCompositeOperation = 'source-over';
}

/** @type {typeof import('clatter').Render.bodyPositions} */
export function bodyPositions(render, bodies, context) {
  context.beginPath();
  eachBody(bodies, (body) => {
    for (const part of body.parts) circle(context, drawnPoint(part.position), 3);
  });
  fill(context, render.options.wireframes ? 'indianred' : 'rgba(0,0,0,0.5)');
  context.beginPath();
  eachBody(bodies, (body) => circle(context, drawnPoint(body.positionPrev), 2));
  fill(context, orange(0.8));
}

/** @type {typeof import('clatter').Render.bodyVelocity} */
export function bodyVelocity(_render, bodies, context) {
  context.beginPath();
  eachBody(bodies, ({ position, velocity }) => {
    const { x, y } = drawnPoint(position);
    line(context, x, y, x + velocity.x, y + velocity.y);
  });
  stroke(context, 'cornflowerblue', 3);
}

/** @type {typeof import('clatter').Render.bodyIds} */
export function bodyIds(_render, bodies, context) {
  context.font = '12px Arial';
  context.fillStyle = white(0.5);
  eachPart(bodies, context, labelRoom, (part) => {
    const { x, y } = drawnPoint(part.position);
    context.fillText(String(part.id), x + 10, y - 10);
  });
}

/** @type {typeof import('clatter').Render.collisions} */
export function collisions(render, pairs, context) {
  const { wireframes } = render.options;
  const touching = listOf('Render.collisions', 'pairs', pairs).filter((pair) => pair.isActive && pair.contactCount > 0);
  context.beginPath();
  for (const { contacts, contactCount } of touching) {
    for (const { vertex } of contacts.slice(0, contactCount)) {
      if (vertex) context.rect(vertex.x - 1.5, vertex.y - 1.5, 3.5, 3.5);
    }
  }
  fill(context, wireframes ? white(0.7) : 'orange');
  context.beginPath();
  for (const { contacts, contactCount, collision } of touching) {
    const first = contacts[0].vertex;
    const last = contacts[contactCount - 1].vertex;
    if (!first || !last) continue;
    const x = (first.x + last.x) / 2;
    const y = (first.y + last.y) / 2;
    const length = collision.parentA.isStatic ? -NORMAL_LENGTH : NORMAL_LENGTH;
    line(context, x + collision.normal.x * length, y + collision.normal.y * length, x, y);
  }
  stroke(context, wireframes ? orange(0.7) : 'orange', 1);
}

/** @type {typeof import('clatter').Render.separations} */
export function separations(render, pairs, context) {
  context.beginPath();
  for (const { isActive, collision } of listOf('Render.separations', 'pairs', pairs)) {
    if (!isActive) continue;
    const { parentA, parentB, bodyA, bodyB, penetration } = collision;
    const shareA = parentA.isStatic ? 0 : parentB.isStatic ? 1 : 0.5;
    /** @type {(body: BodyType, share: number) => void} */
    const move = ({ position: { x, y } }, share) => {
      line(context, x, y, x + penetration.x * share, y + penetration.y * share);
    };
    move(bodyA, shareA);
    move(bodyB, shareA - 1);
  }
  stroke(context, render.options.wireframes ? orange(0.5) : 'orange', 1);
}

/**
 * @typedef {object} Inspector What is read of a MatterTools inspector.
 * @property {import('./render-view.js').FullRender} render
 * @property {{ data: BodyType | import('clatter').Constraint }[]} selected
 * @property {object | null} selectStart
 * @property {import('clatter').Bounds} selectBounds
 */

/** @type {typeof import('clatter').Render.inspector} */
export function inspector(given, context) {
  const { render, selected, selectStart, selectBounds } = /** @type {Inspector} */ (given);
  context.save();
  if (render.options.hasBounds)
    /** @type {typeof import('clatter').Render} */ (render.controller).startViewTransform(render);
  context.translate(0.5, 0.5);
  context.setLineDash([1, 2]);
  context.beginPath();
  for (const { data } of selected) {
    if ('parts' in data) {
      const { minX, minY, maxX, maxY } = worldBox(data);
      context.rect(...wholePixels(minX - 3, minY - 3, maxX - minX + 6, maxY - minY + 6));
    } else if ('pointA' in data) {
      const point = data.bodyA ? data.pointB : data.pointA;
      if (point) circle(context, point, 10);
    }
  }
  stroke(context, orange(0.9), 1);
  context.setLineDash([]);
  if (selectStart) {
    const { min, max } = selectBounds;
    context.beginPath();
    context.rect(...wholePixels(min.x, min.y, max.x - min.x, max.y - min.y));
    stroke(context, orange(0.6), 1);
    fill(context, orange(0.1));
  }
  context.restore();
}

/** @type {(...box: [number, number, number, number]) => [number, number, number, number]} */
function wholePixels(x, y, width, height) {
  return [Math.floor(x), Math.floor(y), Math.floor(width), Math.floor(height)];
}
