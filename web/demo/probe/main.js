/**
 * The probe is the first script in an example's frame. The example knows nothing of it: it waits for Clatter to load,
 * takes the engine that is given to Runner.run, and does with it what the shell asks.
 */
import { clock, takeOverFrames } from './clock.js';
import { connectKeys } from './keys.js';
import { guardLoops, watchProblems } from './problems.js';
import { inspect } from './world.js';

/** @typedef {import('../messages.js').Command} Command */
/** @typedef {import('../messages.js').Settings} Settings */

const REPORT_INTERVAL = 150; // ms between changes of the figures, so that they can be read.

/** @type {import('../messages.js').Start} */
const start = JSON.parse(document.currentScript?.dataset.start ?? '');
/** @type {ReturnType<typeof inspect> | null} */
let world = null;

/** @param {import('../messages.js').Report} report */
const tell = (report) => parent.postMessage(report, '*');

const inputs = () => [...document.querySelectorAll('input')].filter(({ name, type }) => name && type !== 'file');

/** @returns {Settings} */
const readSettings = () =>
  Object.fromEntries(
    inputs()
      .filter(({ type, checked }) => type !== 'radio' || checked)
      .map(({ name, type, checked, value }) => [name, type === 'checkbox' ? checked : value]),
  );

/** @param {Settings} settings */
function writeSettings(settings) {
  for (const input of inputs().filter(({ name }) => Object.hasOwn(settings, name))) {
    const value = settings[input.name];
    if (typeof value === 'boolean') input.checked = value;
    else if (input.type === 'radio') input.checked = input.value === value;
    else input.value = value;
  }
}

function report() {
  const height = Math.ceil(document.documentElement.getBoundingClientRect().height);
  tell({ type: 'state', world: world?.figures() ?? null, height, settings: readSettings() });
}

/** @param {typeof import('clatter')} library */
function watchLibrary(library) {
  const { Render, Runner } = library;
  /** @type {import('clatter').Render[]} */
  const renders = [];
  const { create } = Render;
  const { run, tick } = Runner;
  Object.assign(Render, {
    create(/** @type {Parameters<typeof create>} */ ...args) {
      renders.push(create(...args));
      return renders.at(-1);
    },
  });
  Object.assign(Runner, {
    run(/** @type {Parameters<typeof run>} */ ...args) {
      const runner = run(...args);
      const engine = runner.engines[runner.engines.length - 1];
      if (engine !== world?.engine) {
        world?.end();
        world = inspect(library, engine, runner, renders, start.size);
      }
      clock.holdsFrames = false;
      return runner;
    },
    tick(/** @type {Parameters<typeof tick>} */ ...[runner, engine, time]) {
      if (clock.holdsFrames) tick(runner, engine, time);
      else if (!clock.switches.paused) {
        world?.prepare();
        tick(runner, engine, clock.worldTime);
      }
    },
  });
}

/** @param {Command} command */
function obey(command) {
  if (command.type === 'switches') clock.switches = command.switches;
  else if (command.type === 'step' && !world) clock.framesDue++;
  else if (command.type === 'step') world?.step();
  else if (command.type === 'seek') world?.seek(command.time);
  else if (command.type === 'gravity') world?.setGravity(command.value);
  else if (command.type === 'save' && world) tell({ type: 'saved', ...world.save() });
  else if (command.type === 'key') {
    const { event, key, repeat } = command;
    document.body.dispatchEvent(new KeyboardEvent(event, { key, repeat, bubbles: true, cancelable: true }));
  } else if (command.type === 'file') {
    const input = inputsForFiles()[0];
    const transfer = new DataTransfer();
    transfer.items.add(command.file);
    if (input) Object.assign(input, { files: transfer.files }).dispatchEvent(new Event('change'));
  }
  isReportDue = true;
}

const inputsForFiles = () => [...document.querySelectorAll('input')].filter(({ type }) => type === 'file');
let isReportDue = false;

clock.switches = start.switches;
takeOverFrames(() => {
  world?.drawViews();
  if (isReportDue) report();
  isReportDue = false;
});
watchProblems((problem) => {
  if (problem.isError) clock.switches.paused = true;
  tell({ type: 'problem', problem });
});
guardLoops();
addEventListener('message', ({ source, data }) => source === parent && obey(data));

Object.defineProperty(window, 'Clatter', {
  configurable: true,
  set(library) {
    Object.defineProperty(window, 'Clatter', { value: library, writable: true });
    watchLibrary(library);
  },
});
// For the browser's console, with this frame chosen: try `inspected.gravity.x = 1`.
Object.defineProperty(window, 'inspected', { get: () => world?.engine });

// The shell has the title and the hint, and lends its font.
const style = document.head.appendChild(document.createElement('style'));
style.textContent = `
  @font-face { font-family: Outfit; font-weight: 100 900; src: url("${start.font}") }
  html body { padding: 3px } body > header { display: none }
  @media (width < 600px) { main { align-self: center; width: min(100%, ${start.tallest}px * var(--aspect)) } }`;
void document.fonts.load('600 16px Outfit').catch(() => []);

// The inputs are parsed by now, and modules have yet to run.
document.addEventListener('readystatechange', () => writeSettings(start.settings), { once: true });
addEventListener('load', () => {
  // Last, so that the example's own listeners have had the keys first.
  connectKeys((key) => tell({ type: 'key', key }));
  addEventListener('change', report);
  setInterval(report, REPORT_INTERVAL);
  report();
  tell({ type: 'started' });
});
