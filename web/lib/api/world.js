/** The older names of some `Composite` functions. A world is an ordinary composite. */
import { Composite } from './composite.js';

export const World = {
  /** The same as `Composite.create`. */
  create: Composite.create,
  /** The same as `Composite.add`. */
  add: Composite.add,
  /** The same as `Composite.remove`. */
  remove: Composite.remove,
  /** The same as `Composite.clear`. */
  clear: Composite.clear,
  /** The same as `Composite.addComposite`. */
  addComposite: Composite.addComposite,
  /** The same as `Composite.addBody`. */
  addBody: Composite.addBody,
  /** The same as `Composite.addConstraint`. */
  addConstraint: Composite.addConstraint,
};
