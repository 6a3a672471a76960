/** Implements `Matter.Vector`, which web/types/geometry.d.ts declares and documents. */
import { atan2, cos, sin } from '../wasm/trig.js';
import { operand, operands, optional } from './internal/vector-check.js';

/** @typedef {import('clatter').Vector} VectorType */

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

/** @type {typeof import('clatter').Vector & { _temp: VectorType[] }} */
export const Vector = {
  create(x, y) {
    return { x: operand('Vector.create', 'x', x || 0), y: operand('Vector.create', 'y', y || 0) };
  },

  clone(vector) {
    const { x, y } = operands('Vector.clone', 'vector', vector);
    return { x, y };
  },

  magnitude(vector) {
    const { x, y } = operands('Vector.magnitude', 'vector', vector);
    return Math.sqrt(x * x + y * y);
  },

  magnitudeSquared(vector) {
    const { x, y } = operands('Vector.magnitudeSquared', 'vector', vector);
    return x * x + y * y;
  },

  rotate(vector, angle, output) {
    const caller = 'Vector.rotate';
    const { x, y } = operands(caller, 'vector', vector);
    const cosine = cos(operand(caller, 'angle', angle));
    const sine = sin(angle);
    return result(caller, output, x * cosine - y * sine, x * sine + y * cosine);
  },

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

  normalise(vector) {
    const { x, y } = operands('Vector.normalise', 'vector', vector);
    const length = Math.sqrt(x * x + y * y);
    return length === 0 ? { x: 0, y: 0 } : { x: x / length, y: y / length };
  },

  dot(vectorA, vectorB) {
    const a = operands('Vector.dot', 'vectorA', vectorA);
    const b = operands('Vector.dot', 'vectorB', vectorB);
    return a.x * b.x + a.y * b.y;
  },

  cross(vectorA, vectorB) {
    const a = operands('Vector.cross', 'vectorA', vectorA);
    const b = operands('Vector.cross', 'vectorB', vectorB);
    return a.x * b.y - a.y * b.x;
  },

  cross3(vectorA, vectorB, vectorC) {
    const a = operands('Vector.cross3', 'vectorA', vectorA);
    const b = operands('Vector.cross3', 'vectorB', vectorB);
    const c = operands('Vector.cross3', 'vectorC', vectorC);
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
  },

  add(vectorA, vectorB, output) {
    const a = operands('Vector.add', 'vectorA', vectorA);
    const b = operands('Vector.add', 'vectorB', vectorB);
    return result('Vector.add', output, a.x + b.x, a.y + b.y);
  },

  sub(vectorA, vectorB, output) {
    const a = operands('Vector.sub', 'vectorA', vectorA);
    const b = operands('Vector.sub', 'vectorB', vectorB);
    return result('Vector.sub', output, a.x - b.x, a.y - b.y);
  },

  mult(vector, scalar) {
    const { x, y } = operands('Vector.mult', 'vector', vector);
    const factor = operand('Vector.mult', 'scalar', scalar);
    return { x: x * factor, y: y * factor };
  },

  div(vector, scalar) {
    const { x, y } = operands('Vector.div', 'vector', vector);
    const divisor = operand('Vector.div', 'scalar', scalar);
    return { x: x / divisor, y: y / divisor };
  },

  perp(vector, negate) {
    const { x, y } = operands('Vector.perp', 'vector', vector);
    return negate === true ? { x: y, y: -x } : { x: -y, y: x };
  },

  neg(vector) {
    const { x, y } = operands('Vector.neg', 'vector', vector);
    return { x: -x, y: -y };
  },

  angle(vectorA, vectorB) {
    const a = operands('Vector.angle', 'vectorA', vectorA);
    const b = operands('Vector.angle', 'vectorB', vectorB);
    return atan2(b.y - a.y, b.x - a.x);
  },

  /** Spare vectors, which some plugins borrow. */
  _temp: /* @__PURE__ */ Array.from({ length: 6 }, () => ({ x: 0, y: 0 })),
};
