/** The race's worlds. Each is given one library or the other, and cannot tell which. */

/** @typedef {Pick<typeof import('clatter'), 'Bodies' | 'Body' | 'Composite' | 'Engine' | 'Events'>} Library */

/**
 * It goes to a worker as text, so it uses nothing from outside itself.
 * @param {Library} Matter
 * @param {import('clatter').Engine} engine
 * @param {string} name
 * @returns {() => string} Says how the world is holding up.
 */
export function buildCourse(Matter, engine, name) {
  const { Bodies, Body, Composite, Events } = Matter;
  const [WIDTH, FLOOR] = [500, 550];
  const colors = ['#ff6b5e', '#ffc145', '#3ddc97', '#4cb5ff', '#a78bfa'];
  /** @param {number} index */
  const paint = (index) => ({ fillStyle: colors[Math.floor(index) % colors.length] });

  const fixed = { isStatic: true, render: { fillStyle: '#3d4468' } };
  Composite.add(engine.world, [
    Bodies.rectangle(WIDTH / 2, FLOOR + 100, WIDTH + 400, 200, fixed),
    Bodies.rectangle(-94, 0, 200, 2 * FLOOR, fixed),
    Bodies.rectangle(WIDTH + 94, 0, 200, 2 * FLOOR, fixed),
  ]);

  /** @type {Record<string, () => () => string>} */
  const courses = {
    'Tall pyramid'() {
      const [rows, width, height] = [52, 9, 10];
      const bricks = Array.from({ length: rows }).flatMap((_, row) =>
        Array.from({ length: rows - row }, (_, column) => {
          const x = WIDTH / 2 + (column - (rows - row - 1) / 2) * width;
          const render = paint((row * 5) / rows);
          return Bodies.rectangle(x, FLOOR - (row + 0.5) * height, width, height, { render });
        }),
      );
      Composite.add(engine.world, bricks);
      const top = bricks[bricks.length - 1].position;
      const startY = top.y;
      return () => `The top has sunk ${Math.max(0, Math.round(top.y - startY))} px`;
    },

    'Ball pit'() {
      const balls = Array.from({ length: 2400 }, (_, index) => {
        const row = Math.floor(index / 53);
        const x = 12 + (index % 53) * 9 + (row % 2) * 4;
        return Bodies.circle(x, 500 - row * 9, 3.5 + ((index * 7) % 11) / 11, { render: paint(row / 9) });
      });
      Composite.add(engine.world, balls);
      const meanHeight = () => balls.reduce((sum, ball) => sum + FLOOR - ball.position.y, 0) / balls.length;
      // Equal circles cover at most 90.7% of a plane, so a pile lower than this has balls sunk into each other.
      const area = balls.reduce((sum, { circleRadius }) => sum + Math.PI * (circleRadius ?? 0) ** 2, 0);
      const tightHeight = area / (0.907 * (WIDTH - 12));
      return () => `The pile is squashed by ${Math.max(0, Math.round(100 - (200 * meanHeight()) / tightHeight))}%`;
    },

    'Thin wall'() {
      const wall = Bodies.rectangle(330, 0, 2, 2 * FLOOR, { isStatic: true, render: { fillStyle: '#fff4e0' } });
      Composite.add(engine.world, wall);
      /** @type {import('clatter').Body[]} */
      const shots = [];
      Events.on(engine, 'beforeUpdate', () => {
        const count = shots.length;
        if (count === 300 || count > engine.timing.timestamp / 50) return;
        const shot = Bodies.circle(30, 60 + ((count * 53) % 240), 7, {
          restitution: 0.2,
          render: paint(count),
        });
        Body.setVelocity(shot, { x: 25 + ((count * 7) % 30), y: 0 });
        Composite.add(engine.world, shot);
        shots.push(shot);
      });
      return () =>
        `${shots.filter((shot) => shot.position.x > wall.position.x).length} of ${shots.length} went through`;
    },
  };
  return courses[name]();
}
