/** One update of an engine, from reading the world to its last event. */
import { clearForces, keepForces, pushForces, showGravity } from '../../bridge/body-forces.js';
import { pushMembership } from '../../bridge/body-members.js';
import { changeDelta, pullBodies, pullSleep } from '../../bridge/body-results.js';
import { pushBodies } from '../../bridge/body-twins.js';
import { pullJoints, pushJoints } from '../../bridge/joint-twins.js';
import { Mirror, pushSettings } from '../../bridge/link.js';
import { joinMembers, listComposites } from '../../bridge/members.js';
import { endPairs, pushSensorEdits, pushStartEdits, refreshPairs, startPairs } from '../../bridge/pairs.js';
import { STEP } from '../../bridge/values.js';
import { checked } from '../../wasm/world.js';
import { Composite } from '../composite.js';
import { Events, hasListeners } from '../events.js';
import { relist } from '../pairs.js';
import { Resolver } from '../resolver.js';

/** @typedef {import('../engine.js').EngineType} EngineType */
/** @typedef {import('../../bridge/link.js').Link} Link */

/** A longer update, in ms, is made in pieces. */
const LONGEST_STEP = 4 * STEP;

/**
 * Sends the world's members and their changes to wasm.
 * @param {EngineType} engine
 * @param {Link} link
 * @param {Mirror} mirror
 * @param {boolean} isPaused
 * @param {boolean} withForces
 */
function push(engine, link, mirror, isPaused, withForces) {
  const composites = listComposites(engine.world, link.composites);
  const bodies = joinMembers(composites, 'bodies', mirror.bodies);
  if (!isPaused) pushSettings(engine, link, mirror, Resolver._restingThresh);
  if (bodies !== mirror.bodies) {
    if (engine.detector) engine.detector.bodies = bodies.slice();
    pushMembership(mirror, bodies, isPaused);
  }
  pushBodies(mirror, isPaused, withForces);
  pushJoints(mirror, joinMembers(composites, 'constraints', mirror.constraints));
}

/** An update under way. */
export class Update {
  /**
   * @param {EngineType} engine As it was passed, which may be a proxy.
   * @param {Link} link
   */
  constructor(engine, link) {
    this.engine = engine;
    this.link = link;
    /** In ms. As an argument it would have to be boxed. */
    this.delta = 0.5;
    /** A listener has run, and seen gravity in the bodies' forces. */
    this.wasHeard = false;
    /** @type {unknown[]} What listeners threw. The update goes on to its end, and then the first is thrown again. */
    this.errors = [];
  }

  /**
   * @param {Mirror} mirror
   * @param {object} source
   * @param {string} name
   * @param {object} [event]
   */
  announce(mirror, source, name, event) {
    if (!hasListeners(source, name)) return;
    if (!this.wasHeard) showGravity(mirror);
    this.wasHeard = true;
    try {
      Events.trigger(source, name, event);
    } catch (error) {
      this.errors.push(error);
    }
  }

  /**
   * @param {Mirror} mirror
   * @param {'collisionStart' | 'collisionActive' | 'collisionEnd'} name
   * @param {import('../pair.js').PairType[]} pairs
   */
  announcePairs(mirror, name, pairs) {
    const { engine, delta } = this;
    if (pairs.length) this.announce(mirror, engine, name, { pairs, timestamp: engine.timing.timestamp, delta });
  }

  /**
   * Tells of the pairs that start in the paused step, and sends in what the listeners made of it.
   * @param {Mirror} mirror
   * @param {NonNullable<Mirror['pairs']>} pairs
   */
  startPairs(mirror, pairs) {
    const { engine, link } = this;
    /** @type {import('../../bridge/body-twins.js').BodyTwin[] | null} */
    const shown = hasListeners(engine, 'collisionStart') ? [] : null;
    const started = startPairs(mirror, pairs, link.good.timestamp, shown);
    link.pairLists.collisionStart = started.map(({ pair }) => pair);
    if (!shown) return;
    if (link.watchesPairs) relist(link);
    try {
      this.announcePairs(mirror, 'collisionStart', link.pairLists.collisionStart);
      pushStartEdits(mirror, started);
      push(engine, link, mirror, true, false);
    } finally {
      for (const twin of shown) twin.shown = null;
    }
  }

