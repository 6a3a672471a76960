import { Bodies, Body, Composite, Engine, Events, Render, Runner } from 'clatter';
import { createCard } from '../kit/card.js';
import { addDragging, held } from '../kit/input.js';
import { amber, coral, cream, filled, ink, mint, sky } from '../kit/palette.js';
import { disc, points } from '../kit/pen.js';
import { room, wall } from '../kit/walls.js';

const RUN = 4.5; // px a step
const JUMP = 12.5;

const ui = document.forms[0];
const engine = Engine.create();
const render = Render.create({
  element: document.querySelector('main') ?? document.body,
  engine,
  options: { wireframes: false, background: 'transparent', pixelRatio: 'auto' },
});
addDragging(render);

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
Composite.add(engine.world, [...room(800, 600), ...ledges, ferry, ...coins, hero]);

const state = { facing: 1, grounded: false, groundSpeed: 0 };
const collected = () => coins.filter((coin) => !engine.world.bodies.includes(coin)).length;
engine.plugin.state = state; // The site’s rewind slider restores what is kept here.
const [left, jump, right] = [held(ui.left, 'ArrowLeft'), held(ui.jump, 'ArrowUp'), held(ui.right, 'ArrowRight')];

Events.on(engine, 'beforeUpdate', () => {
  Body.setVelocity(ferry, { x: 2 * Math.cos(engine.timing.timestamp / 1200), y: 0 });
  const direction = Number(right.down) - Number(left.down);
  const y = jump.down && state.grounded ? -JUMP : hero.velocity.y;
  Body.setVelocity(hero, { x: direction * RUN + state.groundSpeed, y });
  state.facing = direction || state.facing;
  Object.assign(state, { grounded: false, groundSpeed: 0 });
});

/** @param {{ pairs: import('clatter').Pair[] }} event */
function touch({ pairs }) {
  for (const { bodyA, bodyB, collision } of pairs) {
    // The normal points from B to A.
    const [other, up] = bodyA === hero ? [bodyB, -collision.normal.y] : [bodyA, collision.normal.y];
    if (other.label === 'coin') Composite.remove(engine.world, other);
    else if (up > 0.7 && hero.velocity.y > -1) Object.assign(state, { grounded: true, groundSpeed: other.velocity.x });
  }
}
Events.on(engine, 'collisionStart', touch);
Events.on(engine, 'collisionActive', touch);

const showCard = createCard(() => {
  Body.setPosition(hero, { x: 280, y: 540 });
  Composite.add(engine.world, coins);
});

const { context } = render;
Events.on(render, 'afterRender', () => {
  for (const side of [-6, 6]) {
    const [x, y] = [hero.position.x + side + state.facing * 4, hero.position.y - 10];
    disc(context, x, y, 5, cream, 6);
    disc(context, x + state.facing * 1.5, y, 2.5, ink);
  }
  ui.coins.value = `${collected()} of ${coins.length}`;
  showCard(
    collected() < coins.length
      ? null
      : { verdict: 'All collected', detail: 'Every coin is yours.', action: 'Play again' },
  );
});

Render.run(render);
Runner.run(Runner.create(), engine);
