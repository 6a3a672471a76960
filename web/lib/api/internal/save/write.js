/** Writes an engine as flat tables of records that refer to each other by index. */
import { settled, stateOf } from '../../../bridge/fields.js';
import { DEFAULT_FILTER } from '../../../bridge/state.js';
import { subtree } from '../composite-tree.js';
import {
  BODY,
  BUILT_IN,
  compositeNames,
  COMPOSITE,
  CONSTRAINT,
  ENGINE,
  FORMAT,
  MEMBER,
  PROPS,
  SHAREABLE,
  VERSION,
  checkAt,
  codecs,
  constraintNames,
  isUsualFilter,
} from './format.js';
import { MAX_TEXT_LENGTH } from './text.js';
import { Encoder, encodeNumber, isBlank, pick } from './values.js';
import { RowWriter, shapeRow } from './write-rows.js';
import { isLiquid, liquidsIn } from '../../../bridge/members.js';
import { isBody } from '../../../bridge/values.js';
import { FIRST_ID, engineStateOf } from '../../../bridge/engine-state.js';
import { valuesOf } from '../../../bridge/joint-accessors.js';

/** @typedef {import('./values.js').Bag} Bag */
/** @typedef {import('clatter').Body} BodyType */
/** @typedef {import('clatter').Composite} CompositeType */
/** @typedef {import('clatter').Engine} EngineType */
/** @typedef {import('clatter').Constraint & Partial<import('clatter').Joint>} AnyConstraint */
/** @typedef {import('../../../bridge/shape.js').Shape} Shape */
/** @typedef {import('./format.js').Entry} Entry */
/** @typedef {{ entries: Entry[] }} Layout */

/**
 * Numbers objects in the order that they are met. Its `items` may grow while they are being written.
 * @template T
 */
class Table {
  constructor() {
    /** @type {T[]} */
    this.items = [];
    /** @type {Map<unknown, number>} */
    this.indices = new Map();
  }

  /**
   * @param {T} item
   * @param {unknown} [key] What it is known by.
   */
  indexOf(item, key = item) {
    if (!this.indices.has(key)) this.indices.set(key, this.items.push(item) - 1);
    return /** @type {number} */ (this.indices.get(key));
  }
}

/** @type {(a: unknown[] | null, b: unknown[] | null) => boolean} */
function haveSameItems(a, b) {
  if (!a || !b || a.length !== b.length) return a === b;
  for (let i = 0; i < a.length; i++) if (!Object.is(a[i], b[i])) return false;
  return true;
}

/** @type {(a: Shape, b: Shape) => boolean} */
const areAlike = (a, b) =>
  a === b ||
  (a.radius === b.radius &&
    haveSameItems(a.core, b.core) &&
    haveSameItems(a.internal, b.internal) &&
    (a.outline === b.outline || haveSameItems(a.points, b.points)));

/** @param {Shape} shape */
function shapeRecord({ points, internal, core, radius }) {
  const round = radius ? { [core.length === 2 ? 'circleRadius' : 'capsuleRadius']: radius } : {};
  return { points: points.map(encodeNumber), internal: internal ?? undefined, ...round };
}

/** @param {{ x: number, y: number }} vector */
const unlessZero = (vector) => (Object.is(vector?.x, 0) && Object.is(vector.y, 0) ? undefined : vector);

/**
 * Leaves out the inverses that follow from a mass and an inertia.
 * @param {import('../../../bridge/state.js').Masses} material
 */
const inversesOf = ({ mass, inverseMass, inertia, inverseInertia }) => ({
  inverseMass: inverseMass === 1 / mass ? undefined : inverseMass,
  inverseInertia: inverseInertia === 1 / inertia ? undefined : inverseInertia,
});

/** @param {NonNullable<BodyType['_original']>} original */
function originalOf(original) {
  const { mass, inertia, friction, restitution, density } = original;
  const { inverseMass, inverseInertia } = inversesOf(original);
  return { mass, inertia, inverseMass, inverseInertia, friction, restitution, density };
}

