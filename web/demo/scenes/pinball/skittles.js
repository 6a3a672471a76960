/** The second table, seen from above: knock pins of different mass out of the ring. */
import { Bodies, Body, Composite, Events, Vector } from 'clatter';
import { bright, cream, ink, mint, slate } from '../../kit/palette.js';
import { disc, line, points, polygon, ring, text } from '../../kit/pen.js';
import { wall } from '../../kit/walls.js';
import { drawBall } from './art.js';

const RING = { x: 240, y: 290 };
const RING_RADIUS = 150;
const MASSES = [1, 2, 1, 3, 5, 2, 1, 4, 3, 1];
const MAX_PULL = 140; // px

/** @param {import('../../shell/stage.js').Stage} stage */
export function skittles(stage) {
  stage.hint('Drag back and let go to shoot. The number on a pin is its mass: heavy pins score more, and move less.');
  stage.engine.gravity.y = 0;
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
  Composite.add(stage.world, [...cushions, ...pins, ball]);

  const game = stage.remember({ shots: 7, score: 0, standing: pins });
  const atRest = () => [ball, ...game.standing].every(({ speed }) => speed < 0.15);
  Events.on(stage.engine, 'afterUpdate', () => {
    for (const pin of game.standing.filter(
      ({ position }) => Vector.magnitude(Vector.sub(position, RING)) > RING_RADIUS,
    )) {
      game.standing = game.standing.filter((other) => other !== pin);
      game.score += 100 * pin.mass;
      pin.collisionFilter.mask = 0;
      pin.frictionAir = 0.15;
    }
  });

  /** @type {import('clatter').Vector | null} */
  let grip = null;
  let aim = { x: 0, y: 0 };
  stage.onPointer({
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

  stage.drawsBodies = false;
  stage.backdrop((context) => {
    polygon(context, points(0, 0, 480, 0, 480, 760, 0, 760), '#14122b');
    polygon(context, points(20, 60, 460, 60, 460, 740, 20, 740), '#17494a');
    line(context, points(18, 58, 462, 58, 462, 742, 18, 742, 18, 58), mint, 4);
    disc(context, RING.x, RING.y, RING_RADIUS, '#1f5f5a');
    ring(context, RING.x, RING.y, RING_RADIUS, cream, 3);
    text(context, 'Drag back and let go.', 240, 680, '#7fc2b4', 18);
    text(context, 'Knock every pin out of the ring.', 240, 705, '#7fc2b4', 18);
  });
  stage.draw((context) => {
    for (const pin of pins) {
      const [{ x, y }, standing] = [pin.position, game.standing.includes(pin)];
      context.globalAlpha = standing ? 1 : 0.35;
      disc(context, x, y, pin.circleRadius ?? 0, standing ? bright(pin.mass - 1) : slate);
      text(context, standing ? pin.mass : `+${100 * pin.mass}`, x, y + 1, standing ? ink : cream, 17);
    }
    context.globalAlpha = 1;
    drawBall(context, ball);
    context.setLineDash([1, 11]);
    if (grip) line(context, [ball.position, Vector.add(ball.position, Vector.mult(aim, 2))], cream, 5);
  });

  stage.hud('Score', () => game.score);
  stage.hud('Shots', () => game.shots);
  stage.outcome(() => {
    const card = { text: `${game.score.toLocaleString('en')} points`, action: 'Play again' };
    if (!game.standing.length) return { ...card, title: 'Ring cleared', stars: Math.min(3, game.shots + 1) };
    return !game.shots && atRest() ? { ...card, title: 'Out of shots' } : null;
  });
}
