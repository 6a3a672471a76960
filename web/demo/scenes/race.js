import * as Clatter from 'clatter';
import Matter from 'matter-js';
import { addLayer, everyFrame } from '../kit/layer.js';
import { amber, cream, mint, steel } from '../kit/palette.js';
import { disc, onBody, text } from '../kit/pen.js';
import { buildCourse } from './race/courses.js';
import { runLane } from './race/lane.js';

const [WIDTH, HEIGHT, HEADER] = [500, 560, 120]; // Of a lane.
const WINDOW = 120; // Steps in a mean.

/** @typedef {import('./race/courses.js').Library} Library The two have the same API, though each has its own types. */

const ui = document.forms[0];
let due = 0; // The steps that a lane would have taken by now, if it kept up.

const newRun = () => ({
  times: /** @type {number[]} */ ([]),
  looks: /** @type {import('./race/lane.js').Look[]} */ ([]),
  poses: /** @type {Float32Array} */ (new Float32Array()),
  verdict: '',
  isBusy: true,
  port: /** @type {Worker | MessagePort | null} */ (null),
});

// The page's last two script files are the libraries, and each worker loads one of them.
const [clatterScript, matterScript] = [...document.scripts]
  .map(({ src }) => src)
  .filter(Boolean)
  .slice(-2);
/** @typedef {{ name: string, library: Library, script: string, color: string, left: number }} Side */
/** @typedef {Side & ReturnType<typeof newRun> & { layer: ReturnType<typeof addLayer> }} Lane */
/** @type {Lane[]} */
const lanes = [
  {
    name: 'Matter.js',
    library: /** @type {Library} */ (/** @type {unknown} */ (Matter)),
    script: matterScript,
    color: amber,
    left: 0,
  },
  { name: 'Clatter', library: Clatter, script: clatterScript, color: mint, left: WIDTH },
].map((lane, index) => ({ ...lane, ...newRun(), layer: addLayer(2 * WIDTH, (context) => draw(context, index)) }));

/** @param {Lane} lane */
function start(lane) {
  if (lane.port) lane.port.onmessage = null;
  if (lane.port instanceof Worker) {
    lane.port.onerror = (event) => event.preventDefault(); // One that is still loading would report a failure.
    lane.port.terminate();
  }
  Object.assign(lane, newRun());

  /** @param {MessageEvent<import('./race/lane.js').Progress>} event */
  function onmessage({ data: { times, looks, poses, verdict } }) {
    lane.times.push(...times);
    lane.looks.push(...looks);
    Object.assign(lane, { poses, verdict, isBusy: false });
    lane.layer.repaint();
    showVerdict();
  }

  // A worker may not load scripts from file://, so a page that was opened as a file runs both lanes itself.
  if (lane.script.startsWith('file:')) {
    const { port1, port2 } = new MessageChannel();
    lane.port = Object.assign(port1, { onmessage });
    return runLane(lane.library, port2, buildCourse, ui.course.value);
  }

  const source = `importScripts(${JSON.stringify(lane.script)});
(${runLane})(Matter, self, ${buildCourse}, ${JSON.stringify(ui.course.value)});`;
  lane.port = Object.assign(new Worker(URL.createObjectURL(new Blob([source]))), { onmessage });
}

function restart() {
  due = 0;
  lanes.forEach(start);
}
restart();
ui.onchange = restart;

let lastTime = 0;
everyFrame((time) => {
  if (lanes.every(({ verdict }) => verdict)) due += Math.min((time - lastTime) * 0.06, 4);
  lastTime = time;
  for (const lane of lanes) {
    const wanted = Math.round(due) - lane.times.length;
    if (lane.isBusy || wanted < 1) continue;
    lane.isBusy = true;
    lane.port?.postMessage(wanted);
  }
});

// Times are compared over the same steps, the latest that both have taken. Only Engine.update is timed.
function stepTimes() {
  const end = Math.min(...lanes.map(({ times }) => times.length));
  const start = Math.max(Math.floor(end / 2), end - WINDOW);
  return lanes.map(({ times }) => times.slice(start, end).reduce((sum, time) => sum + time, 0) / (end - start || 1));
}

function showVerdict() {
  ui.summary.value = lanes.map(({ name, verdict }) => `${name}: ${verdict}.`).join(' '); // For screen readers.
  const [theirs, ours] = stepTimes();
  const ratio = Math.max(theirs / ours, ours / theirs);
  const times = ratio.toFixed(ratio < 9.95 ? 1 : 0);
  ui.verdict.value = theirs && ours ? `${times}× ${ours <= theirs ? 'faster' : 'slower'}` : '…';
}

/** @param {CanvasRenderingContext2D} context @param {number} index */
function draw(context, index) {
  const { name, color, left, times, looks, poses, verdict } = lanes[index];
  context.translate(left, 0);
  text(context, `${name}  ${stepTimes()[index].toFixed(2)} ms a step`, WIDTH / 2, 32, color, 34);
  text(
    context,
    `${(times.length / 60).toFixed(1)} s played of ${(Math.round(due) / 60).toFixed(1)}`,
    WIDTH / 2,
    70,
    steel,
    24,
  );
  text(context, verdict, WIDTH / 2, 102, cream, 24);

  context.translate(0, HEADER);
  context.beginPath();
  context.rect(0, 0, WIDTH, HEIGHT);
  context.clip();
  looks.forEach(({ color, radius, width, height }, body) => {
    const [x, y, angle] = poses.subarray(3 * body, 3 * body + 3);
    if (radius) return disc(context, x, y, radius, color);
    onBody(context, { position: { x, y }, angle }, () => {
      context.fillStyle = color;
      context.fillRect(-width / 2 + 0.3, -height / 2 + 0.3, width - 0.6, height - 0.6);
    });
  });
}
