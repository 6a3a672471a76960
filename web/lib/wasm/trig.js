/** The engine's own trigonometry. Unlike `Math`, it gives the same bits in every JavaScript engine. */
import { toolHeap } from './heap.js';

/** @param {number} angle In radians. */
export const sin = (angle) => toolHeap().call.clt_sin(angle);

/** @param {number} angle In radians. */
export const cos = (angle) => toolHeap().call.clt_cos(angle);

/** @type {{ heap: import('./heap.js').Heap, at: number } | undefined} */
let room;

/**
 * Writes an angle's cosine, and after it its sine.
 * @param {Float64Array} numbers
 * @param {number} from Where the angle is. As an argument it would have to be boxed.
 * @param {number} to
 */
export function writeCosAndSin(numbers, from, to) {
  // The heap's scratch may be in use.
  const { heap, at } = (room ??= { heap: toolHeap(), at: toolHeap().call.clt_alloc(2 * 8) >>> 3 });
  heap.call.clt_cos_and_sin(numbers[from], 8 * at);
  numbers[to] = heap.f64[at];
  numbers[to + 1] = heap.f64[at + 1];
}

/**
 * @param {number} y
 * @param {number} x
 */
export const atan2 = (y, x) => toolHeap().call.clt_atan2(y, x);
