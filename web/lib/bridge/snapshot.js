/** Rollback: copies an engine's wasm world and the JavaScript side of it, and puts both back. Taking one changes nothing. */
import { CLT } from '../wasm/layouts.js';
import { settled } from './fields.js';
import { engineStateOf } from './engine-state.js';
import { valuesOf } from './joint-accessors.js';
import { GROUND_NAMES, KIND_FIELD_NAMES, hasField } from './joint-fields.js';
import { listComposites } from './members.js';
import { restorePairs, savePairs } from './snapshot-pairs.js';
import { edits } from './state.js';
import { Hidden, hide, isBody, point } from './values.js';
import { publishVelocity, refreshViews } from './views.js';
import { WorldTwin } from './world-twin.js';
import { showPose, thaw } from './frozen.js';
import { isKnot } from './knots.js';

/** @typedef {import('clatter').Engine} EngineType */
/** @typedef {import('clatter').Body} BodyType */
/** @typedef {import('./joint-twins.js').AnyConstraint} AnyConstraint */

/** @param {BodyType} body */
function saveBody(body) {
  const state = settled(body);
  const { force, filter } = state;
  // prettier-ignore
  return {
    body, state, props: state.props, shape: state.shape, layout: state.layout, parent: state.parent,
    glideFrom: state.glideFrom, isSurfaceStill: state.isSurfaceStill, wakes: state.wakes,
    wasInWorld: state.wasInWorld, lastGoodMass: state.lastGoodMass, strays: state.strays,
    original: body._original, circleRadius: body.circleRadius, capsuleRadius: body.capsuleRadius,
    parts: state.layout && body.parts.slice(), group: filter?.group, category: filter?.category, mask: filter?.mask,
    numbers: [state.x, state.y, state.angle, state.vx, state.vy, state.spin, state.twist, state.deltaTime, state.motion,
      state.sleepCounter, force ? +force.x : 0, force ? +force.y : 0, +body.torque, +body.area, +body.density,
      state.mass, state.inverseMass, state.inertia, state.inverseInertia],
  };
}

/** @param {ReturnType<typeof saveBody>} saved */
function restoreBody(saved) {
  const { body, state, numbers, props } = saved;
  if (Object.isFrozen(body)) return;
  if (state.force && Object.isFrozen(state.force)) thaw(body, state);
  body.position ??= point(0, 0);
  state.x = numbers[0];
  state.y = numbers[1];
  state.angle = numbers[2];
  showPose(body, state);
  publishVelocity(body, state, numbers[3], numbers[4], numbers[5]);
  state.twist = numbers[6];
  state.deltaTime = numbers[7];
  state.motion = numbers[8];
  state.sleepCounter = numbers[9];
  if (state.force || numbers[10] || numbers[11]) Object.assign(body.force, { x: numbers[10], y: numbers[11] });
  body.torque = numbers[12];
  body.area = numbers[13];
  body.density = numbers[14];
  state.mass = numbers[15];
  state.inverseMass = numbers[16];
  state.inertia = numbers[17];
  state.inverseInertia = numbers[18];
  if (saved.parts) body.parts = saved.parts.slice();
  else if (state.layout) body.parts = [body];
  state.props = props;
  state.shape = saved.shape;
  state.layout = saved.layout;
  if (state.parent !== saved.parent) body.parent = saved.parent?.body ?? body;
  state.parent = saved.parent;
  state.glideFrom = saved.glideFrom;
  state.isSurfaceStill = saved.isSurfaceStill;
  state.wakes = saved.wakes;
  state.wasInWorld = saved.wasInWorld;
  state.lastGoodMass = saved.lastGoodMass;
  state.strays = saved.strays;
  state.version++;
  body._original = saved.original;
  body.circleRadius = saved.circleRadius;
  if (body.capsuleRadius !== saved.capsuleRadius) body.capsuleRadius = saved.capsuleRadius;
  if (props.oneWay) Object.assign(props.oneWay, { x: props.oneWayX, y: props.oneWayY });
  const { filter } = state;
  const { group, category, mask } = saved;
  if (filter?.group !== group || filter?.category !== category || filter?.mask !== mask) {
    if (Object.isFrozen(body.collisionFilter)) body.collisionFilter = { ...body.collisionFilter };
    Object.assign(body.collisionFilter, { group, category, mask });
  }
}

