import { Bodies } from 'clatter';
import { slate } from './palette.js';

/**
 * A static rectangle.
 * @param {number} x
 * @param {number} y
 * @param {number} width
 * @param {number} height
 * @param {import('clatter').IChamferableBodyDefinition} [options]
 */
export const wall = (x, y, width, height, options) =>
  Bodies.rectangle(x, y, width, height, { label: 'wall', isStatic: true, render: { fillStyle: slate }, ...options });

/**
 * Closes a view in: a floor whose top is 20 px above the bottom edge, and sides and a roof just out of sight.
 * @param {number} width
 * @param {number} height
 */
export const room = (width, height) => [
  wall(width / 2, height + 30, width + 200, 100, { label: 'floor' }),
  wall(width / 2, -51, width + 200, 100),
  wall(-51, height / 2, 100, height),
  wall(width + 51, height / 2, 100, height),
];
