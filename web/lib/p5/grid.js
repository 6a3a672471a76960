/** The broad phase of one large collision call: the grid of src/sprites, kept in step with the call's targets. */
import { journal, watch } from './journal.js';
import { load } from './meet.js';
import { FIRST, THIRD, call } from '../wasm/sprites.js';

/** @typedef {import('./sprite.js').Sprite} Sprite */

/**
 * Grids that no call is using. There is one for each level of calls nested in callbacks.
 * @type {number[]}
 */
const idle = [];
let openGrids = 0;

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
    /**
     * Each sprite carries its slot in the innermost grid. A nested grid keeps here what it must give back.
     * @type {number[] | undefined}
     */
    this.outerSlots = openGrids++ > 0 ? [] : undefined;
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
    if (this.slotOf(sprite) >= 0) this.put(sprite._slot);
  }

  /** @param {Sprite} sprite */
  slotOf(sprite) {
    return sprite._slot < this.count && this.members[sprite._slot] === sprite ? sprite._slot : -1;
  }

  /** Takes in new members, and what the journal says has changed. */
  catchUp() {
    const { entries } = journal;
    const end = entries.length;
    for (let at = this.cursor; at < end; at++) {
      if (at === this.cursor || entries[at] !== entries[at - 1]) this.follow(entries[at]);
    }
    for (; this.count < this.members.length; this.count++) {
      const sprite = this.members[this.count];
      // A sprite that was pushed into the array twice has two slots, and only one would follow it.
      if (this.slotOf(sprite) >= 0) this.exact = false;
      this.outerSlots?.push(sprite._slot);
      sprite._slot = this.count;
      this.put(this.count);
    }
    if (this.watching && journal.readers === 1) entries.length = 0;
    this.cursor = entries.length;
  }

  /**
   * The first slot from `first` on that may be hit.
   * @param {Sprite} sprite It must be loaded in FIRST.
   * @param {number} first
   * @param {number} action
   */
  next(sprite, first, action) {
    if (!this.exact) return first;
    return Math.max(first, call.clt_sprite_grid_next(this.handle, FIRST, this.slotOf(sprite), first, action));
  }

  /**
   * Whether the sprite is a member that hits no other. Most are, and their turn then ends with nothing loaded.
   * @param {Sprite} sprite
   * @param {number} action
   */
  isClear(sprite, action) {
    const own = this.slotOf(sprite);
    return this.exact && own >= 0 && call.clt_sprite_grid_next(this.handle, 0, own, 0, action) === this.count;
  }

  close() {
    openGrids--;
    if (this.outerSlots) for (let slot = this.count; slot-- > 0;) this.members[slot]._slot = this.outerSlots[slot];
    if (this.watching && --journal.readers === 0) journal.entries.length = 0;
    call.clt_sprite_grid_clear(this.handle);
    if (this.handle !== 0) idle.push(this.handle);
  }
}
