/** The race's worlds. Each is given one library or the other, and cannot tell which. */
import { bright, cream, slate } from '../../kit/palette.js';

/** @typedef {Pick<typeof import('clatter'), 'Bodies' | 'Body' | 'Composite' | 'Engine' | 'Events' | 'Render'>} Library */
/** @typedef {(Matter: Library, engine: import('clatter').Engine) => () => string} Course Gives a way to judge it. */

export const WIDTH = 500;
export const HEIGHT = 560;
const FLOOR = HEIGHT - 10;

/** @param {Library} Matter */
function box({ Bodies }) {
  const fixed = { isStatic: true, render: { fillStyle: slate } };
  return [
    Bodies.rectangle(WIDTH / 2, FLOOR + 100, WIDTH + 400, 200, fixed),
    Bodies.rectangle(-94, 0, 200, 2 * HEIGHT, fixed),
    Bodies.rectangle(WIDTH + 94, 0, 200, 2 * HEIGHT, fixed),
  ];
}

/** @type {Record<string, Course>} */
export const courses = {
  'Tall pyramid'(Matter, engine) {
    const [rows, width, height] = [36, 13, 14];
    const bricks = Array.from({ length: rows }).flatMap((_, row) =>
      Array.from({ length: rows - row }, (_, column) => {
        const x = WIDTH / 2 + (column - (rows - row - 1) / 2) * width;
        const render = { fillStyle: bright((row * 5) / rows), strokeStyle: slate, lineWidth: 1 };
        return Matter.Bodies.rectangle(x, FLOOR - (row + 0.5) * height, width, height, { render });
      }),
    );
    Matter.Composite.add(engine.world, [...box(Matter), ...bricks]);
    const top = bricks[bricks.length - 1].position;
    const startY = top.y;
    return () => `The top has sunk ${Math.max(0, Math.round(top.y - startY))} px`;
  },

  'Ball pit'(Matter, engine) {
    const balls = Array.from({ length: 1080 }, (_, index) => {
      const row = Math.floor(index / 36);
      const x = 18 + (index % 36) * 13 + (row % 2) * 6;
      return Matter.Bodies.circle(x, 530 - row * 13, 5.2 + ((index * 7) % 11) / 10, {
        render: { fillStyle: bright(row / 6) },
      });
    });
    Matter.Composite.add(engine.world, [...box(Matter), ...balls]);
    const meanHeight = () => balls.reduce((sum, ball) => sum + FLOOR - ball.position.y, 0) / balls.length;
    // Equal circles cover at most 90.7% of a plane, so a pile lower than this has balls sunk into each other.
    const area = balls.reduce((sum, { circleRadius }) => sum + Math.PI * (circleRadius ?? 0) ** 2, 0);
    const tightHeight = area / (0.907 * (WIDTH - 12));
    return () => `The pile is squashed by ${Math.max(0, Math.round(100 - (200 * meanHeight()) / tightHeight))}%`;
  },

  'Thin wall'(Matter, engine) {
    const wall = Matter.Bodies.rectangle(330, 0, 2, 2 * HEIGHT, { isStatic: true, render: { fillStyle: cream } });
    Matter.Composite.add(engine.world, [...box(Matter), wall]);
    /** @type {import('clatter').Body[]} */
    const shots = [];
    Matter.Events.on(engine, 'beforeUpdate', () => {
      const count = shots.length;
      if (count === 300 || count > engine.timing.timestamp / 50) return;
      const shot = Matter.Bodies.circle(30, 60 + ((count * 53) % 240), 7, {
        restitution: 0.2,
        render: { fillStyle: bright(count) },
      });
      Matter.Body.setVelocity(shot, { x: 25 + ((count * 7) % 30), y: 0 });
      Matter.Composite.add(engine.world, shot);
      shots.push(shot);
    });
    return () => `${shots.filter((shot) => shot.position.x > wall.position.x).length} of ${shots.length} went through`;
  },
};
