// Differences seen in whole public programs, each cut down to a scene of our own. All pass on matter-js 0.20.0.
import assert from 'node:assert/strict';
import { WEIGHTLESS, near, scene } from './support/idiom-helpers.js';
import { testCases } from './support/libraries.js';

function dice(seed) {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}

// The furthest that a body climbs from the lowest point it has reached.
function rebound(s, body, steps, before) {
  let [lowest, rise] = [-Infinity, 0];
  s.step(steps, (i) => {
    lowest = Math.max(lowest, body.position.y);
    rise = Math.max(rise, lowest - body.position.y);
    before?.(i);
  });
  return rise;
}

testCases({
  'a box whose centre is exactly over the end of its shelf falls off': (Matter) => {
    for (const [x, side, friction] of [
      [150, 50, 0.001],
      [650, 50, 0.001],
    ]) {
      const s = scene(Matter);
      s.add(Matter.Bodies.rectangle(400, 200, 500, 30, { isStatic: true }));
      const box = s.add(Matter.Bodies.rectangle(x, 165, side, side, { friction }));
      s.step(240);
      assert.ok(box.position.y > 400, `the box at x = ${x} stays at y = ${Math.round(box.position.y)}`);
    }
  },

  // Friction locks what Matter.js lets go.
  'a character walks through a column of light blocks that exactly fills a doorway': (Matter) => {
    const s = scene(Matter, { gravity: { x: 0, y: 2.4 } });
    s.floor();
    s.add(Matter.Bodies.rectangle(100, 250, 100, 200, { isStatic: true }));
    for (let i = 0; i < 4; i++) {
      s.add(Matter.Bodies.rectangle(100, 500 - (i + 0.5) * 37.5, 30, 37.5, { friction: 0.05, frictionAir: 0.001 }));
    }
    const walker = s.add(
      Matter.Bodies.rectangle(-100, 450, 50, 100, { inertia: Infinity, friction: 0.002, frictionAir: 0.001 }),
    );
    s.step(20);
    s.step(180, () => walker.velocity.x < 7 && (walker.force.x += 0.024));
    assert.ok(walker.position.x > 500, `the character got to x = ${Math.round(walker.position.x)}; the door is at 100`);
  },

  'a pinned lever that was pressed onto a round stop comes off it when pulled back': (Matter) => {
    for (const [x, y, pull] of [
      [5, 75, 0.05],
      [5, 75, 0.2],
      [0, 72, 0.1],
      [10, 78, 0.1],
      [5, 78, 0.3],
    ]) {
      const s = scene(Matter);
      const lever = s.add(Matter.Bodies.rectangle(40, 10, 80, 40));
      s.add(Matter.Constraint.create({ bodyA: lever, pointA: { x: -40, y: -10 }, pointB: { x: 0, y: 0 }, length: 0 }));
      s.add(Matter.Bodies.circle(x, y, 40, { isStatic: true }));
      s.step(60, () => (lever.force.y += pull));
      const { angle } = lever;
      s.step(30, () => (lever.force.y -= pull));
      assert.ok(angle - lever.angle > 0.5, `the lever turned by ${(angle - lever.angle).toFixed(2)} rad`);
    }
  },

  'a stream of balls runs through a field of pegs without clogging it': (Matter) => {
    for (const seed of [11, 222, 3333]) {
      const [s, roll, balls] = [scene(Matter), dice(seed), new Set()];
      for (let row = 0; row < 6; row++) {
        for (let column = -4; column <= 4; column++) {
          s.add(Matter.Bodies.circle(80 * column + 40 * (row % 2), 200 + 40 * row, 14, { isStatic: true }));
        }
      }
      s.step(2400, (i) => {
        if (i % 15 === 0 && i < 2100)
          balls.add(s.add(Matter.Bodies.circle(roll() - 0.5, 40, 11, { restitution: 0.5 })));
        for (const ball of balls)
          if (ball.position.y > 500 && balls.delete(ball)) Matter.Composite.remove(s.world, ball);
      });
      assert.ok(balls.size <= 20, `${balls.size} of 140 balls are stuck among the pegs`);
    }
  },

  'a character that walks by force pushes a crate of twice its mass, and a heavier one': (Matter) => {
    for (const side of [100, 150]) {
      const s = scene(Matter, { gravity: { x: 0, y: 2.4 } });
      s.floor();
      const walker = s.add(
        Matter.Bodies.rectangle(0, 450, 50, 100, { inertia: Infinity, friction: 0.002, frictionAir: 0.001 }),
      );
      const crate = s.add(
        Matter.Bodies.rectangle(60 + side / 2, 500 - side / 2, side, side, { friction: 0.05, frictionAir: 0.001 }),
      );
      s.step(20);
      const { x } = crate.position;
      s.step(180, () => walker.velocity.x < 5 && (walker.force.x += 0.024));
      assert.ok(crate.position.x - x > 400, `the ${side} px crate moved ${Math.round(crate.position.x - x)} px`);
    }
  },

  // Energy from nowhere.
  'a loose column of boxes with no restitution lands without throwing its top box': (Matter) => {
    for (const [count, gap, drop] of [
      [10, 3, 48],
      [15, 3, 50],
      [10, 1, 200],
    ]) {
      const s = scene(Matter);
      s.floor();
      const column = Array.from({ length: count }, (_, i) =>
        s.add(Matter.Bodies.rectangle(0, 475 - drop - i * (50 + gap), 50, 50)),
      );
      const [rise, fall] = [rebound(s, column.at(-1), 150), drop + (count - 1) * gap];
      assert.ok(rise < fall / 3, `the top box fell ${fall} px and came back up ${Math.round(rise)}`);
    }
  },

  'jointed legs that Body.rotate turns into the floor lift the trunk and do not launch it': (Matter) => {
    const s = scene(Matter);
    s.floor();
    const options = { collisionFilter: { group: -1 } };
    const hipY = 475;
    const trunk = s.add(Matter.Bodies.rectangle(0, hipY - 30, 20, 60, options));
    const legs = [-1, 1].map((side) => {
      const leg = s.add(Matter.Bodies.rectangle(10 * side, hipY + 20, 8, 40, options));
      const hip = s.add(
        Matter.Constraint.create({
          bodyA: trunk,
          pointA: { x: 10 * side, y: 30 },
          bodyB: leg,
          pointB: { x: 0, y: -20 },
          stiffness: 0.6,
        }),
      );
      const swing = (angle) => Matter.Body.rotate(leg, side * angle, Matter.Vector.add(trunk.position, hip.pointA));
      swing(-1);
      return swing;
    });
    s.step();
    const rise = rebound(s, trunk, 40, (i) => i < 2 && legs.forEach((swing) => swing(0.5)));
    assert.ok(rise < 40, `the trunk rose ${Math.round(rise)} px on legs 40 px long`);
  },

  'a ball in a heap that is swapped for a larger one eases its neighbours aside': (Matter) => {
    for (const [radius, larger] of [
      [96, 128],
      [64, 84],
      [56, 64],
    ]) {
      const s = scene(Matter);
      s.floor();
      for (const x of [-250, 250]) s.add(Matter.Bodies.rectangle(x, 0, 100, 1000, { isStatic: true }));
      const ball = (x, y, r) =>
        s.add(Matter.Bodies.circle(x, y, r, { friction: 0.006, frictionAir: 0, restitution: 0.1 }));
      const buried = ball(0, 500 - radius, radius);
      const heap = Array.from({ length: 24 }, (_, i) =>
        ball(-160 + 62 * (i % 6) + (i % 4), 250 - 70 * Math.floor(i / 6), 24 + 4 * (i % 2)),
      );
      s.step(400);
      Matter.Composite.remove(s.world, buried);
      ball(buried.position.x, buried.position.y, larger);
      let fastest = 0;
      s.step(60, () => (fastest = Math.max(fastest, ...heap.map(({ velocity }) => -velocity.y))));
      assert.ok(fastest < 4, `a neighbour flew up at ${fastest.toFixed(1)} px a step`);
    }
  },

  'a chain of stiff links that cannot span its gap comes to rest': (Matter) => {
    for (const [span, cliffs] of [
      [730, false],
      [730, true],
      [590, true],
      [590, false],
    ]) {
      const s = scene(Matter);
      if (cliffs)
        for (const x of [-250, span + 250]) s.add(Matter.Bodies.rectangle(x, 50, 600, 100, { isStatic: true }));
      const link = (x, y) => Matter.Bodies.rectangle(x, y, 40, 15, { collisionFilter: { group: -1 } });
      const chain = s.add(Matter.Composites.stack(0, -10, 12, 1, span / 12 - 40, 0, link));
      const rod = { stiffness: 0.8, length: 10 };
      Matter.Composites.chain(chain, 0.1, 0, -0.6, 0, rod); // 38 px a link
      s.add(
        Matter.Constraint.create({ ...rod, pointA: { x: 0, y: 0 }, bodyB: chain.bodies[0], pointB: { x: -25, y: 0 } }),
      );
      s.add(Matter.Constraint.create({ ...rod, bodyA: chain.bodies[11], pointB: { x: span, y: 10 } }));
      s.step(500);
      let fastest = 0;
      s.step(100, () => (fastest = Math.max(fastest, ...chain.bodies.map(({ speed }) => speed))));
      assert.ok(
        fastest < 2,
        `over ${span} px${cliffs ? ', on cliffs,' : ''} a link still moves at ${fastest.toFixed(0)} px a step`,
      );
    }
  },

  'a shot that is made overlapping its shooter, and leaves it in the first update, hits nothing': (Matter) => {
    for (const [overlap, speed] of [
      [0, 5],
      [2, 5],
      [8, 10],
      [25, 30],
    ]) {
      const s = scene(Matter, WEIGHTLESS);
      const ship = s.ball(0, 0);
      let hits = 0;
      s.on('collisionStart', () => hits++);
      s.step();
      const shot = s.add(Matter.Bodies.rectangle(25 - overlap, 0, 10, 4, { frictionAir: 0 }));
      Matter.Body.setVelocity(shot, { x: speed, y: 0 });
      s.step(5);
      assert.equal(hits, 0, `a shot ${overlap} px inside its ship, leaving at ${speed}, hit it`);
      near(ship.position.x, 0, 0.01, "the ship's x");
      near(shot.position.x, 25 - overlap + 5 * speed, 0.1, "the shot's x");
    }
  },

  'a weightless row that is made 5 px inside a wall is eased out and stops': (Matter) => {
    const s = scene(Matter, WEIGHTLESS);
    s.add(Matter.Bodies.rectangle(-65, 0, 100, 600, { isStatic: true }));
    const row = Array.from({ length: 8 }, (_, i) => s.box(40 * i, 0));
    s.step(200);
    assert.ok(row[7].position.x < 320, `the last box drifted ${Math.round(row[7].position.x - 280)} px`);
  },

  'large bodies made on top of each other part without speed': (Matter) => {
    const s = scene(Matter, WEIGHTLESS);
    const heap = [
      [0, 0, 100],
      [0, 0, 200],
      [100, 0, 100],
      [200, 0, 200],
      [0, -100, 150],
      [100, -100, 150],
    ].map(([x, y, side]) => s.add(Matter.Bodies.rectangle(x, y, side, side, { chamfer: { radius: 20 } })));
    s.step(10);
    near(Math.max(...heap.map(({ speed }) => speed)), 0, 0.1, 'the top speed');
  },

  'a row of boxes made 5 px inside a wall and the ceiling falls': (Matter) => {
    const s = scene(Matter);
    s.add(Matter.Bodies.rectangle(400, 0, 800, 50, { isStatic: true }));
    s.add(Matter.Bodies.rectangle(0, 300, 50, 600, { isStatic: true }));
    const row = Array.from({ length: 8 }, (_, i) => s.box(40 + 40 * i, 40));
    s.step(60);
    assert.ok(row[0].position.y > 200, `the first box is at y = ${Math.round(row[0].position.y)}`);
  },

  // Programs that Matter.js accepts.
  'a body that is only held by constraints, and was never added to the world, still carries a load': (Matter) => {
    const s = scene(Matter);
    const knot = Matter.Bodies.circle(100, 50, 10);
    const load = s.box(100, 150);
    s.add(Matter.Constraint.create({ pointA: { x: 100, y: 0 }, bodyB: knot, stiffness: 0.2 }));
    s.add(Matter.Constraint.create({ bodyA: knot, bodyB: load, stiffness: 0.2 }));
    s.step(200);
    near(load.position.y, 152, 5, "the load's y");
  },

  'a Vector function given a boolean by a misplaced bracket answers NaN and does not throw': (Matter) => {
    assert.ok(Number.isNaN(Matter.Vector.magnitude(false)));
  },

  "a static body keeps the mass that its options give, for the program's own gravity": (Matter) => {
    const s = scene(Matter, WEIGHTLESS);
    const sun = s.ball(0, 0, { isStatic: true, mass: 80 });
    assert.equal(sun.mass, 80, `its mass is ${sun.mass}`);
    const moon = s.ball(200, 0);
    s.step(30, () =>
      Matter.Body.applyForce(moon, moon.position, { x: (-sun.mass * moon.mass * 0.1) / 200 ** 2, y: 0 }),
    );
    assert.ok(moon.position.x < 190);
    assert.equal(sun.position.x, 0);
  },

  'a convex outline that repeats its first point keeps every vertex, at the same index': {
    measure(Matter) {
      const outline = [
        [0, 0],
        [60, 0],
        [60, 40],
        [30, 70],
        [0, 40],
        [0, 0],
      ].map(([x, y]) => ({ x, y }));
      return Matter.Bodies.fromVertices(0, 0, outline).vertices.map(({ x, y }) => [x, y]);
    },
    abs: 0.01,
  },

  'a negative length written to a spring pulls its body in': {
    measure(Matter) {
      const s = scene(Matter, WEIGHTLESS);
      const box = s.box(0, 0);
      const spring = s.add(Matter.Constraint.create({ pointA: { x: 900, y: 0 }, bodyB: box, stiffness: 0.001 }));
      s.step();
      spring.length = -100;
      s.step(15);
      return box.position.x;
    },
    rel: 0.1,
  },

  'a number given as the force option of a static body reads back': (Matter) => {
    const s = scene(Matter);
    const belt = s.box(0, 0, { force: 0.5 });
    Matter.Body.setStatic(belt, true);
    s.step(3);
    assert.equal(belt.force, 0.5, `force is ${JSON.stringify(belt.force)}`);
  },

  // The feel is different, though the game goes on.
  'only a fast ball bounces off a cushion, given noSlowBounces': {
    measure: (Matter) =>
      [0.5, 1.8, 2.5, 6].map((speed) => {
        const s = scene(Matter, { ...WEIGHTLESS, noSlowBounces: true });
        s.floor();
        const ball = s.ball(0, 470, { restitution: 0.5, frictionAir: 0, inertia: Infinity });
        Matter.Body.setVelocity(ball, { x: 0, y: speed });
        s.step(40);
        return ball.velocity.y;
      }),
    abs: 0.25,
  },

  'a creature that lengthens a rigid muscle, at once or over a few steps, hops as high': {
    measure: (Matter) =>
      [
        [35, 1],
        [20, 1],
        [6, 6],
        [10, 4],
      ].map(([growth, steps]) => {
        const s = scene(Matter);
        s.floor();
        const [foot, head] = [s.box(0, 480), s.box(0, 435)];
        const muscle = s.add(Matter.Constraint.create({ bodyA: foot, bodyB: head }));
        s.step(30);
        let rise = 0;
        s.step(60, (i) => {
          if (i < steps) muscle.length += growth;
          rise = Math.max(rise, 435 - head.position.y);
        });
        return rise;
      }),
    rel: 0.3,
  },

  'a wheel that is spun by setAngularVelocity climbs a hill as far': {
    measure: (Matter) =>
      [35, 20].map((degrees) => {
        const s = scene(Matter, { gravity: { x: 0, y: 0.4 } });
        const angle = (-degrees * Math.PI) / 180;
        const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
        s.add(Matter.Bodies.rectangle(-50 * sin, 50 * cos, 9000, 100, { isStatic: true, angle }));
        const wheel = s.add(Matter.Bodies.circle(40 * sin, -40 * cos, 40, { friction: 1 }));
        s.step(120, () => Matter.Body.setAngularVelocity(wheel, 0.2));
        return wheel.position.x;
      }),
    rel: 0.2,
  },

  'a bridge of stiff links with no slack hangs in a curve, given stretchyRods': {
    measure(Matter) {
      const s = scene(Matter, { stretchyRods: true });
      const links = Array.from({ length: 31 }, (_, i) =>
        s.add(Matter.Bodies.circle(16 * i, 0, 8, { isStatic: i % 30 === 0, collisionFilter: { group: -1 } })),
      );
      for (let i = 1; i < links.length; i++) s.add(Matter.Constraint.create({ bodyA: links[i - 1], bodyB: links[i] }));
      s.step(400);
      return links[15].position.y;
    },
    rel: 0.4,
  },
});
