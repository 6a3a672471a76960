/**
 * The note in a world's bytes: JSON, a zero, then doubles. Fractions are slow to print and to parse, so those in rows
 * travel as the doubles, and `true` holds their places.
 */
import { bag } from './format.js';

/** @typedef {import('./values.js').Bag} Bag */

const DOUBLE = Float64Array.BYTES_PER_ELEMENT;

const TABLES = ['bodies', 'shapes'];

/** @param {Bag} file */
export function writeNote(file) {
  /** @type {number[]} */
  const fractions = [];
  const lift = (/** @type {unknown} */ cell) =>
    typeof cell === 'number' && cell % 1 ? fractions.push(cell) > 0 : cell;
  // A shape's row is the shape's own array, so rows are copied.
  for (const name of TABLES)
    file[name] = /** @type {unknown[]} */ (file[name]).map((entry) => (Array.isArray(entry) ? entry.map(lift) : entry));
  const text = new TextEncoder().encode(JSON.stringify(file));
  const note = new Uint8Array(text.length + 1 + DOUBLE * fractions.length);
  note.set(text);
  note.set(new Uint8Array(new Float64Array(fractions).buffer), text.length + 1);
  return note;
}

/**
 * @param {Uint8Array} note
 * @param {string} caller
 */
export function readNote(note, caller) {
  const end = note.indexOf(0);
  let data, fractions;
  try {
    data = JSON.parse(new TextDecoder().decode(note.subarray(0, end)));
    fractions = new Float64Array(note.slice(end + 1).buffer);
  } catch (error) {
    throw new RangeError(`${caller}: the bytes are damaged: their note cannot be read`, { cause: error });
  }
  const file = bag(data, `${caller}: the note`);
  let next = 0;
  for (const name of TABLES) {
    for (const row of Array.isArray(file[name]) ? file[name] : [])
      for (let i = 0; Array.isArray(row) && i < row.length; i++) if (row[i] === true) row[i] = fractions[next++];
  }
  return file;
}
