/** Writes an engine as flat tables of records that refer to each other by index. */
import { settled, stateOf } from '../../../bridge/fields.js';
import { PROP_NAMES } from '../../../bridge/props.js';
import { DEFAULT_FILTER } from '../../../bridge/state.js';
import { subtree } from '../composite-tree.js';
import {
  BODY,
  BUILT_IN,
  COMPOSITE,
  CONSTRAINT,
  ENGINE,
  FORMAT,
  MEMBER,
  SHAREABLE,
  STATE,
  VERSION,
  constraintNames,
} from './format.js';
import { MAX_TEXT_LENGTH } from './text.js';
import { Encoder, encodeNumber, isBag, pick } from './values.js';
import { isBody } from '../../../bridge/values.js';
import { FIRST_ID, engineStateOf } from '../../../bridge/engine-state.js';
import { valuesOf } from '../../../bridge/joint-accessors.js';
import { isKnot } from '../../../bridge/knots.js';

/** @typedef {import('./values.js').Bag} Bag */
/** @typedef {import('clatter').Body} BodyType */
/** @typedef {import('clatter').Composite} CompositeType */
/** @typedef {import('clatter').Engine} EngineType */
/** @typedef {import('clatter').Constraint & Partial<import('clatter').Joint>} AnyConstraint */
/** @typedef {import('../../../bridge/shape.js').Shape} Shape */
/** @typedef {{ entries: [string, import('./format.js').Field<unknown>][] }} Layout */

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

/** Where each field of a body's record comes from, unless it is worked out. */
const SOURCES = new Map([
  ...PROP_NAMES.map((name) => /** @type {const} */ ([name, 'props'])),
  ...Object.keys(STATE).map((name) => /** @type {const} */ ([name, 'state'])),
]);

/** @param {unknown} data */
const isBlank = (data) => isBag(data) && Object.values(data).every((value) => value === undefined);

/** @param {Bag} filter */
const isUsualFilter = (filter) =>
  filter.category === 1 && filter.mask === 0xffffffff && filter.group === 0 && Object.keys(filter).length === 3;

