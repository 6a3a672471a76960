/** One side of a collision call: its sprites in group order, which stays put while callbacks edit the group. */
import { isSprite } from './kinds.js';
import { warn } from './messages.js';

/** @typedef {import('./sprite.js').Sprite} Sprite */

/** A call takes in this many sprites beyond twice its own, so that a callback which always adds one cannot hang it. */
const SPARE_PLACES = 100;

export class Roster {
  /** @param {Sprite | unknown[]} source */
  constructor(source) {
    this.group = Array.isArray(source) ? source : undefined;
    /** @type {Sprite[]} */
    this.members = [];
    /** Whether a member may share its position vector, so that pushing one moves another. */
    this.mayShare = false;
    const list = this.group ?? [source];
    for (let index = 0; index < list.length; index++) {
      const member = list[index];
      if (!isSprite(member)) continue;
      this.members.push(member);
      this.mayShare ||= member._adopted;
    }
    this.limit = 2 * this.members.length + SPARE_PLACES;
    /** @type {Set<unknown> | undefined} */
    this.known = undefined;
    this.last = this.group?.[this.group.length - 1];
    if (this.group && this.members.length > 0 && this.members.length < this.group.length) {
      warn(this.members[0]._stage, 'A group holds something that is not a sprite, which collisions skip. Use add().');
    }
  }

  /**
   * Whether a slot's sprite is still alive and in the group.
   * @param {number} slot
   */
  holds(slot) {
    const sprite = this.members[slot];
    return !sprite.removed && (!this.group || this.group[slot] === sprite || this.group.includes(sprite));
  }

  /** Takes in the sprites that a callback added to the end of the group. */
  admit() {
    const { group, members } = this;
    if (!group || group[group.length - 1] === this.last) return;
    this.last = group[group.length - 1];
    const known = (this.known ??= new Set(members));
    let first = group.length;
    while (first > 0 && !known.has(group[first - 1])) first--;
    for (const sprite of group.slice(first)) {
      if (!isSprite(sprite) || members.length >= this.limit) continue;
      known.add(sprite);
      members.push(sprite);
    }
  }
}
