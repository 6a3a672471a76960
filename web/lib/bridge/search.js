/**
 * Lets queries in wasm see an engine's bodies as they now are.
 *
 * Sending a change before its update would alter that update: a body that was added and removed again would have taken
 * a slot, and one that was moved and moved back would be awake. So a changed body's twin is hidden, and it gets a
 * stand-in in the world's draft. A write that nothing announces, through a filter or vertices that the program has kept,
 * is found when a query looks at that body, and the query is then asked again.
 */
import { BODY_MOTION, CLT } from '../wasm/layouts.js';
import { SearchedWorld } from '../wasm/search.js';
import { WasmWorld, checked } from '../wasm/world.js';
import { engineStateOf } from './engine-state.js';
import { hasWrittenViews, reconcile } from './reconcile.js';
import { Roster } from './roster.js';
import { edits } from './state.js';
import { StandIn, isSameFilter } from './stand-ins.js';

/** @typedef {import('clatter').Body} BodyType */
/** @typedef {import('clatter').Engine} EngineType */
/** @typedef {import('./body-twins.js').BodyTwin} BodyTwin */
/** @typedef {import('./roster.js').Entry} Entry */
/** @typedef {import('./world-twin.js').WorldTwin} WorldTwin */

/** px. See `Search.compoundReach`. */
const WIDE = 128;

/** @param {BodyTwin | undefined} twin */
export const isAsSent = (twin) =>
  twin !== undefined &&
  twin.handle !== 0 &&
  twin.isCurrent &&
  !twin.isKnot &&
  twin.shown === null &&
  isSameFilter(twin.filter, twin.state.filter);

export class Search {
  /** @param {WorldTwin | null} worldTwin Null before the first update, when every body has a stand-in. */
  constructor(worldTwin) {
    this.worldTwin = worldTwin;
    this.owner = worldTwin?.world ?? new WasmWorld();
    this.world = new SearchedWorld(this.owner);
    /** @type {SearchedWorld | null} */
    this.draft = null;
    /** @type {(Entry | null)[]} By their stand-ins' slots. */
    this.drafted = [];
    /** @type {Set<BodyTwin | undefined>} */
    this.hidden = new Set();
    this.roster = new Roster();
    /** @type {BodyType[] | undefined} The twin's list of bodies, as last seen. */
    this.sentBodies = undefined;
    /** The roster's version when that list was last known to be right. */
    this.sentVersion = -1;
    /** A compound's bounds may reach where none of its parts do: at most twice this far from one, unless it is wide. */
    this.compoundReach = 0;
    /** @type {Set<Entry>} */
    this.wideCompounds = new Set();
    /** By slot: the handle of a body that is as it was sent, and cannot change unannounced. No query checks those. */
    this.trusted = new Int32Array(0);
    /** @type {Set<Entry>} Those with changes that no query can see, such as to a velocity. */
    this.unsent = new Set();
    /** `edits.count` when the shared entries were last looked at. */
    this.editCount = -1;
  }

  /** Gives up the draft. Its bodies will be looked at afresh. */
  dropDraft() {
    if (this.draft === null) return;
    this.world.call.clt_world_drop_draft(this.world.address);
    for (const entry of this.drafted) {
      if (!entry) continue;
      entry.standIn = null;
      entry.touch();
    }
    this.draft = null;
    this.drafted = [];
    this.hidden.clear();
  }

  /**
   * Passes each entry that was touched since the last time to `take`.
   * @param {EngineType} engine
   * @param {(this: Search, entry: Entry, twin: BodyTwin | undefined) => void} take
   */
  takeChanges(engine, take) {
    const { roster, world } = this;
    const bodies = this.worldTwin?.bodies;
    const isNewList = bodies !== this.sentBodies;
    this.sentBodies = bodies;
    if (this.draft !== null && (isNewList || !world.call.clt_world_has_draft(world.address))) this.dropDraft();
    if (isNewList) {
      this.trusted.fill(0);
      this.unsent.clear();
    }
    roster.refresh(engine.world, isNewList);
    const { touched, shared } = roster.inbox;
    if (shared.size > 0 && this.editCount !== edits.count) for (const entry of shared) entry.touch();
    this.editCount = edits.count;
    for (let entry; (entry = touched.pop()); entry.isTouched = false) {
      const { body, state } = entry;
      if (state.isWatched && hasWrittenViews(body, state)) reconcile(body, state);
      if (state.layout || this.wideCompounds.size > 0) this.noteReach(entry);
      const twin = this.worldTwin?.twinOf.get(state);
      if (twin) this.trusted[twin.handle & CLT.SLOT_MASK] = 0;
      if (this.movesElsewhere(state)) shared.add(entry);
      else if (shared.size > 0 && state.entry === entry) shared.delete(entry);
      take.call(this, entry, twin);
      if (entry.listings === 0) roster.drop(entry);
    }
  }

  /** @param {Entry['state']} state */
  movesElsewhere({ arrays, props }) {
    return arrays !== this.worldTwin?.bodyTable.arrays && !arrays.isLoose && !props.isStatic;
  }

  /**
   * Whether a query would find the twin just like its body.
   * @param {BodyTwin | undefined} twin
   */
  isLike(twin) {
    if (!twin?.handle || !this.worldTwin) return false;
    const { state, handle } = twin;
    if (isAsSent(twin) && !this.movesElsewhere(state)) return true;
    const { bodyRecords } = this.worldTwin;
    const slot = handle & CLT.SLOT_MASK;
    const { isStatic, isKinematic } = state.props;
    // Those two kinds may be about to glide.
    if (isStatic || isKinematic || twin.isKnot || twin.props !== state.props) return false;
    bodyRecords.openMotions();
    return (
      twin.solid === (state.layout ?? state.shape) &&
      twin.twist === state.twist &&
      isSameFilter(twin.filter, state.filter) &&
      state.x === bodyRecords.motion(slot, BODY_MOTION.x) &&
      state.y === bodyRecords.motion(slot, BODY_MOTION.y) &&
      state.angle === bodyRecords.motion(slot, BODY_MOTION.angle)
    );
  }

