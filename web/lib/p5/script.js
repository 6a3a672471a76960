/** The entry for a script tag, which comes after p5's own. */
import { define, fieldsOf } from './host.js';
import { install } from './install.js';

const { p5 } = fieldsOf(globalThis);
if (typeof p5 !== 'function') {
  throw new Error('clatter-p5 needs p5.js. Put the <script> tag for p5 before the one for clatter-p5.');
}
install(p5);

// `class Ship extends Sprite` and `new Group()` at the top of a sketch run before p5 makes its globals.
for (const name of ['Sprite', 'Group']) if (!(name in globalThis)) define(globalThis, name, p5.prototype[name]);
