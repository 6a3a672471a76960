import { Bodies, Body, Composite, Engine, Events, Joint, Render, Runner } from 'clatter';
import { addDragging, onPress } from '../kit/input.js';
import { bright, cream, filled, ink, steel } from '../kit/palette.js';
import { disc, onBody, ring } from '../kit/pen.js';
import { createSpawner } from '../kit/space.js';
import { room, wall } from '../kit/walls.js';

/**
 * @param {number} x
 * @param {number} y Of the neck.
 * @param {string} shirt
 */
function ragdoll(x, y, shirt) {
  const doll = Composite.create({ label: 'ragdoll' });
  const options = { collisionFilter: { group: Body.nextGroup(true) }, friction: 0.01, frictionAir: 0.004 };

  /** @type {(dx: number, dy: number, length: number, radius: number, color: string) => import('clatter').Body} */
  const limb = (dx, dy, length, radius, color) =>
    Bodies.capsule(x + dx, y + dy, length, radius, { ...options, angle: Math.PI / 2, render: filled(color) });

  /**
   * Adds `bodyB`, hinged to `bodyA`. The limits are in radians from the pose that the doll is built in.
   * @type {(bodyA: import('clatter').Body, bodyB: import('clatter').Body, dx: number, dy: number, range: number[]) => import('clatter').Body}
   */
  const attach = (bodyA, bodyB, dx, dy, range) => {
    const limits = { min: Math.min(...range), max: Math.max(...range) };
    const point = { x: x + dx, y: y + dy };
    Composite.add(doll, [bodyB, Joint.hinge({ bodyA, bodyB, point, limits, render: { visible: false } })]);
    return bodyB;
  };

  const torso = limb(0, 32, 66, 17, shirt);
  Composite.add(doll, torso);
  attach(torso, Bodies.circle(x, y - 16, 18, { ...options, label: 'head', render: filled(cream) }), 0, 0, [-0.6, 0.6]);
  for (const side of [-1, 1]) {
    const arm = attach(torso, limb(side * 20, 24, 40, 7, shirt), side * 20, 11, [0, -side * 2.8]);
    attach(arm, limb(side * 20, 51, 40, 6, cream), side * 20, 37, [0, -side * 2.2]);
    const thigh = attach(torso, limb(side * 9, 74, 48, 8.5, steel), side * 9, 58, [side * 0.3, -side * 1.4]);
    attach(thigh, limb(side * 9, 107, 48, 7.5, steel), side * 9, 90, [0, side * 2.2]);
  }
  return doll;
}

const ui = document.forms[0];
const engine = Engine.create();
const render = Render.create({
  element: document.querySelector('main') ?? document.body,
  engine,
  options: { wireframes: false, background: 'transparent', pixelRatio: 'auto' },
});
addDragging(render);

const stairs = Array.from({ length: 7 }, (_, step) => wall(35 + step * 70, 570 + step * 44, 71, 600));
Composite.add(engine.world, [...room(800, 600), ...stairs]);

const spawn = createSpawner(engine, 800);
let thrown = 0;
function throwDoll() {
  const doll = ragdoll(70, 70, bright(thrown++));
  Composite.rotate(doll, 0.5, { x: 70, y: 120 });
  for (const body of doll.bodies) Body.setVelocity(body, { x: 4, y: 0 });
  spawn(doll);
}
for (let count = 0; count < 4; count++) throwDoll();
onPress(ui.another, ' ', throwDoll);

const { context } = render;
Events.on(render, 'afterRender', () => {
  for (const head of Composite.allBodies(engine.world).filter(({ label }) => label === 'head')) {
    onBody(context, head, () => {
      for (const x of [-6, 6]) disc(context, x, -3, 2.2, ink);
      if (head.speed > 3) disc(context, 0, 8, 4, ink);
      else ring(context, 0, 2, 8, ink, 2, 0.6, Math.PI - 0.6);
    });
  }
});

Render.run(render);
Runner.run(Runner.create(), engine);
