/** Reads and writes, by slot, the records that a world keeps of its bodies. */
import { BODY_EXTRA, BODY_MOTION, CLT } from './layouts.js';

/** @typedef {import('./world.js').WasmWorld} WasmWorld */

/**
 * Copies a `clt_body_motion`.
 * @param {Float64Array} source
 * @param {number} from
 * @param {Float64Array} target
 * @param {number} to
 */
export function copyMotion(source, from, target, to) {
  // Last first, so that one check of each array's length covers the rest.
  const spin = source[from + BODY_MOTION.spin];
  const vy = source[from + BODY_MOTION.vy];
  const vx = source[from + BODY_MOTION.vx];
  const angle = source[from + BODY_MOTION.angle];
  const y = source[from + BODY_MOTION.y];
  const x = source[from + BODY_MOTION.x];
  target[to + BODY_MOTION.spin] = spin;
  target[to + BODY_MOTION.vy] = vy;
  target[to + BODY_MOTION.vx] = vx;
  target[to + BODY_MOTION.angle] = angle;
  target[to + BODY_MOTION.y] = y;
  target[to + BODY_MOTION.x] = x;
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

  /** Opens the motions and the list of the bodies that moved, and returns its length. */
  openMoved() {
    const { world } = this;
    const count = world.gather(CLT.MOVED);
    this.movedAt = world.listAddress(CLT.MOVED) >>> 2;
    this.i32 = world.heap.i32;
    this.openMotions();
    return count;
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

  /**
   * @param {number} slot
   * @param {Float64Array} target
   * @param {number} to
   */
  readMotion(slot, target, to) {
    copyMotion(this.f64, this.motionsAt + BODY_MOTION.LENGTH * slot, target, to);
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
