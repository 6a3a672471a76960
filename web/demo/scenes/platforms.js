import { Bodies, Body, Composite, Events } from 'clatter';
import { amber, coral, cream, filled, ink, mint, sky } from '../kit/palette.js';
import { disc, points } from '../kit/pen.js';
import { room, wall } from '../kit/walls.js';

const RUN = 4.5; // px a step
const JUMP = 12.5;

/** @param {import('../shell/stage.js').Stage} stage */
export default function platforms(stage) {
  const { engine } = stage;
  // oneWay points out of the solid side: here, upwards.
  const ledge = { oneWay: { x: 0, y: -1 }, chamfer: { radius: 5 } };
  const spots = points(170, 470, 400, 470, 650, 400, 130, 350, 680, 170, 130, 130);
  const ledges = spots.map(({ x, y }) => wall(x, y, 150, 12, { ...ledge, render: filled(mint) }));
  const ferry = Bodies.rectangle(400, 255, 150, 12, { ...ledge, isKinematic: true, render: filled(sky) });
  const coins = spots.map(({ x, y }) =>
    Bodies.circle(x, y - 42, 12, { label: 'coin', isStatic: true, isSensor: true, render: filled(amber) }),
  );
  const hero = Bodies.capsule(280, 540, 52, 16, {
    label: 'hero',
    angle: Math.PI / 2,
    inertia: Infinity,
    friction: 0,
    frictionAir: 0,
    gravityScale: 1.8,
    render: filled(coral),
  });
  Composite.add(stage.world, [...room(stage), ...ledges, ferry, ...coins, hero]);

  const state = stage.remember({ coins: 0, facing: 1, footing: /** @type {import('clatter').Body | null} */ (null) });
  const [left, jump, right] = [
    stage.hold('Left', 'ArrowLeft'),
    stage.hold('Jump', 'ArrowUp'),
    stage.hold('Right', 'ArrowRight'),
  ];

  Events.on(engine, 'beforeUpdate', () => {
    Body.setVelocity(ferry, { x: 2 * Math.cos(engine.timing.timestamp / 1200), y: 0 });
    const direction = Number(right.down) - Number(left.down);
    const y = jump.down && state.footing ? -JUMP : hero.velocity.y;
    Body.setVelocity(hero, { x: direction * RUN + (state.footing?.velocity.x ?? 0), y });
    state.facing = direction || state.facing;
    state.footing = null;
  });

  /** @param {{ pairs: import('clatter').Pair[] }} event */
  function touch({ pairs }) {
    for (const { bodyA, bodyB, collision } of pairs) {
      // The normal points from B to A.
      const [other, up] = bodyA === hero ? [bodyB, -collision.normal.y] : [bodyA, collision.normal.y];
      if (other.label === 'coin') {
        Composite.remove(stage.world, other);
        state.coins++;
      } else if (up > 0.7 && hero.velocity.y > -1) state.footing = other;
    }
  }
  Events.on(engine, 'collisionStart', touch);
  Events.on(engine, 'collisionActive', touch);

  stage.hud('Coins', () => `${state.coins} of ${coins.length}`);
  stage.outcome(() =>
    state.coins < coins.length ? null : { title: 'All collected', text: 'Every coin is yours.', action: 'Play again' },
  );
  stage.draw((context) => {
    for (const side of [-6, 6]) {
      const [x, y] = [hero.position.x + side + state.facing * 4, hero.position.y - 10];
      disc(context, x, y, 5, cream, 6);
      disc(context, x + state.facing * 1.5, y, 2.5, ink);
    }
  });
}
