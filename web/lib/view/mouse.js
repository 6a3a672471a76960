/** Implements `Matter.Mouse`, which web/types/view.d.ts declares and documents. */
import { answerToOldNames } from './old-wheel.js';
import { expectKind, isKind } from './options.js';
import { locate, surfaceOf } from './pointer.js';
import { vectorOrWarn } from '../api/internal/lenient.js';

/** @typedef {Event & Partial<WheelEvent> & Partial<TouchEvent> & { wheelDelta?: number }} InputEvent */
/** @typedef {'mousemove' | 'mousedown' | 'mouseup' | 'mousewheel'} ListenerName */
/** @typedef {import('clatter').Mouse} MouseType */

/** @type {Record<string, ListenerName>} */
const LISTENERS = {
  mousemove: 'mousemove',
  mousedown: 'mousedown',
  mouseup: 'mouseup',
  wheel: 'mousewheel',
  touchmove: 'mousemove',
  touchstart: 'mousedown',
  touchend: 'mouseup',
};
/** Heard on the window, and only while a button is held, so that a dropped mouse leaves nothing behind. */
const DRAG_EVENTS = ['mousemove', 'mouseup', 'touchcancel', 'dragend', 'blur'];

/** @param {HTMLElement} element */
const ratioOf = (element) => Number(element.getAttribute?.('data-pixel-ratio')) || 1;

/** @param {MouseType} mouse */
function updatePosition({ position, absolute, scale, offset }) {
  position.x = absolute.x * scale.x + offset.x;
  position.y = absolute.y * scale.y + offset.y;
}

/**
 * @param {Omit<MouseType, ListenerName>} fields
 * @returns {MouseType} The same object, with its listeners.
 */
function withListeners(fields) {
  const mouse = /** @type {MouseType} */ (fields);
  let seenRatio = mouse.pixelRatio;
  /** @type {number | undefined} The finger that is followed; others are ignored until it lifts. */
  let finger;
  /** @type {EventTarget | null} */
  let pressed = null;

  /** @type {(event: InputEvent, name: ListenerName) => boolean} Whether the event was of the followed pointer. */
  function follow(event, name) {
    /** @type {Partial<Touch> | InputEvent | undefined} */
    let pointer = event;
    if (event.changedTouches) {
      if (event.cancelable !== false) event.preventDefault();
      const changed = Array.from(event.changedTouches);
      const stillDown = Array.from(event.touches ?? []).some((touch) => touch.identifier === finger);
      const touch = changed.find((each) => each.identifier === finger) ?? (stillDown ? undefined : changed[0]);
      if (!touch) return false;
      finger = name === 'mouseup' ? undefined : touch.identifier;
      pointer = touch;
      mouse.button = 0;
    }
    mouse.sourceEvents[name] = event;
    const surface = surfaceOf(mouse.element, pressed ?? event.target);
    const ratio = ratioOf(surface);
    if (ratio !== seenRatio) mouse.pixelRatio = seenRatio = ratio;
    const { x, y } = locate(
      surface,
      pointer.clientX ?? Number(pointer.pageX) - (globalThis.scrollX || 0),
      pointer.clientY ?? Number(pointer.pageY) - (globalThis.scrollY || 0),
    );
    // Events such as blur have no place, and leave the pointer where it was.
    if (Number.isFinite(x + y)) {
      mouse.absolute.x = x / mouse.pixelRatio;
      mouse.absolute.y = y / mouse.pixelRatio;
      updatePosition(mouse);
    }
    return true;
  }

  /** @param {InputEvent} event */
  function onWindow(event) {
    const inside = event.composedPath().includes(mouse.element);
    if (event.type === 'mousemove') {
      if (finger !== undefined) return;
      // A button that was let go over another frame or a menu sends no mouseup.
      if (event.isTrusted && event.buttons === 0) mouse.mouseup(event);
      else if (!inside) mouse.mousemove(event);
    } else if (event.type === 'blur' ? event.target === event.currentTarget : event.type !== 'mouseup' || !inside) {
      mouse.mouseup(event);
    }
  }

  /** @param {'addEventListener' | 'removeEventListener'} method */
  function watchWindow(method) {
    for (const name of DRAG_EVENTS) mouse.element.ownerDocument?.defaultView?.[method](name, onWindow, true);
  }

  mouse.mousemove = (event) => void follow(event, 'mousemove');
  mouse.mousedown = (/** @type {InputEvent} */ event) => {
    if (!follow(event, 'mousedown')) return;
    pressed = event.target;
    mouse.button = event.button ?? 0;
    Object.assign(mouse.mousedownPosition, mouse.position);
    watchWindow('addEventListener');
  };
  mouse.mouseup = (event) => {
    if (!follow(event, 'mouseup')) return;
    pressed = null;
    finger = undefined;
    mouse.button = -1;
    Object.assign(mouse.mouseupPosition, mouse.position);
    watchWindow('removeEventListener');
  };
  mouse.mousewheel = (/** @type {InputEvent} */ event) => {
    mouse.wheelDelta = Math.sign(event.wheelDelta || -(event.deltaY || event.detail || 0)) || 0;
    mouse.sourceEvents.mousewheel = event;
    event.preventDefault();
  };
  return mouse;
}

/** @type {typeof import('clatter').Mouse} */
export const Mouse = {
  create: function (element) {
    const target = element ?? globalThis.document?.body;
    expectKind('Mouse.create', 'element', target, 'addEventListener', 'a DOM element');
    const mouse = withListeners({
      element: target,
      absolute: { x: 0, y: 0 },
      position: { x: 0, y: 0 },
      mousedownPosition: { x: 0, y: 0 },
      mouseupPosition: { x: 0, y: 0 },
      offset: { x: 0, y: 0 },
      scale: { x: 1, y: 1 },
      wheelDelta: 0,
      button: -1,
      pixelRatio: ratioOf(target),
      sourceEvents: { mousemove: null, mousedown: null, mouseup: null, mousewheel: null },
    });
    Mouse.setElement(mouse, target);
    return mouse;
  },

  setElement(mouse, element) {
    if (!isKind('Mouse.setElement', 'mouse', mouse, 'sourceEvents', 'a mouse')) return;
    expectKind('Mouse.setElement', 'element', element, 'addEventListener', 'a DOM element');
    for (const [type, name] of Object.entries(LISTENERS)) {
      mouse.element?.removeEventListener?.(type, mouse[name]);
      element.addEventListener(type, mouse[name], { passive: type.startsWith('mouse') });
    }
    answerToOldNames(element, mouse.mousewheel);
    mouse.element = element;
  },

  clearSourceEvents(mouse) {
    expectKind('Mouse.clearSourceEvents', 'mouse', mouse, 'sourceEvents', 'a mouse');
    for (const name of Object.values(LISTENERS)) mouse.sourceEvents[name] = null;
    mouse.wheelDelta = 0;
  },

  setOffset(mouse, offset) {
    expectKind('Mouse.setOffset', 'mouse', mouse, 'sourceEvents', 'a mouse');
    const given = vectorOrWarn(mouse, 'Mouse.setOffset', 'offset', offset);
    if (given) Object.assign(mouse.offset, { x: given.x, y: given.y });
    updatePosition(mouse);
  },

  setScale(mouse, scale) {
    expectKind('Mouse.setScale', 'mouse', mouse, 'sourceEvents', 'a mouse');
    const given = vectorOrWarn(mouse, 'Mouse.setScale', 'scale', scale);
    if (given) Object.assign(mouse.scale, { x: given.x, y: given.y });
    updatePosition(mouse);
  },
};
