/**
 * Up to 0.19, Matter.js heard the wheel as `mousewheel` and `DOMMouseScroll`, and pages remove its listener from those
 * to scroll again. Later pages remove it from `wheel`. Listening to all three would not do: a browser then fires only
 * `wheel`, and falls back on `mousewheel` once that is removed. Nor can a listener's removal be observed. So the element
 * gets a `removeEventListener` of its own, for which the old names mean `wheel` too.
 */

const OLD_NAMES = ['mousewheel', 'DOMMouseScroll'];

/** @type {WeakMap<EventTarget, WeakSet<object>>} */
const wheelListeners = new WeakMap();

/**
 * @param {HTMLElement} element
 * @param {(event: Event) => void} listener One that listens to its `wheel`.
 */
export function answerToOldNames(element, listener) {
  const known = wheelListeners.get(element);
  const listeners = (known ?? new WeakSet()).add(listener);
  const { removeEventListener: remove } = /** @type {EventTarget} */ (element);
  if (known || typeof remove !== 'function') return;
  wheelListeners.set(element, listeners);
  Reflect.defineProperty(element, 'removeEventListener', {
    configurable: true,
    writable: true,
    /** @type {(this: EventTarget, ...args: Parameters<typeof remove>) => void} */
    value(...args) {
      const [type, removed] = args;
      if (removed && OLD_NAMES.includes(type) && listeners.has(removed)) remove.call(this, 'wheel', removed);
      remove.apply(this, args);
    },
  });
}
