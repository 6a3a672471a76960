/**
 * The numbers of bodies' states, in typed arrays.
 *
 * A step's cost in JavaScript is mostly cache misses, so an engine keeps the numbers of its bodies side by side, by
 * slot, and its loops touch nothing else but the plain fields. A body in several engines lives in the one that took it
 * last; in the others its slot stays dirty, which sends it down the slow path there.
 */
import { BODY_MOTION } from '../wasm/layouts.js';
import { Hidden } from './values.js';

/** The two numbers that decide sleep, the masses, and the shape's turn. */
const EXTRA_STRIDE = 9;

/** By slot: a body's numbers, and whether the next update must sync it in full. */
export class StateArrays {
  /** @param {number} slots */
  constructor(slots) {
    /** The pose and the true velocity, which every step reads. */
    this.motions = new Float64Array(BODY_MOTION.LENGTH * slots);
    this.extras = new Float64Array(EXTRA_STRIDE * slots);
    this.dirty = new Uint8Array(slots);
  }

  /** @param {number} slots */
  enlarge(slots) {
    const larger = new StateArrays(slots);
    larger.motions.set(this.motions);
    larger.extras.set(this.extras);
    larger.dirty.set(this.dirty);
    Object.assign(this, larger);
  }

  /**
   * @param {number} slot
   * @param {number} motion
   * @param {number} sleepCounter
   */
  setRest(slot, motion, sleepCounter) {
    this.extras[EXTRA_STRIDE * slot] = motion;
    this.extras[EXTRA_STRIDE * slot + 1] = sleepCounter;
  }
}

/** For the bodies that are in no engine. */
let loose = new StateArrays(0);
let used = 0;

function looseArrays() {
  if (used === loose.dirty.length) {
    loose = new StateArrays(128);
    used = 0;
  }
  return loose;
}

/** The numbers of one body's state, in whichever arrays hold them at present. */
export class PackedState extends Hidden {
  constructor() {
    super();
    this.arrays = looseArrays();
    this.slot = used++;
    this.revision = 0;
    this.watched = false;
    /** @type {number | null} What `angularVelocity` shows until the next step, if that is not the spin. */
    this.shownSpin = null;
    /** @type {import('./observer.js').Observer | null} */
    this.observer = null;
  }

  /**
   * @param {StateArrays} arrays
   * @param {number} slot
   */
  moveTo(arrays, slot) {
    const { motions, extras, dirty } = this.arrays;
    const from = this.slot;
    for (let i = 0; i < BODY_MOTION.LENGTH; i++)
      arrays.motions[BODY_MOTION.LENGTH * slot + i] = motions[BODY_MOTION.LENGTH * from + i];
    for (let i = 0; i < EXTRA_STRIDE; i++) arrays.extras[EXTRA_STRIDE * slot + i] = extras[EXTRA_STRIDE * from + i];
    dirty[from] = arrays.dirty[slot] = 1;
    this.arrays = arrays;
    this.slot = slot;
  }

  /** Moves to a slot that belongs to no engine. */
  moveOut() {
    this.moveTo(looseArrays(), used++);
  }

  /** Makes its engine sync the body in full in the next update. */
  markDirty() {
    this.arrays.dirty[this.slot] = 1;
  }

  /** Rises with every change but an engine's own step. */
  get version() {
    return this.revision;
  }
  set version(value) {
    this.revision = value;
    this.markDirty();
    this.observer?.announce();
  }

  /** It has views, parts, a one-way side or an observer, which need a full sync in every update. */
  get isWatched() {
    return this.watched;
  }
  set isWatched(value) {
    this.watched = value;
    this.markDirty();
  }

  /**
   * Changes the true spin, and not what `angularVelocity` shows.
   * @param {number} spin
   */
  setHiddenSpin(spin) {
    if (spin !== this.spin) this.shownSpin ??= this.spin;
    this.spin = spin;
  }

