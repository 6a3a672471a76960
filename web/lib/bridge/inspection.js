/** Makes Node's `console.log` show the values of accessors, where it would print `[Getter/Setter]`. */

export const INSPECT = /* @__PURE__ */ Symbol.for('nodejs.util.inspect.custom');

/** @type {WeakMap<object, object>} Node finds a cycle by meeting the same object again. */
const copies = new WeakMap();

/**
 * The method to keep under `INSPECT`.
 * @template {object} T
 * @param {(object: T) => object} valuesOf
 */
export function inspector(valuesOf) {
  /**
   * @this {T}
   * @param {number | null} depth Below 0, Node prints only `[Object]`.
   */
  return function (depth) {
    if (depth !== null && depth < 0) return this;
    const copy = copies.get(this) ?? {};
    copies.set(this, copy);
    for (const key in copy) if (!(key in this)) Reflect.deleteProperty(copy, key);
    return Object.assign(copy, valuesOf(this));
  };
}
