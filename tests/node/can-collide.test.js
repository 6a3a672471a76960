// A replaced Detector.canCollide.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Clatter, testAgainstMatter } from './support/libraries.js';
import { floorScene, replacing } from './support/replacing.js';

const withRule = (Matter, make, action) => replacing(Matter.Detector, 'canCollide', make, action);
const unlessGhost = (stock) => (a, b) => stock(a, b) && !a.isGhost && !b.isGhost;
const rests = (body) => body.position.y < 300;

testAgainstMatter('it forbids and allows pairs against their filters, and only those are announced', (Matter) => {
  const rule = (stock) => (a, b) => a.isSticky || b.isSticky || unlessGhost(stock)(a, b);
  return withRule(Matter, rule, () => {
    const s = floorScene(Matter);
    const filters = [{}, { isGhost: true }, { mask: 0 }, { mask: 0, isSticky: true }];
    const boxes = filters.map((collisionFilter, i) => s.box(100 * i, 200, { collisionFilter, label: `${i}` }));
    const heard = new Set();
    Matter.Events.on(s.engine, 'collisionStart collisionActive collisionEnd', ({ pairs }) =>
      pairs.forEach((pair) => heard.add(pair.bodyB.label)),
    );
    s.run(90);
    return [boxes.map(rests), [...heard].sort()];
  });
});

for (const enableSleeping of [false, true]) {
  const scene = () => floorScene(Clatter, { enableSleeping });

  test(`replacing it, a changed answer and restoring it each count at once (sleeping: ${enableSleeping})`, () => {
    const s = scene();
    const [first, second] = [s.box(0, 280, { collisionFilter: { isGhost: true } }), s.box(100, 280)];
    s.run(120);
    assert.equal(first.isSleeping, enableSleeping);
    let third;
    withRule(
      Clatter,
      (stock) => (a, b) => a.isSticky || b.isSticky || unlessGhost(stock)(a, b),
      () => {
        third = s.box(200, 280, { collisionFilter: { mask: 0, isSticky: true } });
        s.run(120);
        assert.deepEqual([first, second, third].map(rests), [false, true, true]);
        second.collisionFilter.isGhost = true;
        s.run(120);
        assert.deepEqual([second, third].map(rests), [false, true]);
        assert.equal(third.isSleeping, enableSleeping);
      },
    );
    s.run(30);
    assert.equal(rests(third), false);
  });
}

testAgainstMatter('a pair ends when it is forbidden, and starts again when it is allowed', (Matter) =>
  withRule(Matter, unlessGhost, () => {
    const s = floorScene(Matter, { gravity: { y: 0 } });
    const { collisionFilter } = s.box(0, 300, { isSensor: true });
    const events = [];
    let update = 0;
    Matter.Events.on(s.engine, 'collisionStart collisionEnd', ({ name }) => events.push(`${update} ${name}`));
    for (; update < 12; update++) {
      collisionFilter.isGhost = update % 6 >= 3;
      s.run(1);
    }
    return events;
  }),
);

testAgainstMatter('an answer that a collisionStart listener changes counts from the next update', (Matter) =>
  withRule(Matter, unlessGhost, () => {
    const s = floorScene(Matter, { gravity: { y: 0 } });
    const box = s.box(0, 200, { restitution: 1, frictionAir: 0 });
    Matter.Body.setVelocity(box, { x: 0, y: 7 });
    Matter.Events.on(s.engine, 'collisionStart', () => (box.collisionFilter.isGhost = true));
    s.run(30);
    return box.velocity.y < 0;
  }),
);

testAgainstMatter('it gets the filters themselves, that of the body further left first', (Matter) => {
  const s = floorScene(Matter);
  const [right, left] = [s.box(10, 0), s.box(0, 0)];
  const calls = [];
  withRule(
    Matter,
    () => (a, b) => void calls.push(a === left.collisionFilter && b === right.collisionFilter),
    () => s.run(1),
  );
  return calls;
});

testAgainstMatter('it may give groups and masks a meaning of its own', (Matter) =>
  withRule(
    Matter,
    () => (a, b) => a.mask.includes(b.group) && b.mask.includes(a.group),
    () => {
      const s = floorScene(Matter);
      const boxes = [s.box(0, 200), s.box(100, 200)];
      s.floor.collisionFilter = { group: 'floor', mask: ['crate'] };
      Object.assign(boxes[0].collisionFilter, { group: 'crate', mask: ['floor'] });
      Object.assign(boxes[1].collisionFilter, { group: 'ghost', mask: ['floor'] });
      s.run(90);
      return [boxes.map(rests), boxes[0].collisionFilter.group];
    },
  ),
);

testAgainstMatter('the mouse and a detector ask it, and queries do not', (Matter) =>
  withRule(Matter, unlessGhost, () => {
    const s = floorScene(Matter);
    const bodies = [s.box(0, 0, { collisionFilter: { isGhost: true } }), s.box(30, 0)];
    const mouse = { position: { x: -10, y: 0 }, button: 0, sourceEvents: {} };
    const drag = Matter.MouseConstraint.create(s.engine, { mouse });
    Matter.MouseConstraint.update(drag, bodies);
    const { Detector, Query } = Matter;
    const found = Detector.collisions(Detector.create({ bodies })).length;
    return [
      drag.body,
      found,
      Query.collides(bodies[0], [bodies[1]]).length,
      Query.point(bodies, mouse.position).length,
    ];
  }),
);

