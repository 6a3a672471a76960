/** Display frames where the host has them, and a 60 Hz timer where it has none, as in Node. */

const TIMER_PERIOD = 1000 / 60;

/** The page's window, or the stand-in that headless programs put in its place, or else the global object. */
function host() {
  return typeof globalThis.window?.requestAnimationFrame === 'function' ? globalThis.window : globalThis;
}

/**
 * @param {(time: number) => void} callback Given the time in ms.
 * @returns {number} An id for `cancelFrame`.
 */
export function requestFrame(callback) {
  if (typeof host().requestAnimationFrame === 'function') return host().requestAnimationFrame(callback);
  return Number(setTimeout(() => callback(performance.now()), TIMER_PERIOD));
}

/** @param {number | null} id */
export function cancelFrame(id) {
  if (id === null) return;
  if (typeof host().requestAnimationFrame === 'function') host().cancelAnimationFrame?.(id);
  else clearTimeout(id);
}
