import { Bodies, Body, Composite, Constraint, Engine, Events, Runner, Vector } from 'clatter';
import { createCard } from '../kit/card.js';
import { onPointer } from '../kit/input.js';
import { addLayer, everyFrame } from '../kit/layer.js';
import { text } from '../kit/pen.js';
import { drawMuncher, drawPad, drawRope, drawStar, drawSweet, drawSwipe, drawWallpaper } from './cut-the-rope/art.js';
import { levels } from './cut-the-rope/levels.js';

/** @typedef {import('clatter').Vector} Point */

const LINK = 18; // px, about

/**
 * A string of light beads from a peg to the sweet.
 * @param {Point} peg
 * @param {import('clatter').Body} sweet
 */
function createRope(peg, sweet) {
  const span = Vector.sub(sweet.position, peg);
  const count = Math.round(Vector.magnitude(span) / LINK);
  const bodies = Array.from({ length: count - 1 }, (_, index) => {
    const { x, y } = Vector.add(peg, Vector.mult(span, (index + 1) / count));
    return Bodies.circle(x, y, 3, { mass: 0.06, frictionAir: 0.02, collisionFilter: { mask: 0 } });
  });
  const constraints = [...bodies, sweet].map((bodyB, index) =>
    Constraint.create(index ? { bodyA: bodies[index - 1], bodyB } : { pointA: { ...peg }, bodyB }),
  );
  return Composite.create({ label: 'rope', bodies, constraints });
}

/** @type {(link: import('clatter').Constraint) => Point[]} */
const endsOf = (link) => [Constraint.pointAWorld(link), Constraint.pointBWorld(link)];

/** Whether two line segments cross. @type {(first: Point[], second: Point[]) => boolean} */
const cross = ([a, b], [c, d]) =>
  Vector.cross3(a, b, c) * Vector.cross3(a, b, d) <= 0 && Vector.cross3(c, d, a) * Vector.cross3(c, d, b) < 0;

const ui = document.forms[0];
const engine = Engine.create();
const { world } = engine;

function buildLevel() {
  const level = levels[ui.level.value - 1];
  const sensor = { isStatic: true, isSensor: true };
  const sweet = Bodies.circle(level.sweet.x, level.sweet.y, 21, {
    label: 'sweet',
    mass: 1,
    frictionAir: 0.003,
    friction: 0,
  });
  const ropes = level.pegs.map((peg) => createRope(peg, sweet));
  const stars = level.stars.map(({ x, y }) => Bodies.circle(x, y, 22, { ...sensor, label: 'star' }));
  const mouth = Bodies.circle(level.mouth.x, level.mouth.y, 36, { ...sensor, label: 'mouth' });
  const pads = level.pads.map(({ x, y, angle }) => Bodies.capsule(x, y, 130, 11, { isStatic: true, angle }));
  for (const pad of pads) pad.restitution = 0.95;
  Body.setAngularVelocity(sweet, 0.02);

  Composite.clear(world, false);
  Composite.add(world, [sweet, ...ropes, ...stars, mouth, ...pads]);
  engine.timing.timestamp = 0;
  const game = { takenAt: stars.map(() => Infinity), eatenAt: Infinity };
  engine.plugin.game = game; // The site’s rewind slider restores what is kept here.
  return { level, sweet, ropes, stars, mouth, pads, game };
}
let { level, sweet, ropes, stars, mouth, pads, game } = buildLevel();
const restart = () => ({ level, sweet, ropes, stars, mouth, pads, game } = buildLevel());
ui.onchange = restart;

addLayer(540, drawWallpaper);
const { canvas, repaint } = addLayer(540, draw);

const now = () => engine.timing.timestamp;
const taken = () => game.takenAt.filter(Number.isFinite).length;

/** @param {import('clatter').Composite} rope */
function untie(rope) {
  const knot = rope.constraints.find(({ bodyB }) => bodyB === sweet);
  if (knot) Composite.remove(rope, knot);
}

// Cutting a rope is removing one constraint. The loose end drops off too, or its weight would spoil the throw.
/** @type {(Point & { time: number })[]} */
let swipe = [];
let swiping = false;
onPointer(canvas, 540, {
  down(point) {
    swiping = true;
    swipe = [{ ...point, time: performance.now() }];
  },
  move(point) {
    if (!swiping) return;
    const stroke = [swipe[swipe.length - 1], point];
    for (const rope of ropes) {
      const link = rope.constraints.find((candidate) => cross(stroke, endsOf(candidate)));
      if (!link) continue;
      Composite.remove(rope, link);
      untie(rope);
    }
    swipe = [...swipe.slice(-20), { ...point, time: performance.now() }];
  },
  up: () => (swiping = false),
});

Events.on(engine, 'beforeUpdate', () => {
  const x = level.mouth.x + (level.roam ?? 0) * Math.sin(Math.min(now(), game.eatenAt) / 700);
  Body.setPosition(mouth, { x, y: level.mouth.y });
});
Events.on(engine, 'collisionStart', ({ pairs }) => {
  for (const body of pairs.flatMap(({ bodyA, bodyB }) => [bodyA, bodyB])) {
    game.takenAt = game.takenAt.map((time, index) => (stars[index] === body ? Math.min(time, now()) : time));
    if (body !== mouth) continue;
    game.eatenAt = now();
    Composite.remove(world, sweet);
    ropes.forEach(untie);
  }
});

/** @param {CanvasRenderingContext2D} context */
function draw(context) {
  text(context, level.tip, 270, 701, '#9ccbd6', 17);
  for (const pad of pads) drawPad(context, pad);
  stars.forEach(({ position }, index) => drawStar(context, position, now(), now() - game.takenAt[index]));
  drawMuncher(context, mouth.position, sweet.position, now(), now() - game.eatenAt);
  ropes.forEach((rope, index) => drawRope(context, level.pegs[index], rope.constraints.map(endsOf)));
  if (now() < game.eatenAt) drawSweet(context, sweet);
  drawSwipe(
    context,
    swipe.filter(({ time }) => performance.now() - time < 180),
  );
}

const score = () => 1000 * taken() + (Number.isFinite(game.eatenAt) ? 500 : 0);
function outcome() {
  if (sweet.position.y > 920) return { verdict: 'Missed', detail: 'Still hungry.', action: 'Try again' };
  if (now() < game.eatenAt + 900) return null;
  const action = level === levels.at(-1) ? 'Play again' : 'Next level';
  return { verdict: 'Delicious', detail: `${ui.score.value} points`, stars: taken(), action };
}
const showCard = createCard(() => {
  if (Number.isFinite(game.eatenAt)) ui.level.value = (ui.level.value % levels.length) + 1;
  restart();
});

everyFrame(() => {
  repaint();
  ui.taken.value = `${taken()} of 3`;
  ui.score.value = score().toLocaleString('en');
  showCard(outcome());
});
Runner.run(Runner.create(), engine);
