/** Keys and mouse buttons, each in one of four states for a whole frame. */
import { show } from '../api/internal/check.js';
import { BROWSER_KEYS, KEY, MISSPELT_KEYS } from './keys.js';
import { warn } from './messages.js';

/** @typedef {'up' | 'wentDown' | 'down' | 'wentUp'} State */

/** By the `button` of a mouse event. */
const BUTTONS = ['left', 'center', 'right'];

export class Input {
  /** @param {import('./stage.js').Stage} stage */
  constructor(stage) {
    this.stage = stage;
    /**
     * Of what has been asked about: keys by code, and buttons by name.
     * @type {Map<number | string, State>}
     */
    this.states = new Map();
    /**
     * Presses since the last poll, so that a tap between two frames still counts.
     * @type {Set<number | string>}
     */
    this.taps = new Set();
    this.buttonTapped = false;
    /**
     * The codes of the keys that are down, which p5 2.x does not keep.
     * @type {Set<number>}
     */
    this.heldKeys = new Set();
    this.listening = new AbortController();
  }

  listen() {
    if (typeof window === 'undefined') return;
    // Capturing runs these ahead of p5's own listeners, and so of the sketch's keyPressed().
    const options = { capture: true, signal: this.listening.signal };
    /** @param {KeyboardEvent} event */
    const press = ({ keyCode, repeat }) => {
      this.heldKeys.add(keyCode);
      if (!repeat) this.taps.add(keyCode);
    };
    window.addEventListener('keydown', press, options);
    window.addEventListener('keyup', ({ keyCode }) => this.heldKeys.delete(keyCode), options);
    window.addEventListener('blur', ({ target }) => target === window && this.heldKeys.clear(), options);
    window.addEventListener('pointerdown', ({ button }) => this.taps.add(BUTTONS[button]), options);
  }

  /** @param {number | string} control */
  isHeld(control) {
    const { sketch } = this.stage;
    if (typeof control === 'number') return Boolean(sketch.keyIsDown(control));
    const { mouseIsPressed, mouseButton } = sketch;
    if (!mouseIsPressed) return false;
    if (typeof mouseButton === 'object') return Boolean(mouseButton[control]);
    // In 1.x a finger sets no button.
    return control === (sketch.touches?.length ? 'left' : mouseButton);
  }

  anyButtonHeld() {
    return Boolean(this.stage.sketch.mouseIsPressed) || this.buttonTapped;
  }

  /** Moves everything that is tracked on by one frame. */
  poll() {
    for (const [control, state] of this.states) {
      const held = this.isHeld(control);
      if (state === 'down' || state === 'wentDown') this.states.set(control, held ? 'down' : 'wentUp');
      else this.states.set(control, held || this.taps.has(control) ? 'wentDown' : 'up');
    }
    this.buttonTapped = BUTTONS.some((button) => this.taps.has(button));
    this.taps.clear();
  }

  /** @param {number | string} control */
  stateOf(control) {
    if (!this.states.has(control)) {
      this.states.set(control, this.isHeld(control) ? 'down' : 'up');
      this.taps.delete(control);
    }
    return this.states.get(control);
  }

  /**
   * @param {string} caller
   * @param {unknown} key A code or a name.
   */
  keyState(caller, key) {
    if (typeof key === 'number') return this.stateOf(key);
    let name = String(key).toUpperCase();
    if (name in MISSPELT_KEYS) {
      warn(this.stage, `The key name "${name}" is deprecated. Use "${MISSPELT_KEYS[name]}" instead.`);
      name = MISSPELT_KEYS[name];
    }
    const code = KEY[name] ?? BROWSER_KEYS[String(key)];
    if (typeof code === 'number') return this.stateOf(code);
    warn(
      this.stage,
      `${caller}: no key is called ${show(key)}. Try a name like "a", "space" or "left", or a key code.`,
    );
    return undefined;
  }

  /**
   * @param {string} caller
   * @param {unknown} button
   */
  buttonState(caller, button = 'left') {
    // The classroom dialect says "leftButton".
    const name = String(button).toLowerCase().replace('button', '');
    if (BUTTONS.includes(name)) return this.stateOf(name);
    warn(this.stage, `${caller}: the button must be LEFT, RIGHT or CENTER, not ${show(button)}.`);
    return undefined;
  }
}
