/**
 * The bodies that have twins, in snapshots. Each slot has a record that snapshots share until something other than a
 * step changes the body. What steps change is copied in bulk, for the slots that updates visit.
 */
import { BODY_MOTION } from '../wasm/layouts.js';
import { SharedList } from '../wasm/shared-list.js';
import { clearForce } from './body-forces.js';
import { hasFilter } from './body-twins.js';
import { settled } from './fields.js';
import { hasWrittenViews } from './reconcile.js';
import { SavedBody, showNumbers } from './snapshot-body.js';
import { DIRTY, MOVING_LENGTH, WATCHED } from './state-arrays.js';
import { asNumber } from './values.js';
import { refreshViews } from './views.js';

/** @typedef {import('./body-twins.js').BodyTwin} BodyTwin */
/** @typedef {import('./world-twin.js').WorldTwin} WorldTwin */
/** @typedef {import('./values.js').Point} Point */
/** @typedef {ReturnType<BodyHistory['save']>} SavedBodies */

/** In a world with more slots, a direct write to a resting body counts once an update has found it. */
const MOST_SEARCHED = 1024;

// A visited slot's place in the numbers of a snapshot. Its state's own come first.
const FORCE_X = MOVING_LENGTH;
const FORCE_Y = FORCE_X + 1;
const SLOT = FORCE_Y + 1;
const STRIDE = SLOT + 1;

// A slot's place in `plainFields`.
const AREA = 0;
const DENSITY = 1;
const RADIUS = 2;
const PLAIN_STRIDE = RADIUS + 1;

/** A body, and what its twin had been told. */
class SavedTwin extends SavedBody {
  /**
   * @param {BodyTwin} twin
   * @param {boolean} isAtHome Its numbers are in this engine's arrays, so no other has moved it unseen.
   */
  constructor(twin, isAtHome) {
    super(twin.body, settled(twin.body));
    const { body, listings, handle, filter, isStatic, isKnot, isVoid, props, solid, twist, wakes } = twin;
    this.twin = twin;
    this.told = { body, listings, handle, filter, isStatic, isKnot, isVoid, props, solid, twist, wakes };
    this.isCurrent = isAtHome && twin.isCurrent;
  }
}

/**
 * For a twin that a restore leaves without a place. Its body keeps its pose, and may come back from a pool as new.
 * @param {BodyTwin} twin
 */
export function forgetSteps(twin) {
  const { body, state, hadSlept } = twin;
  twin.handle = 0;
  if (state.props.sleptByItself !== hadSlept) state.change({ isSleeping: hadSlept, sleptByItself: hadSlept });
  if (!state.props.isSleeping) state.sleepCounter = state.motion = 0;
  clearForce(body, state.force);
}

export class BodyHistory {
  /** @param {WorldTwin} worldTwin */
  constructor(worldTwin) {
    this.worldTwin = worldTwin;
    /** @type {SharedList<SavedTwin>} By slot, as last saved or restored. */
    this.records = new SharedList();
    /** The records' plain numbers that no update looks at, side by side. */
    this.plainFields = new Float64Array(0);
  }

  /**
   * @param {number} slot
   * @param {SavedBody} record
   */
  notePlainFields(slot, { area, density, circleRadius }) {
    const { plainFields: old } = this;
    const room = PLAIN_STRIDE * this.worldTwin.bodyTable.arrays.care.length;
    if (old.length < room) (this.plainFields = new Float64Array(room)).set(old);
    this.plainFields[PLAIN_STRIDE * slot + AREA] = asNumber(area);
    this.plainFields[PLAIN_STRIDE * slot + DENSITY] = asNumber(density);
    this.plainFields[PLAIN_STRIDE * slot + RADIUS] = asNumber(circleRadius ?? 0);
  }

  /** The slots that have changed since they were last saved or restored, other than by steps. */
  takeChanges(visited = this.worldTwin.bodyTable.arrays.visitedSlots()) {
    const { arrays, twins, bodies, positions, filters } = this.worldTwin.bodyTable;
    const { care, motions } = arrays;
    const { plainFields } = this;
    const count = twins.length > MOST_SEARCHED ? visited.length : twins.length;
    for (let i = 0; i < count; i++) {
      const slot = count === twins.length ? i : visited[i];
      const body = bodies[slot];
      const position = positions[slot];
      const filter = filters[slot];
      if (care[slot] === DIRTY) arrays.noteChange(slot);
      if (care[slot] === DIRTY || body === null) continue;
      const at = BODY_MOTION.LENGTH * slot;
      const hasSamePose =
        body.position === position &&
        position.x === motions[at + BODY_MOTION.x] &&
        position.y === motions[at + BODY_MOTION.y] &&
        body.angle === motions[at + BODY_MOTION.angle];
      const isAsSent =
        hasSamePose &&
        (filter === null || hasFilter(/** @type {BodyTwin} */ (twins[slot]), filter)) &&
        (care[slot] !== WATCHED || !hasWrittenViews(body, body._clatter));
      if (!isAsSent) body._clatter.markDirty();
      const hasSameFields =
        body.area === plainFields[PLAIN_STRIDE * slot + AREA] &&
        body.density === plainFields[PLAIN_STRIDE * slot + DENSITY] &&
        (body.circleRadius ?? 0) === plainFields[PLAIN_STRIDE * slot + RADIUS];
      if (!hasSameFields) arrays.noteChange(slot);
    }
    return arrays.changedSlots();
  }

