/**
 * In Matter.js static bodies fall asleep too, and games wait for every body to sleep. It changes nothing in the step,
 * so wasm knows nothing of it, and only the static bodies that are still awake are looked at.
 */
import { WORLD_OPTIONS } from '../wasm/layouts.js';
import { showSleep } from './body-results.js';

/** @typedef {import('clatter').Body} BodyType */

/**
 * Counts a step towards the sleep of static bodies, and wakes those that have a force.
 * @param {import('./world-twin.js').WorldTwin} worldTwin
 * @param {number} ticks
 * @param {BodyType[] | null} changed Returned, with those that woke or fell asleep.
 */
export function restStatics({ wakefulStatics, forcedSlots, bodyTable, settings }, ticks, changed) {
  for (let i = 0; i < forcedSlots.length; i++) {
    const twin = bodyTable.twins[forcedSlots[i]];
    if (!twin?.isStatic || !(twin.state.force?.x || twin.state.force?.y)) continue;
    // The count below brings this to 0.
    twin.state.sleepCounter = -ticks;
    wakefulStatics.add(twin);
    if (!twin.state.props.isSleeping) continue;
    showSleep(twin, false);
    (changed ??= []).push(twin.body);
  }
  const asleep = [];
  for (const twin of wakefulStatics) {
    const { state } = twin;
    const { vx, vy, spin } = state;
    const { isStatic, isSleeping, sleepThreshold } = state.props;
    if (isStatic && !isSleeping && sleepThreshold > 0 && sleepThreshold < Infinity) {
      const isAtRest = vx * vx + vy * vy + spin * spin < settings[WORLD_OPTIONS.sleepMotion];
      state.sleepCounter = Math.min(Math.max(state.sleepCounter + (isAtRest ? ticks : -ticks), 0), sleepThreshold);
      if (state.sleepCounter < sleepThreshold) continue;
      showSleep(twin, true);
      asleep.push(twin);
    }
    wakefulStatics.delete(twin);
  }
  // The set's own order depends on what was restored.
  for (const { body } of asleep.sort((a, b) => a.handle - b.handle)) (changed ??= []).push(body);
  return changed;
}
