/** `clatter/p5`: classic p5.play sprites for p5.js. It installs itself on a global p5; otherwise call `install(p5)`. */
import { fieldsOf } from './host.js';
import { install } from './install.js';

const { p5 } = fieldsOf(globalThis);
if (typeof p5 === 'function') install(p5);

export { install };
export default install;