/** @param {Shape} shape */
export function shapeRecord({ points, internal, core, radius }) {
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

export class Writer {
  /**
   * @param {string} caller
   * @param {EngineType} engine
   * @param {(shape: Shape) => Bag} describeShape
   */
  constructor(caller, engine, describeShape) {
    this.caller = caller;
    this.engine = engine;
    this.describeShape = describeShape;
    this.encoder = new Encoder((value) => this.tagOf(value));
    /** @type {Table<Bag>} Known by their text, and then by the shape too. */
    this.shapes = new Table();
    /** @type {Table<BodyType>} */
    this.bodies = new Table();
    /** @type {Table<AnyConstraint>} */
    this.constraints = new Table();
    /** @type {Table<CompositeType>} */
    this.composites = new Table();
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
    if (type === 'body' && parts) return { $body: this.bodyIndex(/** @type {BodyType} */ (value)) };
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
    const { encoder } = this;
    /** @type {Bag} */
    const data = {};
    for (const [key, field] of layout.entries) {
      const value = key === 'plugin' || key === 'custom' ? undefined : valueOf(key);
      if (field.isOptional && (value === undefined || Object.is(value, field.fallback))) continue;
      const checked = field(value, `${place}.${key}`);
      if (Object.is(checked, field.fallback)) continue;
      if (SHAREABLE.has(key) && checked !== value) this.putShareable(data, key, Object(value), Object(checked), place);
      else encoder.put(data, key, checked, place);
    }
    return data;
  }

  /**
   * @param {Bag} data
   * @param {string} key
   * @param {object} object
   * @param {object} contents What is kept of it.
   * @param {string} place
   */
  putShareable(data, key, object, contents, place) {
    const first = this.encoder.written.get(object);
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
    const data = this.record(layout, place, valueOf);
    const plugin = MEMBER.plugin(source.plugin, `${place}.plugin`);
    if (plugin) this.putShareable(data, 'plugin', plugin, plugin, place);
    // These come back if they prove to be shared.
    if (isBlank(data.plugin)) data.plugin = undefined;
    if (isBag(data.collisionFilter) && isUsualFilter(data.collisionFilter)) data.collisionFilter = undefined;
    const own = Object.keys(source).filter((key) => !builtIn.has(key));
    if (own.length) this.encoder.fill((data.custom = {}), pick(source, own), place);
    if (isBlank(data.custom)) data.custom = undefined;
    return data;
  }

  /** @param {Shape} shape */
  shapeIndex(shape) {
    const { shapes } = this;
    if (shapes.indices.has(shape)) return shapes.indices.get(shape);
    const data = this.describeShape(shape);
    const index = shapes.indexOf(data, JSON.stringify(data));
    shapes.indices.set(shape, index);
    return index;
  }

  /**
   * @param {BodyType} body
   * @param {string} place
   */
  body(body, place) {
    const state = stateOf(body);
    const { props, glideFrom, layout, filter } = state;
    const { inverseMass, inverseInertia } = inversesOf(state);
    /** @type {Bag} */
    const worked = {
      dozed: props.sleptByItself,
      isKnot: isKnot(state) && !state.parent && !this.listed.has(state),
      inverseMass,
      inverseInertia,
      shape: this.shapeIndex(state.shape),
      position: state,
      velocity: unlessZero({ x: state.vx, y: state.vy }),
      angularVelocity: state.spin,
      force: state.force && unlessZero(state.force),
      circleRadius: body.circleRadius || undefined,
      chamfer: body.chamfer ?? undefined,
      collisionFilter: filter === DEFAULT_FILTER ? undefined : filter,
      glideFrom: glideFrom && { x: glideFrom[0], y: glideFrom[1], angle: glideFrom[2] },
      original: body._original && { ...body._original, ...inversesOf(body._original) },
      parts: layout?.map(({ part, x, y, turn }) => ({ body: this.bodyIndex(part.body), x, y, turn })),
    };
    return this.member(BODY, place, body, BUILT_IN.bodies, (key) => {
      const source = SOURCES.get(key);
      return Object(source ? (source === 'props' ? props : state) : key in worked ? worked : body)[key];
    });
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
    const worked = {
      bodies: composite.bodies.filter((body) => body?.type === 'body').map((body) => this.bodyIndex(body)),
      constraints: constraints.map((constraint) => this.constraints.indexOf(constraint)),
      composites: children.map((child) => this.composites.indexOf(child)),
    };
    return this.member(COMPOSITE, place, composite, BUILT_IN.composites, over(composite, worked));
  }

  /** The whole file, as JSON data. */
  file() {
    const { caller, engine, encoder } = this;
    const switches = {
      enableSleeping: Boolean(engine.enableSleeping),
      stretchyRods: Boolean(engine.stretchyRods),
      noSlowBounces: Boolean(engine.noSlowBounces),
    };
    const head = this.member(ENGINE, `${caller}: engine`, engine, BUILT_IN.engine, over(engine, switches));
    /** @type {Record<'composites' | 'bodies' | 'constraints', Bag[]>} */
    const tables = { composites: [], bodies: [], constraints: [] };
    /** @type {<T>(name: keyof tables, table: Table<T>, write: (item: T, place: string) => Bag) => boolean} */
    const catchUp = (name, { items }, write) => {
      const from = tables[name].length;
      for (let i = from; i < items.length; i++)
        tables[name].push(write.call(this, items[i], `${caller}: ${name}[${i}]`));
      return items.length > from;
    };
    // A record may refer to objects outside the world, which then join their tables.
    while (
      catchUp('composites', this.composites, this.composite) ||
      catchUp('bodies', this.bodies, this.body) ||
      catchUp('constraints', this.constraints, this.constraint) ||
      encoder.catchUp()
    );
    const { objects } = encoder;
    const { nextId } = engineStateOf(engine);
    return {
      format: FORMAT,
      version: objects.length ? VERSION : 1,
      nextId: nextId > FIRST_ID ? nextId : undefined,
      engine: head,
      ...tables,
      shapes: this.shapes.items,
      objects: objects.length ? objects : undefined,
    };
  }
}

/** @type {(object: object, worked: Bag) => (key: string) => unknown} Reads an object, except for the fields given. */
export const over = (object, worked) => (key) => Object(key in worked ? worked : object)[key];

/**
 * Writes each record on a line of its own.
 * @param {EngineType} engine
 * @returns {string}
 */
export function serialize(engine) {
  const caller = 'Engine.serialize';
  let length = 0;
  /** @param {unknown} data */
  const line = (data) => {
    const text = JSON.stringify(data);
    length += text.length + 2;
    if (length < MAX_TEXT_LENGTH - 200) return text;
    throw new RangeError(`${caller}: the world is too large; a file holds ${MAX_TEXT_LENGTH} characters at most`);
  };
  const fields = Object.entries(new Writer(caller, engine, shapeRecord).file())
    .filter(([, data]) => data !== undefined)
    .map(([name, data]) => `"${name}": ${Array.isArray(data) ? `[\n${data.map(line).join(',\n')}\n]` : line(data)}`);
  return `{\n${fields.join(',\n')}\n}\n`;
}
