/** Messages for beginners. A sketch repeats its mistakes 60 times a second, so each is told once. */
import { show, toNumber } from '../api/internal/check.js';

/** @typedef {import('./stage.js').Stage} Stage */

/** Distinct messages per sketch, after which the console is left in peace. */
const MOST_MESSAGES = 100;

/** The errors that the add-on threw itself, which need not stop the sketch. */
const misuses = new WeakSet();

/**
 * @param {Stage} stage
 * @param {string} message
 * @returns {boolean} Whether it has yet to be told.
 */
export function isNews(stage, message) {
  if (stage.told.has(message) || stage.told.size >= MOST_MESSAGES) return false;
  stage.told.add(message);
  return true;
}

/**
 * @param {Stage} stage
 * @param {string} message
 */
export function warn(stage, message) {
  if (isNews(stage, message)) console.warn(message);
}

/**
 * Prints, as the sketch's `print` would.
 * @param {Stage} stage
 * @param {string} message
 */
export function tell(stage, message) {
  if (isNews(stage, message)) console.log(message);
}

/** @param {string} message */
export function misuse(message) {
  const error = new TypeError(message);
  misuses.add(error);
  return error;
}

/**
 * @param {unknown} error
 * @returns {error is TypeError}
 */
export const isMisuse = (error) => error instanceof TypeError && misuses.has(error);

/**
 * @param {string} caller
 * @param {string} wanted Such as `the target must be a sprite`.
 * @param {unknown} value
 */
export function wrongArgument(caller, wanted, value) {
  let hint = '';
  if (value === undefined || value === null)
    hint = ' Check the spelling, and that it is created before this line runs.';
  else if (Array.isArray(value) && wanted.includes('group'))
    hint = ' Make one with new Group() and fill it with add().';
  return misuse(`${caller}: ${wanted}, not ${show(value)}.${hint}`);
}

export const NUMBER_HINT = 'Look for a variable that has no value yet, a misspelt name or a division by zero.';

/**
 * Gives an argument as a finite number; failing that, warns and gives the fallback.
 * @param {Stage} stage
 * @param {string} caller
 * @param {string} name
 * @param {unknown} value
 * @param {number} fallback
 */
export function numberOr(stage, caller, name, value, fallback) {
  const number = toNumber(value);
  if (Number.isFinite(number)) return number;
  warn(stage, `${caller}: ${name} must be a number, not ${show(value)}, so it was ignored. ${NUMBER_HINT}`);
  return fallback;
}
