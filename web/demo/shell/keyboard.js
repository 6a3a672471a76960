/** The page's shortcuts. The arrows and Space go to the example, wherever the focus is. */
import { byId } from './dom.js';
import { player } from './player.js';

/** @type {Map<string, string>} The id of the button that each key presses. */
const SHORTCUTS = new Map(Object.entries({ p: 'pause', '.': 'step', r: 'restart', s: 'slow', c: 'show-code' }));
const FOR_THE_EXAMPLE = ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown', ' '];

/**
 * True when the focused element has its own use for the key, as a slider has for the arrows.
 * @param {KeyboardEvent} event
 */
function belongsToTarget({ key, target }) {
  if (!(target instanceof Element)) return false;
  if (target.closest('#editor')) return true;
  return target.matches('button, summary') ? key === ' ' : target.matches('input') && FOR_THE_EXAMPLE.includes(key);
}

/** @param {(offset: number) => void} turnScene Goes to the next (1) or the previous (-1) scene. */
export function connectKeyboard(turnScene) {
  /** @param {string} key */
  function useShortcut(key) {
    const id = SHORTCUTS.get(key.toLowerCase());
    if (id) byId(id).click();
    else if (key === '[' || key === ']') turnScene(key === ']' ? 1 : -1);
  }
  player.listen((report) => void (report.type === 'key' && useShortcut(`${report.key}`)));

  addEventListener('keydown', (event) => {
    const { key, repeat } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || belongsToTarget(event)) return;
    if (!FOR_THE_EXAMPLE.includes(key)) return useShortcut(key);
    event.preventDefault();
    player.send({ type: 'key', event: 'keydown', key, repeat });
    player.focus();
  });
  addEventListener('keyup', ({ key }) => player.send({ type: 'key', event: 'keyup', key, repeat: false }));

  byId('skip').onclick = player.focus;
  // After a click with the mouse, Space and the arrows are meant for the example, not for the control that was clicked.
  document.querySelector('main')?.addEventListener('click', ({ detail, target }) => {
    if (!detail || !(target instanceof Element) || target.closest('#editor, #problems, #copy')) return;
    if (target.closest('button, [type=checkbox]')) player.focus();
  });
}
