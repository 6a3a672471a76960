/** Short ways to draw on a 2D canvas. */
import { steel } from './palette.js';

/** @typedef {{ x: number, y: number }} Point */

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string | number} words
 * @param {number} x Of the middle.
 * @param {number} y
 */
export function text(context, words, x, y, color = steel, size = 20) {
  Object.assign(context, { fillStyle: color, textAlign: 'center', textBaseline: 'middle' });
  context.font = `600 ${size}px Outfit, sans-serif`;
  context.fillText(`${words}`, x, y);
}

/**
 * A filled circle or, given a second radius, an ellipse.
 * @param {CanvasRenderingContext2D} context
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {string | CanvasGradient} color
 */
export function disc(context, x, y, radius, color, radiusY = radius) {
  context.beginPath();
  context.ellipse(x, y, radius, radiusY, 0, 0, 2 * Math.PI);
  context.fillStyle = color;
  context.fill();
}

/**
 * The outline of a circle, or of the part between two angles.
 * @param {CanvasRenderingContext2D} context
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {string} color
 */
export function ring(context, x, y, radius, color, width = 2, from = 0, to = 2 * Math.PI) {
  context.beginPath();
  context.arc(x, y, radius, from, to);
  stroke(context, color, width);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {readonly Point[]} points
 * @param {string} color
 */
export function line(context, points, color, width = 2) {
  trace(context, points);
  stroke(context, color, width);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {readonly Point[]} points
 * @param {string | CanvasGradient} color
 */
export function polygon(context, points, color) {
  trace(context, points);
  context.fillStyle = color;
  context.fill();
}

/**
 * Runs `draw` with the origin and the axes of a body.
 * @param {CanvasRenderingContext2D} context
 * @param {{ position: Point, angle?: number }} body
 * @param {() => void} draw
 */
export function onBody(context, { position, angle = 0 }, draw) {
  context.save();
  context.translate(position.x, position.y);
  context.rotate(angle);
  draw();
  context.restore();
}

/**
 * Turns x, y, x, y... into points.
 * @param {...number} numbers
 * @returns {Point[]}
 */
export const points = (...numbers) =>
  Array.from({ length: numbers.length / 2 }, (_, index) => ({ x: numbers[2 * index], y: numbers[2 * index + 1] }));

/**
 * @param {CanvasRenderingContext2D} context
 * @param {readonly Point[]} path
 */
function trace(context, path) {
  context.beginPath();
  for (const { x, y } of path) context.lineTo(x, y);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string} strokeStyle
 * @param {number} lineWidth
 */
function stroke(context, strokeStyle, lineWidth) {
  Object.assign(context, { strokeStyle, lineWidth, lineCap: 'round', lineJoin: 'round' }).stroke();
}
