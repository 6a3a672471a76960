/** The keys that an example leaves unused: the arrows steer a pointer, and the rest go to the shell. */

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STRIDE = 1 / 60; // Of the canvas's width, for one press of an arrow. Shift makes it a fifth of that.
const MARKER = `position: absolute; z-index: 3; width: 24px; height: 24px; border: 3px solid #fff; border-radius: 50%;
  box-shadow: 0 0 0 2px #191c30; pointer-events: none; translate: -50% -50%`;

/** A pointer for people with no mouse. It sends the canvas the events that a real one would. */
function createKeyPointer() {
  const marker = document.createElement('div');
  marker.style.cssText = MARKER;
  const at = { x: 0.5, y: 0.5 }; // Fractions of the canvas.
  let isPressed = false;
  const findCanvas = () =>
    [...document.querySelectorAll('main > canvas')].findLast((each) => getComputedStyle(each).pointerEvents !== 'none');

  /** @param {'down' | 'move' | 'up'} phase */
  function send(phase) {
    const canvas = findCanvas();
    if (!canvas) return;
    if (phase !== 'move') isPressed = phase === 'down';
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const init = { clientX: left + at.x * width, clientY: top + at.y * height, buttons: +isPressed, bubbles: true };
    const place = { left: `${init.clientX + scrollX}px`, top: `${init.clientY + scrollY}px` };
    Object.assign(document.body.appendChild(marker).style, place, { background: isPressed ? '#ff6b5e' : 'none' });
    canvas.dispatchEvent(new PointerEvent(`pointer${phase}`, { ...init, pointerType: 'mouse', isPrimary: true }));
    canvas.dispatchEvent(new MouseEvent(`mouse${phase}`, init));
  }

  addEventListener('blur', () => {
    if (isPressed) send('up');
    marker.remove();
  });

  return (/** @type {KeyboardEvent} */ event) => {
    const arrow = ARROWS[event.key];
    const canvas = findCanvas();
    if (event.target !== document.body || !canvas || (!arrow && event.key !== 'Enter')) return;
    event.preventDefault();
    if (arrow) {
      const stride = event.shiftKey ? STRIDE / 5 : STRIDE;
      at.x = Math.min(1, Math.max(0, at.x + arrow[0] * stride));
      at.y = Math.min(1, Math.max(0, at.y + (arrow[1] * stride * canvas.clientWidth) / canvas.clientHeight));
      send('move');
    } else if (!event.repeat) send(isPressed ? 'up' : 'down');
  };
}

/** @param {(key: string) => void} passOn */
export function connectKeys(passOn) {
  const steerPointer = createKeyPointer();
  addEventListener('keydown', (event) => {
    const { target, key } = event;
    if (!event.isTrusted || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const isTyping = target instanceof Element && target.matches(':read-write');
    if (key.length === 1 && !isTyping) passOn(key);
    else steerPointer(event);
  });
}
