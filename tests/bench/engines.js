// The engines under test. Each names an adapter, its options and the files a page must load to use it.
//
// An adapter exports `load(options)`, which resolves to `createWorld(scene)`. A world has addWall(body),
// add(slot, body), remove(slot), link(link), step() and read(poses), which stores x, y, angle per slot.
// For the moving scenes it has join, drive, push, launch, cast and `sensed`; `createWorld.features` says what it can do.
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const installed = (file) => `node_modules/${file}`;

function box2d(flavour, getters) {
  const stem = installed(`box2d3-wasm/build/dist/es/${flavour}/Box2D.${flavour}`);
  return { adapter: 'box2d', options: { flavour, getters }, files: [`${stem}.mjs`, `${stem}.wasm`] };
}

const RAPIER = '@dimforge/rapier2d-simd-compat';

export const engines = {
  clatter: { adapter: 'matter', options: { module: 'clatter' }, files: ['dist/clatter.min.js'] },
  matter: { adapter: 'matter', options: { module: 'matter-js' }, files: [installed('matter-js/build/matter.min.js')] },
  box2d: box2d('deluxe', false),
  rapier: { adapter: 'rapier', options: { module: RAPIER }, files: [installed(`${RAPIER}/rapier.mjs`)] },
  'box2d-getters': box2d('deluxe', true),
  'box2d-scalar': box2d('compat', false),
};

export const DEFAULT_ENGINES = ['clatter', 'matter', 'box2d', 'rapier'];

/** Any other module with the Matter.js API, such as an earlier build. */
export function otherLibrary(path) {
  const file = resolve(path);
  return { name: 'library', adapter: 'matter', options: { module: pathToFileURL(file).href }, files: [file] };
}

export const hasMatterApi = (engine) => engine.adapter === 'matter';
export const isOurs = (engine) => engine.name === 'clatter' || engine.name === 'library';
