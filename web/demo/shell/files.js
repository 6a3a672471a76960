/** Saves the running world to a file, and opens one as a scene. */
import { Composite, Engine } from 'clatter';
import { byId, byIdAs, make, notify } from './dom.js';
import { player } from './player.js';

const MAX_FILE_MB = 100;
const DOWNLOAD_GRACE = 10000; // ms that the browser gets to read a download before its memory is let go.

function save() {
  if (!player.show) return;
  const { engine, world, mouseConstraint, render } = player.show.stage;
  // The mouse belongs to the page, and the view is noted so that the file opens as it looked.
  Composite.remove(world, mouseConstraint.constraint);
  world.plugin.view = { min: { ...render.bounds.min }, max: { ...render.bounds.max } };
  try {
    const href = URL.createObjectURL(new Blob([Engine.serialize(engine)], { type: 'application/json' }));
    make('a', { href, download: `${player.show.scene.name}.json` }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_GRACE);
  } catch (error) {
    notify('The world could not be saved.', error);
  } finally {
    Composite.add(world, mouseConstraint.constraint);
  }
}

/**
 * Makes a scene of a file. It throws if the file is bad, before anything on the page has changed.
 * @param {File} file
 * @returns {Promise<import('./catalog.js').Scene>}
 */
async function readScene(file) {
  if (file.size > MAX_FILE_MB * 1e6) throw new RangeError(`It is larger than ${MAX_FILE_MB} MB.`);
  const text = await file.text();
  const loaded = [Engine.deserialize(text)];
  return {
    name: 'opened-world',
    title: file.name,
    hint: 'Bodies, joints and colours come from the file. A scene’s rules and drawings are code, and are not saved.',
    createEngine: () => loaded.pop() ?? Engine.deserialize(text),
    load: () => import('../scenes/opened-world.js'),
  };
}

/** @param {(scene: import('./catalog.js').Scene) => void} present Shows the scene made from a file. */
export function connectFiles(present) {
  const input = byIdAs('file', HTMLInputElement);
  byId('save').onclick = save;
  byId('open').onclick = () => input.click();
  input.onchange = async () => {
    const file = input.files?.[0];
    if (!file) return;
    try {
      present(await readScene(file));
    } catch (error) {
      notify(`“${file.name}” could not be opened.`, error);
    }
    input.value = ''; // Or choosing the same file again would go unnoticed.
  };
}
