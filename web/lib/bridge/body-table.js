/** One engine's bodies by slot, with their numbers and the objects that its loops touch. */
import { RESTING, StateArrays } from './state-arrays.js';

/** @typedef {import('clatter').Body} BodyType */
/** @typedef {import('./body-twins.js').BodyTwin} BodyTwin */
/** @typedef {import('./values.js').Point} Point */

export class BodyTable {
  constructor() {
    this.arrays = new StateArrays(0);
    /** @type {(BodyType | null)[]} */
    this.bodies = [];
    /** @type {(BodyTwin | null)[]} */
    this.twins = [];
    /** @type {number[]} */
    this.handles = [];
    /** @type {(Point | null)[]} Listed so that fetching one need not wait for its body. */
    this.positions = [];
    /** @type {(Point | null)[]} Each of these is null unless the program has read it. */
    this.velocities = [];
    /** @type {(Point | null)[]} */
    this.forces = [];
    /** @type {(BodyTwin['filter'] | null)[]} */
    this.filters = [];
  }

  /** @param {number} slots */
  reserve(slots) {
    const room = this.arrays.care.length;
    if (slots > room) this.arrays.enlarge(Math.max(slots, Math.ceil(1.25 * room)));
  }

  /**
   * @param {BodyTwin} twin
   * @param {number} slot
   */
  assign(twin, slot) {
    this.reserve(slot + 1);
    while (this.twins.length <= slot) this.clear(this.twins.length);
    this.twins[slot] = twin;
    this.bodies[slot] = twin.body;
    this.handles[slot] = twin.handle;
    twin.state.moveTo(this.arrays, slot);
  }

  /** @param {number} slot */
  release(slot) {
    const state = this.twins[slot]?.state;
    if (state?.arrays === this.arrays) state.moveOut();
    this.clear(slot);
  }

  /** @param {number} slot */
  clear(slot) {
    this.twins[slot] = this.bodies[slot] = this.positions[slot] = null;
    this.velocities[slot] = this.forces[slot] = this.filters[slot] = null;
    this.handles[slot] = 0;
    this.arrays.setCare(slot, RESTING);
  }
}
