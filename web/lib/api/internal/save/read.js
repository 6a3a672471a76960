/** Builds a new engine from a saved file. */
import { FIRST_ID, engineStateOf } from '../../../bridge/engine-state.js';
import { Body } from '../../body.js';
import { Common } from '../common-core.js';
import { MAX_NESTING } from '../../../bridge/members.js';
import { Composite } from '../../composite.js';
import { Constraint } from '../../constraint.js';
import { Joint } from '../../joint.js';
import { noteAnchor } from '../../../bridge/joint-anchors.js';
import {
  BUILT_IN,
  compositeNames,
  COMPOSITE,
  CONSTRAINT,
  COUNTER_REACH,
  ENGINE,
  FORMAT,
  SHAREABLE,
  VERSION,
  codecs,
  list,
  number,
  or,
  table,
} from './format.js';
import { blankBodies, readBody, readParts } from './read-bodies.js';
import { Tables } from './read-tables.js';
import { parseText } from './text.js';
import { allAt, at, decode, isBag, isTag, misfit, shared, withDefaults } from './values.js';
import { typedAsPresent } from '../loose-types.js';

/** @typedef {import('./values.js').Bag} Bag */
/** @typedef {import('clatter').Body} BodyType */
/** @typedef {import('clatter').Composite} CompositeType */
/** @typedef {import('clatter').Joint} JointType */
/** @typedef {import('clatter').Constraint} ConstraintType */
/** @typedef {import('../../../wasm/world.js').WasmWorld} WasmWorld */
/** @typedef {{ world: WasmWorld } & import('./read-tables.js').Motions} Running What came in the same bytes. */
/** @typedef {<T>(layout: (value: unknown, place: string) => T, entry: unknown, place: string) => T} Read */
/** @typedef {typeof import('../../engine.js').Engine.create} CreateEngine */

/**
 * @param {string} caller
 * @param {unknown} file
 */
function checkHead(caller, file) {
  if (!isBag(file)) throw misfit(`${caller}: the file`, 'a JSON object', file);
  const { version } = file;
  if (typeof version === 'number' && version > VERSION) {
    throw new RangeError(
      `${caller}: the file's version, ${version}, is newer than this release of Clatter reads (${VERSION})`,
    );
  }
  if (file.format !== FORMAT) throw misfit(`${caller}: format`, `"${FORMAT}"`, file.format);
  if (version !== 1 && version !== VERSION) throw misfit(`${caller}: version`, `1 or ${VERSION}`, version);
  return file;
}

/**
 * Copies the named fields that a record has.
 * @param {object} target
 * @param {object} saved
 * @param {string[]} keys
 */
function assign(target, saved, keys) {
  for (const key of keys) if (Object(saved)[key] !== undefined) Object(target)[key] = Object(saved)[key];
}

/**
 * @param {ConstraintType} constraint
 * @param {ReturnType<typeof CONSTRAINT>} saved
 * @param {BodyType[]} bodies
 * @param {string} place
 */
function readConstraint(constraint, saved, bodies, place) {
  assign(
    constraint,
    saved,
    Object.keys(saved).filter((key) => !/^(plugin|custom|follows.)$/.test(key)),
  );
  for (const side of /** @type {const} */ (['A', 'B'])) {
    const [body, leader] = /** @type {const} */ ([`body${side}`, `follows${side}`]).map((key) =>
      saved[key] === undefined ? null : at(bodies, saved[key], place, key),
    );
    if (body || saved.kind) constraint[`body${side}`] = body;
    constraint[`point${side}`] = typedAsPresent(leader?.position ?? saved[`point${side}`] ?? null);
    constraint[`angle${side}`] = typedAsPresent(saved[`angle${side}`]);
  }
  const joint = /** @type {JointType} */ (constraint);
  if (saved.kind) for (const body of [joint.bodyA, joint.bodyB]) noteAnchor(joint, body);
  if (!joint._point) return;
  joint._point = Constraint.pointBWorld(constraint);
  joint.point = saved.point ?? { ...joint._point };
}

/**
 * @param {CompositeType[]} composites
 * @param {number} index
 * @param {number[]} children
 * @param {string} place
 */