export class Writer {
  /**
   * @param {string} caller
   * @param {EngineType} engine
   * @param {number} firstRow The entries of a table before this one are written in full.
   */
  constructor(caller, engine, firstRow) {
    this.caller = caller;
    this.engine = engine;
    this.firstRow = firstRow;
    this.encoder = new Encoder(
      (value) => this.tagOf(value),
      (index) => this.spellOut(index),
    );
    this.rowWriter = new RowWriter(this.encoder);
    /** @type {Record<'composites' | 'bodies' | 'constraints' | 'liquids', Bag[]>} What has been written of each table. */
    this.records = { composites: [], bodies: [], constraints: [], liquids: [] };
    /** @type {Table<Shape>} */
    this.shapes = new Table();
    /** @type {Table<Bag>} By their JSON. */
    this.propsRecords = new Table();
    /** @type {Map<unknown, number>} Bodies that are made alike share their props, which are checked once. */
    this.propsIndices = new Map();
    /** @type {Set<unknown>} The states whose poses and velocities travel in another way. */
    this.motionless = new Set();
    /** @type {{ builtIn?: Set<string>, keys: string[], own: string[] }} Most objects have the keys of the one before. */
    this.lastKind = { keys: [], own: [] };
    /** @type {Table<BodyType>} */
    this.bodies = new Table();
    /** @type {Table<AnyConstraint>} */
    this.constraints = new Table();
    /** @type {Table<CompositeType>} */
    this.composites = new Table();
    /** @type {Table<import('clatter').Liquid>} */
    this.liquids = new Table();
    /** @type {import('../../../bridge/liquid-state.js').LiquidTwins | undefined} Those whose particles wasm holds. */
    this.heldLiquids = undefined;
    /** @type {Map<unknown, number>} Each body's `position`, which a constraint may hold as its point. */
    this.positions = new Map();
    /** @type {Set<CompositeType>} Those that already have a place in the tree. */
    this.nested = new Set([engine.world]);
    /** @type {Set<unknown>} The states of the bodies in the world. */
    this.listed = new Set();
    for (const composite of subtree(caller, engine.world)) {
      this.composites.indexOf(composite);
      for (const body of composite.bodies) if (isBody(body)) this.listed.add(stateOf(body));
    }
  }

  /**
   * Numbers a body. A compound comes before its parts.
   * @param {BodyType} body
   * @returns {number}
   */
  bodyIndex(body) {
    const state = stateOf(body);
    const known = this.bodies.indices.get(state);
    if (known !== undefined) return known;
    // Settling a compound settles its parts.
    if (state.parent) this.bodyIndex(state.parent.body);
    else settled(body);
    const index = this.bodies.indexOf(body, state);
    this.positions.set(body.position, index);
    return index;
  }

  /**
   * @param {object} value
   * @returns {Bag | undefined}
   */
  tagOf(value) {
    const { type, parts, cache, stiffness } = /** @type {Bag} */ (value);
    if (value === this.engine) return { $engine: 0 };
    if (parts && isBody(value)) return { $body: this.bodyIndex(/** @type {BodyType} */ (value)) };
    if (isLiquid(value)) return { $liquid: this.liquids.indexOf(value, value._clatter) };
    if (type === 'composite' && cache)
      return { $composite: this.composites.indexOf(/** @type {CompositeType} */ (value)) };
    if (type !== 'constraint' || stiffness === undefined) return undefined;
    return { $constraint: this.constraints.indexOf(/** @type {AnyConstraint} */ (value)) };
  }

  /**
   * Checks a record, and writes it without its defaults.
   * @param {Layout} layout
   * @param {string} place
   * @param {(key: string) => unknown} valueOf
   */
  record(layout, place, valueOf) {
    /** @type {Bag} */
    const data = {};
    for (const entry of layout.entries)
      if (entry.key !== 'plugin' && entry.key !== 'custom') this.putField(data, entry, valueOf(entry.key), place);
    return data;
  }

