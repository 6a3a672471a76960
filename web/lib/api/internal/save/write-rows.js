/** Finds the shapes and bodies that can be written in the short forms of rows.js. */
import { circlePoints } from '../../../bridge/shape.js';
import { isSame } from '../../../bridge/values.js';
import { checkAt, isUsualFilter } from './format.js';
import { COLUMNS, FIRST_COLUMN, MODEL_AT, MOST_OBJECTS, MOST_SIDES, OWN_DATA_AT, isCell, mayBeModel } from './rows.js';
import { isBlank, isData } from './values.js';

/** @typedef {import('./values.js').Bag} Bag */
/** @typedef {Map<string, ColumnTree | number>} ColumnTree By each key on the way to a column: its index. */
/** @typedef {{ index: number, values: Bag, record: Bag, isUsable?: boolean, pattern?: Pattern | null }} Model */
/** @typedef {{ keys: string[], values: unknown[], length: number, inner: (Pattern | null)[] }} Pattern */

/** A level takes turns among few kinds of body. */
const RECENT_MODELS = 4;
/** The fields whose objects keep their identity in a file. The others are checked into copies. */
const HELD = /* @__PURE__ */ new Set(['type', 'label', 'chamfer', 'render', 'collisionFilter']);

function columnTree() {
  /** @type {ColumnTree} */
  const root = new Map();
  COLUMNS.forEach(({ holders, key }, index) => {
    let tree = root;
    for (const holder of holders) tree.set(holder, (tree = /** @type {ColumnTree} */ (tree.get(holder) ?? new Map())));
    tree.set(key, index);
  });
  return root;
}

const COLUMN_TREE = /* @__PURE__ */ columnTree();

/** @param {import('../../../bridge/shape.js').Shape} shape */
export function shapeRow({ outline, radius, core, internal }) {
  const sides = typeof outline === 'number' ? outline : outline.length / 2;
  if (internal || sides < 2 || sides > MOST_SIDES) return null;
  if (radius === 0) return core.some((value) => Object.is(value, -0)) ? null : core;
  const isCentred = sides > 2 && core.length === 2 && core[0] === 0 && core[1] === 0;
  const isStock = isCentred && (typeof outline === 'number' || isSame(outline, circlePoints(sides, radius)));
  return isStock ? [sides, radius] : null;
}

/** @type {(value: unknown) => value is Bag} */
const isPlain = (value) => value !== null && isData(value) && !('toJSON' in value);

/** @param {object} object */
const lengthOf = (object) => (Array.isArray(object) ? object.length : -1);

/** @type {(usual: unknown) => Pattern | null} Lists one of a model's objects, to be compared with many. */
const patternOf = (usual) =>
  isPlain(usual)
    ? { keys: Object.keys(usual), values: Object.values(usual), length: lengthOf(usual), inner: [] }
    : null;

export class RowWriter {
  /** @param {import('./values.js').Encoder} encoder */
  constructor(encoder) {
    this.encoder = encoder;
    /** @type {Model[]} The last used is first. */
    this.recent = [];
    /** @type {(unknown[] | undefined)[]} By body. */
    this.rows = [];
    /** @type {unknown[]} These three belong to the comparison under way. */
    this.row = [];
    /** @type {object[]} */
    this.held = [];
    this.objectCount = 0;
  }

  /**
   * Offers a body that was written in full.
   * @param {Model} model
   */
  offer(model) {
    if (this.recent.unshift(model) > RECENT_MODELS) this.recent.pop();
  }

  /**
   * Makes a body's row if it is like a recent model, and says whether it was.
   * @param {number} index
   * @param {Bag} values What its record would be written from.
   * @param {string} place
   */
  tryRow(index, values, place) {
    const { recent, encoder } = this;
    const at = recent.findIndex((model) => this.isLike(values, model));
    if (at < 0 || !this.held.every((object) => encoder.postpone(object, index))) return false;
    if (at > 0) recent.unshift(...recent.splice(at, 1));
    const row = (this.rows[index] = this.row);
    for (let i = FIRST_COLUMN; i < row.length; i++) {
      const { field, name } = COLUMNS[i - FIRST_COLUMN];
      if (row[i] !== undefined) checkAt(field, row[i], place, name);
    }
    return true;
  }

  /**
   * @param {Bag} values
   * @param {Model} model
   */
  isLike(values, model) {
    if (model.isUsable === false) return false;
    this.row = [model.index];
    this.held = [];
    this.objectCount = 0;
    if (!this.matches(values, (model.pattern ??= patternOf(model.values)), COLUMN_TREE)) return false;
    return this.row[FIRST_COLUMN] !== undefined && (model.isUsable ??= mayBeModel(model.record));
  }

  /**
   * Whether an object is as the model's, apart from columns, which go into the row.
   * @param {object} object
   * @param {Pattern | null} pattern
   * @param {ColumnTree | number | undefined} tree
   * @param {boolean} [isHeld] Not given for a body's own values.
   * @returns {boolean}
   */
  matches(object, pattern, tree, isHeld) {
    if (!pattern || ++this.objectCount > MOST_OBJECTS || lengthOf(object) !== pattern.length) return false;
    if (isHeld) this.held.push(object);
    let count = 0;
    for (const key in object) {
      const i = count++;
      const value = /** @type {Bag} */ (object)[key];
      const usual = pattern.values[i];
      if (key !== pattern.keys[i]) return false;
      if (typeof value === 'object' ? value === null && usual === null : Object.is(value, usual)) continue;
      const columns = typeof tree === 'object' ? tree.get(key) : undefined;
      if (isHeld === undefined && key === 'collisionFilter' && isUsualFilter(value) && isUsualFilter(usual)) {
        if (value) this.held.push(value);
      } else if (isPlain(value)) {
        if (!this.matches(value, (pattern.inner[i] ??= patternOf(usual)), columns, isHeld ?? HELD.has(key)))
          return false;
      } else if (typeof columns === 'number' && isCell(value)) this.row[FIRST_COLUMN + columns] = value;
      else return false;
    }
    return count === pattern.keys.length;
  }

  /**
   * Takes back a body's row, and says whether it had one.
   * @param {number} index
   */
  withdraw(index) {
    if (!this.rows[index]) return false;
    this.rows[index] = undefined;
    return true;
  }

  /**
   * The table of bodies.
   * @param {Bag[]} records That of a body with a row has only its own data.
   * @param {(index: number) => void} spellOut For a row whose model has come to share an object since.
   */
  table(records, spellOut) {
    /** @type {boolean[]} */
    const isSound = [];
    return records.map((record, i) => {
      const row = this.rows[i];
      if (!row) return record;
      const model = Number(row[MODEL_AT]);
      if (!(isSound[model] ??= mayBeModel(records[model]))) return (spellOut(i), record);
      if (!isBlank(record)) row[OWN_DATA_AT] = record;
      return row;
    });
  }
}
