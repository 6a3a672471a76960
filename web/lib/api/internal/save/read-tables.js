/** Reads the tables of shapes and bodies, whose entries are records or the short forms of rows.js. */
import { Shape } from '../../../bridge/shape.js';
import { MAX_VERTICES } from '../../../wasm/geometry.js';
import { MAX_COORDINATE } from '../check.js';
import { BODY, MEMBER, SHAPE, bag, checkAt, list, number, record, table } from './format.js';
import { planOf, readShape } from './read-bodies.js';
import { COLUMNS, FIRST_COLUMN, MODEL_AT, MOST_SIDES, OWN_DATA_AT, isCell, mayBeModel } from './rows.js';
import { isBag, misfit } from './values.js';

/** @typedef {import('./values.js').Bag} Bag */
/** @typedef {import('./read.js').Read} Read */
/** @typedef {import('./read-bodies.js').BodyPlan} BodyPlan */
/** @typedef {BodyPlan & { objectKeys: string[], hasMotion: boolean }} Model */
/** @typedef {{ addMotion(record: Bag, index: number, place: string): void }} Motions For the bodies that have no `position`. */

const OWN_DATA = record({ plugin: MEMBER.plugin, custom: MEMBER.custom });
const recordsOrRows = list((entry, place) =>
  Array.isArray(entry) ? /** @type {unknown[]} */ (entry) : bag(entry, place),
);
const sides = number(3, MOST_SIDES);
const radius = number(Number.MIN_VALUE, MAX_COORDINATE);

/** @type {<T>(data: T) => T} */
function copyOf(data) {
  if (typeof data !== 'object' || data === null) return data;
  if (Array.isArray(data)) return /** @type {never} */ (data.map(copyOf));
  const copy = { ...data };
  for (const key in copy) if (typeof copy[key] === 'object') copy[key] = copyOf(copy[key]);
  return copy;
}

/** @param {unknown[]} row */
function isPolygon(row) {
  for (let i = 0; i < row.length; i++) {
    const value = row[i];
    if (typeof value !== 'number' || !(Math.abs(value) <= MAX_COORDINATE)) return false;
  }
  return row.length > 0 && row.length % 2 === 0 && row.length <= 2 * MAX_VERTICES;
}

/** @type {(row: unknown[], place: string) => Shape} */
function shapeOfRow(row, place) {
  if (row.length === 2)
    return new Shape(Math.floor(sides(row[0], place)), null, { circleRadius: radius(row[1], place) });
  if (isPolygon(row)) return new Shape(/** @type {number[]} */ (row), null, {});
  throw misfit(place, 'pairs of x and y', row);
}

/**
 * @param {Bag} saved A copy of the model.
 * @param {unknown[]} row
 * @param {string} place
 */
function takeColumns(saved, row, place) {
  for (let i = FIRST_COLUMN; i < Math.min(row.length, FIRST_COLUMN + COLUMNS.length); i++) {
    const value = row[i];
    if (value === null) continue;
    const { name, holders, key, field } = COLUMNS[i - FIRST_COLUMN];
    /** @type {unknown} */
    let holder = saved;
    for (const each of holders) holder = Object(holder)[each];
    if (!isBag(holder)) throw misfit(`${place}.${name}`, 'null, as its model has none', value);
    if (!isCell(value)) throw misfit(`${place}.${name}`, 'a number, a string or null', value);
    holder[key] = checkAt(field, value, place, name);
  }
}

export class Tables {
  /**
   * @param {string} caller
   * @param {Bag} file
   * @param {Motions} [motions]
   */
  constructor(caller, file, motions) {
    const entriesOf = file.version === 1 ? table : recordsOrRows;
    this.caller = caller;
    this.motions = motions;
    this.shapeEntries = entriesOf(file.shapes, `${caller}: shapes`);
    this.entries = entriesOf(file.bodies, `${caller}: bodies`);
    /** @type {Map<unknown, Model | null>} By index; null until it is read. */
    this.models = new Map();
    /** @type {boolean[]} For each body, whether it has a `render`. */
    this.styled = [];
    for (const entry of this.entries)
      this.styled.push(Boolean((Array.isArray(entry) ? this.modelOf(entry, this.styled.length) : entry).render));
  }

  /**
   * Checks a row's model before reading changes it.
   * @param {unknown[]} row
   * @param {number} at
   */
  modelOf(row, at) {
    const index = row[MODEL_AT];
    const entry = typeof index === 'number' && index < at && this.entries[index];
    if (!isBag(entry)) throw misfit(`${this.caller}: bodies[${at}][0]`, 'the index of an earlier record', index);
    if (!isCell(row[FIRST_COLUMN]))
      throw misfit(`${this.caller}: bodies[${at}].id`, 'a number or a string', row[FIRST_COLUMN]);
    if (this.models.has(index)) return entry;
    if (!mayBeModel(entry)) throw misfit(`${this.caller}: bodies[${index}]`, 'small, and hold no reference', entry);
    this.models.set(index, null);
    return entry;
  }

  /** @param {Read} read */
  shapes(read) {
    /** @type {Shape[]} */
    const shapes = [];
    for (const entry of this.shapeEntries) {
      const place = `${this.caller}: shapes[${shapes.length}]`;
      shapes.push(Array.isArray(entry) ? shapeOfRow(entry, place) : readShape(read(SHAPE, entry, place), place));
    }
    return shapes;
  }

  /** @type {(index: number, place: string, read: Read) => BodyPlan} Asked for in order. */
  body(index, place, read) {
    const entry = this.entries[index];
    if (Array.isArray(entry)) return this.row(entry, index, place, read);
    const hasMotion = 'position' in entry;
    if (!hasMotion) this.motions?.addMotion(entry, index, place);
    const plan = planOf(read(BODY, entry, place));
    if (!this.models.has(index)) return plan;
    const saved = copyOf({ ...plan.saved, plugin: undefined, custom: undefined });
    const objectKeys = Object.keys(saved).filter((key) => typeof Object(saved)[key] === 'object');
    this.models.set(index, { saved, props: plan.props, objectKeys, hasMotion });
    return plan;
  }

  /** @type {(row: unknown[], index: number, place: string, read: Read) => BodyPlan} */
  row(row, index, place, read) {
    const model = /** @type {Model} */ (this.models.get(row[MODEL_AT]));
    const saved = { ...model.saved };
    /** @type {Bag} */
    const fields = saved;
    for (const key of model.objectKeys) fields[key] = copyOf(fields[key]);
    if (!model.hasMotion) this.motions?.addMotion(saved, index, place);
    takeColumns(saved, row, place);
    if (row[OWN_DATA_AT]) Object.assign(saved, read(OWN_DATA, row[OWN_DATA_AT], place));
    return { saved, props: model.props };
  }
}
