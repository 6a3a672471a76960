/** Implements `Matter.World`, which web/types/composite.d.ts declares and documents. */
import { Composite } from './composite.js';

const NAMES = /** @type {const} */ (['create', 'add', 'remove', 'clear', 'addComposite', 'addBody', 'addConstraint']);

/** The same functions, whose types here give back the kind of composite that they were given. */
const share = () =>
  /** @type {typeof import('clatter').World} */ (Object.fromEntries(NAMES.map((name) => [name, Composite[name]])));

export const World = /* @__PURE__ */ share();
