/** Sorts out what was passed to `Composite.add` or `Composite.remove`. */
import { MAX_NESTING } from '../../bridge/members.js';
import { show } from './check.js';
import { warnOnce } from '../../bridge/values.js';

/** @typedef {import('../composite.js').MemberType} MemberType */

const TYPES = new Set(['body', 'constraint', 'composite', 'liquid']);

/**
 * Flattens arrays and swaps a mouse constraint for its constraint. A missing item is an error, raised before anything
 * has changed. A foreign object is only skipped, since programs that pass one by mistake run on Matter.js.
 * @param {object} composite
 * @param {string} caller
 * @param {unknown} object
 * @returns {MemberType[]}
 */
export function membersOf(composite, caller, object) {
  const one = /** @type {MemberType} */ (object);
  return one?.type === 'body' ? [one] : sortOut(composite, caller, object);
}

/**
 * @param {object} composite
 * @param {string} caller
 * @param {unknown} object
 */
function sortOut(composite, caller, object) {
  /** @type {MemberType[]} */
  const members = [];
  /** @type {string | undefined} */
  let complaint;
  /**
   * @param {unknown} item
   * @param {number} depth
   * @param {number} index
   */
  const collect = (item, depth, index) => {
    if (Array.isArray(item) && depth < MAX_NESTING) return item.forEach((each, i) => collect(each, depth + 1, i));
    const tagged = /** @type {{ type: string, constraint?: unknown } | undefined} */ (item);
    const member = /** @type {MemberType | undefined} */ (
      tagged?.type === 'mouseConstraint' ? tagged.constraint : item
    );
    if (member && TYPES.has(member.type)) return void members.push(member);
    const name = depth > 0 ? `object[${index}]` : 'object';
    const message = `${caller}: ${name} must be a body, constraint or composite, not ${show(item)}`;
    if (item === undefined || item === null || Array.isArray(item)) throw new TypeError(message);
    complaint ??= message;
  };
  collect(object, 0, 0);
  if (complaint) warnOnce(composite, caller, complaint);
  return members;
}
