/** Gives sketches with sprites back what p5 2.x took away: preload(), loads that return at once, and numeric key codes. */
import { show } from '../api/internal/check.js';
import { isDeclared, publishGlobal } from './globals.js';
import { define, fieldsOf } from './host.js';
import { BROWSER_KEYS } from './keys.js';

/** @typedef {import('./host.js').P5} P5 */
/** @typedef {import('./host.js').Sketch} Sketch */
/** @typedef {(...args: unknown[]) => unknown} Callable */

/** Inside preload() these return a placeholder. Elsewhere only loadImage does. */
const LOADERS = ['Image', 'JSON', 'Strings', 'Table', 'XML', 'Font', 'Sound', 'Model', 'Shader'].map(
  (kind) => `load${kind}`,
);

/** The constants that were key codes in 1.x. */
const KEY_CONSTANTS = [
  ...['LEFT_ARROW', 'UP_ARROW', 'RIGHT_ARROW', 'DOWN_ARROW', 'BACKSPACE', 'DELETE', 'ENTER', 'RETURN', 'TAB'],
  ...['ESCAPE', 'SHIFT', 'CONTROL', 'OPTION', 'ALT'],
];

const CALLS_SPRITES = /\b(createSprite|drawSprites)\(/;

/**
 * Makes the placeholder a twin of what was loaded.
 * @param {object} placeholder
 * @param {unknown} loaded
 */
function fill(placeholder, loaded) {
  if (typeof loaded !== 'object' || loaded === null) return;
  if (!Array.isArray(loaded)) Object.setPrototypeOf(placeholder, Object.getPrototypeOf(loaded));
  for (const [key, value] of Object.entries(loaded))
    fieldsOf(placeholder)[key] = value === loaded ? placeholder : value;
}

/**
 * Starts a load and returns a placeholder, which can also be awaited as 2.x code expects.
 * @param {string} name
 * @param {Callable} load
 * @param {unknown[]} args
 * @param {object} placeholder
 * @param {Promise<unknown>[]} [pending] Collects the loads that setup() must wait for.
 */
function loadInto(name, load, args, placeholder, pending) {
  const at = args.findIndex((argument) => typeof argument === 'function');
  const callback = /** @type {Callable | undefined} */ (args[at]);
  /** @param {unknown} loaded */
  const onLoad = (loaded) => {
    fill(placeholder, loaded);
    const result = callback?.(loaded);
    // The callback may have resized or otherwise changed it.
    fill(placeholder, loaded);
    return result === undefined || result === placeholder ? loaded : result;
  };
  const promise = callback
    ? Promise.resolve(load(...args.map((argument, index) => (index === at ? onLoad : argument))))
    : Promise.resolve(load(...args)).then(onLoad);

  let awaited = false;
  for (const method of /** @type {const} */ (['then', 'catch', 'finally'])) {
    define(placeholder, method, (/** @type {unknown[]} */ ...handlers) => {
      awaited = true;
      return Reflect.apply(promise[method], promise, handlers);
    });
  }
  const settled = promise.catch((error) => {
    if (!awaited) console.error(`${name}: could not load ${show(args[0])}. Check the path and its spelling.`, error);
  });
  pending?.push(settled);
  return placeholder;
}

export class Version2 {
  /**
   * @param {P5} p5
   * @param {import('./stage.js').Stage} stage
   */
  constructor(p5, stage) {
    this.p5 = p5;
    this.stage = stage;
    this.sketch = stage.sketch;
    /**
     * The loads in progress, while preloading.
     * @type {Promise<unknown>[] | undefined}
     */
    this.pending = undefined;
    this.hasStarted = false;
    stage.onFirstUse = () => this.hasStarted && this.restore();
  }

  /** Where the sketch has its setup() and draw(). */
  get context() {
    return fieldsOf(this.sketch._isGlobal ? globalThis : this.sketch);
  }

  restore() {
    const { sketch, stage } = this;
    for (const name of LOADERS) this.wrapLoader(name);
    const keyIsDown = sketch.keyIsDown.bind(sketch);
    this.replace('keyIsDown', (/** @type {number | string} */ key) => {
      if (typeof key !== 'number') return keyIsDown(key);
      const name = Object.keys(BROWSER_KEYS).find((candidate) => BROWSER_KEYS[candidate] === key);
      return stage.input.heldKeys.has(key) || (name !== undefined && keyIsDown(name));
    });
    // An async setup() marks a sketch written for 2.x, which compares the key constants with `key` or `code`.
    if (Object.prototype.toString.call(this.context.setup) !== '[object AsyncFunction]') this.restoreClassicValues();
    const buttons = sketch.mouseButton;
    if (typeof buttons !== 'object') return;
    // Lets `mouseButton == LEFT` hold.
    const value = () => Object.keys(buttons).find((name) => buttons[name]) ?? '';
    Object.defineProperty(buttons, Symbol.toPrimitive, { value, configurable: true });
  }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  replace(name, value) {
    define(this.sketch, name, value);
    if (this.sketch._isGlobal) publishGlobal(name, { value, writable: true });
  }

  /** @param {string} name */
  wrapLoader(name) {
    const original = fieldsOf(this.sketch)[name];
    if (typeof original !== 'function') return;
    const load = original.bind(this.sketch);
    this.replace(name, (/** @type {unknown[]} */ ...args) => {
      if (name === 'loadImage') return loadInto(name, load, args, new this.p5.Image(1, 1), this.pending);
      return this.pending ? loadInto(name, load, args, name === 'loadStrings' ? [] : {}, this.pending) : load(...args);
    });
  }

  restoreClassicValues() {
    const sketch = fieldsOf(this.sketch);
    for (const name of KEY_CONSTANTS) this.replace(name, BROWSER_KEYS[String(sketch[name])] ?? sketch[name]);
    const createVector = /** @type {Callable} */ (sketch.createVector).bind(sketch);
    this.replace('createVector', (/** @type {unknown[]} */ ...given) =>
      createVector(...(given.length ? given : [0, 0])),
    );
  }

  /**
   * Runs ahead of setup().
   * @param {boolean} runsPreload False if another add-on has taken preload() on.
   */
  async start(runsPreload) {
    const { stage, context } = this;
    const preload = runsPreload && typeof context.preload === 'function' ? context.preload : null;
    // setup() may load an image, or keep a key constant, before it makes its first sprite.
    if (preload || CALLS_SPRITES.test(`${context.setup} ${context.draw}`)) stage.use();
    this.hasStarted = true;
    if (stage.isUsed) this.restore();
    if (!preload) return;
    this.pending = [];
    try {
      await preload.call(context);
      // A load's callback may start more.
      while (this.pending.length > 0) await Promise.all(this.pending.splice(0));
    } finally {
      this.pending = undefined;
    }
  }
}

/**
 * p5 2.x fails to start when it cannot make a global of every name on its prototype, as after `var box`.
 * Names that the sketch has declared move one step up the chain, where p5 still finds them but does not publish them.
 * @param {P5} p5
 */
export function yieldDeclaredNames(p5) {
  const parent = Object.create(Object.getPrototypeOf(p5.prototype));
  for (const [name, descriptor] of Object.entries(Object.getOwnPropertyDescriptors(p5.prototype))) {
    if (isDeclared(name) && Reflect.deleteProperty(p5.prototype, name)) Object.defineProperty(parent, name, descriptor);
  }
  Object.setPrototypeOf(p5.prototype, parent);
}
