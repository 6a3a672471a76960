/** The code panel: the example's whole page in an editor, with Run, Reset and Copy. */
import { byId, byIdAs, copyWith, make, notify } from './dom.js';
import { download, EXAMPLES, filesBeside } from './pages.js';
import { player } from './player.js';

/** @typedef {import('../catalog.js').Scene} Scene */

/** @type {Map<string, string>} What the visitor has changed, by scene, for as long as this page is open. */
const drafts = new Map();
/** @type {ReturnType<typeof import('./editor.js').createEditor> | undefined} */
let editor;
/** @type {Scene | undefined} */
let chosen;
/** @type {{ scene: Scene, original: string } | undefined} */
let shown;

function showStatus() {
  const isChanged = Boolean(shown && drafts.has(shown.scene.name));
  byId('code-state').textContent = isChanged ? 'edited' : '';
}

function keepDraft() {
  if (!shown || !editor) return;
  if (editor.text === shown.original) drafts.delete(shown.scene.name);
  else drafts.set(shown.scene.name, editor.text);
  showStatus();
}

function clearProblems() {
  notify();
  byId('problems').replaceChildren();
  editor?.markLine(0);
}

function run() {
  if (!shown || !editor) return;
  clearProblems();
  void player.play(shown.scene, editor.guardedText());
  byId('frame').scrollIntoView({ block: 'nearest' });
}

function reset() {
  if (!shown) return;
  clearProblems();
  editor?.replace(shown.original);
  void player.play(shown.scene);
}

async function refresh() {
  const scene = chosen;
  if (byId('code').hidden || !scene || scene === shown?.scene) return;
  try {
    const file = `${scene.name}.html`;
    const [original, { createEditor }] = await Promise.all([download(file), import('./editor.js')]);
    if (scene !== chosen) return;
    editor ??= createEditor(byId('editor'), { onRun: run, onChange: keepDraft });
    shown = { scene, original };
    editor.open(drafts.get(scene.name) ?? original);
    showStatus();
    Object.assign(byIdAs('page', HTMLAnchorElement), { href: new URL(file, EXAMPLES), textContent: file });
    const links = filesBeside(original).map((name) =>
      make('a', { href: `${new URL(name, EXAMPLES)}`, download: name }, name),
    );
    byId('needs').replaceChildren(...links);
  } catch (error) {
    notify('The code could not be loaded.', error);
  }
}

/** @param {import('../messages.js').Problem} problem */
function showProblem({ message, line, isError }) {
  const text = `${line ? `Line ${line}: ` : ''}${message}`;
  const isOutOfSight = byId('code').hidden || byId('code').getBoundingClientRect().top > innerHeight / 2;
  if (isError && isOutOfSight) notify(`“${player.scene?.title}” stopped.`, text);
  if (!isError && player.edited === undefined) return;
  const item = make('button', { className: isError ? 'error' : '', onclick: () => editor?.goToLine(line) }, text);
  if (isError && !byId('problems').querySelector('.error')) editor?.markLine(line);
  byId('problems').append(item);
}

/** Wires the panel, and gives a function that tells it which scene is chosen. */
export function connectCodePanel() {
  const toggle = byId('show-code');
  toggle.onclick = () => {
    const opening = byId('code').hidden;
    byId('code').hidden = !opening;
    toggle.ariaExpanded = `${opening}`;
    toggle.querySelector('span')?.replaceChildren(opening ? 'Hide code' : 'Edit code');
    void refresh().then(() => opening && byId('code').scrollIntoView({ block: 'nearest' }));
  };
  byId('run').onclick = run;
  byId('reset').onclick = reset;
  byId('restart').addEventListener('click', clearProblems);
  byId('copy').onclick = () => editor && copyWith(byId('copy'), editor.text, editor.selectAll);
  player.listen((report) => void (report.type === 'problem' && showProblem(report.problem)));

  return (/** @type {Scene} */ scene) => {
    chosen = scene;
    clearProblems();
    void refresh();
  };
}