/**
 * Copies an object and the plain objects in the named fields. The function returned puts them back, in place.
 * @template {object} T
 * @param {T} object
 * @param {readonly (keyof T)[]} fields
 */
function saveFields(object, fields) {
  const values = fields.map((field) => object[field]);
  const contents = values.map((value) =>
    Object(value) === value && !('type' in Object(value)) && !Array.isArray(value) ? { ...value } : null,
  );
  return () =>
    fields.forEach((field, i) => {
      if (object[field] !== values[i]) object[field] = values[i];
      if (contents[i] && !Object.isFrozen(values[i])) Object.assign(Object(values[i]), contents[i]);
    });
}

/** @type {(keyof AnyConstraint)[]} */
// prettier-ignore
const CONSTRAINT_FIELDS = ['bodyA', 'bodyB', 'pointA', 'pointB', 'angleA', 'angleB', 'length', 'stiffness', 'damping',
  'angularStiffness', 'breakForce', 'point', '_point', 'axis', 'referenceAngle', 'limits', 'motor',
  'collideConnected'];
const KIND_NAMES = [...KIND_FIELD_NAMES, ...GROUND_NAMES];
const JOINT_TWIN_FIELDS = /** @type {const} */ (['a', 'b', 'lastGood', 'axis', 'def', 'handle', 'turns']);
const ENGINE_FIELDS = /** @type {const} */ ([
  'world',
  'gravity',
  'timing',
  'enableSleeping',
  'frictionModel',
  'stretchyRods',
  'noSlowBounces',
  'velocityIterations',
  'constraintIterations',
]);

/**
 * @param {WorldTwin} worldTwin
 * @param {Uint8Array} [room]
 */
function saveWorldTwin(worldTwin, room) {
  const { world, bodies, knots, twinOf, constraints, joints, settings, bodiesChanged, verdicts } = worldTwin;
  const { hasAllPairs, steps, caughtUp, timestamp } = worldTwin;
  return {
    bytes: world.save(room),
    lists: {
      bodies,
      knots,
      constraints,
      joints,
      settings,
      bodiesChanged,
      verdicts,
      hasAllPairs,
      steps,
      caughtUp,
      timestamp,
    },
    twins: [...twinOf.values()].map((twin) => {
      const { body, listings, handle, filter, isStatic, isKnot, isVoid, props, solid, twist, wakes } = twin;
      const isCurrent = twin.version === twin.state.version;
      return { twin, body, listings, handle, filter, isStatic, isKnot, isVoid, props, solid, twist, wakes, isCurrent };
    }),
    wakefulStatics: [...worldTwin.wakefulStatics],
    joints: joints.map((twin) => saveFields(twin, JOINT_TWIN_FIELDS)),
    anchors: joints.map((twin) => twin.anchors.slice()),
    pairs: worldTwin.pairs && savePairs(worldTwin.pairs),
  };
}

/**
 * @param {WorldTwin} worldTwin
 * @param {ReturnType<typeof saveWorldTwin>} saved
 */
function restoreWorldTwin(worldTwin, saved) {
  const { bodies, knots, joints } = saved.lists;
  const hasSameBodies = worldTwin.bodies === bodies && worldTwin.knots === knots;
  if (!hasSameBodies) {
    worldTwin.twinOf = new Map(saved.twins.map(({ twin }) => [twin.state, twin]));
    worldTwin.bodyTable.twins.forEach((_, slot) => worldTwin.bodyTable.release(slot));
  }
  for (const twin of worldTwin.joints) twin.handle = 0;
  Object.assign(worldTwin, saved.lists, { delta: NaN, lastSeenJoints: null, pendingTwins: [] });
  worldTwin.wakefulStatics = new Set(saved.wakefulStatics);
  saved.twins.forEach((fields) => {
    const { twin } = fields;
    ({
      body: twin.body,
      listings: twin.listings,
      handle: twin.handle,
      filter: twin.filter,
      isStatic: twin.isStatic,
      isKnot: twin.isKnot,
      isVoid: twin.isVoid,
    } = fields);
    ({ props: twin.props, solid: twin.solid, twist: twin.twist, wakes: twin.wakes } = fields);
    twin.version = fields.isCurrent ? twin.state.version : -1;

    if (!twin.handle) worldTwin.pendingTwins.push(twin);
    else if (!hasSameBodies) worldTwin.bodyTable.assign(twin, twin.handle & CLT.SLOT_MASK);
  });
  joints.forEach((twin, i) => {
    saved.joints[i]();
    Object.assign(twin.anchors, saved.anchors[i]);
    twin.worldTwin = worldTwin;
    twin.needsFullSync = true;
    if (twin.constraint._clatter !== twin) hide(twin.constraint, twin);
  });
  worldTwin.pairs = saved.pairs && restorePairs(worldTwin, saved.pairs);
}

