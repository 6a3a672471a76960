import { Bodies, Composite, Engine, Events, Render, Runner } from 'clatter';
import { addDragging } from '../kit/input.js';
import { amber, coral, filled, sky } from '../kit/palette.js';
import { room, wall } from '../kit/walls.js';

// Categories are bits. Two bodies collide when the mask of each holds the category of the other.
const ROOM = 1;
const SHELF = 2;
const KINDS = [
  { category: 4, sides: 3, color: coral },
  { category: 8, sides: 4, color: amber },
  { category: 16, sides: 6, color: sky },
];

const ui = document.forms[0];
const engine = Engine.create();
const render = Render.create({
  element: document.querySelector('main') ?? document.body,
  engine,
  options: { wireframes: false, background: 'transparent', pixelRatio: 'auto' },
});
addDragging(render);

Composite.add(engine.world, room(800, 600));

KINDS.forEach(({ category, sides, color }, level) => {
  const shelf = wall(400, 230 + level * 120, 740, 10, {
    collisionFilter: { category: SHELF, mask: category },
    render: { fillStyle: color },
  });
  const shapes = Array.from({ length: 8 }, (_, index) =>
    Bodies.polygon(140 + index * 70 + level * 14, 40 + ((index + level) % 3) * 45, sides, 30, {
      angle: index,
      collisionFilter: { category, mask: ROOM | SHELF | category },
      render: filled(color),
    }),
  );
  Composite.add(engine.world, [shelf, ...shapes]);

  Events.on(engine, 'beforeUpdate', () => {
    shelf.collisionFilter.mask = ui.solidShelves.checked ? category : 0;
    shelf.render.opacity = ui.solidShelves.checked ? 1 : 0.2;
  });
});

Render.run(render);
Runner.run(Runner.create(), engine);
