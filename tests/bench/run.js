// The benchmark's command line; README.md describes the method.
import { readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { browserParts } from './browser-parts.js';
import { scenes } from './catalogue.js';
import { DEFAULT_ENGINES, engines, otherLibrary } from './engines.js';
import { games } from './games.js';
import { nodeParts } from './node-parts.js';

const parts = { ...nodeParts, ...browserParts };
const list = (known) => Object.keys(known).join(',');

const USAGE = `Usage: npm run bench -- [options]
  --parts    ${list(parts)}
  --scenes   ${list(scenes)} (without --parts, runs only these)
  --games    ${list(games)} (likewise)
  --engines  ${list(engines)} (default: the first four)
  --library PATH   adds another module with the Matter.js API, such as an earlier build
  --scale N        multiplies the number of bodies in the scenes
  --repeat N       keeps the fastest of N runs (default: 3 for the scenes, 1 for the rest)
  --limit SECONDS  stops a run early after this much CPU time (default: 60)
  --json           prints JSON`;

function positive(name, text) {
  const value = Number(text);
  if (!(value > 0 && value < Infinity)) throw new Error(`--${name} must be a positive number, not "${text}"`);
  return value;
}

function choose(kind, text, known, fallback = Object.keys(known)) {
  const chosen = text?.split(',') ?? fallback;
  const unknown = chosen.find((name) => !Object.hasOwn(known, name));
  if (unknown !== undefined) throw new Error(`Unknown ${kind} "${unknown}"`);
  return chosen;
}

function readOptions() {
  const options = { json: { type: 'boolean' }, help: { type: 'boolean' } };
  for (const name of ['parts', 'scenes', 'games', 'engines', 'library', 'scale', 'repeat', 'limit']) {
    options[name] = { type: 'string' };
  }
  const { values } = parseArgs({ options });
  const implied = ['scenes', 'games'].filter((name) => values[name]);
  const chosen = choose('engine', values.engines, engines, DEFAULT_ENGINES).map((name) => ({ name, ...engines[name] }));
  return {
    help: values.help,
    json: values.json,
    partNames: choose('part', values.parts, parts, implied.length ? implied : undefined),
    sceneNames: choose('scene', values.scenes, scenes),
    gameNames: choose('game', values.games, games),
    engines: values.library ? [...chosen, otherLibrary(values.library)] : chosen,
    scale: positive('scale', values.scale ?? 1),
    repeat: values.repeat && positive('repeat', values.repeat),
    limit: positive('limit', values.limit ?? 60),
  };
}

async function runParts(options) {
  const { devDependencies } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
  const peers = ['matter-js', 'box2d3-wasm', '@dimforge/rapier2d-simd-compat'];
  const versions = peers.map((name) => `${name} ${devDependencies[name]}`).join(', ');
  const machine = { node: process.version, cpu: cpus()[0]?.model, versions };
  if (!options.json) console.log(`Node ${machine.node}, ${machine.cpu}. "vs" above 1 is faster.\n${versions}`);
  const tables = [];
  for (const part of options.partNames) {
    for await (const { title, results, text } of parts[part](options)) {
      tables.push({ part, title, results });
      if (!options.json) console.log(text);
    }
  }
  if (options.json) console.log(JSON.stringify({ ...machine, scale: options.scale, tables }, null, 2));
}

let options;
try {
  options = readOptions();
} catch (error) {
  console.error(`${error.message}\n${USAGE}`);
  process.exit(2);
}
if (options.help) console.log(USAGE);
else await runParts(options);
