/** What a game shows over its canvas: running figures, and a card when it is won or lost. */
import { createReadout } from './controls.js';
import { make } from './dom.js';

/**
 * @typedef {object} Outcome
 * @property {string} title
 * @property {string} text
 * @property {number} [stars] Out of three.
 * @property {string} action The label of the card's button, which restarts the scene.
 * @property {import('./controls.js').Settings} [settings] What that button changes first, such as the level.
 */

/**
 * @param {object} host
 * @param {HTMLElement} host.frame
 * @param {(refresh: () => void) => void} host.onFrame
 * @param {(settings?: import('./controls.js').Settings) => void} host.restart
 */
export function createScoreboard({ frame, onFrame, restart }) {
  const hud = frame.appendChild(make('div', { className: 'hud' }));

  /** @param {Outcome} outcome */
  function showCard({ title, text, stars, action, settings }) {
    const button = make('button', { className: 'primary', onclick: () => restart(settings) }, action);
    const card = make(
      'div',
      { className: 'outcome', role: 'status' },
      make('h2', {}, title),
      make('p', {}, text),
      button,
    );
    if (stars !== undefined) {
      const rating = '★'.repeat(stars).padEnd(3, '☆');
      card.prepend(make('p', { className: 'stars', role: 'img', ariaLabel: `${stars} of 3 stars` }, rating));
    }
    frame.append(card);
    if (document.activeElement === frame) button.focus({ preventScroll: true });
    return card;
  }

  return {
    /**
     * A figure along the top of the canvas, read again every frame.
     * @param {string} label
     * @param {() => string | number} read
     */
    hud(label, read) {
      const { element, refresh } = createReadout(label, read);
      hud.append(element);
      onFrame(refresh);
    },

    /**
     * Shows a card for as long as `read` gives one, so rewinding a lost game takes the card away.
     * @param {() => Outcome | null} read
     */
    outcome(read) {
      /** @type {HTMLElement | null} */
      let card = null;
      onFrame(() => {
        const outcome = read();
        if (outcome) card ??= showCard(outcome);
        else if (card) {
          card.remove();
          card = null;
        }
      });
    },
  };
}
