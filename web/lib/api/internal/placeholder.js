/**
 * Matter.js makes a body of any numbers. One with no area, or with NaN for a size or a place, meets nothing, and games
 * go on with it. Here it is a placeholder: a body whose corners are all one point. See `Shape.isVoid`.
 */
import { asNumber, warnOnce } from '../../bridge/values.js';
import { MAX_COORDINATE } from './check.js';
import { optionsOf } from './lenient.js';

/** @typedef {import('clatter').IBodyDefinition} BodyOptions */

export const NO_CORNERS = [0, 0, 0, 0].map((x) => ({ x, y: 0 }));

/** @param {unknown} value */
const orZero = (value) => (Math.abs(asNumber(value)) <= MAX_COORDINATE ? asNumber(value) : 0);

/**
 * Warns of what a constructor had against its arguments, and gives the options of a placeholder. Other errors, and
 * outlines that are only too large for the engine, are thrown again.
 * @param {unknown} error
 * @param {BodyOptions | undefined} options
 * @param {string} label
 * @param {unknown} x
 * @param {unknown} y
 * @returns {BodyOptions}
 */
export function placeholderAfter(error, options, label, x, y) {
  const message = error instanceof Error ? error.message : '';
  const isOfShape = /^Bod(y|ies)\.\w+: (position|vert|x |y |width|height|radius|slope)/.test(message);
  if (!isOfShape || /the limit|intricate/.test(message)) throw error;
  // A game may make one in every frame.
  warnOnce(NO_CORNERS, message, `${message}; the body will touch nothing`);
  return { label, ...optionsOf(options), position: { x: orZero(x), y: orZero(y) }, vertices: NO_CORNERS };
}
