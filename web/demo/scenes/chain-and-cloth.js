import { Bodies, Body, Composite, Composites, Constraint, Engine, Events, Render, Runner } from 'clatter';
import { addDragging } from '../kit/input.js';
import { amber, bright, coral, cream, filled, slate } from '../kit/palette.js';
import { line, points, polygon } from '../kit/pen.js';
import { room } from '../kit/walls.js';

const COLUMNS = 19;
const ROWS = 15;

const engine = Engine.create();
const render = Render.create({
  element: document.querySelector('main') ?? document.body,
  engine,
  options: { wireframes: false, background: 'transparent', pixelRatio: 'auto' },
});
addDragging(render);

// Bodies that share a negative group never collide with each other.
const linkOptions = {
  collisionFilter: { group: Body.nextGroup(true) },
  chamfer: { radius: 6 },
  render: filled(amber),
};
const chain = Composites.stack(170, 44, 9, 1, -8, 0, (/** @type {number} */ x, /** @type {number} */ y) =>
  Bodies.rectangle(x, y, 44, 14, linkOptions),
);
Composites.chain(chain, 0.41, 0, -0.41, 0, { length: 0, stiffness: 1, render: { strokeStyle: cream } });
Composite.add(
  chain,
  Constraint.create({ pointA: { x: 174, y: 51 }, bodyB: chain.bodies[0], pointB: { x: -18, y: 0 }, length: 0 }),
);

const knotOptions = { collisionFilter: { group: Body.nextGroup(true) }, friction: 0, render: { visible: false } };
const cloth = Composites.stack(380, 110, COLUMNS, ROWS, 0, 0, (/** @type {number} */ x, /** @type {number} */ y) =>
  Bodies.circle(x, y, 10, knotOptions),
);
Composites.mesh(cloth, COLUMNS, ROWS, false, { stiffness: 0.9, render: { visible: false } });
// Stiff threads push as well as pull, and would lock a fold in. With soft ones across, gravity shakes it out.
const hem = cloth.bodies[0].position.y;
for (const thread of cloth.constraints) {
  const [from, to] = [Constraint.pointAWorld(thread), Constraint.pointBWorld(thread)];
  if (from.y === to.y && from.y > hem) thread.stiffness = 0.05;
}
for (let column = 0; column < COLUMNS; column += 3) Body.setStatic(cloth.bodies[column], true);

const ball = Bodies.circle(60, 420, 42, { label: 'ball', density: 0.003, restitution: 0.4, render: filled(coral) });
Body.setVelocity(ball, { x: 17, y: -8 });
Composite.add(engine.world, [...room(800, 600), chain, cloth, ball]);

const { context } = render;
Events.on(render, 'afterRender', () => {
  line(context, points(370, 116, 770, 116), slate, 12);
  // The knots are hidden; what shows is a patch of colour between each four of them.
  for (let row = 0; row < ROWS - 1; row++) {
    for (let column = 0; column < COLUMNS - 1; column++) {
      const corners = [0, 1, COLUMNS + 1, COLUMNS].map((step) => cloth.bodies[row * COLUMNS + column + step].position);
      context.globalAlpha = (row + column) % 2 ? 0.95 : 0.7;
      polygon(context, corners, bright(3 + (Math.floor(column / 3) % 2)));
    }
  }
  context.globalAlpha = 1;
});

Render.run(render);
Runner.run(Runner.create(), engine);
