/** A world's verdicts on which pairs of bodies collide. */
import { CLT, VERDICT } from './layouts.js';
import { checked } from './world.js';

/** Beyond this many, the records would not fit in wasm memory. */
const MOST_VERDICTS = 5e7;

/**
 * The pairs that may meet in a step.
 * @param {import('./world.js').WasmWorld} world
 * @param {number} ticks
 * @returns {Float64Array} A copy of their `clt_verdict` records.
 */
export function foresee({ heap, call, address }, ticks) {
  for (let capacity = Math.floor(heap.scratchLength / VERDICT.LENGTH); ;) {
    const at = heap.scratch(VERDICT.LENGTH * capacity);
    const count = call.clt_world_foresee(address, ticks, 8 * at, capacity);
    checked(count === CLT.OVER_LIMIT || count > MOST_VERDICTS ? CLT.OUT_OF_MEMORY : count);
    if (count <= capacity) return heap.f64.slice(at, at + VERDICT.LENGTH * count);
    capacity = count;
  }
}

/**
 * @param {import('./world.js').WasmWorld} world
 * @param {ArrayLike<number>} verdicts
 */
export function overrule(world, verdicts) {
  checked(world.call.clt_world_overrule(world.address, world.record(verdicts), verdicts.length / VERDICT.LENGTH));
}