  /** @param {{ numbers: Float64Array }} [spent] Gives up its memory. */
  save(spent) {
    const { arrays, twins, forces } = this.worldTwin.bodyTable;
    const visited = arrays.visitedSlots();
    const changes = this.takeChanges(visited);
    for (const slot of changes) {
      const twin = twins[slot];
      const record = twin ? new SavedTwin(twin, twin.state.arrays === arrays) : undefined;
      this.records.set(slot, record);
      if (record) this.notePlainFields(slot, record);
    }
    if (changes.length) arrays.forgetChanges();
    const room = STRIDE * visited.length;
    const numbers = spent && spent.numbers.length >= room ? spent.numbers : new Float64Array(room);
    let length = 0;
    for (const slot of visited) {
      if (arrays.care[slot] === DIRTY) continue;
      const force = forces[slot];
      arrays.copyMoving(slot, numbers, length);
      numbers[length + FORCE_X] = force === null ? 0 : force.x;
      numbers[length + FORCE_Y] = force === null ? 0 : force.y;
      numbers[length + SLOT] = slot;
      length += STRIDE;
    }
    return { records: this.records.keep(), numbers, length, slots: twins.length };
  }

  /**
   * @param {SavedBodies} saved
   * @param {number[]} changes From `takeChanges`, before anything else was restored.
   */
  restore(saved, changes) {
    const { bodyTable, twinOf, wakefulStatics } = this.worldTwin;
    const slots = new Set(changes);
    this.records.revert(saved.records, slots);
    const records = [];
    for (const slot of slots) {
      const [twin, record] = [bodyTable.twins[slot], this.records.get(slot)];
      if (record) records.push({ slot, record });
      if (!twin || twin === record?.twin) continue;
      twinOf.delete(twin.state);
      wakefulStatics.delete(twin);
      bodyTable.release(slot);
      forgetSteps(twin);
    }
    for (const { slot, record } of records) {
      const { twin, state, props } = record;
      twinOf.set(state, Object.assign(twin, record.told));
      bodyTable.assign(twin, slot);
      record.restore();
      this.notePlainFields(slot, record);
      if (props.isStatic && !props.isSleeping) wakefulStatics.add(twin);
    }
    bodyTable.twins.length = bodyTable.bodies.length = Math.min(bodyTable.twins.length, saved.slots);
    this.restoreMoving(saved);
    for (const { record } of records) record.twin.version = record.isCurrent ? record.state.version : -1;
    bodyTable.arrays.forgetChanges();
  }

  /** @param {SavedBodies} saved */
  restoreMoving({ numbers, length }) {
    const { arrays, twins, bodies, positions, velocities, forces } = this.worldTwin.bodyTable;
    const { care, motions } = arrays;
    for (let at = 0; at < length; at += STRIDE) {
      const slot = numbers[at + SLOT] | 0;
      const body = /** @type {import('clatter').Body} */ (bodies[slot]);
      const hasMoved = arrays.takeMoving(slot, numbers, at);
      try {
        if (care[slot] <= WATCHED) {
          const from = BODY_MOTION.LENGTH * slot;
          put(positions[slot], motions[from + BODY_MOTION.x], motions[from + BODY_MOTION.y]);
          body.angle = motions[from + BODY_MOTION.angle];
          put(velocities[slot], motions[from + BODY_MOTION.vx], motions[from + BODY_MOTION.vy]);
          put(forces[slot], numbers[at + FORCE_X], numbers[at + FORCE_Y]);
          if (care[slot] === WATCHED && hasMoved) refreshViews(body._clatter);
          continue;
        }
      } catch {
        // The program has frozen one of them.
      }
      showNumbers(body, /** @type {BodyTwin} */ (twins[slot]).state, numbers[at + FORCE_X], numbers[at + FORCE_Y]);
    }
  }
}

/** @type {(vector: Point | null, x: number, y: number) => void} */
function put(vector, x, y) {
  if (vector === null) return;
  vector.x = x;
  vector.y = y;
}