/** An engine's state at one moment. It is opaque, and belongs to that engine. */
export class Snapshot extends Hidden {
  /**
   * @param {EngineType} engine
   * @param {Snapshot} [spent] Gives up its memory.
   */
  constructor(engine, spent) {
    super();
    this.isSpent = false;
    this.engineState = engineStateOf(engine);
    this.composites = listComposites(engine.world, []).map((composite) => ({
      composite,
      parent: composite.parent,
      lists: [composite.bodies.slice(), composite.constraints.slice(), composite.composites.slice()],
    }));
    /** @type {ReturnType<typeof saveBody>[]} */
    this.bodies = [];
    this.restorers = [saveFields(engine, ENGINE_FIELDS), saveFields(this.engineState, ['lastGood', 'nextId'])];
    const { collisionStart, collisionActive, collisionEnd } = this.engineState.pairLists;
    this.lastEvents = { collisionStart, collisionActive: collisionActive.slice(), collisionEnd: collisionEnd.slice() };
    for (const { composite } of this.composites) {
      for (const body of composite.bodies) {
        if (!isBody(body)) continue;
        const saved = saveBody(body);
        this.bodies.push(saved);
        if (saved.layout) for (const { part } of saved.layout) this.bodies.push(saveBody(part.body));
      }
      for (const constraint of /** @type {AnyConstraint[]} */ (composite.constraints)) {
        // The mouse is where it is, whatever the time.
        if (constraint?.type !== 'constraint' || constraint.isMouse) continue;
        const fields = valuesOf(constraint);
        this.restorers.push(saveFields(fields, CONSTRAINT_FIELDS));
        const { kind } = constraint;
        if (kind)
          this.restorers.push(
            saveFields(
              fields,
              KIND_NAMES.filter((name) => hasField(kind, name)),
            ),
          );
        for (const end of [constraint.bodyA, constraint.bodyB]) {
          const state = end?._clatter?.parent ?? end?._clatter;
          if (state && isKnot(state)) this.bodies.push(saveBody(state.body));
        }
      }
    }
    /** @type {ReturnType<typeof saveWorldTwin> | null} */
    this.worldTwin = this.engineState.worldTwin && saveWorldTwin(this.engineState.worldTwin, spent?.worldTwin?.bytes);
    if (spent) spent.isSpent = true;
  }

  restore() {
    const { engineState, worldTwin } = this;
    // The one step that can fail comes first.
    if (worldTwin) (engineState.worldTwin ??= new WorldTwin()).world.load(worldTwin.bytes);
    else engineState.reset();
    for (const { composite, parent, lists } of this.composites) {
      [composite.bodies, composite.constraints, composite.composites].forEach((/** @type {unknown[]} */ list, i) => {
        list.length = lists[i].length;
        lists[i].forEach((member, at) => (list[at] = member));
      });
      Object.assign(composite, {
        parent,
        isModified: true,
        cache: { allBodies: null, allConstraints: null, allComposites: null },
      });
    }
    for (const restore of this.restorers) restore();
    for (const saved of this.bodies) restoreBody(saved);
    for (const { state } of this.bodies) if (state.isWatched && !state.parent) refreshViews(state);
    if (worldTwin && engineState.worldTwin) restoreWorldTwin(engineState.worldTwin, worldTwin);
    for (const [name, pairs] of Object.entries(this.lastEvents))
      Reflect.set(engineState.pairLists, name, pairs.slice());
    if (engineState.blend) engineState.blend.before.bodies = [];
    edits.count++;
  }
}
