/** Reads SVG path data, and plain lists of coordinates, into points. */
import { MAX_VERTICES } from '../../wasm/geometry.js';
import { MAX_COORDINATE, show } from './check.js';
import { arc, bezier } from './svg-curves.js';
import { tooManyVertices } from './vector-check.js';

/** @typedef {import('clatter').Vector} VectorType */
/** @typedef {{ command: string, to: VectorType, isImplied?: boolean, curve?: import('./svg-curves.js').Curve }} Segment */

/** @type {Record<string, number | undefined>} */
const ARGUMENT_COUNTS = { M: 2, L: 2, H: 1, V: 1, C: 6, S: 4, Q: 4, T: 2, A: 7, Z: 0 };
const SEPARATOR = /\s*,?\s*/y;
// Between whole points there may be more, as in a list pasted from code. Within one, `1,5;2,5` would be misread.
const GAP = /[\s,;()[\]]*/y;
const NUMBER = /[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?/iy;
const FLAG = /[01]/y;
const COMMAND = /[mlhvcsqtaz]/iy;
/** A curve's length is measured along this many chords, which is right to 1 part in 10,000. */
const CHORDS = 128;
/** At the usual spacing, a path gets at least this many samples along its length, so that a small icon stays round. */
const LEAST_SAMPLES = 24;
/** In px. */
const SAME_POINT = 1e-6;

/**
 * The commands of a path with their numbers. Numbers before any command are points joined by lines.
 * @param {string} caller
 * @param {string} text
 * @returns {Generator<[string, number[]]>}
 */
function* commandsIn(caller, text) {
  let at = 0;
  /** @param {RegExp} pattern */
  const take = (pattern) => {
    pattern.lastIndex = at;
    const token = pattern.exec(text)?.[0] ?? '';
    at += token.length;
    return token;
  };
  /** @param {string} wanted */
  const malformed = (wanted) => {
    const lines = text.slice(0, at).split(/\r\n?|\n/);
    const place = `position ${at} (line ${lines.length}, column ${lines[lines.length - 1].length + 1})`;
    const found = at < text.length ? show(text.slice(at, at + 12)) : 'the end of the text';
    return new TypeError(`${caller}: path needs ${wanted} at ${place}, not ${found}`);
  };

  let letter = 'L';
  for (take(GAP); at < text.length; take(GAP)) {
    letter = take(COMMAND) || letter;
    if (!letter) throw malformed('a command');
    const command = letter.toUpperCase();
    const numbers = Array.from({ length: ARGUMENT_COUNTS[command] ?? 0 }, (_, i) => {
      take(SEPARATOR);
      const isFlag = command === 'A' && (i === 3 || i === 4);
      const token = take(isFlag ? FLAG : NUMBER);
      if (token && Math.abs(+token) <= MAX_COORDINATE) return +token;
      at -= token.length;
      throw malformed(isFlag ? 'a flag, 0 or 1,' : token ? `a number within ±${MAX_COORDINATE}` : 'a number');
    });
    yield [letter, numbers];
    if (command === 'M') letter = letter === 'M' ? 'L' : 'l';
    if (command === 'Z') letter = '';
  }
}

/**
 * The pieces of a path in absolute coordinates. Every subpath begins with an M.
 * @param {string} caller
 * @param {string} text
 * @returns {Generator<Segment>}
 */
function* segmentsIn(caller, text) {
  let from = { x: 0, y: 0 };
  let start = from;
  /** @type {VectorType[]} The points of the piece before, if it was a Bézier curve. */
  let controls = [];
  let previous = '';
  for (const [letter, numbers] of commandsIn(caller, text)) {
    let command = letter.toUpperCase();
    const base = letter === command ? { x: 0, y: 0 } : from;
    const points = [from];
    if (command === 'S' || command === 'T') {
      const mirrored = controls.length === (command === 'S' ? 4 : 3) ? controls[controls.length - 2] : from;
      points.push({ x: 2 * from.x - mirrored.x, y: 2 * from.y - mirrored.y });
    }
    if (command === 'Z') points.push(start);
    if (command === 'H') points.push({ x: base.x + numbers[0], y: from.y });
    if (command === 'V') points.push({ x: from.x, y: base.y + numbers[0] });
    for (let i = command === 'A' ? 5 : 0; i + 1 < numbers.length; i += 2) {
      points.push({ x: base.x + numbers[i], y: base.y + numbers[i + 1] });
    }

    const to = points[points.length - 1];
    if (!previous && command === 'L') command = 'M';
    if (command === 'M') start = to;
    else if (!previous) yield { command: 'M', to: from };
    else if (previous === 'Z' && command !== 'Z') yield { command: 'M', to: from, isImplied: true };
    controls = points.length > 2 ? points : [];
    const curve = command === 'A' ? arc(from, to, numbers) : controls.length ? bezier(controls) : undefined;
    yield { command, to, curve };
    from = to;
    previous = command;
  }
}

/**
 * @param {VectorType} a
 * @param {VectorType} b
 */
const distance = (a, b) => Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));

