/** The entry of `clatter/phaser`. It shares one copy of the library with a program that imports `clatter` too. */
import clatter from '../index.js';
import { installFrom } from './install.js';

export { bodyOf, engineOf } from './lookup.js';

/** @type {typeof import('clatter/phaser').install} */
export function install(Phaser) {
  installFrom(clatter, /** @type {import('./fork.js').PhaserModule} */ (Phaser));
}
