/** Reads the filter of a query or of a character's move. */
import { groupNumber } from '../../bridge/filter.js';
import { Detector } from '../detector.js';
import { finite, show } from './check.js';
import { optional } from './vector-check.js';

/** @typedef {import('clatter').Body} BodyType */
/** @typedef {import('../../wasm/search.js').Bits & { test: ((body: BodyType) => unknown) | null }} Rule */

const { canCollide: usualRule } = Detector;
const ANY = { category: -1, mask: -1, group: 0 };

/**
 * @param {string} caller
 * @param {import('clatter').QueryFilter | null | undefined} filter
 * @param {import('clatter').ICollisionFilter} [usual] Gives what the filter leaves out. With it, there is always a rule.
 * @returns {Rule | null}
 */
export function ruleOf(caller, filter, usual) {
  if (filter == null && (!usual || Detector.canCollide === usualRule)) return null;
  const given = optional(caller, 'filter', filter);
  const { test = null } = given;
  if (test !== null && typeof test !== 'function')
    throw new TypeError(`${caller}: filter.test must be a function, not ${show(test)}`);
  const rest = usual ?? ANY;
  const rule = {
    hasBits: true,
    category: (given.category == null ? Number(rest.category) : finite(caller, 'filter.category', given.category)) | 0,
    mask: (given.mask == null ? Number(rest.mask) : finite(caller, 'filter.mask', given.mask)) | 0,
    group: groupNumber(given.group == null ? rest.group : finite(caller, 'filter.group', given.group)),
    sensors: Boolean(given.sensors ?? true),
    test,
  };
  return Detector.canCollide === usualRule ? rule : withOwnRule(rule, { ...rest, ...given });
}

/**
 * A program that has replaced `Detector.canCollide` decides by itself.
 * @param {Rule} rule
 * @param {import('clatter').ICollisionFilter} bits
 * @returns {Rule}
 */
function withOwnRule({ sensors, test }, bits) {
  /** @param {BodyType} body */
  const passes = (body) => Detector.canCollide(bits, body.collisionFilter) && (!test || test(body));
  return { hasBits: false, ...ANY, sensors, test: passes };
}

/**
 * What wasm decides for a body of a world, for one of a list.
 * @param {Rule | null} rule
 * @param {BodyType} body
 */
export function admits(rule, body) {
  if (!rule) return true;
  return (rule.sensors || !body.isSensor) && (!rule.hasBits || usualRule(rule, body._clatter.filter));
}
