/** Keeps each body's twin in wasm in step with it: changes go in before a step, and results come out after. */
import { cos, sin } from '../wasm/trig.js';
import { LIST, MAX_BODIES, SLOT_MASK, STATE, checked } from '../wasm/world.js';
import { stateOf } from './fields.js';
import { ROW } from './ledger.js';
import { isSame } from './link.js';
import { reconcile } from './reconcile.js';
import { edits } from './state.js';
import { FORCE_SCALE, isBody, point, vetted, vettedPoint, warnOfField, warnOnce, show } from './values.js';
import { refreshViews } from './views.js';

/** @typedef {import('../api/body.js').BodyType} BodyType */
/** @typedef {import('./state.js').BodyState} BodyState */
/** @typedef {import('./link.js').Mirror} Mirror */
/** @typedef {import('./values.js').Point} Point */
/** @typedef {import('../wasm/world.js').WasmWorld} WasmWorld */

const MAX_FORCE = 1e30;
const NO_FORCE = point(0, 0);

/** What one wasm world has been told of a body. */
export class BodyTwin {
  /**
   * @param {BodyType} body As the world lists it, which may be a proxy.
   * @param {BodyState} state
   */
  constructor(body, state) {
    this.body = body;
    this.state = state;
    this.version = -1;
    this.group = 0;
    this.category = 1;
    this.mask = 0xffffffff;
    /** 0 while it is not in wasm. */
    this.handle = 0;
    this.isStatic = false;
    /** @type {BodyState['props'] | null} */
    this.props = null;
    /** @type {BodyState['shape'] | BodyState['layout']} */
    this.solid = null;
    this.twist = 0;
    this.wakes = 0;

    /** @type {number[] | null} The pose and velocity that a paused step has shown the program. */
    this.shown = null;
  }
}

/**
 * Makes twins for the bodies that came, and drops those of the bodies that left.
 * @param {Mirror} mirror
 * @param {BodyType[]} bodies
 * @param {boolean} isPaused Bodies added in the middle of a step wait for the next.
 */
export function pushMembership(mirror, bodies, isPaused) {
  if (bodies === mirror.bodies) return;
  if (bodies.length > MAX_BODIES) throw new RangeError(`Engine.update: a world holds at most ${MAX_BODIES} bodies`);
  const { twins: old, twinBodies: oldBodies, twinOf } = mirror;
  const kept = new Uint8Array(old.length);
  /** @type {Map<BodyTwin, number> | undefined} */
  let places;
  /** @type {BodyTwin[]} */
  const twins = [];
  /** @type {BodyType[]} */
  const twinBodies = [];
  for (let i = 0, next = 0; i < bodies.length; i++) {
    const body = bodies[i];
    // The list mostly runs as it did, which saves fetching each body or its twin.
    let at = next < old.length && Object.is(oldBodies[next], body) ? next : -1;
    if (at < 0) {
      if (!isBody(body)) {
        warnOnce(
          mirror,
          'bodies',
          `Engine.update: ${show(body)} in a composite's bodies is not a body, and is skipped`,
        );
        continue;
      }
      const twin = twinOf.get(stateOf(body));
      if (!twin) {
        if (isPaused) continue;
        twins.push(arrive(mirror, body));
        twinBodies.push(body);
        continue;
      }
      at = places ? -1 : old.indexOf(twin, next);
      if (at < 0) at = (places ??= new Map(old.map((each, place) => [each, place]))).get(twin) ?? -1;
      if (at >= 0 && twin.body !== body) reseat(mirror, twin, body);
    }
    if (at < 0 || kept[at]) continue;
    kept[at] = 1;
    next = at + 1;
    twins.push(old[at]);
    twinBodies.push(body);
  }
  for (let at = kept.indexOf(0); at >= 0; at = kept.indexOf(0, at + 1)) depart(mirror, old[at], isPaused);
  Object.assign(mirror, { twins, twinBodies, bodies: isPaused ? twinBodies : bodies, bodiesChanged: true });
}

/**
 * @param {Mirror} mirror
 * @param {BodyType} body
 */
function arrive({ twinOf, arrivals }, body) {
  const twin = new BodyTwin(body, stateOf(body));
  twinOf.set(twin.state, twin);
  arrivals.push(twin);
  return twin;
}

/**
 * The world now lists the same body through a proxy, or no longer does.
 * @param {Mirror} mirror
 * @param {BodyTwin} twin
 * @param {BodyType} body
 */
function reseat({ ledger }, twin, body) {
  twin.body = body;
  if (twin.handle) ledger.seat(twin, twin.handle & SLOT_MASK);
}

