/** The controls that every example shares: playback, rewind, gravity, debug views and figures. */
import { byId, byIdAs, setText } from './dom.js';
import { player } from './player.js';

const NO_ENGINE = 'This page gives no engine to Runner.run';

/** @param {number} time In ms. */
const seconds = (time) => `${(time / 1000).toFixed(1)} s`;

function showPause() {
  const action = player.switches.paused ? 'Play' : 'Pause';
  if (byId('pause').ariaLabel === action) return;
  Object.assign(byId('pause'), { ariaLabel: action, title: `${action} (P)` });
  byId('pause').querySelector('use')?.setAttribute('href', `#icon-${action.toLowerCase()}`);
}

/** @param {boolean} paused */
function setPaused(paused) {
  player.setSwitches({ paused });
  showPause();
}

/** @param {boolean} open */
export function setToolsOpen(open) {
  byId('tools').hidden = !open;
  byId('show-tools').ariaExpanded = `${open}`;
}

/** @param {import('../messages.js').WorldFigures | null} world */
function showFigures(world) {
  for (const id of ['rewinding', 'stats', 'world', 'save']) byId(id).hidden = !world;
  byId('reason').hidden = Boolean(world);
  const reason = (player.edited === undefined && player.scene?.noEngine) || NO_ENGINE;
  setText(byId('reason'), `${reason}, so rewind, gravity, debug views and saving are off.`);
  if (!world) return;

  const [rewind, gravity] = [byIdAs('rewind', HTMLInputElement), byIdAs('gravity', HTMLInputElement)];
  rewind.max = `${Math.round(world.end)}`;
  if (!rewind.matches(':active')) rewind.valueAsNumber = Math.round(world.time);
  rewind.ariaValueText = seconds(world.time);
  setText(byId('time'), seconds(world.time));
  if (!gravity.matches(':active')) gravity.valueAsNumber = Number(world.gravity);
  setText(byId('gravity-value'), `${Number(world.gravity).toFixed(2)} g`);
  setText(byId('body-count'), Number(world.dynamicBodies).toLocaleString('en'));
  setText(byId('step-time'), Number(world.stepTime).toFixed(2));
}

export function connectToolbar() {
  const [rewind, gravity] = [byIdAs('rewind', HTMLInputElement), byIdAs('gravity', HTMLInputElement)];
  byId('pause').onclick = () => setPaused(!player.switches.paused);
  byId('step').onclick = () => {
    if (!player.switches.paused) setPaused(true);
    player.send({ type: 'step' });
  };
  byId('restart').onclick = () => player.restart();
  byId('slow').onclick = () => {
    player.setSwitches({ slow: !player.switches.slow });
    byId('slow').ariaPressed = `${player.switches.slow}`;
  };
  byId('show-tools').onclick = () => setToolsOpen(byId('tools').hidden);
  byId('full-screen').hidden = !document.fullscreenEnabled;
  byId('full-screen').onclick = () => void byId('frame').requestFullscreen();

  rewind.onpointerdown = () => setPaused(true);
  rewind.oninput = () => {
    setPaused(true);
    player.send({ type: 'seek', time: rewind.valueAsNumber });
  };
  // The slider counts ms, and one of them is far less than the gap between two snapshots.
  rewind.onkeydown = (event) => {
    const direction = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
    if (direction) rewind.valueAsNumber += (direction * Number(rewind.max)) / 20;
  };
  gravity.oninput = () => player.send({ type: 'gravity', value: gravity.valueAsNumber });

  const boxes = [...byId('views').querySelectorAll('input')];
  function readViews() {
    const ticked = Object.fromEntries(boxes.map(({ name, checked }) => [name, checked]));
    player.setSwitches({ views: { ...player.switches.views, ...ticked } });
  }
  byId('views').onchange = readViews;
  readViews(); // Browsers keep ticked boxes over a reload.

  player.listen((report) => {
    if (report.type === 'state') showFigures(report.world);
    showPause();
  });
}
