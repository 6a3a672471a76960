/** The insides of Matter.js's solver, which have no meaning here. */
import { warnOnce } from '../../bridge/values.js';

/**
 * Adds functions that throw when called, and warn once when replaced.
 * @template Module
 * @template {string} Name
 * @param {string} moduleName
 * @param {readonly Name[]} names
 * @param {string} advice
 * @param {NoInfer<Omit<Module, Name>>} module The rest of it.
 * @returns {Module}
 */
export function withSolverInsides(moduleName, names, advice, module) {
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
