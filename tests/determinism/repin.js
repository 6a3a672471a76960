/** After a change that is meant to alter the simulation: `make library && node tests/determinism/repin.js`. */
import { writeFileSync } from 'node:fs';
import Matter from '../../dist/clatter.mjs';
import { PINS_FILE } from './pins.js';
import { hashScenes } from './scenes.js';

const text = `${JSON.stringify(hashScenes(Matter), null, 2)}\n`;
writeFileSync(PINS_FILE, text);
process.stdout.write(text);