function nest(composites, index, children, place) {
  children.forEach((childIndex, i) => {
    const child = at(composites, childIndex, place, i);
    if (childIndex === 0 || child.parent) throw misfit(`${place}[${i}]`, 'a composite that is in no other', childIndex);
    try {
      Composite.addComposite(composites[index], child);
    } catch (error) {
      throw new RangeError(`${place}[${i}] makes a cycle, or nests more than ${MAX_NESTING} deep`, { cause: error });
    }
  });
}

/**
 * Gives an object what every record may hold.
 * @param {{ id?: unknown, label?: unknown, plugin: object }} target
 * @param {{ id?: unknown, label?: unknown, plugin?: Bag, custom?: Bag }} saved
 * @param {Set<string>} builtIn
 */
export function readCommon(target, saved, builtIn) {
  const { id, label, plugin, custom } = saved;
  if (id !== undefined) target.id = id;
  if (label !== undefined) target.label = label;
  if (custom)
    assign(
      target,
      custom,
      Object.keys(custom).filter((key) => !builtIn.has(key)),
    );
  if (plugin) target.plugin = withDefaults(plugin, target.plugin);
  if (typeof id === 'number' && id < COUNTER_REACH) Common._nextId = Math.max(Common._nextId, Math.floor(id) + 1);
}

/** @type {import('./format.js').Field<object>} */
const sharedObject = (value, place) => {
  if (isTag(value) || Object(value) !== value) throw misfit(place, 'an array, or an object that is no tag', value);
  shared.add(Object(value));
  return Object(value);
};

/**
 * Here and in the other loops over all bodies, a callback would be compiled afresh for most files.
 * @param {string} caller
 * @param {Tables} tables
 * @param {BodyType[]} bodies Blank ones.
 * @param {Read} read
 */
function readBodies(caller, tables, bodies, read) {
  const shapes = tables.shapes(read);
  /** @type {Parameters<typeof readParts>[]} */
  const compounds = [];
  for (let i = 0; i < bodies.length; i++) {
    const place = `${caller}: bodies[${i}]`;
    const plan = tables.body(i, place, read);
    const { saved } = plan;
    readBody(bodies[i], plan, at(shapes, saved.shape, place, 'shape'));
    readCommon(bodies[i], saved, BUILT_IN.bodies);
    if (saved.parts?.length) compounds.push([bodies, i, saved.parts, `${place}.parts`]);
  }
  for (const compound of compounds) readParts(...compound);
}

/**
 * @param {string} caller
 * @param {Bag} file
 * @param {CreateEngine} createEngine
 * @param {Running} [running]
 */
