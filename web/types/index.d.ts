// The package's public types. They use the names of @types/matter-js, so that typed programs move over unchanged.
// tools/declarations.js joins these files into dist/, and gives each member its doc comment from the source.
import * as Matter from './index.js';

export * from './geometry.js';
export * from './body.js';
export * from './constraint.js';
export * from './composite.js';
export * from './collision.js';
export * from './engine.js';
export * from './events.js';
export * from './view.js';
export * from './common.js';

export default Matter;
