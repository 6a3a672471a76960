import { Bodies, Body, Common, Composite, Engine, Events, Runner, Vector } from 'clatter';
import { createCard } from '../kit/card.js';
import { held, onPointer } from '../kit/input.js';
import { addLayer, everyFrame } from '../kit/layer.js';
import { keepOpening } from '../kit/restart.js';
import { drawPlay, drawTable } from './pinball/art.js';
import { createTable, LANE } from './pinball/table.js';

const GOAL = 10000;
const FLIP_SPEED = 0.34; // radians a step
/** @type {Record<string, number>} */
const KICKS = { bumper: 10.5, kicker: 7.5 }; // px a step
const BALL_SAVE = 6000; // ms after the launch in which a lost ball is given back

const ui = document.forms[0];
const engine = Engine.create();
const table = createTable();
const ball = Bodies.circle(LANE.x, LANE.y, 10, {
  label: 'ball',
  friction: 0,
  frictionAir: 0.002,
  restitution: 0.3,
  isBullet: true,
  maxSpeed: 24,
});
Composite.add(engine.world, [table.composite, ball]);
engine.gravity.y = 0.7;

const newGame = () => ({
  score: 0,
  balls: 3,
  multiplier: 1,
  charge: 0, // Of the plunger, from 0 to 1.
  savedUntil: /** @type {number | null} */ (null),
  lit: /** @type {number[]} */ ([]), // The ids of letters.
  hitAt: /** @type {Record<number, number>} */ ({}), // By body id.
});
const game = newGame();
engine.plugin.game = game; // The site’s rewind slider restores what is kept here.
const now = () => engine.timing.timestamp;

addLayer(480, (context) => drawTable(context, table));
const { canvas, repaint } = addLayer(480, (context) =>
  drawPlay(context, table, ball, { ...game, now: now(), waiting: waiting() }),
);

// Each finger holds the flipper on its side, and the plunger.
const keys = [held(ui.left, 'ArrowLeft'), held(ui.right, 'ArrowRight')];
const plunger = held(ui.launch, ' ');
/** @type {Map<number, number>} */
const fingers = new Map();
onPointer(canvas, 480, {
  down: ({ x }, id) => fingers.set(id, x < 240 ? 0 : 1),
  up: (_, id) => fingers.delete(id),
});
const waiting = () => game.balls > 0 && Vector.magnitude(Vector.sub(ball.position, LANE)) < 12;

Events.on(engine, 'beforeUpdate', () => {
  table.flippers.forEach(({ hinge, upwards }, side) => {
    const isUp = keys[side].down || [...fingers.values()].includes(side);
    hinge.motor = { speed: upwards * (isUp ? FLIP_SPEED : -FLIP_SPEED / 2), maxTorque: 60 };
  });

  if (waiting() && (plunger.down || fingers.size)) game.charge = Math.min(1, game.charge + 0.025);
  else if (game.charge) {
    Body.setVelocity(ball, { x: 0, y: -16 - 7 * game.charge });
    game.charge = 0;
    game.savedUntil ??= now() + BALL_SAVE;
  }

  if (game.balls && ball.position.y > 800) {
    if (now() > (game.savedUntil ?? 0)) Object.assign(game, { balls: game.balls - 1, savedUntil: null });
    Body.setPosition(ball, LANE);
    Body.setVelocity(ball, { x: 0, y: 0 });
  }
});

Events.on(engine, 'collisionStart', ({ pairs }) => {
  for (const { bodyA, bodyB, collision } of pairs) {
    // The normal points from B to A; `away` points from the table to the ball.
    const [part, away] = bodyA === ball ? [bodyB, collision.normal] : [bodyA, Vector.neg(collision.normal)];
    if (part.label === 'bumper' || (part.label === 'kicker' && away.y < -0.3 && Math.abs(away.x) > 0.6)) {
      // A little scatter, or the ball could pass between the two kickers for ever.
      const kick = Vector.rotate(Vector.mult(away, KICKS[part.label]), Common.random(-0.3, 0.3));
      Body.setVelocity(ball, Vector.add(kick, Vector.mult(ball.velocity, 0.2)));
      award(part, part.label === 'bumper' ? 100 : 30);
    } else if (part.label === 'letter' && !game.lit.includes(part.id)) {
      game.lit = [...game.lit, part.id];
      award(part, 250);
      if (game.lit.length < table.letters.length) continue;
      for (const letter of table.letters) award(letter, 200);
      Object.assign(game, { lit: [], multiplier: game.multiplier + 1 });
    }
  }
});

/** @param {import('clatter').Body} part @param {number} points */
function award(part, points) {
  game.score += points * game.multiplier;
  game.hitAt = { ...game.hitAt, [part.id]: now() };
}

function outcome() {
  if (game.balls) return null;
  const stars = Math.min(3, Math.floor(game.score / GOAL));
  const detail = `${ui.score.value} points, against a goal of ${ui.goal.value}`;
  return { verdict: stars ? 'Table beaten' : 'Game over', detail, stars, action: 'Play again' };
}
const backToOpening = keepOpening(engine);
const showCard = createCard(() => {
  backToOpening();
  Object.assign(game, newGame());
  plunger.down = false; // The Space that starts a game does not launch its ball.
});

ui.goal.value = GOAL.toLocaleString('en');
everyFrame(() => {
  repaint();
  ui.score.value = game.score.toLocaleString('en');
  ui.balls.value = game.balls;
  showCard(outcome());
});
Runner.run(Runner.create(), engine);
