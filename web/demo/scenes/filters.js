import { Bodies, Composite, Events } from 'clatter';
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

/** @param {import('../shell/stage.js').Stage} stage */
export default function filters(stage) {
  const solidShelves = stage.checkbox('Shelves collide', true);
  Composite.add(stage.world, room(stage));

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
    Composite.add(stage.world, [shelf, ...shapes]);

    Events.on(stage.engine, 'beforeUpdate', () => {
      shelf.collisionFilter.mask = solidShelves.checked ? category : 0;
      shelf.render.opacity = solidShelves.checked ? 1 : 0.2;
    });
  });
}