/**
 * The pieces of a path, each with the points on its curve at every multiple of `spacing` along the whole path.
 * @param {string} caller
 * @param {unknown} text
 * @param {number} spacing In px.
 * @returns {Generator<Segment & { samples: VectorType[] }>}
 */
function* sampled(caller, text, spacing) {
  if (typeof text !== 'string') throw new TypeError(`${caller}: path must be SVG path data, not ${show(text)}`);
  let from = { x: 0, y: 0 };
  let travelled = 0;
  let count = 0;
  for (const segment of segmentsIn(caller, text)) {
    const { command, to, curve } = segment;
    const samples = [];
    let sample = Math.floor((travelled + SAME_POINT) / spacing) + 1;
    for (let chord = 0; curve && chord < CHORDS; chord++) {
      const end = curve((chord + 1) / CHORDS);
      const length = distance(from, end);
      for (; sample * spacing < travelled + length && count <= MAX_VERTICES; sample++, count++) {
        samples.push(curve((chord + (sample * spacing - travelled) / length) / CHORDS));
      }
      travelled += length;
      from = end;
    }
    if (command !== 'Z' && ++count > MAX_VERTICES) throw tooManyVertices(caller, 'path gives');
    if (!curve && command !== 'M') travelled += distance(from, to);
    from = to;
    yield { ...segment, samples };
  }
}

/**
 * A spacing that is no more than `usual`, and fine enough for a small path.
 * @param {string} caller
 * @param {unknown} text
 * @param {number} usual In px.
 */
export function spacingFor(caller, text, usual) {
  let length = 0;
  /** @type {VectorType | undefined} */
  let last;
  for (const { command, to, samples } of sampled(caller, text, usual)) {
    for (const point of [...samples, to]) {
      if (last && command !== 'M') length += distance(last, point);
      last = point;
    }
  }
  return Math.min(usual, length / LEAST_SAMPLES || usual);
}

/**
 * The end of every piece of a path, and points along its curves. Each later subpath is reached from the first point
 * and left by the same line, so the way there encloses nothing.
 * @param {string} caller
 * @param {unknown} text
 * @param {number} spacing In px.
 */
export function readPath(caller, text, spacing) {
  /** @type {VectorType[]} */
  const points = [];
  /** @param {VectorType} point */
  const lineTo = (point) => distance(point, points[points.length - 1]) > SAME_POINT && points.push({ ...point });

  let start = { x: 0, y: 0 };
  let subpaths = 0;
  for (const { command, to, samples } of sampled(caller, text, spacing)) {
    if (command === 'M') {
      if (subpaths++) [start, points[0]].forEach(lineTo);
      start = to;
    }
    if (command !== 'Z') points.push(...samples, { ...to });
  }
  if (subpaths > 1) lineTo(start);
  return points;
}

/**
 * The points that Matter.js takes from a path, to which levels are laid out. Subpaths run into each other, the first
 * point never comes again, and what a command does not spell out is taken from the point before: an arc ends there.
 * @param {string} caller
 * @param {string} text
 * @param {number} spacing In px.
 */
export function readPathAsMatter(caller, text, spacing) {
  /** @type {VectorType[]} */
  const points = [];
  for (const { command, to, isImplied, samples } of sampled(caller, text, spacing)) {
    if (command === 'Z' || isImplied) continue;
    points.push(...samples);
    const last = points[points.length - 1];
    points.push({ x: ('AV'.includes(command) ? last : to).x, y: ('AH'.includes(command) ? last : to).y });
  }
  return points.filter(({ x, y }, i) => i === 0 || x !== points[0].x || y !== points[0].y);
}
