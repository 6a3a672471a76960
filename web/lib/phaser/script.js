/** The entry for a script tag, which comes after Phaser's own. It defines `Clatter`, and leaves `Matter` alone. */
import library from '../index.js';
import { installFrom } from './install.js';

// Phaser's own types, which the site loads, declare the global without its fork.
/** @type {{ Phaser?: import('./fork.js').PhaserModule, Clatter?: typeof library }} */
const page = /** @type {object} */ (globalThis);
if (!page.Phaser) {
  throw new Error('clatter-phaser needs Phaser. Put the <script> tag for Phaser before the one for clatter-phaser.');
}
installFrom((page.Clatter ??= library), page.Phaser);