  /**
   * Collides, solves and brings the results out.
   * @param {Mirror} mirror
   * @param {number} delta
   */
  step(mirror, delta) {
    const { call, address } = mirror.world;
    const started = checked(call.clt_world_collide(address, delta / STEP));
    try {
      if (started && mirror.pairs) this.startPairs(mirror, mirror.pairs);
    } catch (error) {
      this.errors.push(error);
    }
    const status = call.clt_world_solve(address);
    if (delta !== mirror.delta && delta > 0) changeDelta(mirror, delta);
    pullBodies(mirror);
    checked(status);
  }

  /**
   * Fires the events that follow a step.
   * @param {Mirror} mirror
   */
  report(mirror) {
    const { engine, link } = this;
    const { pairs } = mirror;
    const broken = pullJoints(mirror);
    const sleepers = pullSleep(mirror);
    const lists = link.pairLists;
    if (pairs && mirror === link.mirror) {
      if (lists.collisionEnd.length) lists.collisionEnd = [];
      if (lists.collisionActive.length) lists.collisionActive = [];
      endPairs(mirror, pairs, lists.collisionEnd);
      if (link.watchesPairs || hasListeners(engine, 'collisionActive'))
        refreshPairs(mirror, link.good.timestamp, lists.collisionActive);
      if (link.watchesPairs) relist(link);
    }
    const { collisionActive, collisionEnd } = lists;
    if (sleepers) for (const body of sleepers) this.announce(mirror, body, body.isSleeping ? 'sleepStart' : 'sleepEnd');
    this.announcePairs(mirror, 'collisionActive', collisionActive);
    this.announcePairs(mirror, 'collisionEnd', collisionEnd);
    if (broken) this.breakJoints(mirror, broken);
  }

  /**
   * @param {Mirror} mirror
   * @param {import('../../bridge/joint-twins.js').Tie[]} broken
   */
  breakJoints(mirror, broken) {
    const { engine, link } = this;
    for (const joint of broken) {
      const owner = link.composites.find(({ constraints }) => constraints.includes(joint));
      if (owner) Composite.remove(owner, joint);
      this.announce(mirror, engine, 'jointBreak', { joint, timestamp: engine.timing.timestamp });
    }
  }

  /** Runs everything between `beforeUpdate` and `afterUpdate`. */
  run() {
    const { engine, link, delta } = this;
    const mirror = (link.mirror ??= new Mirror());
    const pieces = Math.ceil(delta / LONGEST_STEP) || 1;

    link.isBusy = true;
    try {
      const wantsPairs = link.watchesPairs || COLLISION_EVENTS.some(this.isHeard, this);
      if (mirror.pairs) pushSensorEdits(mirror, mirror.pairs);
      if (!wantsPairs) mirror.pairs = null;
      else if (!mirror.pairs) refreshPairs(mirror, link.good.timestamp);
      push(engine, link, mirror, false, true);
      if (engine.world.isModified) Composite.setModified(engine.world, false, false, true);
      pushForces(mirror, Boolean(engine.enableSleeping));
      const repeatForces = pieces > 1 ? keepForces(mirror) : null;
      if (hasListeners(engine, 'beforeSolve')) {
        this.announce(mirror, engine, 'beforeSolve', { timestamp: engine.timing.timestamp, delta });
        push(engine, link, mirror, false, false);
      }
      for (let piece = 0; piece < pieces && mirror === link.mirror; piece++) {
        if (piece > 0) {
          push(engine, link, mirror, false, false);
          repeatForces?.();
        }
        if (link.pairLists.collisionStart.length) link.pairLists.collisionStart = [];
        this.step(mirror, delta / pieces);
        this.report(mirror);
      }
    } finally {
      clearForces(mirror, this.wasHeard);
      this.wasHeard = false;
      link.isBusy = false;
      if (mirror !== link.mirror) mirror.world.destroy();
    }
  }

  /** @param {string} name */
  isHeard(name) {
    return hasListeners(this.engine, name);
  }
}

const COLLISION_EVENTS = ['collisionStart', 'collisionActive', 'collisionEnd'];
