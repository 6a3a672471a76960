/** Saves the running world to a file, and opens one as a scene. */
import { openedWorld } from '../catalog.js';
import { byId, byIdAs, make, notify } from './dom.js';
import { EXAMPLES } from './pages.js';
import { player } from './player.js';

const MAX_FILE_MB = 100;
const DOWNLOAD_GRACE = 10000; // ms that the browser gets to read a download before its memory is let go.

/** @param {{ text: string, drawsItself: boolean }} saved */
function offer({ text, drawsItself }) {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/json' }));
  make('a', { href, download: `${player.scene?.name}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_GRACE);
  if (!drawsItself) return;
  notify(
    'Saved, but it will not look the same when opened.',
    'A file holds bodies, joints and their colours. What this scene’s code draws or does is not in it.',
  );
}

/**
 * Throws if the file is bad, before anything on the page has changed.
 * @param {File} file
 */
async function check(file) {
  if (file.size > MAX_FILE_MB * 1e6) throw new RangeError(`It is larger than ${MAX_FILE_MB} MB.`);
  await import(new URL('clatter.min.js', EXAMPLES).href);
  /** @type {typeof import('clatter')} */
  const { Engine } = Reflect.get(window, 'Clatter');
  const text = await file.text();
  try {
    Engine.deserialize(text);
  } catch (cause) {
    const detail = `${Object(cause).message}`.replace('Engine.deserialize: ', '');
    throw new Error(`It is damaged, or is not a world that Clatter saved: ${detail}.`, { cause });
  }
}

/** @param {(scene: import('../catalog.js').Scene) => void} present Shows the scene made from a file. */
export function connectFiles(present) {
  let isSaving = false;
  byId('save').onclick = () => {
    isSaving = true;
    player.send({ type: 'save' });
  };
  player.listen((report) => {
    if (report.type !== 'saved' || !isSaving) return;
    isSaving = false;
    offer(report);
  });

  const input = byIdAs('file', HTMLInputElement);
  byId('open').onclick = () => input.click();
  input.onchange = async () => {
    const file = input.files?.[0];
    if (!file) return;
    try {
      await check(file);
      present({ ...openedWorld, title: file.name, file });
    } catch (error) {
      notify(`“${file.name}” could not be opened.`, error);
    }
    input.value = ''; // Or choosing the same file again would go unnoticed.
  };
}
