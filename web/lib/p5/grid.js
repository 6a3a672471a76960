/** The broad phase of one large collision call: the grid of src/sprites, kept in step with the call's targets. */
import { journal, watch } from './journal.js';
import { load } from './meet.js';
import { FIRST, THIRD, call } from './wasm.js';

/** @typedef {import('./sprite.js').Sprite} Sprite */

/**
 * Grids that no call is using. There is one for each level of calls nested in callbacks.
 * @type {number[]}
 */
const idle = [];

/** Gives the idle grids' memory back. */
export function freeGrids() {
  for (const handle of idle.splice(0)) call.clt_sprite_grid_destroy(handle);
}

export class Grid {
  /**
   * @param {Sprite[]} members Indexed by slot; it may grow.
   * @param {boolean} watching Whether anything but the call's own pushes may move them.
   */
  constructor(members, watching) {
    this.members = members;
    this.watching = watching;
    this.handle = idle.pop() ?? call.clt_sprite_grid_create();
    /** Turns false if the grid cannot follow, for lack of memory or of a watchable vector. Every slot is then tried. */
    this.exact = this.handle !== 0;
    /** @type {Map<Sprite, number>} */
    this.slots = new Map();
    this.count = 0;
    this.cursor = journal.entries.length;
    if (watching) journal.readers++;
    this.catchUp();
  }

  /** @param {number} slot */
  put(slot) {
    const sprite = this.members[slot];
    const address = load(THIRD, sprite) ? THIRD : 0;
    if (call.clt_sprite_grid_put(this.handle, slot, address) < 0) this.exact = false;
    if (this.watching && !watch(sprite)) this.exact = false;
  }

  /** @param {Sprite} sprite One that may have moved, and may be a member. */
  follow(sprite) {
    const slot = this.slots.get(sprite);
    if (slot !== undefined) this.put(slot);
  }

  /** Takes in new members, and what the journal says has changed. */
  catchUp() {
    const { entries } = journal;
    const end = entries.length;
    for (let at = this.cursor; at < end; at++) {
      if (at === this.cursor || entries[at] !== entries[at - 1]) this.follow(entries[at]);
    }
    for (; this.count < this.members.length; this.count++) {
      this.slots.set(this.members[this.count], this.count);
      this.put(this.count);
    }
    // A sprite that was pushed into the array twice has two slots, and only one would follow it.
    if (this.slots.size < this.count) this.exact = false;
    if (this.watching && journal.readers === 1) entries.length = 0;
    this.cursor = entries.length;
  }

  /**
   * The first slot from `first` on that the sprite loaded in FIRST may hit.
   * @param {number} first
   */
  next(first) {
    return this.exact ? Math.max(first, call.clt_sprite_grid_next(this.handle, FIRST, first)) : first;
  }

  close() {
    if (this.watching && --journal.readers === 0) journal.entries.length = 0;
    call.clt_sprite_grid_clear(this.handle);
    if (this.handle !== 0) idle.push(this.handle);
  }
}
