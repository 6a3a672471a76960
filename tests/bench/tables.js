// Turns results into text.
import { units } from './quality.js';

/** Three significant digits, and never an exponent. */
export function digits(value) {
  if (!Number.isFinite(value)) return 'NaN';
  const decimals = value === 0 ? 0 : 2 - Math.floor(Math.log10(Math.abs(value)));
  return value.toFixed(Math.min(4, Math.max(0, decimals)));
}

export const times = (ratio) => (Number.isFinite(ratio) ? `${ratio.toFixed(2)}x` : '-');

/**
 * `columns` maps each heading to a function from a result to a number or text.
 * The first and last columns are text and go left; the rest go right.
 */
export function table(title, results, columns) {
  const cells = Object.values(columns);
  const last = cells.length - 1;
  const text = (value) => (typeof value === 'number' ? digits(value) : value);
  const failure = (result, i) =>
    i < last ? '-' : result.error ? `failed: ${result.error}` : `not run: it lacks ${result.lacks.join(', ')}`;
  const row = (result) =>
    cells.map((cell, i) => ((result.error || result.lacks) && i ? failure(result, i) : text(cell(result))));
  const rows = [Object.keys(columns), ...results.map(row)];
  const widths = cells.map((_, column) => Math.max(...rows.map((line) => line[column].length)));
  const pad = (cell, i) => (i === 0 || i === last ? cell.padEnd(widths[i]) : cell.padStart(widths[i]));
  return { title, results, text: `\n${title}\n${rows.map((line) => line.map(pad).join('  ').trimEnd()).join('\n')}` };
}

/** A column for how many times as fast as the engine `name` each result is, if that engine ran. */
export function versus(results, name, key, heading = `vs ${name}`) {
  const baseline = results.find(({ engine, error, lacks }) => engine === name && !error && !lacks);
  if (!baseline) return {};
  const mark = (result) => (baseline.complete === false || result.complete === false ? '~' : '');
  return { [heading]: (result) => mark(result) + times(baseline[key] / result[key]) };
}

export function describeQuality({ complete, steps, quality }) {
  if (!complete) return `over the time limit; stopped after ${steps} steps`;
  const show = ([name, value]) => `${name} ${name in units ? digits(value) + units[name] : value}`;
  return Object.entries(quality).map(show).join(', ');
}

export function sceneTable(name, results) {
  return table(`${name}: ${results.find((result) => result.bodies)?.bodies ?? '?'} bodies`, results, {
    engine: (result) => result.engine,
    'step ms': (result) => result.stepMs,
    'frame ms': (result) => result.frameMs,
    'p99 ms': (result) => result.frameP99Ms,
    'p99/mean': (result) => result.frameP99Ms / result.frameMs,
    'by the wall clock': (result) => result.wallSpread,
    ...versus(results, 'matter', 'frameMs'),
    ...versus(results, 'box2d', 'frameMs'),
    quality: describeQuality,
  });
}
