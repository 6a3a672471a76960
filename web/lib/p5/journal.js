/**
 * Records which sprites a collision callback changes, so that the grid can follow without rereading them all.
 * Sketches write straight into vectors, so those get accessors, but only once a large call needs them.
 */
import { fieldsOf } from './host.js';

/** @typedef {import('./sprite.js').Sprite} Sprite */

/** `readers` counts the calls in progress that follow the entries; with none, nothing is recorded. */
export const journal = { readers: 0, entries: /** @type {Sprite[]} */ ([]) };

/** @param {Sprite | undefined} sprite */
export function noteChange(sprite) {
  if (journal.readers > 0 && sprite) journal.entries.push(sprite);
}

/** @param {Sprite | undefined} sprite One that the sketch has given a vector, or has taken one from. */
export function noteNewVector(sprite) {
  if (sprite) sprite._watched = false;
  noteChange(sprite);
}

const WATCH = Symbol('watch');

/** @typedef {{ [WATCH]: { owners: Sprite[], held: Record<string, unknown> } }} Watched */

/** @param {Watched} vector */
function noteOwners(vector) {
  if (journal.readers > 0) for (const owner of vector[WATCH].owners) journal.entries.push(owner);
}

/**
 * @param {string} key
 * @param {boolean} isArray An array of components can be written through, so reading it counts as a change.
 * @returns {[string, PropertyDescriptor & ThisType<Watched>]}
 */
function accessorFor(key, isArray) {
  return [
    key,
    {
      enumerable: true,
      configurable: true,
      get() {
        if (isArray) noteOwners(this);
        return this[WATCH].held[key];
      },
      set(value) {
        this[WATCH].held[key] = value;
        noteOwners(this);
      },
    },
  ];
}

/** Where vectors keep their components: in 1.x, and in two generations of 2.x. */
const LAYOUTS = [
  [accessorFor('x', false), accessorFor('y', false)],
  [accessorFor('values', true)],
  [accessorFor('_values', true)],
];

/**
 * @param {object} vector
 * @param {Sprite} owner
 */
function watchVector(vector, owner) {
  if (!(WATCH in vector)) {
    const layout = LAYOUTS.find((keys) =>
      keys.every(([key]) => {
        const descriptor = Object.getOwnPropertyDescriptor(vector, key);
        return descriptor?.writable && descriptor.configurable;
      }),
    );
    if (!layout || !Object.isExtensible(vector)) return false;
    const held = Object.fromEntries(layout.map(([key]) => [key, fieldsOf(vector)[key]]));
    Object.defineProperty(vector, WATCH, { value: { owners: [], held } });
    for (const [key, accessor] of layout) Object.defineProperty(vector, key, accessor);
  }
  const { owners } = /** @type {Watched} */ (vector)[WATCH];
  if (!owners.includes(owner)) owners.push(owner);
  return true;
}

/**
 * Makes every change to the sprite's place or outline reach the journal.
 * @param {Sprite} sprite
 * @returns {boolean} False if the sketch gave it a kind of vector that cannot be watched.
 */
export function watch(sprite) {
  if (sprite._watched) return true;
  const vectors = sprite._collider?._shared ? sprite._collider._vectors() : [];
  sprite._watched = watchVector(sprite._position, sprite) && vectors.every((vector) => watchVector(vector, sprite));
  return sprite._watched;
}
