/** Implements `Matter.Vector`, which web/types/geometry.d.ts declares and documents. */
import { atan2, cos, sin } from '../wasm/trig.js';
import { operands, present, put } from './internal/operands.js';
import { asNumber, toNumber } from '../bridge/values.js';

/** @typedef {import('clatter').Vector} VectorType */

/** @type {(output: VectorType | undefined, x: number, y: number) => VectorType} */
const result = (output, x, y) => (output ? put(output, x, y) : { x, y });

/**
 * A coordinate that is only copied stays as it is, unless it is a number in a string.
 * @param {number} value
 */
const copied = (value) => (typeof value === 'string' && !Number.isNaN(toNumber(value)) ? Number(value) : value);

/** @type {typeof import('clatter').Vector & { _temp: VectorType[] }} */
export const Vector = {
  create: function (x, y) {
    return { x: copied(x || 0), y: copied(y || 0) };
  },

  clone: function (vector) {
    const { x, y } = present('Vector.clone', 'vector', vector, 'a vector { x, y }');
    return { x: copied(x), y: copied(y) };
  },

  magnitude(vector) {
    const { x, y } = operands('Vector.magnitude', 'vector', vector);
    return Math.sqrt(x * x + y * y);
  },

  magnitudeSquared(vector) {
    const { x, y } = operands('Vector.magnitudeSquared', 'vector', vector);
    return x * x + y * y;
  },

  rotate: function (vector, angle, output) {
    const caller = 'Vector.rotate';
    const { x, y } = operands(caller, 'vector', vector);
    const cosine = cos(asNumber(angle));
    const sine = sin(asNumber(angle));
    return result(output, x * cosine - y * sine, x * sine + y * cosine);
  },

  rotateAbout: function (vector, angle, point, output) {
    const caller = 'Vector.rotateAbout';
    const tip = operands(caller, 'vector', vector);
    const pivot = operands(caller, 'point', point);
    const cosine = cos(asNumber(angle));
    const sine = sin(asNumber(angle));
    const x = tip.x - pivot.x;
    const y = tip.y - pivot.y;
    return result(output, pivot.x + (x * cosine - y * sine), pivot.y + (x * sine + y * cosine));
  },

  normalise: function (vector) {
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

  add: function (vectorA, vectorB, output) {
    const a = operands('Vector.add', 'vectorA', vectorA);
    const b = operands('Vector.add', 'vectorB', vectorB);
    return result(output, a.x + b.x, a.y + b.y);
  },

  sub: function (vectorA, vectorB, output) {
    const a = operands('Vector.sub', 'vectorA', vectorA);
    const b = operands('Vector.sub', 'vectorB', vectorB);
    return result(output, a.x - b.x, a.y - b.y);
  },

  mult: function (vector, scalar) {
    const { x, y } = operands('Vector.mult', 'vector', vector);
    const factor = asNumber(scalar);
    return { x: x * factor, y: y * factor };
  },

  div: function (vector, scalar) {
    const { x, y } = operands('Vector.div', 'vector', vector);
    const divisor = asNumber(scalar);
    return { x: x / divisor, y: y / divisor };
  },

  perp: function (vector, negate) {
    const { x, y } = operands('Vector.perp', 'vector', vector);
    return negate === true ? { x: y, y: -x } : { x: -y, y: x };
  },

  neg: function (vector) {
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
