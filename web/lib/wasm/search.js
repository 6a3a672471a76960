/** Queries on a world in wasm. A body is named by its handle, which is negated if it is a stand-in in the draft. */
import { toolHeap } from './heap.js';
import { CLT, HIT, MOVE_RESULT, QUERY_OPTIONS, QUERY_RANGES } from './layouts.js';
import { checked, defaultOptions } from './world.js';

/** @typedef {import('./heap.js').Heap} Heap */
/** @typedef {{ hasBits: boolean, group: number, category: number, mask: number, sensors: boolean }} Bits */

const [OPTIONS_BYTES] = /* @__PURE__ */ defaultOptions(QUERY_RANGES);

const NONE = /* @__PURE__ */ new Int32Array(0);

/** The last move's `clt_move_result`. */
export const arrival = { x: 0.5, y: 0.5, ground: 0, normalX: 0.5, normalY: 0.5 };

/** A world, or its draft, that something else owns. */
export class SearchedWorld {
  /** @param {{ heap: Heap, address: number }} world */
  constructor({ heap, address }) {
    this.heap = heap;
    this.call = heap.call;
    this.address = checked(address || CLT.OUT_OF_MEMORY);
  }

  draft() {
    return new SearchedWorld({ heap: this.heap, address: this.call.clt_world_draft(this.address) });
  }

  /**
   * Copies a record into wasm, and gives its byte address, which is valid until the next.
   * @param {ArrayLike<number>} numbers
   * @param {number} [length]
   */
  record(numbers, length = numbers.length) {
    const at = this.heap.scratch(length + MOVE_RESULT.LENGTH);
    const { f64 } = this.heap;
    for (let i = 0; i < length; i++) f64[at + i] = numbers[i];
    return 8 * at;
  }

  /**
   * The same for a `clt_query_options`.
   * @param {Bits | null} bits
   */
  options(bits) {
    if (bits === null) return 0;
    const at = this.heap.scratch(QUERY_OPTIONS.LENGTH);
    const { f64 } = this.heap;
    f64[at + QUERY_OPTIONS.size] = OPTIONS_BYTES;
    f64[at + QUERY_OPTIONS.hasFilter] = bits.hasBits ? 1 : 0;
    f64[at + QUERY_OPTIONS.group] = bits.group;
    f64[at + QUERY_OPTIONS.category] = bits.category;
    f64[at + QUERY_OPTIONS.mask] = bits.mask;
    f64[at + QUERY_OPTIONS.sensors] = bits.sensors ? 1 : 0;
    return 8 * at;
  }

  /**
   * Whether the last query looked at a body for which `test` holds. It asks about all, and `test` must not query.
   * @template This
   * @param {(this: This, name: number) => boolean} test
   * @param {This} self
   * @param {Int32Array} [exempt] By slot: the names that it does not ask about.
   */
  saw(test, self, exempt = NONE) {
    let any = false;
    for (let at = this.call.clt_world_seen(this.address) >>> 2, name; (name = this.heap.i32[at]) !== 0; at++) {
      const slot = name & CLT.SLOT_MASK;
      if ((slot >= exempt.length || exempt[slot] !== name) && test.call(self, name)) any = true;
    }
    return any;
  }

  /**
   * One of the last query's hits.
   * @template Body
   * @param {number} index
   * @param {{ bodyNamed(name: number): Body, partOf(name: number, body: Body, index: number): Body }} names
   */
  hit(index, names) {
    const at = (this.call.clt_world_hits(this.address) >>> 3) + HIT.LENGTH * index;
    const { f64 } = this.heap;
    const name = f64[at + HIT.body] | 0;
    const body = names.bodyNamed(name);
    return {
      body,
      part: names.partOf(name, body, f64[at + HIT.part] | 0),
      point: { x: f64[at + HIT.x], y: f64[at + HIT.y] },
      normal: { x: f64[at + HIT.normalX], y: f64[at + HIT.normalY] },
      distance: f64[at + HIT.distance],
    };
  }

  /**
   * Moves a character, fills `arrival`, and returns the number of hits.
   * @param {number} handle
   * @param {{ x: number, y: number }} offset
   * @param {number[]} options A `clt_move_options`.
   */
  move(handle, { x, y }, options) {
    const given = this.record(options);
    const at = (given >>> 3) + options.length;
    const count = checked(this.call.clt_character_move(this.address, handle, x, y, given, 8 * at));
    const { f64 } = this.heap;
    arrival.x = f64[at + MOVE_RESULT.x];
    arrival.y = f64[at + MOVE_RESULT.y];
    arrival.ground = f64[at + MOVE_RESULT.ground] | 0;
    arrival.normalX = f64[at + MOVE_RESULT.normalX];
    arrival.normalY = f64[at + MOVE_RESULT.normalY];
    return count;
  }
}

/** @type {SearchedWorld | undefined} */
let scratch;

/** An empty world, whose draft serves one query among bodies that are in none. */
export function scratchWorld() {
  const heap = toolHeap();
  return (scratch ??= new SearchedWorld({ heap, address: heap.call.clt_world_create() }));
}
