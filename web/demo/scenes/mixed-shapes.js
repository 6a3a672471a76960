import { Bodies, Body, Common, Composite, Composites } from 'clatter';
import { bright, filled } from '../kit/palette.js';
import { room } from '../kit/walls.js';

/**
 * @param {number} x
 * @param {number} y
 */
function anyShape(x, y) {
  const size = Common.random(16, 30);
  const render = filled(bright(Common.random(0, 5)));
  const makers = [
    () => Bodies.circle(x, y, size, { restitution: 0.5, render }),
    () => Bodies.rectangle(x, y, size * 2, size * 1.4, { chamfer: { radius: 6 }, render }),
    () => Bodies.polygon(x, y, Common.choose([3, 5, 6]), size * 1.1, { render }),
    () => Bodies.trapezoid(x, y, size * 2, size * 1.4, 0.4, { render }),
    () => Bodies.capsule(x, y, size * 2.2, size / 2, { render }),
    () => {
      const flat = { render: { fillStyle: render.fillStyle } };
      return Body.create({ parts: [Bodies.rectangle(x, y, 54, 16, flat), Bodies.rectangle(x, y, 16, 54, flat)] });
    },
  ];
  return Common.choose(makers)();
}

/** @param {import('../shell/stage.js').Stage} stage */
export default function mixedShapes(stage) {
  Composite.add(stage.world, [...room(stage), Composites.stack(50, 20, 12, 7, 8, 4, anyShape)]);
  stage.button('Add ten more', () => Composite.add(stage.world, Composites.stack(90, 20, 10, 1, 12, 0, anyShape)));
}
