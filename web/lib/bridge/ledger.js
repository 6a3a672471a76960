/**
 * The numbers of a body's state that change in every step, as a row of a typed array.
 *
 * A step's cost in JavaScript is mostly cache misses, so an engine keeps the rows of its bodies side by side, by slot,
 * and its loops touch nothing else but the plain fields. A body in several engines lives in the one that took it last;
 * the others' rows stay marked, which sends it down the slow path there.
 */
import { Hidden } from './values.js';

/** The pose and the true velocity come first. The filter is as last sent. */
export const ROW = { size: 13, mark: 6, shownSpin: 7, group: 8, category: 9, mask: 10, motion: 11, rest: 12 };

let page = new Float64Array(0);
let used = 0;

/** A state's row, wherever it is at present. */
export class Row extends Hidden {
  constructor() {
    super();
    this.cells = page;
    this.at = -1;
    this.revision = 0;
    this.watched = false;
    this.moveOut();
  }

  /**
   * @param {Float64Array} cells
   * @param {number} at
   */
  moveTo(cells, at) {
    const { cells: old, at: from } = this;
    for (let i = 0; from >= 0 && i < ROW.size; i++) cells[at + i] = old[from + i];
    if (from >= 0) old[from + ROW.mark] = 1;
    cells[at + ROW.mark] = 1;
    this.cells = /** @type {typeof page} */ (cells);
    this.at = at;
  }

  /** Moves to a row that belongs to no engine. */
  moveOut() {
    if (used === page.length) {
      page = new Float64Array(64 * ROW.size);
      used = 0;
    }
    this.moveTo(page, used);
    used += ROW.size;
  }

  /** Makes its engine take a full look at the body in the next update. */
  mark() {
    this.cells[this.at + ROW.mark] = 1;
  }

  /** Rises with every change but an engine's own step. */
  get version() {
    return this.revision;
  }
  set version(value) {
    this.revision = value;
    this.mark();
  }

  /** It has views, parts or a one-way side, which need a look in every update. */
  get isWatched() {
    return this.watched;
  }
  set isWatched(value) {
    this.watched = value;
    this.mark();
  }

  /** The pose that the plain fields held when last looked at; a difference is a direct write. */
  get x() {
    return this.cells[this.at];
  }
  set x(value) {
    this.cells[this.at] = value;
  }
  get y() {
    return this.cells[this.at + 1];
  }
  set y(value) {
    this.cells[this.at + 1] = value;
  }
  get angle() {
    return this.cells[this.at + 2];
  }
  set angle(value) {
    this.cells[this.at + 2] = value;
  }

  /** The true velocity, which a write to `body.velocity` does not change. */
  get vx() {
    return this.cells[this.at + 3];
  }
  set vx(value) {
    this.cells[this.at + 3] = value;
  }
  get vy() {
    return this.cells[this.at + 4];
  }
  set vy(value) {
    this.cells[this.at + 4] = value;
  }
  get spin() {
    return this.cells[this.at + 5];
  }
  set spin(value) {
    this.cells[this.at + 5] = value;
  }

  get motion() {
    return this.cells[this.at + ROW.motion];
  }
  set motion(value) {
    this.cells[this.at + ROW.motion] = value;
  }
  get sleepCounter() {
    return this.cells[this.at + ROW.rest];
  }
  set sleepCounter(value) {
    this.cells[this.at + ROW.rest] = value;
  }
}

/** One engine's bodies by slot, with their rows. */
export class Ledger {
  constructor() {
    this.cells = new Float64Array(16 * ROW.size);
    /** @type {(import('../api/body.js').BodyType | null)[]} */
    this.bodies = [];
    /** @type {(import('./body-twins.js').BodyTwin | null)[]} */
    this.twins = [];
    /** @type {(import('./values.js').Point | null)[]} Listed so that fetching one need not wait for its body. */
    this.positions = [];
    /** @type {(import('./values.js').Point | null)[]} Each of these is null unless the program has read it. */
    this.velocities = [];
    /** @type {(import('./values.js').Point | null)[]} */
    this.forces = [];
    /** @type {(import('../api/body.js').BodyType['collisionFilter'] | null)[]} */
    this.filters = [];
  }

  /**
   * @param {import('./body-twins.js').BodyTwin} twin
   * @param {number} slot
   */
  seat(twin, slot) {
    if (ROW.size * slot >= this.cells.length) {
      const old = this.cells;
      this.cells = new Float64Array(ROW.size * Math.ceil(1.4 * slot));
      this.cells.set(old);
      for (const each of this.twins) if (each?.state.cells === old) each.state.cells = this.cells;
    }
    while (this.twins.length <= slot) {
      for (const list of [this.twins, this.bodies, this.positions, this.velocities, this.forces, this.filters])
        list.push(null);
    }
    this.twins[slot] = twin;
    this.bodies[slot] = twin.body;
    twin.state.moveTo(this.cells, ROW.size * slot);
  }

  /** @param {number} slot */
  vacate(slot) {
    const state = this.twins[slot]?.state;
    if (state?.cells === this.cells) state.moveOut();
    this.twins[slot] =
      this.bodies[slot] =
      this.positions[slot] =
      this.velocities[slot] =
      this.forces[slot] =
      this.filters[slot] =
        null;
  }
}
