// The types of `import`.
import * as Matter from './types/index.js';

export * from './types/index.js';
export default Matter;
