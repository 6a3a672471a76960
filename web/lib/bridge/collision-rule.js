/** Obeys a program's own rule of which bodies collide. Wasm cannot ask it, so it names the pairs before each step. */
import { CLT, VERDICT } from '../wasm/layouts.js';
import { foresee, overrule } from '../wasm/verdicts.js';

/** @typedef {import('./world-twin.js').WorldTwin} WorldTwin */
/** @typedef {import('clatter').Body['collisionFilter']} Filter */
/** @typedef {(filterA: Filter, filterB: Filter) => unknown} Rule */

/** @type {(verdicts: Float64Array, at: number) => number} */
function keyOf(verdicts, at) {
  const a = verdicts[at + VERDICT.slotA];
  const b = verdicts[at + VERDICT.slotB];
  return Math.min(a, b) + Math.max(a, b) * CLT.MAX_BODIES;
}

/**
 * Rewrites one verdict by the rule.
 * @param {WorldTwin} worldTwin
 * @param {Rule} rule
 * @param {Float64Array} verdicts
 * @param {number} at
 */
function ask({ bodyTable: { twins } }, rule, verdicts, at) {
  const a = twins[verdicts[at + VERDICT.slotA]];
  const b = twins[verdicts[at + VERDICT.slotB]];
  if (!a || !b) return;
  verdicts[at + VERDICT.collides] =
    !(a.isKnot || b.isKnot || a.isVoid || b.isVoid) && rule(a.body.collisionFilter, b.body.collisionFilter) ? 1 : 0;
}

/**
 * Asks about every pair that may meet in the coming step.
 * @param {WorldTwin} worldTwin
 * @param {Rule | null} rule Null leaves it to the filters again.
 * @param {number} ticks
 */
export function pushRule(worldTwin, rule, ticks) {
  const verdicts = rule && foresee(worldTwin.world, ticks);
  for (let at = 0; rule && verdicts && at < verdicts.length; at += VERDICT.LENGTH) ask(worldTwin, rule, verdicts, at);
  overrule(worldTwin.world, verdicts ?? []);
  worldTwin.verdicts = verdicts;
}

/**
 * Listeners in a paused step may have thrown a body somewhere new. As in Matter.js, the answers already given stand.
 * @param {WorldTwin} worldTwin
 * @param {Rule} rule
 * @param {number} ticks
 */
export function extendRule(worldTwin, rule, ticks) {
  const { world, verdicts: given } = worldTwin;
  if (!given) return;
  const latest = foresee(world, ticks);
  const all = new Float64Array(given.length + latest.length);
  all.set(given);
  let length = given.length;
  // The list mostly starts as it did, and often is the same.
  let from = 0;
  while (from < Math.min(latest.length, given.length) && keyOf(latest, from) === keyOf(given, from))
    from += VERDICT.LENGTH;
  const asked = new Set();
  for (let at = from; at < given.length; at += VERDICT.LENGTH) asked.add(keyOf(given, at));
  for (let at = from; at < latest.length; at += VERDICT.LENGTH) {
    if (asked.has(keyOf(latest, at))) continue;
    ask(worldTwin, rule, latest, at);
    all.set(latest.subarray(at, at + VERDICT.LENGTH), length);
    length += VERDICT.LENGTH;
  }
  overrule(world, all.subarray(0, length));
}
