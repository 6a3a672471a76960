import { box, isNowhere, operands, pointList } from './internal/vector-check.js';

/** @typedef {import('./vector.js').VectorType} VectorType */

/**
 * @typedef {object} BoundsType
 * @property {VectorType} min The top left corner.
 * @property {VectorType} max The bottom right corner.
 */

/**
 * Writes in place, since callers keep `bounds.min`.
 * @param {BoundsType} bounds
 * @param {number} minX
 * @param {number} minY
 * @param {number} maxX
 * @param {number} maxY
 */
function place({ min, max }, minX, minY, maxX, maxY) {
  min.x = minX;
  min.y = minY;
  max.x = maxX;
  max.y = maxY;
}

/** Boxes aligned with the axes, as `{ min, max }`. Their edges count as inside. */
export const Bounds = {
  /**
   * The box around some points, or an empty one at the origin.
   * @param {VectorType[]} [vertices]
   * @returns {BoundsType}
   */
  create(vertices) {
    const bounds = { min: { x: 0, y: 0 }, max: { x: 0, y: 0 } };
    if (vertices) Bounds.update(bounds, pointList('Bounds.create', 'vertices', vertices));
    return bounds;
  },

  /**
   * Fits a box around some points.
   * @param {BoundsType} bounds
   * @param {VectorType[]} vertices
   * @param {VectorType} [velocity] Stretches the box to cover this move too.
   */
  update(bounds, vertices, velocity) {
    const caller = 'Bounds.update';
    box(caller, 'bounds', bounds);
    const { x: dx, y: dy } = operands(caller, 'velocity', velocity || { x: 0, y: 0 });
    let minX = Infinity;
    let minY = Infinity;
    let maxX = -Infinity;
    let maxY = -Infinity;
    for (const { x, y } of pointList(caller, 'vertices', vertices)) {
      if (x < minX) minX = x;
      if (x > maxX) maxX = x;
      if (y < minY) minY = y;
      if (y > maxY) maxY = y;
    }
    place(bounds, minX + Math.min(dx, 0), minY + Math.min(dy, 0), maxX + Math.max(dx, 0), maxY + Math.max(dy, 0));
  },

  /**
   * Whether a point is in the box.
   * @param {BoundsType} bounds
   * @param {VectorType} point
   */
  contains(bounds, point) {
    const { min, max } = box('Bounds.contains', 'bounds', bounds);
    if (isNowhere(point)) return false;
    const { x, y } = operands('Bounds.contains', 'point', point);
    return min.x <= x && x <= max.x && min.y <= y && y <= max.y;
  },

  /**
   * Whether two boxes share a point.
   * @param {BoundsType} boundsA
   * @param {BoundsType} boundsB
   */
  overlaps(boundsA, boundsB) {
    const a = box('Bounds.overlaps', 'boundsA', boundsA);
    const b = box('Bounds.overlaps', 'boundsB', boundsB);
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
  },

  /**
   * Moves the box by a vector.
   * @param {BoundsType} bounds
   * @param {VectorType} vector
   */
  translate(bounds, vector) {
    const { min, max } = box('Bounds.translate', 'bounds', bounds);
    const { x, y } = operands('Bounds.translate', 'vector', vector);
    place(bounds, min.x + x, min.y + y, max.x + x, max.y + y);
  },

  /**
   * Moves the box so that its top left corner is at a position.
   * @param {BoundsType} bounds
   * @param {VectorType} position
   */
  shift(bounds, position) {
    const { min, max } = box('Bounds.shift', 'bounds', bounds);
    const { x, y } = operands('Bounds.shift', 'position', position);
    place(bounds, x, y, x + (max.x - min.x), y + (max.y - min.y));
  },
};