test('what it throws comes out of the update, and the engine goes on', () => {
  const s = floorScene(Clatter);
  const box = s.box(0, 280);
  withRule(
    Clatter,
    () => () => assert.fail('from the rule'),
    () => assert.throws(() => s.run(1), /from the rule/),
  );
  s.run(60);
  assert.ok(rests(box));
});

// Each way of moving fast sends a ball from x = 0 towards a thin wall at x = 150.
const { Bodies, Body, Constraint, Engine, Events } = Clatter;
const LAUNCHES = {
  'a velocity': (s, ball) => Body.setVelocity(ball, { x: 400, y: 0 }),
  'a force': (s, ball) => (ball.force.x = ball.mass * 1.5),
  'a spring': (s, ball) =>
    s.add(Constraint.create({ bodyB: ball, pointA: { x: 900, y: 0 }, length: 0, stiffness: 0.3 })),
  'a blow down a row': (s) => {
    const row = [-10, -20, -30, -300].map((x) => s.add(Bodies.circle(x, 0, 5, { restitution: 1 })));
    Body.setVelocity(row.at(-1), { x: 600, y: 0 });
  },
  'a bat': (s) =>
    Body.setPosition(s.add(Bodies.rectangle(-400, 0, 20, 50, { isStatic: true })), { x: 100, y: 0 }, true),
  'a listener': (s, ball) => {
    s.add(Bodies.circle(0, 0, 5, { isSensor: true, isStatic: true }));
    Events.on(s.engine, 'collisionStart', () => Body.setVelocity(ball, { x: 400, y: 0 }));
  },
};

for (const [name, launch] of Object.entries(LAUNCHES)) {
  test(`a ball that is sent off by ${name} meets or passes a thin wall just as it would by filters`, () => {
    function path(mask) {
      const s = floorScene(Clatter, { gravity: { y: 0 } });
      const ball = s.add(Bodies.circle(0, 0, 5, { restitution: 1 }));
      s.add(Bodies.rectangle(150, 0, 2, 200, { isStatic: true, collisionFilter: { mask, isWall: true } }));
      launch(s, ball);
      return [1, 2, 3].map(() => (s.run(1), ball.position.x));
    }
    const [stopped, passed] = [path(-1), path(0)];
    assert.ok(Math.max(...stopped) < 150 && Math.max(...passed) > 150, `${stopped}; ${passed}`);
    const reversed = (stock) => (a, b) => stock(a, b) !== Boolean(a.isWall || b.isWall);
    withRule(Clatter, reversed, () => assert.deepEqual([path(0), path(-1)], [stopped, passed]));
  });
}

/** Fast bodies of three teams in a box with thin walls, which only the rule makes solid. */
function brawl(mask) {
  const s = floorScene(Clatter, { enableSleeping: true });
  const wall = { isStatic: true, collisionFilter: { mask } };
  for (const side of [-200, 200])
    s.add([Bodies.rectangle(side, 0, 2, 420, wall), Bodies.rectangle(0, side, 420, 2, wall)]);
  const bodies = Array.from({ length: 60 }, (_, i) => {
    const options = { restitution: 0.9, collisionFilter: { mask, team: 1 + (i % 3) } };
    const body = s.add(Bodies.polygon((i % 8) * 45 - 160, (i >> 3) * 45 - 160, i % 2 ? 0 : 4, 9, options));
    if (i % 7 === 0) Body.setVelocity(body, { x: 150 - 5 * i, y: 3 * i - 80 });
    return body;
  });
  return { ...s, bodies };
}

const byTeam = () => (a, b) => !a.team || a.team !== b.team;

test('nothing escapes from walls that only the rule makes solid, and no forbidden pair starts', () =>
  withRule(Clatter, byTeam, () => {
    const s = brawl(0);
    const teams = new Set();
    Events.on(s.engine, 'collisionStart', ({ pairs }) => {
      for (const { bodyA, bodyB } of pairs) teams.add(bodyA.collisionFilter.team === bodyB.collisionFilter.team);
    });
    s.run(400);
    assert.deepEqual([...teams], [false]);
    assert.ok(s.bodies.every(({ position: { x, y } }) => Math.abs(x) < 200 && Math.abs(y) < 200));
  }));

test('a rule that agrees with the filters changes no bit', () => {
  const hash = (s = brawl(-1)) => (s.run(200), Engine.hash(s.engine));
  assert.equal(
    withRule(Clatter, (stock) => (a, b) => stock(a, b), hash),
    hash(),
  );
});

test('a snapshot replays, also after the rule was away', () => {
  const s = brawl(-1);
  withRule(Clatter, byTeam, () => s.run(40));
  const snapshot = Engine.snapshot(s.engine);
  const hashes = (make) => {
    Engine.restore(s.engine, snapshot);
    withRule(Clatter, make, () => s.run(60));
    return Engine.hash(s.engine);
  };
  const [ruled, unruled] = [byTeam, (stock) => stock].map(hashes);
  assert.notEqual(ruled, unruled);
  assert.deepEqual([(stock) => stock, byTeam].map(hashes), [unruled, ruled]);
});