function build(caller, file, createEngine, running) {
  const tables = new Tables(caller, file, running);
  const constraintEntries = table(file.constraints, `${caller}: constraints`);
  const compositeEntries = table(file.composites, `${caller}: composites`);
  if (compositeEntries.length === 0) throw misfit(`${caller}: composites[0]`, 'the world', undefined);

  // Every object is made before any is filled in, so that a reference may point anywhere.
  const bodies = blankBodies(tables.styled);
  const composites = compositeEntries.map(() => Composite.create());
  const [bodyA, bodyB] = constraintEntries.length ? [Body.create(), Body.create()] : [];
  const constraints = constraintEntries.map((entry, i) => {
    const kind = /** @type {JointType['kind']} */ (
      CONSTRAINT.fields.kind(entry.kind, `${caller}: constraints[${i}].kind`)
    );
    const ends = { pointA: { x: 0, y: 0 }, pointB: { x: 0, y: 1 } };
    const grounds = kind === 'pulley' && { groundA: { x: 0, y: 0 }, groundB: { x: 0, y: 0 } };
    return kind ? Joint.create({ ...ends, ...grounds, kind, bodyA, bodyB }) : Constraint.create(ends);
  });
  const liquidEntries = or(table, [])(file.version === 1 ? null : file.liquids, `${caller}: liquids`);
  const liquids = liquidEntries.map(() => {
    if (codecs.liquids) return codecs.liquids.create();
    throw new TypeError(`${caller}: the world has a liquid, and this bundle has left out Liquid; import and use it`);
  });
  const engine = createEngine({ world: composites[0] });
  const objects = or(list(sharedObject, Infinity), [])(file.version === 1 ? null : file.objects, `${caller}: objects`);
  /** @type {Record<string, object[]>} */
  const targets = {
    $body: bodies,
    $constraint: constraints,
    $composite: composites,
    $liquid: liquids,
    $engine: [engine],
    $object: objects,
  };
  /** @type {(tag: string, index: unknown, place: string) => unknown} */
  const resolve = (tag, index, place) => {
    if (Object.hasOwn(targets, tag)) return at(targets[tag], index, place, tag);
    throw misfit(`${place}: a key with one $`, `one of $number, ${Object.keys(targets).join(', ')}`, tag);
  };
  /** @type {Read} */
  const read = (layout, entry, place) => {
    // Each record is read once, or a short file could stand for endless work.
    if (isTag(Object(entry).custom) || isTag(entry))
      throw misfit(place, 'a record, with no tag for it or its custom', entry);
    const kept = objects.length ? [...SHAREABLE].filter((key) => Object(entry)[key]?.$object !== undefined) : [];
    const given = Object(decode(entry, place, resolve));
    const saved = Object(layout(given, place));
    // Checking makes copies.
    for (const key of kept)
      if (saved[key] && saved[key] !== given[key]) saved[key] = Object.assign(given[key], saved[key]);
    return saved;
  };
  objects.forEach((object, i) => decode(object, `${caller}: objects[${i}]`, resolve));
  /** @type {<T>(name: string, entries: Bag[], layout: (value: unknown, place: string) => T, use: (saved: T, i: number, place: string) => void) => void} */
  const each = (name, entries, layout, use) =>
    entries.forEach((entry, i) => {
      const place = `${caller}: ${name}[${i}]`;
      use(read(layout, entry, place), i, place);
    });

  readBodies(caller, tables, bodies, read);
  each('constraints', constraintEntries, CONSTRAINT, (saved, i, place) => {
    readConstraint(constraints[i], saved, bodies, place);
    // Updates leave a joint alone while nobody else holds its objects.
    const isHeld =
      [...SHAREABLE].some((key) => shared.has(Object(saved)[key])) || (saved.followsA ?? saved.followsB) !== undefined;
    if (!isHeld)
      Object.assign(/** @type {JointType} */ (constraints[i])._fields ?? {}, {
        showsObjects: false,
        showsAnchors: false,
      });
    readCommon(constraints[i], saved, BUILT_IN.constraints);
  });
  liquidEntries.forEach((entry, i) =>
    codecs.liquids?.read(liquids[i], entry, `${caller}: liquids[${i}]`, read, readCommon, running?.world),
  );
  each('composites', compositeEntries, COMPOSITE, (saved, i, place) => {
    composites[i].bodies = allAt(bodies, saved.bodies, `${place}.bodies`);
    composites[i].constraints = allAt(constraints, saved.constraints, `${place}.constraints`);
    if (saved.liquids && liquids.length) {
      composites[i].liquids = allAt(liquids, saved.liquids, `${place}.liquids`);
      for (const liquid of composites[i].liquids) liquid.parent = composites[i];
    }
    nest(composites, i, saved.composites, `${place}.composites`);
    readCommon(composites[i], saved, compositeNames(composites[i].liquids));
  });
  const { plugin, custom, ...settings } = read(ENGINE, file.engine, `${caller}: engine`);
  readCommon(Common.extend(engine, settings), { plugin, custom }, BUILT_IN.engine);
  engineStateOf(engine).nextId = or(number(FIRST_ID, 2 ** 52), FIRST_ID)(file.nextId, `${caller}: nextId`);
  return { engine, bodies, constraints, read };
}

/**
 * Makes the objects that a file's JSON data describes, and uses that data up.
 * @param {string} caller
 * @param {unknown} data
 * @param {CreateEngine} createEngine
 * @param {Running} [running]
 */
export function readFile(caller, data, createEngine, running) {
  const file = checkHead(caller, data);
  // Making a body draws a colour, which must not disturb the program's random sequence.
  const seed = Common._seed;
  try {
    return build(caller, file, createEngine, running);
  } finally {
    Common._seed = seed;
  }
}

/** @type {(text: string, createEngine: CreateEngine) => import('clatter').Engine} */
export const deserialize = (text, createEngine) => readFile('Engine.deserialize', parseText(text), createEngine).engine;
