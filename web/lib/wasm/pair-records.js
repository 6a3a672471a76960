/** Walks through a list of `clt_pair` records. */
import { writeMotion } from './body-records.js';
import { BODY_MOTION, PAIR, PAIR_POINT } from './layouts.js';

/** It holds from `open` until the next call that gathers or changes anything. */
export class PairRecords {
  /** @param {import('./world.js').WasmWorld} world */
  constructor(world) {
    this.world = world;
    this.f64 = world.heap.f64;
    this.at = 0;
    this.end = 0;
  }

  /**
   * Gathers a list, and stands before its first record.
   * @param {number} list
   */
  open(list) {
    const { world } = this;
    const count = world.gather(list);
    const first = world.listAddress(list) >>> 3;
    this.f64 = world.heap.f64;
    this.at = first - PAIR.LENGTH;
    this.end = first + PAIR.LENGTH * count;
    return this;
  }

  /** Whether a walk is under way. */
  isOpen() {
    return this.at < this.end;
  }

  /** Goes to the next record, if there is one. */
  next() {
    return (this.at += PAIR.LENGTH) < this.end;
  }

  /** @param {number} field One of `PAIR`. */
  get(field) {
    return this.f64[this.at + field];
  }

  /**
   * @param {number} i
   * @param {number} field One of `PAIR_POINT`.
   */
  point(i, field) {
    return this.f64[this.at + PAIR.points + PAIR_POINT.LENGTH * i + field];
  }

  /** @type {import('./body-records.js').MotionWriter} That of A, for 0, or B at the first touch. */
  pullMotion(side, motions, to, body, velocity) {
    writeMotion(
      this.f64,
      this.at + PAIR.bodies + BODY_MOTION.LENGTH * side,
      motions,
      to,
      body,
      body.position,
      velocity,
    );
  }
}
