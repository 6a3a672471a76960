/** The insides of Matter.js's solver, which have no meaning here. */
import { warnOnce } from '../../bridge/values.js';

/**
 * Adds functions that throw when called, and warn once when replaced.
 * @template {object} Module
 * @template {string} Name
 * @param {string} moduleName
 * @param {Module} module
 * @param {Name[]} names
 * @param {string} advice
 * @returns {Module & Record<Name, (...args: unknown[]) => never>}
 */
export function withSolverInsides(moduleName, module, names, advice) {
  for (const name of names) {
    const path = `${moduleName}.${name}`;
    /** @type {unknown} */
    let current = () => {
      throw new Error(`${path} is part of Matter.js's solver, which Clatter does not have; ${advice}`);
    };
    Object.defineProperty(module, name, {
      enumerable: true,
      configurable: true,
      get: () => current,
      set(replacement) {
        warnOnce(module, name, `Replacing ${path} has no effect, because Clatter never calls it; ${advice}`);
        current = replacement;
      },
    });
  }
  return /** @type {never} */ (module);
}
