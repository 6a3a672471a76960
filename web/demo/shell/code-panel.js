/** "Show code": the scene's real source, and the demo's files that it imports. */
import { byId, make, notify } from './dom.js';

const RELATIVE_IMPORT = /(?:from|import) '(\.[^']+)'/g;
const COPIED_FOR = 1500; // ms

let sceneName = '';
let latestRequest = 0;

/** @param {URL} url */
async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  return response.text();
}

/**
 * Gives the text of a source file and, after it, of every demo file that it imports.
 * @param {URL} url
 * @param {Map<string, string>} [files] Text by address.
 */
async function collect(url, files = new Map()) {
  if (files.has(url.href)) return files;
  const text = await download(url);
  files.set(url.href, text);
  for (const [, path] of text.matchAll(RELATIVE_IMPORT)) await collect(new URL(path, url), files);
  return files;
}

async function refresh() {
  const request = ++latestRequest;
  if (byId('code').hidden) return;
  try {
    const root = new URL('source/', document.baseURI);
    const [files, { highlight }] = await Promise.all([
      collect(new URL(`scenes/${sceneName}.js`, root)),
      import('./highlight.js'),
    ]);
    files.set('your-page.js', await download(new URL('your-page.js', root)));
    if (request !== latestRequest) return;
    const tabs = [...files].map(([address, text]) => {
      const tab = make('button', {}, address.slice(address.lastIndexOf('/') + 1));
      tab.onclick = () => {
        for (const other of tabs) other.ariaPressed = `${other === tab}`;
        byId('source').innerHTML = highlight(text);
        byId('source').parentElement?.scrollTo(0, 0);
      };
      return tab;
    });
    byId('code-files').replaceChildren(...tabs);
    tabs[0].click();
  } catch (error) {
    notify('The code could not be loaded.', error);
  }
}

async function copy() {
  const button = byId('copy');
  try {
    await navigator.clipboard.writeText(byId('source').textContent ?? '');
    button.textContent = 'Copied';
  } catch {
    // Pages served over plain http have no clipboard; leave the text selected for the user to copy.
    getSelection()?.selectAllChildren(byId('source'));
    button.textContent = 'Selected';
  }
  setTimeout(() => (button.textContent = 'Copy'), COPIED_FOR);
}

/** Wires the panel, and gives a function that tells it which scene is running. */
export function connectCodePanel() {
  const toggle = byId('show-code');
  toggle.onclick = () => {
    const opening = byId('code').hidden;
    byId('code').hidden = !opening;
    toggle.ariaExpanded = `${opening}`;
    toggle.querySelector('span')?.replaceChildren(opening ? 'Hide code' : 'Show code');
    void refresh().then(() => opening && byId('code').scrollIntoView({ block: 'nearest' }));
  };
  byId('copy').onclick = copy;
  return (/** @type {string} */ name) => {
    sceneName = name;
    void refresh();
  };
}
