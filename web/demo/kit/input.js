/** The mouse, fingers and keys. */
import { Composite, Mouse, MouseConstraint } from 'clatter';

/** @typedef {(point: import('clatter').Vector, pointerId: number) => void} PointerHandler */

/**
 * Lets the mouse, or a finger, drag the bodies.
 * @param {import('clatter').Render} render
 */
export function addDragging(render) {
  const mouse = (render.mouse = Mouse.create(render.canvas));
  render.canvas.removeEventListener('wheel', mouse.mousewheel); // Lets the page scroll.
  const drag = MouseConstraint.create(render.engine, {
    mouse,
    constraint: { stiffness: 0.2, render: { visible: false } },
  });
  Composite.add(render.engine.world, drag);
  return drag;
}

/**
 * Follows the mouse and every finger.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width Of the view. Points are in its px, however large the canvas is shown.
 * @param {{ down?: PointerHandler, move?: PointerHandler, up?: PointerHandler }} handlers
 */
export function onPointer(canvas, width, { down, move, up }) {
  /** @param {PointerHandler | undefined} handler */
  const relay = (handler) => (/** @type {PointerEvent} */ event) => {
    if (event.type === 'pointerdown' && event.isTrusted) canvas.setPointerCapture(event.pointerId);
    const box = canvas.getBoundingClientRect();
    const scale = width / box.width;
    handler?.({ x: (event.clientX - box.left) * scale, y: (event.clientY - box.top) * scale }, event.pointerId);
  };
  canvas.onpointerdown = relay(down);
  canvas.onpointermove = relay(move);
  canvas.onpointerup = canvas.onpointercancel = relay(up);
}

/**
 * Calls back when a key goes down, unless the focus is on an input that has its own use for it.
 * @param {string} key
 * @param {() => void} press
 */
export function onKey(key, press) {
  addEventListener('keydown', (event) => {
    const takers = key === ' ' ? 'button, [type=checkbox]' : '[type=range], [type=radio]';
    if (event.key !== key || document.activeElement?.matches(takers)) return;
    event.preventDefault();
    if (!event.repeat) press();
  });
}

/**
 * Calls back when a button is pressed, or its key.
 * @param {HTMLButtonElement} button
 * @param {string} key
 * @param {() => void} press
 */
export function onPress(button, key, press) {
  button.onclick = () => press();
  onKey(key, press);
}

/**
 * `down` is true while a button is held, or its key.
 * @param {HTMLButtonElement} button
 * @param {string} key
 */
export function held(button, key) {
  const state = { down: false };
  const [press, release] = [() => void (state.down = true), () => void (state.down = false)];
  button.style.touchAction = 'none';
  button.onpointerdown = press;
  button.onpointerup = button.onpointerleave = button.onpointercancel = release;
  button.onkeydown = button.onkeyup = (event) =>
    void ([' ', 'Enter'].includes(event.key) && (state.down = event.type === 'keydown'));
  button.oncontextmenu = (event) => event.preventDefault();
  onKey(key, press);
  addEventListener('keyup', (event) => event.key === key && release());
  addEventListener('blur', release);
  return state;
}
