/** The controls that every scene shares: playback, rewind, gravity, debug views and figures. */
import { byId, byIdAs, setText } from './dom.js';
import { player } from './player.js';

const FIGURES_INTERVAL = 200; // ms between changes of the figures, so that they can be read.

/** Wires the controls, and gives a function that brings them up to date; call it every frame with the time. */
export function connectToolbar() {
  const pause = byId('pause');
  const rewind = byIdAs('rewind', HTMLInputElement);
  const gravity = byIdAs('gravity', HTMLInputElement);
  let figuresShownAt = -Infinity;
  /** @type {import('./stage.js').Stage | undefined} */
  let figuresOf;

  pause.onclick = () => void (player.paused = !player.paused);
  byId('step').onclick = () => player.step();
  byId('restart').onclick = () => player.restart();
  byId('slow').onclick = () => {
    player.slow = !player.slow;
    byId('slow').ariaPressed = `${player.slow}`;
  };
  rewind.onpointerdown = () => void (player.paused = true);
  rewind.oninput = () => {
    player.paused = true;
    player.show?.history.seek(rewind.valueAsNumber);
  };
  gravity.oninput = () => {
    if (player.show) player.show.stage.engine.gravity.y = gravity.valueAsNumber;
  };
  const views = byId('views').querySelectorAll('input');
  const readViews = () => views.forEach(({ name, checked }) => Object.assign(player.views, { [name]: checked }));
  byId('views').onchange = readViews;
  readViews(); // Browsers keep ticked boxes over a reload.

  return (/** @type {number} */ time) => {
    const action = player.paused ? 'Play' : 'Pause';
    if (pause.ariaLabel !== action) {
      Object.assign(pause, { ariaLabel: action, title: `${action} (P)` });
      pause.querySelector('use')?.setAttribute('href', `#icon-${action.toLowerCase()}`);
    }
    if (!player.show) return;
    const { scene, stage, history, stepTime } = player.show;
    for (const id of ['rewind', 'world', 'save']) byId(id).toggleAttribute('disabled', Boolean(scene.ownWorld));
    if (rewind.max !== `${history.last}`) rewind.max = `${history.last}`;
    if (rewind.valueAsNumber !== history.position) rewind.valueAsNumber = history.position;
    if (gravity.valueAsNumber !== stage.engine.gravity.y) gravity.valueAsNumber = stage.engine.gravity.y;
    setText(byId('gravity-value'), `${stage.engine.gravity.y.toFixed(2)} g`);

    if (stage === figuresOf && time - figuresShownAt < FIGURES_INTERVAL) return;
    figuresShownAt = time;
    figuresOf = stage;
    setText(byId('body-count'), stage.countBodies().toLocaleString('en'));
    setText(byId('step-time'), (stage.stepTime?.() ?? stepTime).toFixed(2));
  };
}
