/** Runs one example at a time: its page, in a frame, with the probe put in front of its scripts. */
import { byId, make, notify } from './dom.js';
import { download, embedFiles, EXAMPLES } from './pages.js';

/** @typedef {import('../catalog.js').Scene} Scene */
/** @typedef {import('../messages.js').Report} Report */

const LEAST_HEIGHT = 380; // px. A view is not shrunk below this to fit the screen.

let latestRequest = 0;
/** @type {HTMLIFrameElement | null} */
let frame = null;
/** @type {import('../messages.js').Settings} */
let settings = {};
/** @type {((report: Report) => void)[]} */
const listeners = [];

export const player = {
  /** @type {Scene | null} */
  scene: null,
  /** @type {string | undefined} The page as the visitor changed it, if that is what runs. */
  edited: undefined,
  /** @type {import('../messages.js').Switches} */
  switches: { paused: false, slow: false, views: { contacts: false, bounds: false, velocities: false, sleep: false } },

  /**
   * Replaces the running example. Of requests that overlap, the last wins.
   * @param {Scene} scene
   * @param {string} [edited] Runs in a sandbox, in place of the scene's own page.
   * @param {import('../messages.js').Settings} [inputs] Values for its inputs.
   */
  async play(scene, edited, inputs = {}) {
    const request = ++latestRequest;
    delete byId('frame').dataset.scene;
    try {
      const page = edited ?? (await download(`${scene.name}.html`));
      const switches = { ...player.switches, paused: new URLSearchParams(location.search).has('paused') };
      const tallest = Math.max(innerHeight - byId('frame').getBoundingClientRect().top - scrollY - 10, LEAST_HEIGHT);
      const srcdoc = await withProbe(
        page,
        { switches, settings: inputs, size: scene.size, tallest },
        edited !== undefined,
      );
      if (request !== latestRequest) return;
      Object.assign(player, { scene, edited, switches });
      settings = inputs;
      const hadFocus = frame !== null && document.activeElement === frame;
      frame = make('iframe', { title: scene.title });
      if (edited !== undefined) frame.sandbox.add('allow-scripts');
      frame.srcdoc = srcdoc;
      byId('frame').replaceChildren(frame);
      if (hadFocus) player.focus();
    } catch (error) {
      if (request === latestRequest) notify(`“${scene.title}” could not start.`, error);
    }
  },

  /** Starts again, with the example's inputs as they are now. */
  restart() {
    if (player.scene) void player.play(player.scene, player.edited, settings);
  },

  /** @param {Partial<import('../messages.js').Switches>} changes */
  setSwitches(changes) {
    player.send({ type: 'switches', switches: Object.assign(player.switches, changes) });
  },

  /** @param {import('../messages.js').Command} command */
  send: (command) => frame?.contentWindow?.postMessage(command, '*'),

  focus: () => frame?.focus({ preventScroll: true }),

  /** @param {(report: Report) => void} listener Edited code can send anything, so show what it says as text only. */
  listen: (listener) => void listeners.push(listener),
};

/**
 * Adds the probe on the page's first line, so that the others keep their numbers.
 * @param {string} page
 * @param {Omit<import('../messages.js').Start, 'font'>} start
 * @param {boolean} isSandboxed
 */
async function withProbe(page, start, isSandboxed) {
  const { html, probe, font } = isSandboxed
    ? await embedFiles(page)
    : { html: page, probe: 'probe.js', font: 'outfit.woff2' };
  const script = make('script');
  script.setAttribute('src', probe);
  script.dataset.start = JSON.stringify({ ...start, font });
  const added = make('base', { href: EXAMPLES.href }).outerHTML + script.outerHTML;
  return html.replace(/^(\s*<!doctype[^>]*>)?/i, (doctype) => doctype + added);
}

addEventListener('message', (/** @type {MessageEvent<Report>} */ { source, data: report }) => {
  if (!source || source !== frame?.contentWindow || typeof report?.type !== 'string') return;
  if (report.type === 'state') {
    ({ settings } = report);
    byId('frame').style.setProperty('--content-height', `${Number(report.height)}px`);
  } else if (report.type === 'started') {
    // A switch that was pressed while the page loaded reached nobody.
    player.setSwitches({});
    if (player.scene?.file) player.send({ type: 'file', file: player.scene.file });
    byId('frame').dataset.scene = player.scene?.name;
  } else if (report.type === 'problem' && report.problem?.isError) player.switches.paused = true;
  for (const listener of listeners) listener(report);
});
