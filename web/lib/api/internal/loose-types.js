/** Where the public types follow @types/matter-js in leaving out that a value may be missing. */

/**
 * @template T
 * @param {T} value
 */
export const typedAsPresent = (value) => /** @type {NonNullable<T>} */ (value);
