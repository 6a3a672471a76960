import { Bodies, Body, Common, Composite, Engine, Events, Joint, Render, Runner } from 'clatter';
import { addDragging, onPress } from '../kit/input.js';
import { bright, cream, filled, steel } from '../kit/palette.js';
import { disc } from '../kit/pen.js';
import { room } from '../kit/walls.js';

const ui = document.forms[0];
const engine = Engine.create();
const render = Render.create({
  element: document.querySelector('main') ?? document.body,
  engine,
  options: { wireframes: false, background: 'transparent', pixelRatio: 'auto' },
});
addDragging(render);

const parcel = Bodies.rectangle(400, 540, 76, 64, {
  label: 'parcel',
  frictionAir: 0.05,
  chamfer: { radius: 6 },
  render: filled(cream),
});
const bunch = Array.from({ length: 7 }, (_, index) =>
  Bodies.circle(190 + index * 70, 400, 33, {
    density: 0.0004,
    frictionAir: 0.05,
    restitution: 0.5,
    render: filled(bright(index)),
  }),
);
const strings = Composite.create({
  constraints: bunch.map((balloon, index) =>
    Joint.rope({
      bodyA: parcel,
      pointA: { x: 0, y: -32 },
      bodyB: balloon,
      pointB: { x: 0, y: 33 },
      length: 225 - (index % 2) * 70,
      render: { strokeStyle: steel, lineWidth: 1.5, anchors: false },
    }),
  ),
});
const confetti = Array.from({ length: 50 }, (_, index) =>
  Bodies.rectangle(Common.random(0, 800), Common.random(0, 600), 12, 5, {
    frictionAir: 0,
    collisionFilter: { mask: 0 },
    render: { fillStyle: bright(index) },
  }),
);
for (const scrap of confetti) Body.setAngularVelocity(scrap, Common.random(-0.1, 0.1));
Composite.add(engine.world, [...confetti, ...room(800, 600), parcel, ...bunch, strings]);

Events.on(engine, 'beforeUpdate', () => {
  for (const balloon of bunch) balloon.gravityScale = ui.lift.valueAsNumber;
  for (const scrap of confetti) {
    scrap.maxSpeed = ui.fall.valueAsNumber;
    if (Math.abs(scrap.position.y - 300) > 310)
      Body.setPosition(scrap, { x: scrap.position.x, y: scrap.position.y > 0 ? -5 : 605 });
  }
});

onPress(ui.cut, ' ', () => Composite.remove(strings, strings.constraints.slice(-1)));

const { context } = render;
Events.on(render, 'afterRender', () => {
  for (const { position } of bunch) disc(context, position.x - 12, position.y - 13, 6, '#ffffff70', 9);
});

Render.run(render);
Runner.run(Runner.create(), engine);
