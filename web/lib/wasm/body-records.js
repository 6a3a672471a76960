/** Reads and writes, by slot, the records that a world keeps of its bodies. */
import { BODY_EXTRA, BODY_MOTION, CLT } from './layouts.js';

/** @typedef {import('./world.js').WasmWorld} WasmWorld */
/** @typedef {{ x: number, y: number }} Point */

/**
 * Where a body's motion goes: into a copy of its `clt_body_motion`, and into the objects that the program holds.
 * @callback MotionWriter
 * @param {number} index Which of the records.
 * @param {Float64Array} motions
 * @param {number} to
 * @param {{ position: Point, angle: number }} body
 * @param {Point | null} velocity
 * @returns {void}
 */

/**
 * @param {Float64Array} f64
 * @param {number} from
 * @param {Float64Array} motions
 * @param {number} to
 * @param {{ angle: number }} body
 * @param {Point} position
 * @param {Point | null} velocity
 */
export function writeMotion(f64, from, motions, to, body, position, velocity) {
  const spin = f64[from + BODY_MOTION.spin];
  const vy = f64[from + BODY_MOTION.vy];
  const vx = f64[from + BODY_MOTION.vx];
  const angle = f64[from + BODY_MOTION.angle];
  const y = f64[from + BODY_MOTION.y];
  const x = f64[from + BODY_MOTION.x];
  position.x = x;
  position.y = y;
  body.angle = angle;
  motions[to + BODY_MOTION.spin] = spin;
  motions[to + BODY_MOTION.vy] = vy;
  motions[to + BODY_MOTION.vx] = vx;
  motions[to + BODY_MOTION.angle] = angle;
  motions[to + BODY_MOTION.y] = y;
  motions[to + BODY_MOTION.x] = x;
  if (velocity === null) return;
  velocity.x = vx;
  velocity.y = vy;
}

/** Each `open` finds the records afresh, and holds until the next call that may allocate. */
export class BodyRecords {
  /** @param {WasmWorld} world */
  constructor(world) {
    this.world = world;
    this.f64 = world.heap.f64;
    this.i32 = world.heap.i32;
    this.movedAt = 0;
    this.motionsAt = 0;
    this.extrasAt = 0;
  }

  /** Opens the list of the bodies that moved, and the motions. Returns how many did. */
  openMoved() {
    const { world } = this;
    const count = world.gather(CLT.MOVED);
    this.movedAt = world.listAddress(CLT.MOVED) >>> 2;
    this.i32 = world.heap.i32;
    this.openMotions();
    return count;
  }

  /**
   * Writes a motion into the same slot of `motions`, and into the objects that the program holds.
   * @param {number} slot
   * @param {Float64Array} motions
   * @param {{ angle: number }} body
   * @param {Point} position
   * @param {Point | null} velocity
   */
  copyMotion(slot, motions, body, position, velocity) {
    const at = BODY_MOTION.LENGTH * slot;
    writeMotion(this.f64, this.motionsAt + at, motions, at, body, position, velocity);
  }

  /** @param {number} i */
  movedSlot(i) {
    return this.i32[this.movedAt + i];
  }

  openMotions() {
    const { call, address, heap } = this.world;
    this.motionsAt = call.clt_world_motions(address) >>> 3;
    this.f64 = heap.f64;
  }

  /** @type {MotionWriter} By slot. */
  pullMotion(slot, motions, to, body, velocity) {
    writeMotion(this.f64, this.motionsAt + BODY_MOTION.LENGTH * slot, motions, to, body, body.position, velocity);
  }

  /**
   * @param {number} slot
   * @param {number} field One of `BODY_MOTION`.
   */
  motion(slot, field) {
    return this.f64[this.motionsAt + BODY_MOTION.LENGTH * slot + field];
  }

  /**
   * Whether its pose, from `BODY_MOTION.x`, or its velocity, from `BODY_MOTION.vx`, is this.
   * @param {number} slot
   * @param {number} from
   * @param {number} x
   * @param {number} y
   * @param {number} angular
   */
  hasThree(slot, from, x, y, angular) {
    const { f64 } = this;
    const at = this.motionsAt + BODY_MOTION.LENGTH * slot + from;
    return f64[at] === x && f64[at + 1] === y && f64[at + 2] === angular;
  }

  /** Also makes the next step look for accelerations. */
  openExtras() {
    const { call, address, heap } = this.world;
    this.extrasAt = call.clt_world_extras(address) >>> 3;
    this.f64 = heap.f64;
  }

  /**
   * @param {number} slot
   * @param {number} field One of `BODY_EXTRA`.
   */
  extra(slot, field) {
    return this.f64[this.extrasAt + BODY_EXTRA.LENGTH * slot + field];
  }

  /**
   * In px and radians a tick squared, for the next step.
   * @param {number} slot
   * @param {number} x
   * @param {number} y
   * @param {number} angular
   */
  accelerate(slot, x, y, angular) {
    const at = this.extrasAt + BODY_EXTRA.LENGTH * slot;
    this.f64[at + BODY_EXTRA.ax] = x;
    this.f64[at + BODY_EXTRA.ay] = y;
    this.f64[at + BODY_EXTRA.angularAcceleration] = angular;
  }
}
