// Plays generated scenes: node tests/scenes/run.js [SEEDS] [WORDS] [FIRST]
// Each kind whose name matches WORDS gets SEEDS seeds (100), from FIRST (1).
import { KINDS, faultOf } from './kinds.js';

const SHOWN = 4;
const [seeds = 100, words = '', first = 1] = process.argv.slice(2);

for (const kind of Object.keys(KINDS).filter((name) => name.match(words))) {
  const faults = Array.from({ length: +seeds }, (_, i) => faultOf(kind, +first + i)).filter(Boolean);
  console.log(`${kind}: ${faults.length} of ${seeds} failed`);
  for (const fault of faults.slice(0, SHOWN)) console.log(`  ${fault}`);
  if (faults.length) process.exitCode = 1;
}