/**
 * @param {Mirror} mirror
 * @param {BodyTwin} twin
 * @param {boolean} isPaused
 */
function depart({ twinOf, ledger, world }, twin, isPaused) {
  twinOf.delete(twin.state);
  // It misses the clearing at the end of the update.
  if (isPaused) clearForce(twin.body, twin.state.force);
  if (!twin.handle) return;
  world.call.clt_body_remove(world.address, twin.handle);
  ledger.vacate(twin.handle & SLOT_MASK);
  twin.handle = 0;
}

/** @type {number[]} */
const numbers = [0.5];

/**
 * The body's `clt_body_def`, in wasm.
 * @param {WasmWorld} world
 * @param {BodyTwin} twin
 */
function definition(world, { state: { props }, group, category, mask }) {
  numbers[0] = props.isStatic ? 1 : props.isKinematic ? 2 : 0;
  numbers[1] = props.inverseMass;
  numbers[2] = props.inverseInertia;
  numbers[3] = Math.max(0, props.friction);
  numbers[4] = Math.max(0, props.frictionStatic);
  numbers[5] = Math.max(0, props.restitution);
  numbers[6] = props.frictionAir;
  numbers[7] = props.timeScale;
  numbers[8] = props.gravityScale;
  numbers[9] = props.maxSpeed;
  numbers[10] = props.surfaceSpeed;
  numbers[11] = props.oneWayX;
  numbers[12] = props.oneWayY;
  numbers[13] = Number(props.isBullet);
  numbers[14] = Number(props.isSensor);
  numbers[15] = Math.max(0, props.sleepThreshold);
  // As in Matter.js, these are whatever the bitwise operators make of them; a missing mask is 0.
  numbers[16] = group | 0;
  numbers[17] = category | 0;
  numbers[18] = mask | 0;
  return world.record(numbers, 19);
}

/**
 * Appends a part in the format of `clt_body_set_parts`, and returns the new length.
 * @param {number} at
 * @param {BodyState['shape']} shape
 * @param {boolean} isSensor
 * @param {number} x
 * @param {number} y
 * @param {number} turn
 */
function appendPart(at, { core, radius }, isSensor, x, y, turn) {
  const [c, s] = turn ? [cos(turn), sin(turn)] : [1, 0];
  numbers[at++] = core.length / 2;
  numbers[at++] = radius;
  numbers[at++] = Number(isSensor);
  for (let i = 0; i < core.length; i += 2) {
    numbers[at++] = x + (core[i] * c - core[i + 1] * s);
    numbers[at++] = y + (core[i] * s + core[i + 1] * c);
  }
  return at;
}

/**
 * @param {WasmWorld} world
 * @param {BodyTwin} twin
 */
function sendParts(world, { state: { shape, layout, twist }, handle, body }) {
  let length = layout ? 0 : appendPart(0, shape, false, 0, 0, twist);
  const [c, s] = layout ? [cos(twist), sin(twist)] : [1, 0];
  for (const { part, x, y, turn } of layout ?? []) {
    length = appendPart(length, part.shape, part.props.isSensor, x * c - y * s, x * s + y * c, turn + twist);
  }
  const status = world.call.clt_body_set_parts(world.address, handle, world.record(numbers, length), length);
  if (status === -6) checked(status);
  if (status < 0) warnOfField(body, 'vertices', 'so far from its position');
}

/** @param {BodyState} state */
const motionOf = ({ x, y, angle, vx, vy, spin }) => [x, y, angle, vx, vy, spin];

/**
 * @param {WasmWorld} world
 * @param {BodyTwin} twin
 * @param {boolean} isPaused
 */
function sendMotion(world, { state, handle, isStatic }, isPaused) {
  const { call, address } = world;
  const at = world.statesAt() + STATE.size * (handle & SLOT_MASK);
  const { f64 } = world.heap;
  const from = isStatic ? state.glideFrom : null;
  if (from && isPaused) return;
  const x = from ? from[0] : state.x;
  const y = from ? from[1] : state.y;
  const angle = from ? from[2] : state.angle;
  if (x !== f64[at] || y !== f64[at + 1] || angle !== f64[at + 2]) call.clt_body_place(address, handle, x, y, angle);
  if (from) call.clt_body_glide(address, handle, state.x, state.y, state.angle);
  state.glideFrom = null;
  const share = isStatic && state.isSurfaceStill ? 0 : 1;
  const vx = state.vx * share;
  const vy = state.vy * share;
  const spin = state.spin * share;
  if (vx !== f64[at + 3] || vy !== f64[at + 4] || spin !== f64[at + 5])
    call.clt_body_set_velocity(address, handle, vx, vy, spin);
}

