/** The engine's own trigonometry. Unlike `Math`, it gives the same bits in every JavaScript engine. */
import { toolHeap } from './heap.js';

/** @param {number} angle In radians. */
export const sin = (angle) => toolHeap().call.clt_sin(angle);

/** @param {number} angle In radians. */
export const cos = (angle) => toolHeap().call.clt_cos(angle);

/**
 * @param {number} y
 * @param {number} x
 */
export const atan2 = (y, x) => toolHeap().call.clt_atan2(y, x);
