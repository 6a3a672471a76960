/** Follows which bodies an engine's composites hold between updates, at a cost that goes with what changed. */
import { stateOf } from './fields.js';
import { joinMembers, listComposites } from './members.js';
import { edits } from './state.js';
import { isBody } from './values.js';

/** @typedef {import('clatter').Body} BodyType */
/** @typedef {import('clatter').Composite} CompositeType */
/** @typedef {import('./state.js').BodyState} BodyState */
/** @typedef {{ composite: CompositeType, length: number, last: unknown, children: number, lastChild: unknown }} Tally */

/** Composites whose arrays every query looks at. A direct edit of any other's counts from the next change or update. */
const WATCHED_COMPOSITES = 16;

/** @type {(composite: CompositeType) => Tally} */
function tallyOf(composite) {
  const { bodies, composites } = composite;
  return {
    composite,
    length: bodies.length,
    last: bodies.at(-1),
    children: composites.length,
    lastChild: composites.at(-1),
  };
}

/** @type {(list: unknown[], length: number, last: unknown) => boolean} */
const stillHas = (list, length, last) => length === 0 || list[length - 1] === last;

/** @param {Tally} tally */
function holds({ composite: { bodies, composites }, length, last, children, lastChild }) {
  if (bodies?.length !== length || composites?.length !== children) return false;
  return stillHas(bodies, length, last) && stillHas(composites, children, lastChild);
}

/** One body of a roster. Whatever changes the body touches its entry. */
export class Entry {
  /**
   * @param {BodyType} body As the world lists it.
   * @param {Inbox} inbox
   */
  constructor(body, inbox) {
    this.body = body;
    this.state = stateOf(body);
    this.inbox = inbox;
    this.listings = 0;
    this.isTouched = false;
    /** @type {import('./stand-ins.js').StandIn | null} */
    this.standIn = null;
  }

  touch() {
    if (!this.isTouched) this.inbox.touched.push(this);
    this.isTouched = true;
  }
}

/** All of a roster that its bodies keep alive. */
class Inbox {
  constructor() {
    /** @type {Entry[]} */
    this.touched = [];
    /** @type {Set<Entry>} Those whose bodies report to another engine's roster, or move in another engine. */
    this.shared = new Set();
  }
}

export class Roster {
  constructor() {
    /** @type {Map<BodyState, Entry>} */
    this.entries = new Map();
    this.inbox = new Inbox();
    /** @type {BodyType[]} Every listing, though not in the world's order after an append to a composite. */
    this.bodies = [];
    /** @type {Tally[]} */
    this.tallies = [];
    /** The counts in `edits`, as last seen. */
    this.regroupings = -1;
    this.removals = -1;
    /** Counts the times that bodies came or went. */
    this.version = 0;
  }

  /**
   * @param {CompositeType} world
   * @param {boolean} looksAtAll Also finds an entry that was replaced in the middle of an array.
   */
  refresh(world, looksAtAll) {
    const { tallies } = this;
    let isSame = !looksAtAll && this.regroupings === edits.regroupings && tallies[0].composite === world;
    for (let i = 0; isSame && i < tallies.length && i < WATCHED_COMPOSITES; i++) isSame = holds(tallies[i]);
    if (!isSame) this.reread(listComposites(world, []), looksAtAll);
  }

  /**
   * @param {CompositeType[]} composites
   * @param {boolean} looksAtAll
   */
  reread(composites, looksAtAll) {
    const { tallies } = this;
    const hasOnlyGrown =
      !looksAtAll &&
      this.removals === edits.removals &&
      tallies.every(
        ({ composite, length, last }, i) => composite === composites[i] && stillHas(composite.bodies, length, last),
      );
    if (hasOnlyGrown) {
      composites.forEach(({ bodies }, i) => {
        for (let at = tallies[i]?.length ?? 0; at < bodies.length; at++) this.bodies.push(this.list(bodies[at]));
      });
    } else {
      this.compare(joinMembers(composites, 'bodies', this.bodies));
    }
    this.tallies = composites.map(tallyOf);
    this.regroupings = edits.regroupings;
    this.removals = edits.removals;
  }

  /** @param {BodyType[]} bodies */
  compare(bodies) {
    const old = this.bodies;
    if (bodies === old) return;
    let next = 0;
    for (const body of bodies) {
      // The list mostly runs as it did, less some bodies.
      while (next < old.length && !Object.is(body, old[next]) && this.entries.get(body?._clatter)?.listings)
        this.unlist(old[next++]);
      if (next < old.length && Object.is(body, old[next])) next++;
      else this.list(body);
    }
    while (next < old.length) this.unlist(old[next++]);
    this.bodies = bodies;
  }

  /** @param {BodyType} body */
  list(body) {
    if (!isBody(body)) return body;
    const state = stateOf(body);
    const entry = this.entries.get(state) ?? new Entry(body, this.inbox);
    this.entries.set(state, entry);
    if (state.entry && state.entry !== entry) {
      state.entry.inbox.shared.add(state.entry);
      state.entry.touch();
    }
    this.inbox.shared.delete(entry);
    state.entry = entry;
    entry.body = body;
    entry.listings++;
    entry.touch();
    this.version++;
    return body;
  }

  /** @param {BodyType} body */
  unlist(body) {
    const entry = this.entries.get(body?._clatter);
    if (!entry) return;
    entry.listings--;
    entry.touch();
    this.version++;
  }

  /**
   * Forgets an entry that is no longer listed.
   * @param {Entry} entry
   */
  drop(entry) {
    this.entries.delete(entry.state);
    this.inbox.shared.delete(entry);
    if (entry.state.entry === entry) entry.state.entry = null;
  }
}