  /**
   * @param {Bag} data
   * @param {Entry} entry
   * @param {unknown} value
   * @param {string} place The record's.
   */
  putField(data, { key, field, isOptional, fallback }, value, place) {
    if (isOptional && (value === undefined || Object.is(value, fallback))) return;
    const checked = checkAt(field, value, place, key);
    if (Object.is(checked, fallback)) return;
    if (checked === value || typeof checked !== 'object' || !checked) this.encoder.put(data, key, checked, place);
    else if (SHAREABLE.has(key)) this.putShareable(data, key, Object(value), checked, place);
    else this.encoder.fill((data[key] = Array.isArray(checked) ? [] : {}), checked, place);
  }

  /**
   * @param {Bag} data
   * @param {string} key
   * @param {object} object
   * @param {object} contents What is kept of it.
   * @param {string} place
   */
  putShareable(data, key, object, contents, place) {
    const first = this.encoder.firstPlaceOf(object);
    if (first) data[key] = this.encoder.share(first);
    else this.encoder.putNew(data, key, object, contents, `${place}.${key}`, 0);
  }

  /**
   * The same for an object that may also hold data of the program's.
   * @param {Layout} layout
   * @param {string} place
   * @param {{ plugin: unknown }} source
   * @param {Set<string>} builtIn
   * @param {(key: string) => unknown} valueOf
   */
  member(layout, place, source, builtIn, valueOf) {
    return this.withOwnData(this.record(layout, place, valueOf), place, source, builtIn);
  }

  /**
   * @param {Bag} data
   * @param {string} place
   * @param {{ plugin: unknown }} source
   * @param {Set<string>} builtIn
   */
  withOwnData(data, place, source, builtIn) {
    const plugin = MEMBER.plugin(source.plugin, `${place}.plugin`);
    if (plugin) this.putShareable(data, 'plugin', plugin, plugin, place);
    // It comes back if it proves to be shared.
    if (isBlank(data.plugin)) data.plugin = undefined;
    const keys = Object.keys(source);
    if (builtIn !== this.lastKind.builtIn || !haveSameItems(keys, this.lastKind.keys))
      this.lastKind = { builtIn, keys, own: keys.filter((key) => !builtIn.has(key)) };
    const { own } = this.lastKind;
    if (own.length === 0) return data;
    this.encoder.fill((data.custom = {}), pick(source, own), place);
    if (isBlank(data.custom)) data.custom = undefined;
    return data;
  }

  /** @param {Shape} shape */
  shapeIndex(shape) {
    const { items, indices } = this.shapes;
    if (shape === items.at(-1)) return items.length - 1;
    // Shapes that are alike have the same sum, and others hardly ever do.
    const sum = shape.core.reduce((total, value, i) => total + value / (i + Math.PI), shape.radius);
    const index = indices.get(sum) ?? -1;
    if (index >= 0 && areAlike(items[index], shape)) return index;
    indices.set(sum, items.length);
    return items.push(shape) - 1;
  }

  /**
   * @param {BodyType} body
   * @param {string} place
   */
  body(body, place) {
    const index = this.records.bodies.length;
    const values = this.valuesOf(body, place);
    /** @type {Bag} */
    const record = (this.records.bodies[index] = {});
    if (index < this.firstRow || !this.rowWriter.tryRow(index, values, place)) {
      this.putBody(record, values, place);
      this.rowWriter.offer({ index, values, record });
    }
    return this.withOwnData(record, place, body, BUILT_IN.bodies);
  }

  /**
   * Writes a body in full after all, if it has a row.
   * @param {number} index
   */
  spellOut(index) {
    const place = `${this.caller}: bodies[${index}]`;
    if (this.rowWriter.withdraw(index))
      this.putBody(this.records.bodies[index], this.valuesOf(this.bodies.items[index], place), place);
  }

  /**
   * @param {Bag} record
   * @param {Bag} values
   * @param {string} place
   */
  putBody(record, values, place) {
    for (const key in values) {
      const entry = BODY.known.get(key);
      if (entry && (values[key] !== undefined || key === 'area')) this.putField(record, entry, values[key], place);
    }
    // It comes back if it proves to be shared.
    if (isUsualFilter(record.collisionFilter)) record.collisionFilter = undefined;
    Object.assign(record, this.propsRecords.items[Number(values.props)]);
  }

