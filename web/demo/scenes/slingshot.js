import { Bodies, Body, Composite, Engine, Events, Runner, Vector } from 'clatter';
import { createCard } from '../kit/card.js';
import { onPointer } from '../kit/input.js';
import { everyFrame } from '../kit/layer.js';
import { wall } from '../kit/walls.js';
import { GROUND, levels, MATERIALS, SLING } from './slingshot/levels.js';
import { createView } from './slingshot/view.js';

const MAX_PULL = 95; // px
const POWER = 0.19; // Launch speed, in px a step, for each px of pull.
const RELOAD = 1200; // ms
const GRAZE = 1.5; // Hits slower than this, in px a step, do no harm.
const SPARE_SHOT = 1000; // points

const ui = document.forms[0];
const engine = Engine.create();
const { world } = engine;
const level = () => levels[ui.level.value - 1];

function newGame() {
  Composite.clear(world, false);
  Composite.add(world, [wall(500, GROUND + 50, 1400, 100), ...level().build()]);
  engine.timing.timestamp = 0;
  return {
    shots: level().shots,
    score: 0,
    firedAt: -Infinity,
    eventAt: 0, // When something last flew or broke.
    damage: /** @type {Record<number, number>} */ ({}), // By body id; a piece breaks at 1.
  };
}
const game = newGame();
engine.plugin.game = game; // The site’s rewind slider restores what is kept here.
const restart = () => Object.assign(game, newGame());
ui.onchange = restart;

const now = () => engine.timing.timestamp;
const grumps = () => world.bodies.filter(({ label }) => label === 'grump').length;
const loaded = () => game.shots > 0 && grumps() > 0 && now() > game.firedAt + RELOAD;

// Aiming: the hedgehog is only a picture until it is let go.
/** @type {import('clatter').Vector | null} */
let grip = null;
let pull = { x: 0, y: 0 };
/** @param {import('clatter').Vector} point */
function drawBack(point) {
  const offset = Vector.sub(point, grip ?? point);
  pull = Vector.mult(offset, Math.min(1, MAX_PULL / Vector.magnitude(offset)));
}
function letGo() {
  if (loaded() && Vector.magnitude(pull) > 15) {
    const { x, y } = Vector.add(SLING, pull);
    const shot = Bodies.circle(x, y, 20, {
      label: 'hedgehog',
      density: 0.005,
      frictionAir: 0,
      restitution: 0.3,
      isBullet: true,
    });
    Body.setVelocity(shot, Vector.mult(pull, -POWER));
    Body.setAngularVelocity(shot, 0.2);
    Composite.add(world, shot);
    Object.assign(game, { shots: game.shots - 1, firedAt: now(), eventAt: now() });
  }
  grip = null;
  pull = { x: 0, y: 0 };
}

/** Where a shot would be every third step. */
function trail() {
  const fall = engine.gravity.y * engine.gravity.scale * (1000 / 60) ** 2;
  return Array.from({ length: 13 }, (_, dot) => {
    const steps = 3 * (dot + 1);
    const straight = Vector.add(SLING, Vector.mult(pull, 1 - POWER * steps));
    return { x: straight.x, y: straight.y + (fall * steps * (steps + 1)) / 2 };
  });
}

const view = createView(engine, () => ({ ...game, pull, loaded: loaded(), trail: grip && loaded() ? trail() : [] }));
onPointer(view.canvas, 1000, { down: (point) => (grip = point), move: drawBack, up: letGo });

/** @param {import('clatter').Body} piece */
function smash(piece) {
  const counts = !outcome();
  Composite.remove(world, piece);
  if (!counts) return;
  game.score += MATERIALS[piece.label].points;
  game.eventAt = now();
  if (piece.label === 'grump' && !grumps()) game.score += game.shots * SPARE_SHOT;
  view.burst(piece);
}

// collisionStart comes before the bounce, so the velocities are still those of the approach.
Events.on(engine, 'collisionStart', ({ pairs }) => {
  for (const pair of pairs) {
    const { bodyA, bodyB, collision } = pair;
    const speed = Math.abs(Vector.dot(Vector.sub(bodyA.velocity, bodyB.velocity), collision.normal));
    for (const [piece, hitter] of [
      [bodyA, bodyB],
      [bodyB, bodyA],
    ]) {
      if (hitter.label === 'wall' && piece.label === 'hedgehog') piece.frictionAir = 0.02;
      if (speed < GRAZE || !MATERIALS[piece.label] || game.damage[piece.id] >= 1) continue;
      const share = 1 / (1 + piece.mass / hitter.mass); // Of the blow: the lighter body takes more.
      const damage = (game.damage[piece.id] ?? 0) + (speed * share) / MATERIALS[piece.label].strength;
      game.damage = { ...game.damage, [piece.id]: damage };
      if (damage < 1) continue;
      smash(piece);
      // What breaks does not stop the hitter; it only slows it.
      pair.isActive = false;
      if (!hitter.isStatic) Body.setVelocity(hitter, Vector.mult(hitter.velocity, 0.72));
    }
  }
});
Events.on(engine, 'afterUpdate', () => {
  // What has left the view is gone: a grump out there could not be aimed at.
  const outside = world.bodies.filter(({ bounds: { min, max } }) => min.x > 1000 || max.x < 0 || min.y > 620);
  for (const body of outside) {
    if (MATERIALS[body.label]) smash(body);
    else Composite.remove(world, body);
  }
});

function outcome() {
  const detail = `${ui.score.value} points`;
  if (grumps())
    return !game.shots && now() > game.eventAt + 5000
      ? { verdict: 'Out of hedgehogs', detail, action: 'Try again' }
      : null;
  // Falling pieces still score, so the card waits for a lull. Nothing scores after it.
  if (now() < game.eventAt + 1500) return null;
  const stars = Math.max(1, Math.min(3, 3 + level().par - (level().shots - game.shots)));
  if (level() === levels.at(-1)) return { verdict: 'Every grump popped', detail, stars, action: 'Play again' };
  return { verdict: 'Level cleared', detail, stars, action: 'Next level' };
}
const showCard = createCard(() => {
  if (!grumps()) ui.level.value = (ui.level.value % levels.length) + 1;
  restart();
});

everyFrame(() => {
  view.repaint();
  ui.grumps.value = grumps();
  ui.shots.value = game.shots;
  ui.score.value = game.score.toLocaleString('en');
  showCard(outcome());
});
Runner.run(Runner.create(), engine);
