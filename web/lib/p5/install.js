/** Hooks the add-on into a p5 constructor, of either major version. */
import { addClassroomNames } from './classroom.js';
import { publishGlobal, rememberGlobal, withdrawGlobals } from './globals.js';
import { define, fieldsOf } from './host.js';
import { KEY } from './keys.js';
import { isMisuse, isNews, misuse, wrongArgument } from './messages.js';
import { CLASSES, FUNCTIONS, GroupConstructor, STATE_NAMES, constructorFor } from './names.js';
import { Stage } from './stage.js';
import { Version2, yieldDeclaredNames } from './version2.js';

/** @typedef {import('./host.js').P5} P5 */
/** @typedef {import('./host.js').Sketch} Sketch */
/** @typedef {{ stage: Stage, classes: Record<string, unknown>, version2?: Version2 }} Attachment */

class Addon {
  /** @param {P5} p5 */
  constructor(p5) {
    this.p5 = p5;
    this.camera3d = /** @type {() => unknown} */ (p5.prototype.camera);
    /** @type {WeakMap<object, Attachment>} */
    this.attachments = new WeakMap();
    /** The constructors of global mode, which exist before its sketch does. */
    this.globalClasses = this.classesFor(() => this.attach(globalThis).stage);
  }

  /**
   * @param {() => Stage} findStage
   * @returns {Record<string, unknown>}
   */
  classesFor(findStage) {
    const entries = Object.entries(CLASSES).map(([name, Class]) => [name, constructorFor(Class, findStage)]);
    return { ...Object.fromEntries(entries), Group: GroupConstructor };
  }

  /**
   * A sketch's state, made on first use.
   * @param {object} receiver The sketch, or the window for the one in global mode.
   * @returns {Attachment}
   */
  attach(receiver) {
    const sketch = receiver === globalThis ? this.p5.instance : /** @type {Sketch} */ (receiver);
    if (!sketch) throw misuse('Sprites can only be made once the sketch has started. Move this line into setup().');
    let attachment = this.attachments.get(sketch);
    if (!attachment) {
      const stage = new Stage(sketch);
      const classes = sketch._isGlobal ? this.globalClasses : this.classesFor(() => stage);
      attachment = { stage, classes, version2: this.p5.registerAddon && new Version2(this.p5, stage) };
      this.attachments.set(sketch, attachment);
    }
    return attachment;
  }

  /**
   * On a 3D canvas with no sprites, `camera` is p5's own function.
   * @param {Stage} stage
   * @param {(typeof STATE_NAMES)[number]} name
   */
  readState(stage, name) {
    const { sketch, isUsed } = stage;
    return name === 'camera' && !isUsed && Object(sketch._renderer).isP3D ? this.camera3d.bind(sketch) : stage[name];
  }

  /** The names are not enumerable, so p5 1.x leaves making globals of them, and warning of clashes, to `start`. */
  defineNames() {
    const { prototype, Graphics } = this.p5;
    const attach = this.attach.bind(this);
    const readState = this.readState.bind(this);
    const { globalClasses } = this;
    /**
     * @param {string} name
     * @param {(sketch: object) => unknown} read
     * @param {(sketch: object, value: unknown) => unknown} write
     */
    const defineAccessor = (name, read, write) =>
      Object.defineProperty(prototype, name, {
        configurable: true,
        enumerable: false,
        get() {
          return this === prototype ? globalClasses[name] : read(this);
        },
        set(value) {
          write(this, value);
        },
      });

    // Off-screen 3D canvases copy the prototype's functions in 1.x, and keep p5's own camera().
    if (Graphics && !Graphics.prototype.camera) define(Graphics.prototype, 'camera', prototype.camera);
    for (const name of STATE_NAMES) {
      defineAccessor(
        name,
        (sketch) => readState(attach(sketch).stage, name),
        (sketch, value) => (fieldsOf(attach(sketch).stage)[name] = value),
      );
    }
    for (const name of Object.keys(globalClasses)) {
      defineAccessor(
        name,
        (sketch) => attach(sketch).classes[name],
        (sketch, value) => define(sketch, name, value),
      );
    }
    for (const [name, run] of Object.entries(FUNCTIONS)) {
      /**
       * @this {object}
       * @param {never[]} args
       */
      const method = function (...args) {
        return run(attach(this).stage.use(), ...args);
      };
      define(prototype, name, method);
    }
    define(prototype, 'KEY', KEY);
  }