  /** @param {Entry} entry */
  noteReach(entry) {
    const reach = entry.state.layout && entry.listings > 0 ? entry.state.shape.reach : 0;
    if (reach > WIDE) return void this.wideCompounds.add(entry);
    this.wideCompounds.delete(entry);
    this.compoundReach = Math.max(this.compoundReach, reach);
  }

  /** @param {BodyTwin | undefined} twin */
  hide(twin) {
    this.draft ??= this.world.draft();
    if (!twin?.handle) return this.draft;
    checked(this.world.call.clt_body_hide(this.world.address, twin.handle));
    this.hidden.add(twin);
    return this.draft;
  }

  /**
   * Makes what queries see of a body what it is.
   * @param {Entry} entry
   * @param {BodyTwin | undefined} twin
   */
  show(entry, twin) {
    const { state, standIn } = entry;
    if (entry.listings === 0) {
      if (twin) this.hide(twin);
      if (standIn) this.drafted[standIn.handle & CLT.SLOT_MASK] = null;
      standIn?.remove();
      this.unsent.delete(entry);
    } else if (standIn) {
      if (!standIn.isLike(state)) standIn.follow(state);
    } else if (!this.isLike(twin) || this.hidden.has(twin)) {
      entry.standIn = new StandIn(this.hide(twin)).follow(state);
      this.drafted[entry.standIn.handle & CLT.SLOT_MASK] = entry;
    } else if (!isAsSent(twin)) {
      this.unsent.add(entry);
    }
  }

  /**
   * @param {number} name
   * @returns {Entry | BodyTwin}
   */
  holderOf(name) {
    const holder =
      name < 0 ? this.drafted[-name & CLT.SLOT_MASK] : this.worldTwin?.bodyTable.twins[name & CLT.SLOT_MASK];
    return /** @type {Entry | BodyTwin} */ (holder);
  }

  /** @param {number} name */
  bodyNamed(name) {
    const bodies = name > 0 ? this.worldTwin?.bodyTable.bodies : undefined;
    // Even a test for null would fetch the body from memory.
    return bodies ? /** @type {BodyType} */ (bodies[name & CLT.SLOT_MASK]) : this.holderOf(name).body;
  }

  /**
   * @param {number} name
   * @param {BodyType} body
   * @param {number} index
   */
  partOf(name, body, index) {
    const isWhole = this.trusted[name & CLT.SLOT_MASK] === name || this.holderOf(name).state.layout === null;
    return isWhole ? body : (body.parts[index + 1] ?? body);
  }

  /**
   * The name under which queries find a body, or 0.
   * @param {BodyType} body
   */
  nameOf({ _clatter: state }) {
    const entry = this.roster.entries.get(state);
    return !entry ? 0 : entry.standIn ? -entry.standIn.handle : (this.worldTwin?.twinOf.get(state)?.handle ?? 0);
  }

  /**
   * Whether a body that a query has looked at is not as it seemed. The next `takeChanges` mends that.
   * @param {number} name
   */
  isOutdated(name) {
    const holder = this.holderOf(name);
    if (!holder) return false;
    const { state } = holder;
    const entry = state.entry?.inbox === this.roster.inbox ? state.entry : this.roster.entries.get(state);
    if (!entry) {
      this.hide(/** @type {BodyTwin} */ (holder));
      return true;
    }
    if (state.isWatched && hasWrittenViews(entry.body, state)) reconcile(entry.body, state);
    if (!(entry.standIn ? entry.standIn.isLike(state) : this.isLike(/** @type {BodyTwin} */ (holder)))) {
      entry.touch();
      return true;
    }
    const isQuiet = !state.showsFilter && !state.isWatched && !entry.isTouched;
    if (name > 0 && isQuiet && state.entry === entry && !this.movesElsewhere(state)) this.trust(name);
    return false;
  }

  /** @param {number} handle */
  trust(handle) {
    const slot = handle & CLT.SLOT_MASK;
    if (slot >= this.trusted.length) this.trusted = new Int32Array(2 * (this.worldTwin?.bodyTable.twins.length ?? 0));
    this.trusted[slot] = handle;
  }

  /** Whether the last query must be asked again. */
  wasOutdated() {
    return this.world.saw(this.isOutdated, this, this.trusted);
  }

  /** Each body that the last query looked at, with its name. */
  seen() {
    /** @type {Map<BodyType, number>} */
    const names = new Map();
    this.world.saw((name) => Boolean(this.holderOf(name) && names.set(this.bodyNamed(name), name)), null);
    return names;
  }
}

/**
 * The engine's search, which may be behind.
 * @param {EngineType} engine
 */
export function searchOf(engine) {
  const engineState = engineStateOf(engine);
  const { search, worldTwin } = engineState;
  if (search !== null && search.worldTwin === worldTwin) return search;
  if (search) for (const entry of search.roster.entries.values()) search.roster.drop(entry);
  if (search?.worldTwin === null) search.owner.destroy();
  return (engineState.search = new Search(worldTwin));
}

/**
 * The engine's search, with every change that has been announced.
 * @param {EngineType} engine
 */
export function currentSearch(engine) {
  const search = searchOf(engine);
  search.takeChanges(engine, search.show);
  return search;
}