/**
 * @param {Mirror} mirror
 * @param {BodyTwin} twin
 */
function noteDelta({ delta }, { state }) {
  const { isStatic, isSleeping, timeScale } = state.props;
  if (!isStatic && !isSleeping && timeScale * delta > 0) state.deltaTime = delta * timeScale;
}

/**
 * Sends whatever differs between a body and its twin.
 * @param {Mirror} mirror
 * @param {BodyTwin} twin
 * @param {boolean} isPaused
 */
function send(mirror, twin, isPaused) {
  const { world } = mirror;
  const { call, address } = world;
  const { state, props: old } = twin;
  const { props } = state;
  if (!twin.handle) {
    twin.handle = checked(call.clt_body_create(address, definition(world, twin), state.x, state.y, state.angle));
    mirror.ledger.seat(twin, twin.handle & SLOT_MASK);
    mirror.bodiesChanged = true;
  } else if (props !== old) {
    call.clt_body_configure(address, twin.handle, definition(world, twin));
  }
  const solid = state.layout ?? state.shape;
  if (solid !== twin.solid || state.twist !== twin.twist) sendParts(world, twin);
  twin.solid = solid;
  twin.twist = state.twist;
  const stops = props.isStatic !== twin.isStatic || props.isSleeping !== Boolean(old?.isSleeping);
  mirror.bodiesChanged ||= props.isStatic !== twin.isStatic;
  twin.isStatic = props.isStatic;
  // What a paused step showed becomes real only if the program built on it.
  if (!twin.shown || stops || !isSame(twin.shown, motionOf(state))) sendMotion(world, twin, isPaused);
  if (props.isSleeping && !old?.isSleeping) {
    call.clt_body_set_asleep(address, twin.handle, 1);
    // It fell asleep in another world, or before it was removed, so what it rested on may be gone.
    if (props.dozed) call.clt_body_set_asleep(address, twin.handle, 0);
  } else if (!props.isSleeping && (old?.isSleeping || twin.wakes !== state.wakes)) {
    call.clt_body_set_asleep(address, twin.handle, 0);
  }
  if (props !== old) noteDelta(mirror, twin);
  twin.props = props;
  twin.wakes = state.wakes;
  if (!state.glideFrom) twin.version = state.version;
}

/** @param {BodyTwin} twin */
function takeFilter(twin) {
  const { body } = twin;
  const { filter } = twin.state;
  for (const key of /** @type {const} */ (['group', 'category', 'mask'])) {
    // The bitwise operators make 0 or 1 of these, as in Matter.js.
    const isBit = filter[key] == null || typeof filter[key] === 'boolean';
    if (!isBit && filter[key] !== twin[key])
      filter[key] = vetted(body, `collisionFilter.${key}`, filter[key], -(2 ** 53), 2 ** 53, twin[key]);
    twin[key] = filter[key];
  }
  // A record that equals no other makes `send` describe the body again.
  twin.props &&= { ...twin.props };
  twin.version = -1;
}

/**
 * Takes in a body's direct writes, and sends what changed.
 * @param {Mirror} mirror
 * @param {BodyTwin} twin
 * @param {boolean} isPaused
 */
function look(mirror, twin, isPaused) {
  const { body, state } = twin;
  const { filter } = state;
  reconcile(body, state);
  if (filter.group !== twin.group || filter.category !== twin.category || filter.mask !== twin.mask) takeFilter(twin);
  if (state.version !== twin.version || state.cells !== mirror.ledger.cells) send(mirror, twin, isPaused);
  const { cells, positions, velocities, forces, filters } = mirror.ledger;
  const slot = twin.handle & SLOT_MASK;
  const at = ROW.size * slot;
  // Read through the body, so that a framework that has wrapped it sees the writes.
  positions[slot] = body.position;
  velocities[slot] = state.velocity && body.velocity;
  forces[slot] = state.force;
  filters[slot] = state.showsFilter ? filter : null;
  cells[at + ROW.group] = twin.group;
  cells[at + ROW.category] = twin.category;
  cells[at + ROW.mask] = twin.mask;
  cells[at + ROW.mark] = state.isWatched || state.cells !== cells || state.version !== twin.version ? 1 : 0;
}

/**
 * Sends the bodies that are new, were changed, or were written to directly.
 * @param {Mirror} mirror
 * @param {boolean} isPaused
 * @param {boolean} withForces Also lists the bodies that have a force.
 */
