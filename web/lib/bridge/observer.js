/**
 * Tells a framework that watches a body, such as Vue, when an accessor's value has changed. It learns of changes only
 * by seeing writes, so each is announced by writing a token that the accessor ignores.
 */

export const TOKEN = Symbol('changed');

/** @type {string[]} The accessors whose values are not objects. */
export const SCALAR_NAMES = [];

export class Observer {
  /**
   * @param {import('clatter').Body} watched The body as the framework sees it, which may be a proxy.
   * @param {import('clatter').Body} body
   */
  constructor(watched, body) {
    this.watched = watched;
    this.body = body;
    /** @type {unknown[]} As last announced. At first a watcher may have missed anything. */
    this.values = [];
  }

  announce() {
    const { watched, body, values } = this;
    for (let i = 0; i < SCALAR_NAMES.length; i++) {
      const value = Reflect.get(body, SCALAR_NAMES[i]);
      if (Object.is(value, values[i])) continue;
      values[i] = value;
      Reflect.set(watched, SCALAR_NAMES[i], TOKEN);
    }
  }
}

/**
 * Notes that a body came through a proxy, or that Vue 2 has wrapped its fields. Call it only for a body that is being
 * written to, since a proxy may be read-only.
 * @param {import('clatter').Body} body
 * @param {import('./state.js').BodyState} state
 */
export function noteObserver(body, state) {
  if (state.observer?.watched === body || (body === state.body && !(state.views && '__ob__' in body))) return;
  state.observer = new Observer(body, state.body);
  state.isWatched = true;
}
