/** Implements `Matter.Bounds`, which web/types/geometry.d.ts declares and documents. */
import { box, operands, pointList, put } from './internal/operands.js';

/** @typedef {import('clatter').Vector} VectorType */
/** @typedef {import('clatter').Bounds} BoundsType */

/**
 * Writes in place, since callers keep `bounds.min`.
 * @param {BoundsType} bounds
 * @param {number} minX
 * @param {number} minY
 * @param {number} maxX
 * @param {number} maxY
 */
function place({ min, max }, minX, minY, maxX, maxY) {
  put(min, minX, minY);
  put(max, maxX, maxY);
}

/** @type {typeof import('clatter').Bounds} */
export const Bounds = {
  create: function (vertices) {
    const bounds = { min: { x: 0, y: 0 }, max: { x: 0, y: 0 } };
    if (vertices) Bounds.update(bounds, pointList('Bounds.create', 'vertices', /** @type {VectorType[]} */ (vertices)));
    return bounds;
  },

  update(bounds, vertices, velocity) {
    const caller = 'Bounds.update';
    box(caller, 'bounds', bounds);
    const { x: dx, y: dy } = operands(caller, 'velocity', velocity || { x: 0, y: 0 });
    let minX = Infinity;
    let minY = Infinity;
    let maxX = -Infinity;
    let maxY = -Infinity;
    for (const { x, y } of pointList(caller, 'vertices', /** @type {VectorType[]} */ (vertices))) {
      if (x < minX) minX = x;
      if (x > maxX) maxX = x;
      if (y < minY) minY = y;
      if (y > maxY) maxY = y;
    }
    place(
      bounds,
      dx > 0 ? minX : minX + dx,
      dy > 0 ? minY : minY + dy,
      dx > 0 ? maxX + dx : maxX,
      dy > 0 ? maxY + dy : maxY,
    );
  },

  contains(bounds, point) {
    const { min, max } = box('Bounds.contains', 'bounds', bounds);
    const { x, y } = operands('Bounds.contains', 'point', point);
    return min.x <= x && x <= max.x && min.y <= y && y <= max.y;
  },

  overlaps(boundsA, boundsB) {
    const a = box('Bounds.overlaps', 'boundsA', boundsA);
    const b = box('Bounds.overlaps', 'boundsB', boundsB);
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
  },

  translate(bounds, vector) {
    const { min, max } = box('Bounds.translate', 'bounds', bounds);
    const { x, y } = operands('Bounds.translate', 'vector', vector);
    place(bounds, min.x + x, min.y + y, max.x + x, max.y + y);
  },

  shift(bounds, position) {
    const { min, max } = box('Bounds.shift', 'bounds', bounds);
    const { x, y } = operands('Bounds.shift', 'position', position);
    place(bounds, x, y, x + (max.x - min.x), y + (max.y - min.y));
  },
};