  /** The pose that the plain fields held when last looked at; a difference is a direct write. */
  get x() {
    return this.arrays.motions[BODY_MOTION.LENGTH * this.slot + BODY_MOTION.x];
  }
  set x(value) {
    this.arrays.motions[BODY_MOTION.LENGTH * this.slot + BODY_MOTION.x] = value;
  }
  get y() {
    return this.arrays.motions[BODY_MOTION.LENGTH * this.slot + BODY_MOTION.y];
  }
  set y(value) {
    this.arrays.motions[BODY_MOTION.LENGTH * this.slot + BODY_MOTION.y] = value;
  }
  get angle() {
    return this.arrays.motions[BODY_MOTION.LENGTH * this.slot + BODY_MOTION.angle];
  }
  set angle(value) {
    this.arrays.motions[BODY_MOTION.LENGTH * this.slot + BODY_MOTION.angle] = value;
  }

  /** The true velocity, which a write to `body.velocity` does not change. */
  get vx() {
    return this.arrays.motions[BODY_MOTION.LENGTH * this.slot + BODY_MOTION.vx];
  }
  set vx(value) {
    this.arrays.motions[BODY_MOTION.LENGTH * this.slot + BODY_MOTION.vx] = value;
  }
  get vy() {
    return this.arrays.motions[BODY_MOTION.LENGTH * this.slot + BODY_MOTION.vy];
  }
  set vy(value) {
    this.arrays.motions[BODY_MOTION.LENGTH * this.slot + BODY_MOTION.vy] = value;
  }
  get spin() {
    return this.arrays.motions[BODY_MOTION.LENGTH * this.slot + BODY_MOTION.spin];
  }
  set spin(value) {
    this.arrays.motions[BODY_MOTION.LENGTH * this.slot + BODY_MOTION.spin] = value;
  }

  get motion() {
    return this.arrays.extras[EXTRA_STRIDE * this.slot];
  }
  set motion(value) {
    this.arrays.extras[EXTRA_STRIDE * this.slot] = value;
  }
  get sleepCounter() {
    return this.arrays.extras[EXTRA_STRIDE * this.slot + 1];
  }
  set sleepCounter(value) {
    this.arrays.extras[EXTRA_STRIDE * this.slot + 1] = value;
  }

  /** Change these four through `change`, which tells the engines. */
  get mass() {
    return this.arrays.extras[EXTRA_STRIDE * this.slot + 2];
  }
  set mass(value) {
    this.arrays.extras[EXTRA_STRIDE * this.slot + 2] = value;
  }
  get inverseMass() {
    return this.arrays.extras[EXTRA_STRIDE * this.slot + 3];
  }
  set inverseMass(value) {
    this.arrays.extras[EXTRA_STRIDE * this.slot + 3] = value;
  }
  get inertia() {
    return this.arrays.extras[EXTRA_STRIDE * this.slot + 4];
  }
  set inertia(value) {
    this.arrays.extras[EXTRA_STRIDE * this.slot + 4] = value;
  }
  get inverseInertia() {
    return this.arrays.extras[EXTRA_STRIDE * this.slot + 5];
  }
  set inverseInertia(value) {
    this.arrays.extras[EXTRA_STRIDE * this.slot + 5] = value;
  }

  /** The turn that the next two are of. */
  get cachedTurn() {
    return this.arrays.extras[EXTRA_STRIDE * this.slot + 6];
  }
  set cachedTurn(value) {
    this.arrays.extras[EXTRA_STRIDE * this.slot + 6] = value;
  }
  get cos() {
    return this.arrays.extras[EXTRA_STRIDE * this.slot + 7];
  }
  set cos(value) {
    this.arrays.extras[EXTRA_STRIDE * this.slot + 7] = value;
  }
  get sin() {
    return this.arrays.extras[EXTRA_STRIDE * this.slot + 8];
  }
  set sin(value) {
    this.arrays.extras[EXTRA_STRIDE * this.slot + 8] = value;
  }
}
