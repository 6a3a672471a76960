/** A table seen from above: knock pins of different mass out of the ring. */
import { Bodies, Body, Composite, Engine, Events, Runner, Vector } from 'clatter';
import { createCard } from '../kit/card.js';
import { onPointer } from '../kit/input.js';
import { addLayer, everyFrame } from '../kit/layer.js';
import { bright, cream, ink, mint, slate } from '../kit/palette.js';
import { disc, line, points, polygon, ring, text } from '../kit/pen.js';
import { keepOpening } from '../kit/restart.js';
import { wall } from '../kit/walls.js';
import { drawBall } from './pinball/art.js';

const RING = { x: 240, y: 290 };
const RING_RADIUS = 150;
const MASSES = [1, 2, 1, 3, 5, 2, 1, 4, 3, 1];
const SHOTS = 7;
const MAX_PULL = 140; // px

const ui = document.forms[0];
const engine = Engine.create();
engine.gravity.y = 0;

const sliding = { restitution: 0.9, friction: 0, frictionAir: 0.025 };
const spots = [0, 1, 2, 3].flatMap((row) =>
  Array.from({ length: row + 1 }, (_, at) => ({ x: RING.x + (at - row / 2) * 54, y: RING.y + 90 - row * 47 })),
);
const pins = spots.map(({ x, y }, at) =>
  Bodies.circle(x, y, 12 * Math.sqrt(MASSES[at]), { ...sliding, label: 'pin', mass: MASSES[at] }),
);
const ball = Bodies.circle(240, 600, 17, { ...sliding, label: 'ball', mass: 3, frictionAir: 0.018, isBullet: true });
const cushions = [
  wall(240, 10, 480, 100),
  wall(240, 790, 480, 100),
  wall(-30, 380, 100, 760),
  wall(510, 380, 100, 760),
];
Composite.add(engine.world, [...cushions, ...pins, ball]);

const game = { shots: SHOTS };
engine.plugin.game = game; // The site’s rewind slider restores what is kept here.

// A pin that leaves the ring is out of play: it collides with nothing, and soon stops.
/** @param {import('clatter').Body} pin */
const isStanding = (pin) => pin.collisionFilter.mask !== 0;
Events.on(engine, 'afterUpdate', () => {
  for (const pin of pins) {
    if (Vector.magnitude(Vector.sub(pin.position, RING)) <= RING_RADIUS) continue;
    pin.collisionFilter.mask = 0;
    pin.frictionAir = 0.15;
  }
});

addLayer(480, drawTable);
const { canvas, repaint } = addLayer(480, drawPlay);

/** @type {import('clatter').Vector | null} */
let grip = null;
let aim = { x: 0, y: 0 };
onPointer(canvas, 480, {
  down: (point) => (grip = point),
  move(point) {
    const offset = Vector.sub(grip ?? point, point);
    aim = Vector.mult(offset, Math.min(1, MAX_PULL / Vector.magnitude(offset)));
  },
  up() {
    if (game.shots && ball.speed < 1 && Vector.magnitude(aim) > 10) {
      Body.setVelocity(ball, Vector.mult(aim, 0.17));
      game.shots--;
    }
    grip = null;
    aim = { x: 0, y: 0 };
  },
});

/** @param {CanvasRenderingContext2D} context */
function drawTable(context) {
  polygon(context, points(0, 0, 480, 0, 480, 760, 0, 760), '#14122b');
  polygon(context, points(20, 60, 460, 60, 460, 740, 20, 740), '#17494a');
  line(context, points(18, 58, 462, 58, 462, 742, 18, 742, 18, 58), mint, 4);
  disc(context, RING.x, RING.y, RING_RADIUS, '#1f5f5a');
  ring(context, RING.x, RING.y, RING_RADIUS, cream, 3);
  text(context, 'Drag back and let go.', 240, 680, '#7fc2b4', 18);
  text(context, 'Knock every pin out of the ring.', 240, 705, '#7fc2b4', 18);
}

/** @param {CanvasRenderingContext2D} context */
function drawPlay(context) {
  for (const pin of pins) {
    const [{ x, y }, standing] = [pin.position, isStanding(pin)];
    context.globalAlpha = standing ? 1 : 0.35;
    disc(context, x, y, pin.circleRadius ?? 0, standing ? bright(pin.mass - 1) : slate);
    text(context, standing ? pin.mass : `+${100 * pin.mass}`, x, y + 1, standing ? ink : cream, 17);
  }
  context.globalAlpha = 1;
  drawBall(context, ball);
  context.setLineDash([1, 11]);
  if (grip) line(context, [ball.position, Vector.add(ball.position, Vector.mult(aim, 2))], cream, 5);
}

function outcome() {
  const card = { detail: `${ui.score.value} points`, action: 'Play again' };
  const standing = pins.filter(isStanding);
  if (!standing.length) return { ...card, verdict: 'Ring cleared', stars: Math.min(3, game.shots + 1) };
  const atRest = [ball, ...standing].every(({ speed }) => speed < 0.15);
  return !game.shots && atRest ? { ...card, verdict: 'Out of shots' } : null;
}
const backToOpening = keepOpening(engine);
const showCard = createCard(() => {
  backToOpening();
  game.shots = SHOTS;
});

everyFrame(() => {
  repaint();
  ui.score.value = pins.reduce((sum, pin) => sum + (isStanding(pin) ? 0 : 100 * pin.mass), 0).toLocaleString('en');
  ui.shots.value = game.shots;
  showCard(outcome());
});
Runner.run(Runner.create(), engine);
