/** Writes an engine as flat tables of records that refer to each other by index. */
import { settled, stateOf } from '../../../bridge/fields.js';
import { subtree } from '../composite-tree.js';
import {
  BODY,
  BUILT_IN,
  COMPOSITE,
  CONSTRAINT,
  ENGINE,
  FORMAT,
  PLAIN,
  STATE,
  VERSION,
  constraintNames,
} from './format.js';
import { MAX_TEXT_LENGTH } from './text.js';
import { encodeFields, isBag, pick } from './values.js';
import { isBody } from '../../../bridge/values.js';
import { isKnot } from '../../../bridge/knots.js';

/** @typedef {import('./values.js').Bag} Bag */
/** @typedef {import('clatter').Body} BodyType */
/** @typedef {import('clatter').Composite} CompositeType */
/** @typedef {import('clatter').Engine} EngineType */
/** @typedef {import('clatter').Constraint & Partial<import('clatter').Joint>} AnyConstraint */
/** @typedef {((value: unknown, place: string) => Bag) & { fields: Record<string, { fallback?: unknown }> }} Layout */

const CALLER = 'Engine.serialize';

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

/**
 * @param {object} object
 * @param {Set<string>} builtIn
 */
const customOf = (object, builtIn) =>
  pick(
    object,
    Object.keys(object).filter((key) => !builtIn.has(key)),
  );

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

class Writer {
  /** @param {EngineType} engine */
  constructor(engine) {
    this.engine = engine;
    /** @type {Table<string>} */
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
    /** The states of the bodies in the world. */
    this.listed = new Set(
      [...subtree(CALLER, engine.world)].flatMap(({ bodies }) => bodies.map((body) => isBody(body) && stateOf(body))),
    );
    this.length = 0;
  }

  /**
   * Numbers a body. A compound comes before its parts.
   * @param {BodyType} body
   * @returns {number}
   */
  bodyIndex(body) {
    const state = settled(body);
    if (state.parent) this.bodyIndex(state.parent.body);
    const index = this.bodies.indexOf(body, state);
    this.positions.set(body.position, index);
    return index;
  }

  /** @type {(value: object) => Bag | undefined} */
  tagOf = (value) => {
    const { type, parts, cache, stiffness } = /** @type {Bag} */ (value);
    if (value === this.engine) return { $engine: 0 };
    if (type === 'body' && parts) return { $body: this.bodyIndex(/** @type {BodyType} */ (value)) };
    if (type === 'composite' && cache)
      return { $composite: this.composites.indexOf(/** @type {CompositeType} */ (value)) };
    if (type !== 'constraint' || stiffness === undefined) return undefined;
    return { $constraint: this.constraints.indexOf(/** @type {AnyConstraint} */ (value)) };
  };

  /**
   * Checks a record, and writes it as one line without its defaults.
   * @param {Layout} layout
   * @param {string} place
   * @param {object} source
   * @param {Set<string>} builtIn
   * @param {Bag} fields
   */
  line(layout, place, source, builtIn, fields) {
    const checked = layout(
      { ...pick(source, ['id', 'label', 'plugin']), ...fields, custom: customOf(source, builtIn) },
      place,
    );
    const { plugin, custom, ...rest } = checked;
    const data = encodeFields(
      pick(
        rest,
        Object.keys(rest).filter((key) => !Object.is(rest[key], layout.fields[key].fallback)),
      ),
      place,
      this.tagOf,
    );
    for (const [key, bag] of Object.entries({ plugin, custom })) {
      const saved = isBag(bag) ? encodeFields(bag, key === 'custom' ? place : `${place}.${key}`, this.tagOf) : {};
      if (Object.values(saved).some((value) => value !== undefined)) data[key] = saved;
    }
    return this.counted(JSON.stringify(data));
  }

  /** @param {string} line */
  counted(line) {
    this.length += line.length + 2;
    if (this.length < MAX_TEXT_LENGTH - 200) return line;
    throw new RangeError(`${CALLER}: the world is too large; a file holds ${MAX_TEXT_LENGTH} characters at most`);
  }

  /** @param {import('../../../bridge/shape.js').Shape} shape */
  shapeIndex({ points, internal, core, radius }) {
    const round = radius ? { [core.length === 2 ? 'circleRadius' : 'capsuleRadius']: radius } : {};
    const line = JSON.stringify(
      encodeFields({ points, internal: internal ?? undefined, ...round }, '', () => undefined),
    );
    return this.shapes.indices.get(line) ?? this.shapes.indexOf(this.counted(line));
  }

