import { Bodies, Body, Common, Composite, Events, Vector } from 'clatter';
import { drawPlay, drawTable } from './pinball/art.js';
import { skittles } from './pinball/skittles.js';
import { createTable, LANE } from './pinball/table.js';

const GOAL = 10000;
const FLIP_SPEED = 0.34; // radians a step
/** @type {Record<string, number>} */
const KICKS = { bumper: 10.5, kicker: 7.5 }; // px a step
const BALL_SAVE = 6000; // ms after the launch in which a lost ball is given back

/** @param {import('../shell/stage.js').Stage} stage */
export default function pinball(stage) {
  if (stage.choice('Table', ['Flippers', 'Skittles']) === 'Skittles') return skittles(stage);

  const { engine } = stage;
  const table = createTable();
  const ball = Bodies.circle(LANE.x, LANE.y, 10, {
    label: 'ball',
    friction: 0,
    frictionAir: 0.002,
    restitution: 0.3,
    isBullet: true,
    maxSpeed: 24,
  });
  Composite.add(stage.world, [table.composite, ball]);
  engine.gravity.y = 0.7;

  const game = stage.remember({
    score: 0,
    balls: 3,
    multiplier: 1,
    charge: 0, // Of the plunger, from 0 to 1.
    savedUntil: /** @type {number | null} */ (null),
    lit: /** @type {import('clatter').Body[]} */ ([]),
    hitAt: /** @type {Record<number, number>} */ ({}), // By body id.
  });
  const now = () => engine.timing.timestamp;

  // Each finger holds the flipper on its side, and the plunger.
  const keys = [stage.hold('Left', 'ArrowLeft'), stage.hold('Right', 'ArrowRight')];
  const plunger = stage.hold('Hold to launch', ' ');
  /** @type {Map<number, number>} */
  const fingers = new Map();
  stage.onPointer({
    down: ({ x }, id) => fingers.set(id, x < stage.width / 2 ? 0 : 1),
    up: (_, id) => fingers.delete(id),
  });
  const waiting = () => game.balls > 0 && Vector.magnitude(Vector.sub(ball.position, LANE)) < 12;

  Events.on(engine, 'beforeUpdate', () => {
    table.flippers.forEach(({ hinge, upwards }, side) => {
      const held = keys[side].down || [...fingers.values()].includes(side);
      hinge.motor = { speed: upwards * (held ? FLIP_SPEED : -FLIP_SPEED / 2), maxTorque: 60 };
    });

    if (waiting() && (plunger.down || fingers.size)) game.charge = Math.min(1, game.charge + 0.025);
    else if (game.charge) {
      Body.setVelocity(ball, { x: 0, y: -16 - 7 * game.charge });
      game.charge = 0;
      game.savedUntil ??= now() + BALL_SAVE;
    }

    if (game.balls && ball.position.y > stage.height + 40) {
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
      } else if (part.label === 'letter' && !game.lit.includes(part)) {
        game.lit = [...game.lit, part];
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

  stage.drawsBodies = false;
  stage.backdrop((context) => drawTable(context, table));
  stage.draw((context) => drawPlay(context, table, ball, { ...game, now: now(), waiting: waiting() }));
  stage.hud('Score', () => game.score);
  stage.hud('Balls', () => game.balls);
  stage.readout('Goal', () => GOAL);
  stage.outcome(() => {
    if (game.balls) return null;
    const text = `${game.score.toLocaleString('en')} points, against a goal of ${GOAL.toLocaleString('en')}`;
    const stars = Math.min(3, Math.floor(game.score / GOAL));
    return { title: stars ? 'Table beaten' : 'Game over', text, stars, action: 'Play again' };
  });
}