  /** @param {object} receiver */
  start(receiver) {
    const { stage, classes } = this.attach(receiver);
    stage.input.listen();
    if (!stage.sketch._isGlobal) return;
    for (const [name, value] of Object.entries({ ...classes, KEY })) publishGlobal(name, { value, writable: true });
    for (const [name, run] of Object.entries(FUNCTIONS))
      publishGlobal(name, { value: (/** @type {never[]} */ ...args) => run(stage.use(), ...args), writable: true });
    for (const name of STATE_NAMES) {
      // A sketch that assigns to `camera` is using the name for something of its own.
      /** @param {unknown} value */
      const set = (value) => (name === 'camera' ? define(globalThis, name, value) : (fieldsOf(stage)[name] = value));
      publishGlobal(name, { get: () => this.readState(stage, name), set });
    }
  }

  /** @param {object} receiver */
  stop(receiver) {
    const { stage } = this.attach(receiver);
    stage.close();
    if (stage.sketch._isGlobal) withdrawGlobals();
  }

  /** p5 stops for good at an uncaught error. After one of the add-on's own, this reports it once and goes on. */
  surviveMisuse() {
    const redraw = /** @type {(...args: unknown[]) => unknown} */ (this.p5.prototype.redraw);
    /**
     * @param {Sketch} sketch
     * @param {unknown} error
     */
    const recover = (sketch, error) => {
      if (!isMisuse(error)) throw error;
      const { stage } = this.attach(sketch);
      stage.endFrame();
      if (isNews(stage, error.message)) (globalThis.reportError ?? console.error)(error);
    };
    /**
     * @this {Sketch}
     * @param {unknown[]} args
     */
    this.p5.prototype.redraw = function (...args) {
      try {
        const result = redraw.apply(this, args);
        return result instanceof Promise ? result.catch((error) => recover(this, error)) : result;
      } catch (error) {
        return recover(this, error);
      }
    };
  }

  hook() {
    const { p5 } = this;
    const beginFrame = withThis((sketch) => this.attach(sketch).stage.beginFrame());
    const endFrame = withThis((sketch) => this.attach(sketch).stage.endFrame());
    const remove = withThis((sketch) => this.stop(sketch));
    if (!p5.registerAddon) {
      const hooks = { init: withThis((sketch) => this.start(sketch)), pre: beginFrame, post: endFrame, remove };
      for (const [name, hook] of Object.entries(hooks)) p5.prototype.registerMethod?.(name, hook);
      return;
    }

    const runsPreload = !p5.isPreloadSupported?.();
    p5.isPreloadSupported = () => true;
    const presetup = withThis((sketch) => {
      this.start(sketch);
      return this.attach(sketch).version2?.start(runsPreload);
    });
    p5.registerAddon((_p5, _fn, lifecycles) => {
      Object.assign(lifecycles, { presetup, predraw: beginFrame, postdraw: endFrame, remove });
    });
    for (const name of [...STATE_NAMES, ...Object.keys({ ...CLASSES, ...FUNCTIONS }), 'Group', 'KEY'])
      rememberGlobal(name);
    globalThis.addEventListener?.('p5Ready', () => yieldDeclaredNames(p5), { once: true });
  }
}

/**
 * @param {(sketch: Sketch) => unknown} run
 * @returns {import('./host.js').Hook}
 */
function withThis(run) {
  return function () {
    return run(this);
  };
}

/** Marks a p5 constructor that has the add-on, from this copy of it or another. */
const INSTALLED = Symbol.for('clatter.p5');

/**
 * Adds sprites to every sketch that this p5 starts from now on. Calling it again does nothing.
 * @template T
 * @param {T} constructor p5 itself.
 * @returns {T}
 */
export function install(constructor) {
  const p5 = /** @type {P5} */ (constructor);
  if (typeof constructor !== 'function' || !(p5.registerAddon || p5.prototype?.registerMethod)) {
    throw wrongArgument('install', 'the argument must be p5 itself, as in install(p5)', constructor);
  }
  if (INSTALLED in p5) return constructor;
  Object.defineProperty(p5, INSTALLED, { value: true });
  addClassroomNames();
  const addon = new Addon(p5);
  addon.defineNames();
  addon.surviveMisuse();
  addon.hook();
  // A 1.x sketch that is already running has missed its `init`.
  if (p5.instance && !p5.registerAddon) addon.start(p5.instance);
  return constructor;
}