  /**
   * @param {BodyType} body
   * @param {string} place
   */
  body(body, place) {
    const state = settled(body);
    const { props, glideFrom, layout, mass, inertia } = state;
    const { category, mask, group } = state.filter;
    return this.line(BODY, place, body, BUILT_IN.bodies, {
      ...pick(body, Object.keys(PLAIN)),
      ...pick(state, Object.keys(STATE)),
      ...props,
      dozed: props.sleptByItself,
      isKnot: isKnot(state) && !state.parent && !this.listed.has(state),
      mass,
      inertia,
      ...inversesOf(state),
      shape: this.shapeIndex(state.shape),
      position: state,
      velocity: unlessZero({ x: state.vx, y: state.vy }),
      angularVelocity: state.spin,
      force: state.force && unlessZero(state.force),
      circleRadius: body.circleRadius || undefined,
      chamfer: body.chamfer ?? undefined,
      collisionFilter: category === 1 && mask === 0xffffffff && group === 0 ? undefined : state.filter,
      glideFrom: glideFrom && { x: glideFrom[0], y: glideFrom[1], angle: glideFrom[2] },
      original: body._original && { ...body._original, ...inversesOf(body._original) },
      parts: layout?.map((placement) => ({ ...placement, body: this.bodyIndex(placement.part.body) })),
    });
  }

  /**
   * @param {AnyConstraint} constraint
   * @param {string} place
   */
  constraint(constraint, place) {
    const { bodyA, bodyB, point, _point: known } = constraint;
    const { builtIn, blanks } = constraintNames(constraint.kind);
    return this.line(CONSTRAINT, place, constraint, builtIn, {
      ...constraint,
      ...blanks,
      bodyA: bodyA && this.bodyIndex(bodyA),
      bodyB: bodyB && this.bodyIndex(bodyB),
      followsA: this.positions.get(constraint.pointA),
      followsB: this.positions.get(constraint.pointB),
      // A joint's point follows from its anchors, unless it has just been written.
      point: known && (point?.x !== known.x || point?.y !== known.y) ? point : undefined,
      collideConnected: constraint.collideConnected ? true : undefined,
    });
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
    return this.line(COMPOSITE, place, composite, BUILT_IN.composites, {
      bodies: composite.bodies.filter((body) => body?.type === 'body').map((body) => this.bodyIndex(body)),
      constraints: constraints.map((constraint) => this.constraints.indexOf(constraint)),
      composites: children.map((child) => this.composites.indexOf(child)),
    });
  }
}

/**
 * @param {EngineType} engine
 * @returns {string}
 */
export function serialize(engine) {
  const writer = new Writer(engine);
  for (const composite of subtree(CALLER, engine.world)) writer.composites.indexOf(composite);
  const settings = {
    ...pick(engine, Object.keys(ENGINE.fields)),
    enableSleeping: Boolean(engine.enableSleeping),
    stretchyRods: Boolean(engine.stretchyRods),
    noSlowBounces: Boolean(engine.noSlowBounces),
  };
  const head = writer.line(ENGINE, `${CALLER}: engine`, engine, BUILT_IN.engine, settings);
  /** @type {Record<string, string[]>} */
  const lines = { composites: [], bodies: [], constraints: [], shapes: writer.shapes.items };
  /** @type {<T>(name: string, table: Table<T>, write: (item: T, place: string) => string) => boolean} */
  const catchUp = (name, { items }, write) => {
    const from = lines[name].length;
    for (let i = from; i < items.length; i++)
      lines[name].push(write.call(writer, items[i], `${CALLER}: ${name}[${i}]`));
    return items.length > from;
  };
  // A record may refer to objects outside the world, which then join their tables.
  while (
    catchUp('composites', writer.composites, writer.composite) ||
    catchUp('bodies', writer.bodies, writer.body) ||
    catchUp('constraints', writer.constraints, writer.constraint)
  );
  const tables = Object.entries(lines).map(([name, entries]) => `"${name}": [\n${entries.join(',\n')}\n]`);
  return `{\n"format": "${FORMAT}",\n"version": ${VERSION},\n"engine": ${head},\n${tables.join(',\n')}\n}\n`;
}
