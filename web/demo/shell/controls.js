/** The controls that a scene can put in its panel. */
import { make, setText } from './dom.js';

/** @typedef {Record<string, string | number | boolean>} Settings Values by label. They outlive a restart. */
/** @typedef {{ press: () => void, release?: () => void }} KeyAction */

/** @type {Record<string, string>} */
const KEY_CAPS = { ArrowLeft: '←', ArrowRight: '→', ArrowUp: '↑', ArrowDown: '↓', ' ': 'Space' };

/** @param {string} [key] */
const keyCap = (key) => (key ? [make('kbd', { ariaHidden: 'true' }, KEY_CAPS[key] ?? key.toUpperCase())] : []);

/**
 * A label beside a value.
 * @param {string} label
 * @param {() => string | number} read
 */
export function createReadout(label, read) {
  const value = make('span', { className: 'value' });
  const element = make('p', { className: 'readout' }, make('span', {}, label), value);
  element.dataset.label = label;
  return { element, refresh: () => setText(value, read().toLocaleString('en')) };
}

/**
 * @param {object} host
 * @param {HTMLElement} host.panel
 * @param {Settings} host.settings
 * @param {Map<string, KeyAction>} host.keys Filled with the scene's keys, by `KeyboardEvent.key`.
 * @param {(refresh: () => void) => void} host.onFrame
 * @param {() => void} host.restart
 */
export function createControls({ panel, settings, keys, onFrame, restart }) {
  return {
    /**
     * A button, and optionally a key that does the same.
     * @param {string} label
     * @param {() => void} press
     * @param {string} [key]
     */
    button(label, press, key) {
      panel.append(make('button', { name: label, onclick: () => press() }, label, ...keyCap(key)));
      if (key) keys.set(key, { press });
    },

    /**
     * A button and a key to hold. `down` is true while either is held.
     * @param {string} label
     * @param {string} key
     */
    hold(label, key) {
      const button = make('button', { name: label, className: 'hold' }, label, ...keyCap(key));
      const state = { down: false };
      const press = () => void (state.down = button.classList.toggle('held', true));
      const release = () => void (state.down = button.classList.toggle('held', false));
      button.onpointerdown = press;
      button.onpointerup = button.onpointerleave = button.onpointercancel = button.onkeyup = button.onblur = release;
      button.onkeydown = (event) => void ((event.key === 'Enter' || event.key === ' ') && press());
      button.oncontextmenu = (event) => event.preventDefault();
      keys.set(key, { press, release });
      panel.append(button);
      return state;
    },

    /**
     * A slider, whose `value` is always current. With `restarts`, letting go of it builds the scene again.
     * @param {string} label
     * @param {{ min: number, max: number, value: number, step?: number, unit?: string, restarts?: boolean }} range
     */
    slider(label, { min, max, value, step = 1, unit = '', restarts = false }) {
      const state = { value: Number(settings[label] ?? value) };
      const input = make('input', {
        type: 'range',
        name: label,
        ariaLabel: label,
        min: `${min}`,
        max: `${max}`,
        step: `${step}`,
      });
      const shown = make('span', { className: 'value' });
      const show = () => setText(shown, state.value.toLocaleString('en', { maximumFractionDigits: 4 }) + unit);
      input.valueAsNumber = state.value;
      input.oninput = () => {
        settings[label] = state.value = input.valueAsNumber;
        show();
      };
      if (restarts) input.onchange = () => restart();
      show();
      panel.append(make('label', { className: 'slider' }, make('span', {}, label), shown, input));
      return state;
    },

    /**
     * A checkbox, whose `checked` is always current.
     * @param {string} label
     * @param {boolean} checked
     * @returns {{ readonly checked: boolean }}
     */
    checkbox(label, checked) {
      const input = make('input', { type: 'checkbox', name: label, checked: Boolean(settings[label] ?? checked) });
      input.onchange = () => void (settings[label] = input.checked);
      panel.append(make('label', { className: 'checkbox' }, input, label));
      return input;
    },

    /**
     * Gives the chosen one of several options, at first the first. Choosing another builds the scene again.
     * @param {string} label
     * @param {string[]} options
     */
    choice(label, options) {
      const chosen = options.find((option) => option === settings[label]) ?? options[0];
      const chips = options.map((option) => {
        const input = make('input', { type: 'radio', name: label, value: option, checked: option === chosen });
        input.onchange = () => {
          settings[label] = option;
          restart();
        };
        return make('label', {}, input, make('span', {}, option));
      });
      const caption = make('span', { className: 'caption' }, label);
      panel.append(make('div', { className: 'chips', role: 'radiogroup', ariaLabel: label }, caption, ...chips));
      return chosen;
    },

    /**
     * A value that is read again every frame.
     * @param {string} label
     * @param {() => string | number} read
     */
    readout(label, read) {
      const { element, refresh } = createReadout(label, read);
      panel.append(element);
      onFrame(refresh);
    },

    /**
     * A list of the latest lines, read again every frame.
     * @param {number} length
     * @param {() => { text: string, color: string }[]} read
     */
    log(length, read) {
      const rows = Array.from({ length }, () => make('li'));
      panel.append(make('ol', { className: 'log' }, ...rows));
      onFrame(() => {
        const lines = read();
        rows.forEach((row, index) => {
          row.hidden = index >= lines.length;
          if (row.hidden) return;
          setText(row, lines[index].text);
          row.style.borderColor = lines[index].color;
        });
      });
    },
  };
}
