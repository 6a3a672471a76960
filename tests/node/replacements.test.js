// Matter.js's other functions and constants that programs replace.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Clatter, testAgainstMatter, warningsOf } from './support/libraries.js';
import { floorScene, replacing } from './support/replacing.js';

const after = (edit) => (stock) => (pair, collision, timestamp) => {
  stock(pair, collision, timestamp);
  edit(pair);
};

testAgainstMatter(
  'Pair.update decides restitution',
  (Matter) =>
    replacing(
      Matter.Pair,
      'update',
      after((pair) => (pair.restitution = pair.bodyB.bounce)),
      () => {
        const s = floorScene(Matter, { gravity: { y: 0 } });
        const boxes = [0, 0.8].map((bounce, i) =>
          s.add(
            Matter.Bodies.polygon(100 * i, 200, 4, 20, {
              bounce,
              angle: Math.PI / 4,
              restitution: 0.4,
              frictionAir: 0,
            }),
          ),
        );
        for (const box of boxes) Matter.Body.setVelocity(box, { x: 0, y: 7 });
        s.run(30);
        return boxes.map((box) => box.velocity.y);
      },
    ),
  { abs: 0.5 },
);

testAgainstMatter(
  'Pair.update decides friction in every update, and for no longer',
  (Matter) => {
    const s = floorScene(Matter);
    const box = s.box(0, 280, { frictionAir: 0 });
    s.run(30);
    Matter.Body.setVelocity(box, { x: 3, y: 0 });
    replacing(
      Matter.Pair,
      'update',
      after((pair) => (pair.friction = 0)),
      () => s.run(60),
    );
    const slid = box.velocity.x;
    s.run(120);
    return [slid, box.velocity.x];
  },
  { abs: 0.05 },
);

testAgainstMatter('Pair.update may switch a pair off', (Matter) =>
  replacing(
    Matter.Pair,
    'update',
    after((pair) => (pair.isActive = !pair.bodyB.isGhost)),
    () => {
      const s = floorScene(Matter);
      const boxes = [s.box(0, 280), s.box(100, 280)];
      s.run(30);
      boxes[1].isGhost = true;
      s.run(60);
      return boxes.map((box) => box.position.y < 300);
    },
  ),
);

testAgainstMatter('Pair.update, called by a program, mixes the materials anew', (Matter) => {
  const s = floorScene(Matter);
  const [a, b] = [s.box(0, 0), s.box(30, 0)];
  const pair = Matter.Pair.create(Matter.Collision.collides(a, b), 0);
  a.restitution = 0.7;
  Matter.Body.setPosition(b, { x: 35, y: 0 });
  Matter.Pair.update(pair, Matter.Collision.collides(a, b), 50);
  return [pair.restitution, pair.separation, pair.timeUpdated, pair.contactCount];
});

testAgainstMatter(
  'Engine._bodiesApplyGravity decides what falls, and where',
  (Matter) => {
    const own = (stock) => (bodies, gravity) => {
      stock(
        bodies.filter((body) => !body.pull),
        gravity,
      );
      for (const body of bodies) if (body.pull) stock([body], { ...gravity, ...body.pull });
    };
    return replacing(Matter.Engine, '_bodiesApplyGravity', own, () => {
      const s = floorScene(Matter);
      const boxes = [undefined, { y: 0 }, { x: 2, y: -1 }].map((pull, i) => s.box(100 * i, 0, { pull }));
      s.run(20);
      return boxes.map(({ position }) => ({ ...position }));
    });
  },
  { abs: 1e-3 },
);

// prettier-ignore
const IGNORED = ['Body.update', 'Detector.collisions', 'Collision.collides', 'Engine._bodiesUpdate', 'Constraint.solve',
  'Sleeping._minBias', 'Resolver._positionDampen', 'Common._baseDelta'];

for (const path of IGNORED) {
  test(`changing ${path} warns once`, () => {
    const [module, name] = path.split('.');
    const s = floorScene(Clatter);
    assert.deepEqual(
      warningsOf(() => s.run(2)),
      [],
    );
    const other = (stock) => (typeof stock === 'number' ? stock / 2 : () => {});
    const warnings = warningsOf(() => replacing(Clatter[module], name, other, () => s.run(200)));
    assert.equal(warnings.length, 1);
    assert.ok(warnings[0].includes(`${path} has no effect`), warnings[0]);
  });
}