export function pushBodies(mirror, isPaused, withForces) {
  const { arrivals, forced, ledger } = mirror;
  if (arrivals.length && !isPaused) {
    for (const twin of arrivals) if (!twin.handle && mirror.twinOf.get(twin.state) === twin) look(mirror, twin, false);
    mirror.arrivals = [];
  }
  const { bodies, twins, cells, positions, forces, filters } = ledger;
  for (let slot = 0, at = 0; slot < bodies.length; slot++, at += ROW.size) {
    const body = bodies[slot];
    if (body === null) continue;
    const position = /** @type {Point} */ (positions[slot]);
    const filter = filters[slot];
    const isAsSent =
      cells[at + ROW.mark] === 0 &&
      body.position === position &&
      position.x === cells[at] &&
      position.y === cells[at + 1] &&
      body.angle === cells[at + 2] &&
      (filter === null ||
        (filter.group === cells[at + ROW.group] &&
          filter.category === cells[at + ROW.group + 1] &&
          filter.mask === cells[at + ROW.group + 2]));
    if (!isAsSent) look(mirror, /** @type {BodyTwin} */ (twins[slot]), isPaused);
    const force = forces[slot];
    if (withForces && (body.torque !== 0 || (force !== null && (force.x !== 0 || force.y !== 0)))) forced.push(slot);
  }
}

/**
 * Turns the listed bodies' forces into accelerations for the coming step.
 * @param {Mirror} mirror
 * @param {boolean} wakes
 */
export function pushForces({ world, forced, ledger }, wakes) {
  const base = forced.length && world.statesAt() + STATE.acceleration;
  const { f64 } = world.heap;
  for (let i = 0; i < forced.length; i++) {
    const twin = ledger.twins[forced[i]];
    if (!twin) continue;
    const { body } = twin;
    const { mass, inertia, isStatic, isSleeping } = /** @type {BodyState['props']} */ (twin.props);
    if (isStatic || (isSleeping && !wakes)) continue;
    let force = ledger.forces[forced[i]] ?? NO_FORCE;
    let { torque } = body;
    const isSound = typeof force.x === 'number' && typeof force.y === 'number' && typeof torque === 'number';
    if (!isSound || !(Math.abs(force.x) + Math.abs(force.y) + Math.abs(torque) <= MAX_FORCE)) {
      force = vettedPoint(body, 'force', 0, 0, MAX_FORCE);
      torque = vetted(body, 'torque', torque, -MAX_FORCE, MAX_FORCE, 0);
    }

    if (isSleeping && (force.x || force.y || torque)) world.call.clt_body_set_asleep(world.address, twin.handle, 0);
    const at = base + STATE.size * forced[i];
    f64[at] = (force.x / mass) * FORCE_SCALE;
    f64[at + 1] = (force.y / mass) * FORCE_SCALE;
    f64[at + 2] = (torque / inertia) * FORCE_SCALE;
  }
}

/**
 * Gives a function that sets the same accelerations again, for the later pieces of a long update.
 * @param {Mirror} mirror
 */
export function keepForces({ world, forced, ledger }) {
  const at = (/** @type {number} */ slot) => world.statesAt() + STATE.size * slot + STATE.acceleration;
  const kept = forced.map((slot) => ({
    slot,
    twin: ledger.twins[slot],
    values: world.heap.f64.slice(at(slot), at(slot) + 3),
  }));
  return () => {
    for (const { slot, twin, values } of kept) if (ledger.twins[slot] === twin) world.heap.f64.set(values, at(slot));
  };
}

/**
 * Adds gravity to the forces that the program holds, where handlers in the middle of an update expect to see it.
 * @param {Mirror} mirror
 */
export function showGravity({ ledger: { forces, twins }, settings }) {
  const x = settings[0] / FORCE_SCALE;
  const y = settings[1] / FORCE_SCALE;
  for (let slot = 0; (x || y) && slot < forces.length; slot++) {
    const force = forces[slot];
    if (force === null) continue;
    const { mass, gravityScale, isStatic, isSleeping, isKinematic } = /** @type {BodyTwin} */ (twins[slot]).state.props;
    if (isStatic || isSleeping || isKinematic || mass === Infinity) continue;
    force.x += mass * gravityScale * x;
    force.y += mass * gravityScale * y;
  }
}

/**
 * @param {BodyType} body
 * @param {import('./values.js').Point | null} force
 */
function clearForce(body, force) {
  body.torque = 0;
  if (force === null) return;
  force.x = 0;
  force.y = 0;
}