  /**
   * What a body's record is written from, apart from the program's own data.
   * @param {BodyType} body
   * @param {string} place
   * @returns {Bag}
   */
  valuesOf(body, place) {
    const state = stateOf(body);
    const { props, glideFrom, layout, filter } = state;
    const { inverseMass, inverseInertia } = inversesOf(state);
    const hasMotion = !this.motionless.has(state);
    // There may be very many bodies, so their fields are read by name.
    return {
      props: this.propsIndex(props, place),
      id: body.id,
      label: body.label,
      type: body.type,
      shape: this.shapeIndex(state.shape),
      position: hasMotion ? { x: state.x, y: state.y } : undefined,
      velocity: hasMotion ? unlessZero({ x: state.vx, y: state.vy }) : undefined,
      angularVelocity: hasMotion ? state.spin : undefined,
      angle: hasMotion ? state.angle : undefined,
      force: state.force ? unlessZero(state.force) : undefined,
      twist: state.twist,
      deltaTime: state.deltaTime,
      motion: state.motion,
      sleepCounter: state.sleepCounter,
      isSurfaceStill: state.isSurfaceStill,
      mass: state.mass,
      inertia: state.inertia,
      inverseMass,
      inverseInertia,
      isKnot: !state.wasInWorld && !state.parent && !this.listed.has(state),
      area: body.area,
      density: body.density,
      torque: state.torque,
      slop: body.slop,
      circleRadius: body.circleRadius || undefined,
      capsuleRadius: body.capsuleRadius,
      chamfer: body.chamfer ?? undefined,
      render: body.render,
      collisionFilter: filter === DEFAULT_FILTER ? undefined : filter,
      oneWay: props.oneWay ?? undefined,
      glideFrom: glideFrom ? { x: glideFrom[0], y: glideFrom[1], angle: glideFrom[2] } : undefined,
      original: body._original ? originalOf(body._original) : undefined,
      parts: layout?.map(({ part, x, y, turn }) => ({ body: this.bodyIndex(part.body), x, y, turn })),
    };
  }

  /**
   * @param {import('../../../bridge/props.js').Props} props
   * @param {string} place
   */
  propsIndex(props, place) {
    const known = this.propsIndices.get(props);
    if (known !== undefined) return known;
    const record = this.record(PROPS, place, over(props, { dozed: props.sleptByItself }));
    const index = this.propsRecords.indexOf(record, JSON.stringify(record));
    this.propsIndices.set(props, index);
    return index;
  }

  /**
   * @param {AnyConstraint} constraint
   * @param {string} place
   */
  constraint(constraint, place) {
    constraint._clatter?.catchUp();
    const values = valuesOf(constraint);
    const { bodyA, bodyB, pointA, pointB, point, _point: known } = values;
    const { builtIn, blanks } = constraintNames(constraint.kind);
    /** @type {Bag} */
    const worked = {
      ...blanks,
      render: constraint.render,
      bodyA: bodyA && this.bodyIndex(bodyA),
      bodyB: bodyB && this.bodyIndex(bodyB),
      followsA: this.positions.get(pointA),
      followsB: this.positions.get(pointB),
      // A joint's point follows from its anchors, unless it has just been written.
      point: known && (point?.x !== known.x || point?.y !== known.y) ? point : undefined,
      collideConnected: constraint.collideConnected ? true : undefined,
    };
    if (worked.followsA !== undefined) worked.pointA = { ...pointA };
    if (worked.followsB !== undefined) worked.pointB = { ...pointB };
    return this.member(CONSTRAINT, place, constraint, builtIn, over(values, worked));
  }

  /**
   * @param {CompositeType} composite
   * @param {string} place
   */
  composite(composite, place) {
    const children = composite.composites.filter((child) => !this.nested.has(child) && this.nested.add(child));
    const constraints = /** @type {AnyConstraint[]} */ (composite.constraints).filter(
      (constraint) => constraint?.type === 'constraint' && !constraint.isMouse,
    );
    const liquids = liquidsIn(composite);
    const worked = {
      bodies: composite.bodies.filter(isBody).map((body) => this.bodyIndex(body)),
      constraints: constraints.map((constraint) => this.constraints.indexOf(constraint)),
      composites: children.map((child) => this.composites.indexOf(child)),
      liquids: liquids.length ? liquids.map((liquid) => this.liquids.indexOf(liquid, liquid._clatter)) : undefined,
    };
    return this.member(COMPOSITE, place, composite, compositeNames(liquids), over(composite, worked));
  }

