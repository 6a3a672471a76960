/**
 * Masses of 0 and Infinity. They suit a sensor part, a static body or a weightless world, and a program may pass through
 * them on its way there, so they are judged only when an engine is about to move the body.
 */
import { warnOfField } from './values.js';

/** @typedef {import('./state.js').BodyState} BodyState */

/** The least size of a mass or inertia, which stands for 0. */
export const LIGHTEST = 1e-12;
export const USUAL_DENSITY = 0.001;

/**
 * Sets a mass aside if the one about to replace it may prove unusable.
 * @param {BodyState} state
 * @param {number} next
 * @param {number} mass
 * @param {number} [inertia] If that is about to change with it.
 */
export function keepGoodMass(state, next, mass, inertia) {
  if (next !== Infinity && Math.abs(next) > LIGHTEST) state.lastGoodMass = null;
  else state.lastGoodMass ??= { mass, inertia };
}

/**
 * Gives a moving body its last good mass back, if a force divided by its present one would be no number.
 * @param {import('clatter').Body} body
 * @param {BodyState} state
 * @param {boolean} hasWeight Gravity acts on it.
 */
export function mendMass(body, state, hasWeight) {
  const isUnusable = state.mass === Infinity ? hasWeight : state.lastGoodMass && state.mass <= LIGHTEST;
  if (!isUnusable) return;
  warnOfField(body, 'the mass of a moving body', state.mass === Infinity ? Infinity : 0);
  const good = state.lastGoodMass;
  const mass = good && good.mass < Infinity ? good.mass : USUAL_DENSITY * body.area || 1;
  const inertia = good?.inertia ?? state.inertia;
  state.lastGoodMass = null;
  state.change({ mass, inverseMass: 1 / mass, inertia, inverseInertia: 1 / inertia });
  if (body.area > 0) body.density = mass / body.area;
}