/**
 * @param {Mirror} mirror
 * @param {boolean} everywhere Listeners may have applied more since the forces were listed.
 */
export function clearForces({ ledger: { bodies, forces, twins, cells }, forced }, everywhere) {
  for (let i = 0; i < (everywhere ? bodies.length : forced.length); i++) {
    const slot = everywhere ? i : forced[i];
    const body = bodies[slot];
    if (body === null) continue;
    clearForce(
      body,
      cells[ROW.size * slot + ROW.mark] === 0 ? forces[slot] : /** @type {BodyTwin} */ (twins[slot]).state.force,
    );
  }
  if (forced.length) forced.length = 0;
}

/**
 * Writes a pose and velocity from wasm into a body and its row. Programs keep `position` and `velocity`, so it writes
 * in place.
 * @param {BodyType} body
 * @param {Point} position
 * @param {Point | null} velocity
 * @param {Float64Array} cells
 * @param {number} row
 * @param {Float64Array} f64
 * @param {number} at
 */
function writeMotion(body, position, velocity, cells, row, f64, at) {
  position.x = cells[row] = f64[at];
  position.y = cells[row + 1] = f64[at + 1];
  body.angle = cells[row + 2] = f64[at + 2];
  cells[row + 3] = f64[at + 3];
  cells[row + 4] = f64[at + 4];
  cells[row + ROW.shownSpin] = cells[row + 5] = f64[at + 5];
  if (velocity === null) return;
  velocity.x = f64[at + 3];
  velocity.y = f64[at + 4];
}

/**
 * The same for a body that has views, or lives in another engine's ledger.
 * @param {BodyTwin} twin
 * @param {Float64Array} f64
 * @param {number} at
 */
function receive(twin, f64, at) {
  const { state } = twin;
  writeMotion(twin.body, twin.body.position, state.velocity && twin.body.velocity, state.cells, state.at, f64, at);
  twin.version = ++state.version;
  if (state.isWatched) refreshViews(state);
}

/**
 * Shows a body where a paused step has it first touch.
 * @param {BodyTwin} twin
 * @param {Float64Array} f64
 * @param {number} at
 */
export function showTouch(twin, f64, at) {
  receive(twin, f64, at);
  twin.shown = motionOf(twin.state);
  edits.count++;
}

/**
 * Brings the bodies that moved out of wasm.
 * @param {Mirror} mirror
 * @param {number} delta The step's length, ms.
 */
export function pullBodies(mirror, delta) {
  const { world } = mirror;
  const { bodies, twins, cells, positions, velocities } = mirror.ledger;
  if (delta !== mirror.delta && delta > 0) {
    mirror.delta = delta;
    for (const twin of mirror.twins) noteDelta(mirror, twin);
  }
  const count = world.gather(LIST.moved);
  const slots = world.listAt(LIST.moved);
  const base = world.statesAt();
  const { f64, i32 } = world.heap;
  const tracksRest = mirror.settings[2] === 1;
  for (let i = 0; i < count; i++) {
    const slot = i32[slots + i];
    const at = base + STATE.size * slot;
    let rows = cells;
    let row = ROW.size * slot;
    if (cells[row + ROW.mark] === 0) {
      writeMotion(
        /** @type {BodyType} */ (bodies[slot]),
        /** @type {Point} */ (positions[slot]),
        velocities[slot],
        cells,
        row,
        f64,
        at,
      );
    } else {
      const twin = /** @type {BodyTwin} */ (twins[slot]);
      receive(twin, f64, at);
      ({ cells: rows, at: row } = twin.state);
    }
    if (!tracksRest) continue;
    rows[row + ROW.motion] = f64[at + STATE.motion];
    rows[row + ROW.rest] = f64[at + STATE.rest];
  }
  if (count) edits.count++;
}

/**
 * Marks the bodies that the step woke or put to sleep, and returns them.
 * @param {Mirror} mirror
 */
export function pullSleep({ world, ledger }) {
  const slots = world.integers(LIST.sleepChanged);
  if (!slots) return null;
  const base = world.statesAt() + STATE.asleep;
  const changed = [];
  for (const slot of slots) {
    const twin = ledger.twins[slot];
    const isSleeping = world.heap.f64[base + STATE.size * slot] === 1;
    if (!twin || twin.state.props.isSleeping === isSleeping) continue;
    twin.state.change({ isSleeping, dozed: isSleeping });
    twin.props = twin.state.props;
    twin.version = twin.state.version;
    changed.push(twin.body);
  }
  return changed;
}