  /**
   * Writes the items that have no record yet, and says whether there were any.
   * @type {<T>(name: keyof Writer['records'], table: Table<T>, write: (item: T, place: string) => Bag) => boolean}
   */
  catchUp(name, { items }, write) {
    const records = this.records[name];
    const from = records.length;
    for (let i = from; i < items.length; i++) records[i] = write.call(this, items[i], `${this.caller}: ${name}[${i}]`);
    return items.length > from;
  }

  /** The whole file, as JSON data. */
  file() {
    const { caller, engine, encoder, records } = this;
    const switches = {
      enableSleeping: Boolean(engine.enableSleeping),
      stretchyRods: Boolean(engine.stretchyRods),
      noSlowBounces: Boolean(engine.noSlowBounces),
    };
    const head = this.member(ENGINE, `${caller}: engine`, engine, BUILT_IN.engine, over(engine, switches));
    // A record may refer to objects outside the world, which then join their tables.
    while (
      this.catchUp('composites', this.composites, this.composite) ||
      this.catchUp('bodies', this.bodies, this.body) ||
      this.catchUp('constraints', this.constraints, this.constraint) ||
      this.catchUp('liquids', this.liquids, (liquid, place) => codecs.liquids?.write(this, liquid, place) ?? {}) ||
      encoder.catchUp()
    );
    const bodies = this.rowWriter.table(records.bodies, (index) => this.spellOut(index));
    const shapes = this.shapes.items.map((shape, i) => (i >= this.firstRow && shapeRow(shape)) || shapeRecord(shape));
    const hasRows = bodies.some(Array.isArray) || shapes.some(Array.isArray);
    const { objects } = encoder;
    const { nextId } = engineStateOf(engine);
    return {
      format: FORMAT,
      version: objects.length || records.liquids.length || hasRows ? VERSION : 1,
      nextId: nextId > FIRST_ID ? nextId : undefined,
      engine: head,
      ...records,
      bodies,
      liquids: records.liquids.length ? records.liquids : undefined,
      shapes,
      objects: objects.length ? objects : undefined,
    };
  }
}

/** @type {(object: object, worked: Bag) => (key: string) => unknown} Reads an object, except for the fields given. */
export const over = (object, worked) => (key) => Object(key in worked ? worked : object)[key];

/** A file spells out this many bodies and shapes, so that all but a large one are easy to read and to edit. */
const FULL_RECORDS = 1000;

/**
 * Writes each record on a line of its own.
 * @param {EngineType} engine
 * @returns {string}
 */
export function serialize(engine) {
  const caller = 'Engine.serialize';
  const lines = ['{'];
  let length = 0;
  /** @type {(before: string, data: unknown, after: string) => void} */
  const add = (before, data, after) => {
    const line = before + JSON.stringify(data) + after;
    length += line.length + 1;
    if (length >= MAX_TEXT_LENGTH - 200)
      throw new RangeError(`${caller}: the world is too large; a file holds ${MAX_TEXT_LENGTH} characters at most`);
    lines.push(line);
  };
  const fields = Object.entries(new Writer(caller, engine, FULL_RECORDS).file()).filter(
    ([, data]) => data !== undefined,
  );
  fields.forEach(([name, data], at) => {
    const comma = at < fields.length - 1 ? ',' : '';
    if (!Array.isArray(data)) return add(`"${name}": `, data, comma);
    lines.push(`"${name}": [`);
    data.forEach((record, i) => add('', record, i < data.length - 1 ? ',' : ''));
    if (data.length === 0) lines.push('');
    lines.push(`]${comma}`);
  });
  lines.push('}', '');
  return lines.join('\n');
}
