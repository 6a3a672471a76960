/** Implements `Matter.World`, which web/types/composite.d.ts declares and documents. */
import { Composite } from './composite.js';

/** The same functions, whose types here give back the kind of composite that they were given. */
export const World = /** @type {typeof import('clatter').World} */ ({
  create: Composite.create,
  add: Composite.add,
  remove: Composite.remove,
  clear: Composite.clear,
  addComposite: Composite.addComposite,
  addBody: Composite.addBody,
  addConstraint: Composite.addConstraint,
});
