/** Implements `Matter.Axes`, which web/types/geometry.d.ts declares and documents. */
import { Vector } from './vector.js';
import { turnPoints } from './internal/outlines.js';
import { pointList } from './internal/operands.js';

/** @typedef {import('clatter').Vector} VectorType */

/** @type {typeof import('clatter').Axes} */
export const Axes = {
  fromVertices(vertices) {
    const points = pointList('Axes.fromVertices', 'vertices', vertices);
    /** @type {Map<number, VectorType>} */
    const bySlope = new Map();
    points.forEach((from, i) => {
      const to = points[(i + 1) % points.length];
      const normal = Vector.normalise({ x: to.y - from.y, y: from.x - to.x });
      if (normal.x === 0 && normal.y === 0) return;
      bySlope.set(normal.y === 0 ? Infinity : Math.round((1000 * normal.x) / normal.y), normal);
    });
    return [...bySlope.values()];
  },

  rotate(axes, angle) {
    turnPoints('Axes.rotate', 'axes', axes, angle, { x: 0, y: 0 });
  },
};
