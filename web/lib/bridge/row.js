/**
 * A body's numbers, as a row of typed arrays.
 *
 * A step's cost in JavaScript is mostly cache misses, so an engine keeps the rows of its bodies side by side, by slot,
 * and its loops touch nothing else but the plain fields. A body in several engines lives in the one that took it last;
 * the others' rows stay marked, which sends it down the slow path there.
 */
import { Hidden } from './values.js';

/** The pose and the true velocity, which every step reads. */
export const ROW_SIZE = 6;
/** The two numbers that decide sleep, the masses, and the shape's turn. */
export const SIDE_SIZE = 9;

/** Rows, and for each whether the next update must take a full look at its body. */
export class Page {
  /** @param {number} rows */
  constructor(rows) {
    this.cells = new Float64Array(ROW_SIZE * rows);
    this.sides = new Float64Array(SIDE_SIZE * rows);
    this.marks = new Uint8Array(rows);
  }

  /** @param {number} rows */
  enlarge(rows) {
    const larger = new Page(rows);
    larger.cells.set(this.cells);
    larger.sides.set(this.sides);
    larger.marks.set(this.marks);
    Object.assign(this, larger);
  }
}

/** For the bodies that are in no engine. */
let loose = new Page(0);
let used = 0;

function loosePage() {
  if (used === loose.marks.length) {
    loose = new Page(128);
    used = 0;
  }
  return loose;
}

/** A state's row, wherever it is at present. */
export class Row extends Hidden {
  constructor() {
    super();
    this.page = loosePage();
    this.row = used++;
    this.revision = 0;
    this.watched = false;
    /** @type {number | null} What `angularVelocity` shows until the next step, if that is not the spin. */
    this.shownSpin = null;
  }

  /**
   * @param {Page} page
   * @param {number} row
   */
  moveTo(page, row) {
    const { cells, sides, marks } = this.page;
    const from = this.row;
    for (let i = 0; i < ROW_SIZE; i++) page.cells[ROW_SIZE * row + i] = cells[ROW_SIZE * from + i];
    for (let i = 0; i < SIDE_SIZE; i++) page.sides[SIDE_SIZE * row + i] = sides[SIDE_SIZE * from + i];
    marks[from] = page.marks[row] = 1;
    this.page = page;
    this.row = row;
  }

  /** Moves to a row that belongs to no engine. */
  moveOut() {
    this.moveTo(loosePage(), used++);
  }

  /** Makes its engine take a full look at the body in the next update. */
  mark() {
    this.page.marks[this.row] = 1;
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

  /**
   * Changes the true spin, and not what `angularVelocity` shows.
   * @param {number} spin
   */
  spinUnseen(spin) {
    if (spin !== this.spin) this.shownSpin ??= this.spin;
    this.spin = spin;
  }

  /** The pose that the plain fields held when last looked at; a difference is a direct write. */
  get x() {
    return this.page.cells[ROW_SIZE * this.row];
  }
  set x(value) {
    this.page.cells[ROW_SIZE * this.row] = value;
  }
  get y() {
    return this.page.cells[ROW_SIZE * this.row + 1];
  }
  set y(value) {
    this.page.cells[ROW_SIZE * this.row + 1] = value;
  }
  get angle() {
    return this.page.cells[ROW_SIZE * this.row + 2];
  }
  set angle(value) {
    this.page.cells[ROW_SIZE * this.row + 2] = value;
  }

  /** The true velocity, which a write to `body.velocity` does not change. */
  get vx() {
    return this.page.cells[ROW_SIZE * this.row + 3];
  }
  set vx(value) {
    this.page.cells[ROW_SIZE * this.row + 3] = value;
  }
  get vy() {
    return this.page.cells[ROW_SIZE * this.row + 4];
  }
  set vy(value) {
    this.page.cells[ROW_SIZE * this.row + 4] = value;
  }
  get spin() {
    return this.page.cells[ROW_SIZE * this.row + 5];
  }
  set spin(value) {
    this.page.cells[ROW_SIZE * this.row + 5] = value;
  }

  get motion() {
    return this.page.sides[SIDE_SIZE * this.row];
  }
  set motion(value) {
    this.page.sides[SIDE_SIZE * this.row] = value;
  }
  get sleepCounter() {
    return this.page.sides[SIDE_SIZE * this.row + 1];
  }
  set sleepCounter(value) {
    this.page.sides[SIDE_SIZE * this.row + 1] = value;
  }

  /** Change these four through `change`, which tells the engines. */
  get mass() {
    return this.page.sides[SIDE_SIZE * this.row + 2];
  }
  set mass(value) {
    this.page.sides[SIDE_SIZE * this.row + 2] = value;
  }
  get inverseMass() {
    return this.page.sides[SIDE_SIZE * this.row + 3];
  }
  set inverseMass(value) {
    this.page.sides[SIDE_SIZE * this.row + 3] = value;
  }
  get inertia() {
    return this.page.sides[SIDE_SIZE * this.row + 4];
  }
  set inertia(value) {
    this.page.sides[SIDE_SIZE * this.row + 4] = value;
  }
  get inverseInertia() {
    return this.page.sides[SIDE_SIZE * this.row + 5];
  }
  set inverseInertia(value) {
    this.page.sides[SIDE_SIZE * this.row + 5] = value;
  }

  /** The turn that the next two are of. */
  get cachedTurn() {
    return this.page.sides[SIDE_SIZE * this.row + 6];
  }
  set cachedTurn(value) {
    this.page.sides[SIDE_SIZE * this.row + 6] = value;
  }
  get cos() {
    return this.page.sides[SIDE_SIZE * this.row + 7];
  }
  set cos(value) {
    this.page.sides[SIDE_SIZE * this.row + 7] = value;
  }
  get sin() {
    return this.page.sides[SIDE_SIZE * this.row + 8];
  }
  set sin(value) {
    this.page.sides[SIDE_SIZE * this.row + 8] = value;
  }
}
