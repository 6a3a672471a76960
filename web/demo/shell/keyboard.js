/** Keys: the scene's own first, then a pointer steered by the arrows, then the page's shortcuts. */
import { byId, make } from './dom.js';
import { player } from './player.js';

/** @type {Record<string, string | undefined>} The id of the button that each key presses. */
const SHORTCUTS = { p: 'pause', '.': 'step', r: 'restart', s: 'slow', c: 'show-code' };
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STRIDE = 1 / 60; // Of the frame's width, for one press of an arrow. Shift makes it a fifth of that.

/** @param {KeyboardEvent} event */
const keyOf = ({ key }) => (key.length === 1 ? key.toLowerCase() : key);

/**
 * True when the focused element has its own use for the key, as a slider has for the arrows.
 * @param {KeyboardEvent} event
 */
function belongsToTarget({ key, target }) {
  if (target instanceof HTMLButtonElement) return key === ' ' || key === 'Enter';
  const takesArrows = target instanceof HTMLInputElement || target instanceof HTMLPreElement;
  return takesArrows && (key === ' ' || key in ARROWS);
}

/** A pointer for people with no mouse. It sends the canvas the events that a real one would. */
function createKeyPointer() {
  const frame = byId('frame');
  const marker = make('div', { className: 'key-pointer' });
  const at = { x: 0.5, y: 0.5 }; // Fractions of the frame.
  const isPressed = () => marker.classList.contains('pressed');

  /** @param {'down' | 'move' | 'up'} phase */
  function send(phase) {
    if (phase !== 'move') marker.classList.toggle('pressed', phase === 'down');
    Object.assign(marker.style, { left: `${at.x * 100}%`, top: `${at.y * 100}%` });
    const { left, top, width, height } = frame.getBoundingClientRect();
    const init = { clientX: left + at.x * width, clientY: top + at.y * height, buttons: +isPressed(), bubbles: true };
    player.show?.canvas.dispatchEvent(
      new PointerEvent(`pointer${phase}`, { ...init, pointerType: 'mouse', isPrimary: true }),
    );
    player.show?.canvas.dispatchEvent(new MouseEvent(`mouse${phase}`, init));
  }

  frame.addEventListener('blur', () => {
    if (isPressed()) send('up');
    marker.remove();
  });

  return (/** @type {KeyboardEvent} */ event) => {
    const arrow = ARROWS[event.key];
    if (event.target !== frame || (!arrow && event.key !== 'Enter')) return false;
    if (!marker.isConnected) frame.appendChild(marker).classList.remove('pressed');
    if (arrow) {
      const stride = event.shiftKey ? STRIDE / 5 : STRIDE;
      at.x = Math.min(1, Math.max(0, at.x + arrow[0] * stride));
      at.y = Math.min(1, Math.max(0, at.y + (arrow[1] * stride * frame.clientWidth) / frame.clientHeight));
      send('move');
    } else if (!event.repeat) send(isPressed() ? 'up' : 'down');
    return true;
  };
}

/** @param {(offset: number) => void} turnScene Goes to the next (1) or the previous (-1) scene. */
export function connectKeyboard(turnScene) {
  const steerPointer = createKeyPointer();

  addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || belongsToTarget(event)) return;
    const key = keyOf(event);
    const action = player.show?.keys.get(key);
    const shortcut = SHORTCUTS[key];
    if (action) {
      if (!event.repeat) action.press();
    } else if (shortcut) byId(shortcut).click();
    else if (key === '[' || key === ']') turnScene(key === ']' ? 1 : -1);
    else if (!steerPointer(event)) return;
    event.preventDefault();
  });
  addEventListener('keyup', (event) => player.show?.keys.get(keyOf(event))?.release?.());
  addEventListener('blur', () => player.show?.keys.forEach((action) => action.release?.()));

  const focusScene = () => byId('frame').focus({ preventScroll: true });
  byId('skip').onclick = focusScene;
  byId('frame').addEventListener('pointerdown', focusScene);
  // After a click with the mouse, Space and the arrows are meant for the scene, not for the control that was clicked.
  document.querySelector('main')?.addEventListener('click', ({ detail, target }) => {
    if (detail && target instanceof Element && target.closest('button, [type=radio], [type=checkbox]')) focusScene();
  });
}
