/**
 * The note in a world's bytes: JSON, a zero, then doubles. Fractions are slow to print and to parse, so those in rows
 * travel as the doubles, and `true` holds their places.
 */
import { bag } from './format.js';

/** @typedef {import('./values.js').Bag} Bag */

const DOUBLE = Float64Array.BYTES_PER_ELEMENT;

/**
 * @param {Bag} file
 * @param {(cell: unknown) => unknown} replace
 */
function replaceCells(file, replace) {
  for (const name of ['bodies', 'shapes']) {
    const table = file[name];
    if (Array.isArray(table)) file[name] = table.map((entry) => (Array.isArray(entry) ? entry.map(replace) : entry));
  }
  return file;
}

/** @param {Bag} file */
export function writeNote(file) {
  /** @type {number[]} */
  const fractions = [];
  replaceCells(file, (cell) => (typeof cell === 'number' && cell % 1 ? fractions.push(cell) > 0 : cell));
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
  let next = 0;
  return replaceCells(bag(data, `${caller}: the note`), (cell) => (cell === true ? fractions[next++] : cell));
}
