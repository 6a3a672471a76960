/** Global mode: puts names on the window, quietly and without overriding the sketch's own, and takes them off again. */

/**
 * What each published name hid, such as the browser's own `Animation`.
 * @type {Map<string, PropertyDescriptor | undefined>}
 */
const hidden = new Map();

/**
 * Whether a script declared this name at its top level with `var` or `function`.
 * @param {string} name
 */
export const isDeclared = (name) => Object.getOwnPropertyDescriptor(globalThis, name)?.configurable === false;

/**
 * @param {string} name
 * @param {PropertyDescriptor} descriptor
 */
export function publishGlobal(name, descriptor) {
  if (isDeclared(name)) {
    // A bare `var camera;` means the library's.
    if (Reflect.get(globalThis, name) === undefined)
      Reflect.set(globalThis, name, descriptor.get?.() ?? descriptor.value);
    return;
  }
  if (!hidden.has(name)) hidden.set(name, Object.getOwnPropertyDescriptor(globalThis, name));
  Object.defineProperty(globalThis, name, { configurable: true, ...descriptor });
}

export function withdrawGlobals() {
  for (const [name, descriptor] of hidden) {
    if (descriptor) Reflect.defineProperty(globalThis, name, descriptor);
    else Reflect.deleteProperty(globalThis, name);
  }
  hidden.clear();
}

/**
 * Keeps what a name holds now for `withdrawGlobals`, ahead of p5 2.x overwriting it.
 * @param {string} name
 */
export function rememberGlobal(name) {
  if (!hidden.has(name) && !isDeclared(name)) hidden.set(name, Object.getOwnPropertyDescriptor(globalThis, name));
}
