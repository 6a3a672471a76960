import { atan2, cos, sin } from '../wasm/trig.js';
import { operand, operands, optional } from './internal/vector-check.js';

/**
 * @typedef {object} VectorType
 * @property {number} x To the right.
 * @property {number} y Downwards.
 */

/**
 * @param {string} caller
 * @param {VectorType | undefined} output
 * @param {number} x
 * @param {number} y
 * @returns {VectorType}
 */
function result(caller, output, x, y) {
  if (!output) return { x, y };
  optional(caller, 'output', output);
  output.x = x;
  output.y = y;
  return output;
}

/** Arithmetic on `{ x, y }` objects. Results are new objects, unless a function is given an `output`. */
export const Vector = {
  /**
   * Makes a vector. A missing coordinate is 0.
   * @param {number} [x]
   * @param {number} [y]
   * @returns {VectorType}
   */
  create(x, y) {
    return { x: operand('Vector.create', 'x', x || 0), y: operand('Vector.create', 'y', y || 0) };
  },

  /**
   * Copies x and y to a new vector.
   * @param {VectorType} vector
   * @returns {VectorType}
   */
  clone(vector) {
    const { x, y } = operands('Vector.clone', 'vector', vector);
    return { x, y };
  },

  /**
   * The length.
   * @param {VectorType} vector
   */
  magnitude(vector) {
    const { x, y } = operands('Vector.magnitude', 'vector', vector);
    return Math.sqrt(x * x + y * y);
  },

  /**
   * The square of the length.
   * @param {VectorType} vector
   */
  magnitudeSquared(vector) {
    const { x, y } = operands('Vector.magnitudeSquared', 'vector', vector);
    return x * x + y * y;
  },

  /**
   * The vector turned about the origin.
   * @param {VectorType} vector
   * @param {number} angle In radians, clockwise on screen.
   * @param {VectorType} [output]
   */
  rotate(vector, angle, output) {
    const caller = 'Vector.rotate';
    const { x, y } = operands(caller, 'vector', vector);
    const cosine = cos(operand(caller, 'angle', angle));
    const sine = sin(angle);
    return result(caller, output, x * cosine - y * sine, x * sine + y * cosine);
  },

  /**
   * The vector turned about a point.
   * @param {VectorType} vector
   * @param {number} angle In radians, clockwise on screen.
   * @param {VectorType} point
   * @param {VectorType} [output]
   */
  rotateAbout(vector, angle, point, output) {
    const caller = 'Vector.rotateAbout';
    const tip = operands(caller, 'vector', vector);
    const pivot = operands(caller, 'point', point);
    const cosine = cos(operand(caller, 'angle', angle));
    const sine = sin(angle);
    const x = tip.x - pivot.x;
    const y = tip.y - pivot.y;
    return result(caller, output, pivot.x + (x * cosine - y * sine), pivot.y + (x * sine + y * cosine));
  },

  /**
   * The vector scaled to length 1. A zero vector stays zero.
   * @param {VectorType} vector
   * @returns {VectorType}
   */
  normalise(vector) {
    const { x, y } = operands('Vector.normalise', 'vector', vector);
    const length = Math.sqrt(x * x + y * y);
    return length === 0 ? { x: 0, y: 0 } : { x: x / length, y: y / length };
  },

  /**
   * The dot product.
   * @param {VectorType} vectorA
   * @param {VectorType} vectorB
   */
  dot(vectorA, vectorB) {
    const a = operands('Vector.dot', 'vectorA', vectorA);
    const b = operands('Vector.dot', 'vectorB', vectorB);
    return a.x * b.x + a.y * b.y;
  },

  /**
   * The cross product: positive when B is clockwise of A on screen.
   * @param {VectorType} vectorA
   * @param {VectorType} vectorB
   */
  cross(vectorA, vectorB) {
    const a = operands('Vector.cross', 'vectorA', vectorA);
    const b = operands('Vector.cross', 'vectorB', vectorB);
    return a.x * b.y - a.y * b.x;
  },

  /**
   * The cross product of B - A and C - A: twice the signed area of their triangle.
   * @param {VectorType} vectorA
   * @param {VectorType} vectorB
   * @param {VectorType} vectorC
   */
  cross3(vectorA, vectorB, vectorC) {
    const a = operands('Vector.cross3', 'vectorA', vectorA);
    const b = operands('Vector.cross3', 'vectorB', vectorB);
    const c = operands('Vector.cross3', 'vectorC', vectorC);
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
  },

  /**
   * A + B.
   * @param {VectorType} vectorA
   * @param {VectorType} vectorB
   * @param {VectorType} [output]
   */
  add(vectorA, vectorB, output) {
    const a = operands('Vector.add', 'vectorA', vectorA);
    const b = operands('Vector.add', 'vectorB', vectorB);
    return result('Vector.add', output, a.x + b.x, a.y + b.y);
  },

  /**
   * A - B.
   * @param {VectorType} vectorA
   * @param {VectorType} vectorB
   * @param {VectorType} [output]
   */
  sub(vectorA, vectorB, output) {
    const a = operands('Vector.sub', 'vectorA', vectorA);
    const b = operands('Vector.sub', 'vectorB', vectorB);
    return result('Vector.sub', output, a.x - b.x, a.y - b.y);
  },

  /**
   * The vector times a number.
   * @param {VectorType} vector
   * @param {number} scalar
   * @returns {VectorType}
   */
  mult(vector, scalar) {
    const { x, y } = operands('Vector.mult', 'vector', vector);
    const factor = operand('Vector.mult', 'scalar', scalar);
    return { x: x * factor, y: y * factor };
  },

  /**
   * The vector divided by a number.
   * @param {VectorType} vector
   * @param {number} scalar
   * @returns {VectorType}
   */
  div(vector, scalar) {
    const { x, y } = operands('Vector.div', 'vector', vector);
    const divisor = operand('Vector.div', 'scalar', scalar);
    return { x: x / divisor, y: y / divisor };
  },

  /**
   * The vector turned a quarter turn clockwise on screen.
   * @param {VectorType} vector
   * @param {boolean} [negate] Turns it the other way.
   * @returns {VectorType}
   */
  perp(vector, negate) {
    const { x, y } = operands('Vector.perp', 'vector', vector);
    return negate === true ? { x: y, y: -x } : { x: -y, y: x };
  },

  /**
   * The vector reversed.
   * @param {VectorType} vector
   * @returns {VectorType}
   */
  neg(vector) {
    const { x, y } = operands('Vector.neg', 'vector', vector);
    return { x: -x, y: -y };
  },

  /**
   * The direction from A to B, in radians from the x axis.
   * @param {VectorType} vectorA
   * @param {VectorType} vectorB
   */
  angle(vectorA, vectorB) {
    const a = operands('Vector.angle', 'vectorA', vectorA);
    const b = operands('Vector.angle', 'vectorB', vectorB);
    return atan2(b.y - a.y, b.x - a.x);
  },

  /** Spare vectors, which some plugins borrow. */
  _temp: Array.from({ length: 6 }, () => ({ x: 0, y: 0 })),
};
