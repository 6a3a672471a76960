/** The entry for a script tag, which comes after Phaser's own. It defines `Clatter`, and leaves `Matter` alone. */
import library from '../index.js';
import { installFrom } from './install.js';

/** @type {typeof globalThis & { Phaser?: import('./fork.js').PhaserModule, Clatter?: typeof library }} */
const page = globalThis;
if (!page.Phaser) {
  throw new Error('clatter-phaser needs Phaser. Put the <script> tag for Phaser before the one for clatter-phaser.');
}
installFrom((page.Clatter ??= library), page.Phaser);
