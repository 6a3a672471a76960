// Friction under load, against Matter.js: what moves, slides, tips or passes there does here, and nothing creeps.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load } from '../bench/adapters/matter.js';
import { scenes } from '../bench/scenes.js';
import { build } from '../bench/timing.js';
import { seeded } from './support/fault-helpers.js';
import { bounce, floor, radians, run, shove, slope, trace, world } from './support/feel-scenes.js';
import { Clatter, Reference, testAgainstMatter, testOnBoth } from './support/libraries.js';

const CRATE = { width: 60, height: 30 };

function drive(Matter, engine, steps, action) {
  for (let i = 0; i < steps; i++) {
    action(i);
    run(Matter, engine, 1);
  }
}

// Runs a check on Matter.js too, which proves that it asks only for what Matter.js does.
// A long wall that falls to the right by `degrees`, and the place that is `along` it and `lift` above it.
function hill(Matter, degrees) {
  const angle = radians(degrees);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const at = (along, lift) => [along * cos + lift * sin, along * sin - lift * cos];
  return { ramp: Matter.Bodies.rectangle(...at(0, -50), 9000, 100, { isStatic: true, angle }), at, angle };
}

testAgainstMatter(
  'crates of every mass slide as far, from either side of the speed at which slip is fast',
  (Matter) =>
    [1.8, 18, 180].flatMap((mass) =>
      [1, 2.4, 2.5, 5].map(
        (speed) => shove(Matter, { shape: CRATE, options: { density: mass / 1800 }, speed, steps: 200 }).position.x,
      ),
    ),
  { rel: 0.15, abs: 3 },
);

testAgainstMatter(
  'a force moves a crate as fast whatever its mass and whatever stands on it',
  (Matter) =>
    [
      [5, 0],
      [50, 0],
      [500, 0],
      [50, 200],
    ].map(([mass, weight]) => {
      const crate = Matter.Bodies.rectangle(0, -25, 200, 50, { density: mass / 1e4 });
      const engine = world(Matter, [floor(Matter), crate]);
      drive(Matter, engine, 150, () => {
        crate.force.x += 0.0005 * mass;
        crate.force.y += 0.001 * weight;
      });
      return crate.position.x;
    }),
  { rel: 0.15 },
);

testAgainstMatter(
  'a high frictionStatic stops a heavy crate, on either side of its default',
  (Matter) =>
    [0.49, 0.51, 100].map((frictionStatic) => {
      const options = { density: 0.05, friction: 0.5, frictionStatic };
      return shove(Matter, { shape: CRATE, options, speed: 1.5, steps: 200 }).position.x;
    }),
  { rel: 0.2, abs: 3 },
);

testAgainstMatter(
  'a negative friction speeds a sliding body up',
  (Matter) =>
    [-0.001, -0.05, -0.5].flatMap((friction) =>
      [0.5, -4].map((speed) => {
        const sledge = Matter.Bodies.rectangle(0, -15, 60, 30, { inertia: Infinity });
        const engine = world(Matter, [floor(Matter), sledge]);
        run(Matter, engine, 10);
        sledge.friction = friction;
        Matter.Body.setVelocity(sledge, { x: speed, y: 0 });
        run(Matter, engine, 30);
        return sledge.position.x;
      }),
    ),
  { rel: 0.15 },
);

testAgainstMatter(
  'a ball of high friction grips in a bounce, and one of low friction does not',
  (Matter) =>
    [0.02, 0.1, 1].flatMap((friction) =>
      [1, 2].map((x) => bounce(Matter, { options: { friction, restitution: 0.8 }, velocity: { x, y: 5 } }).velocity.x),
    ),
  { rel: 0.1, abs: 0.1 },
);

const DRIVES = {
  'a velocity': ({ Body }, hero) => Body.setVelocity(hero, { x: 3, y: hero.velocity.y }),
  'a force': (_, hero) => hero.velocity.x < 5 && (hero.force.x += 0.003 * hero.mass),
};

for (const [name, push] of Object.entries(DRIVES)) {
  // Where the crate is after each step. The character's mass is 2.4.
  const pushed = (Matter, mass, walls) => {
    const hero = Matter.Bodies.rectangle(-70, -30, 40, 60, { inertia: Infinity, friction: 0.01 });
    const crate = Matter.Bodies.rectangle(0, -50, 100, 100, { density: mass / 1e4 });
    return trace(Matter, world(Matter, [floor(Matter), hero, crate, ...walls]), 200, () => {
      push(Matter, hero);
      return crate.position.x;
    });
  };
  testAgainstMatter(
    `a character that is driven by ${name} pushes lighter and heavier crates as far`,
    (Matter) => [2.3, 2.5, 10].map((mass) => pushed(Matter, mass, []).at(-1)),
    { rel: 0.3 },
  );
  // In Matter.js the pace of these varies twofold, with whether the crate sticks.
  test(`a character that is driven by ${name} shoves very heavy crates about as far`, () => {
    for (const mass of [100, 1000]) {
      const [ours, theirs] = [Clatter, Reference].map((Matter) => pushed(Matter, mass, []).at(-1));
      assert.ok(ours > theirs / 2 && ours < 2 * theirs, `mass ${mass}: ${ours} px, in Matter.js ${theirs}`);
    }
  });
  test(`a crate that is shoved by ${name} rests against a wall`, () => {
    for (const mass of [10, 1000]) {
      const xs = pushed(Clatter, mass, [Clatter.Bodies.rectangle(85, 0, 10, 400, { isStatic: true })]).slice(150);
      assert.ok(Math.min(...xs) > 29.9 && Math.max(...xs) < 30.5, `from ${Math.min(...xs)} to ${Math.max(...xs)}`);
    }
  });
}

const UPRIGHT = {
  'an infinite inertia': [{ inertia: Infinity }, () => {}],
  'a huge inertia': [{ inertia: 1e9 }, () => {}],
  'setAngle(0)': [{}, ({ Body }, hero) => Body.setAngle(hero, 0)],
  'setAngularVelocity(0)': [{}, ({ Body }, hero) => Body.setAngularVelocity(hero, 0)],
};

for (const [name, [options, straighten]] of Object.entries(UPRIGHT)) {
  testAgainstMatter(
    `a character that is kept upright by ${name} walks as far, and slides as far when let go`,
    (Matter) =>
      [0.002, 0.1].flatMap((friction) =>
        [0.01, 0.05, 0.1, 1, 3, 6].map((x) => {
          const hero = Matter.Bodies.rectangle(0, -22, 30, 44, { friction, ...options });
          const engine = world(Matter, [floor(Matter), hero]);
          run(Matter, engine, 10);
          drive(Matter, engine, 30, () => {
            straighten(Matter, hero);
            Matter.Body.setVelocity(hero, { x, y: hero.velocity.y });
          });
          const walked = hero.position.x;
          drive(Matter, engine, 120, () => straighten(Matter, hero));
          return [walked, hero.position.x];
        }),
      ),
    { rel: 0.08, abs: 1 },
  );
}

testAgainstMatter(
  'crates of every mass take up the speed of a moving floor as soon',
  (Matter) =>
    [0.001, 0.01, 0.05].flatMap((density) =>
      [1, 4].map((x) => {
        const [belt, crate] = [floor(Matter), Matter.Bodies.rectangle(0, -15, 60, 30, { density })];
        const engine = world(Matter, [belt, crate]);
        run(Matter, engine, 10);
        drive(Matter, engine, 100, () => Matter.Body.translate(belt, { x, y: 0 }, true));
        return crate.position.x;
      }),
    ),
  { rel: 0.1, abs: 3 },
);

testAgainstMatter(
  'a wheel that is spun climbs as far, whether or not the wheel in Matter.js hops',
  (Matter) =>
    [
      [1, 20, 40, 0.1, 1],
      [1, 20, 40, 0.2, 1],
      [0.4, 35, 40, 0.2, 1],
      [1, 0, 20, 0.3, 0.1],
      [1, 10, 30, 0.1, 0.1],
    ].map(([gravity, degrees, radius, spin, friction]) => {
      const { ramp, at } = hill(Matter, -degrees);
      const wheel = Matter.Bodies.circle(...at(0, radius), radius, { friction });
      drive(Matter, world(Matter, [ramp, wheel], { gravity }), 120, () => Matter.Body.setAngularVelocity(wheel, spin));
      return wheel.position.x;
    }),
  { rel: 0.2 },
);

testOnBoth('a ball that was rammed into a wedge comes out when it is pulled', (Matter) => {
  for (const angle of [0.1, 0.2, 0.4]) {
    const sides = [-1, 1].map((side) =>
      Matter.Bodies.rectangle((side * 45) / Math.cos(angle), 0, 40, 400, { isStatic: true, angle: side * angle }),
    );
    const ball = Matter.Bodies.circle(0, -30, 25);
    const engine = world(Matter, [...sides, ball]);
    drive(Matter, engine, 50, () => (ball.force.y += 0.005 * ball.mass));
    const { y } = ball.position;
    drive(Matter, engine, 40, () => (ball.force.y -= 0.003 * ball.mass));
    assert.ok(y - ball.position.y > 100, `it rose by ${y - ball.position.y} px`);
  }
});

testOnBoth('a row of dominoes falls to its end', (Matter) => {
  for (const [width, height, gap] of [
    [8, 50, 21],
    [20, 100, 60],
    [12, 90, 40],
  ]) {
    const row = Array.from({ length: 8 }, (_, i) => Matter.Bodies.rectangle(gap * i, -height / 2, width, height));
    const engine = world(Matter, [floor(Matter), ...row]);
    Matter.Body.setAngularVelocity(row[0], 0.06);
    Matter.Body.setVelocity(row[0], { x: 0.03 * height, y: 0 });
    run(Matter, engine, 1200);
    assert.ok(row[7].angle > 1, `the last of those ${height} px tall leans by ${row[7].angle}`);
  }
});

testAgainstMatter(
  'heavy dominoes tip and do not skid, so a row of them falls as fast',
  (Matter) =>
    [0.01, 0.05, 0.5].flatMap((density) =>
      [25, 32, 40].map((gap) => {
        const row = Array.from({ length: 10 }, (_, i) => Matter.Bodies.rectangle(gap * i, -30, 10, 60, { density }));
        const ball = Matter.Bodies.circle(-60, -45, 20, { density: 0.8 * density, restitution: 0.8 });
        Matter.Body.setVelocity(ball, { x: 5, y: 0 });
        return trace(Matter, world(Matter, [floor(Matter), ...row, ball]), 300, () => row[9].angle > 0.5).indexOf(true);
      }),
    ),
  { rel: 0.25 },
);

testOnBoth('balls and boxes of all sizes run out of a hopper', (Matter) => {
  const random = seeded(5);
  for (const size of [6, 12, 24]) {
    for (const isRound of [true, false]) {
      const sides = [-1, 1].map((side) => {
        const x = side * (size * (4 + 15 * Math.SQRT1_2) + 10 * Math.SQRT1_2);
        const angle = (-side * Math.PI) / 4;
        return Matter.Bodies.rectangle(x, (10 - 15 * size) * Math.SQRT1_2, 30 * size, 20, { isStatic: true, angle });
      });
      const grains = Array.from({ length: 36 }, (_, i) => {
        const [x, y] = [2.6 * size * ((i % 6) - 2.5 + 0.1 * random()), -size * (14 + 2.6 * Math.floor(i / 6))];
        const radius = size * (0.85 + 0.3 * random());
        return isRound ? Matter.Bodies.circle(x, y, radius) : Matter.Bodies.polygon(x, y, 4, radius);
      });
      run(Matter, world(Matter, [...sides, ...grains]), 600);
      assert.equal(grains.filter(({ position }) => position.y < 0).length, 0, `grains of ${size} px are left`);
    }
  }
});

testOnBoth('a box falls off the very end of a shelf, and stays a little further in', (Matter) => {
  for (const side of [20, 50, 120]) {
    for (const inset of [-0.5, 0, 0.5, 8]) {
      const box = Matter.Bodies.rectangle(inset, -side / 2, side, side);
      run(Matter, world(Matter, [Matter.Bodies.rectangle(250, 15, 500, 30, { isStatic: true }), box]), 300);
      assert.equal(box.position.y > 100, inset < 1, `a box of ${side} px, ${inset} px in`);
    }
  }
});

test('a box rests on a narrow post, and across the join of two tiles', () => {
  const tile = (x, width) => Clatter.Bodies.rectangle(x, 50, width, 100, { isStatic: true });
  for (const walls of [[tile(0, 1.5)], [tile(0, 4)], [tile(-50, 100), tile(50, 100)]]) {
    const box = Clatter.Bodies.rectangle(0, -20, 40, 40);
    run(Clatter, world(Clatter, [...walls, box]), 300);
    assert.ok(Math.abs(box.position.x) < 0.01 && Math.abs(box.angle) < 1e-3, `at ${box.position.x}, ${box.angle}`);
  }
});

test('a crate of any mass that is set down on a slope does not creep, in any gravity', () => {
  for (const density of [1e-5, 0.001, 0.1, 10]) {
    for (const degrees of [5, 25, 45]) {
      const { speed, distance } = slope(Clatter, { shape: CRATE, options: { density }, degrees, steps: 200 });
      assert.ok(speed < 1e-4 && distance < 2, `density ${density} on ${degrees} degrees: ${distance} px`);
    }
  }
  for (const gravity of [0.2, 1, 3]) {
    const { ramp, at, angle } = hill(Clatter, 15);
    const stack = [0, 1, 2, 3].map((i) =>
      Clatter.Bodies.rectangle(...at(0, 15 + 30 * i), 120, 30, { angle, density: 0.014 }),
    );
    const xs = trace(Clatter, world(Clatter, [ramp, ...stack], { gravity }), 400, () => stack[3].position.x);
    assert.ok(Math.abs(xs[399] - xs[200]) < 0.01, `a stack in gravity ${gravity} crept ${xs[399] - xs[200]} px`);
  }
});

test('a sliding crate whose friction is set to 0 slides on', () => {
  const crate = Clatter.Bodies.rectangle(0, -15, 60, 30, { density: 0.05, frictionAir: 0 });
  const engine = world(Clatter, [floor(Clatter), crate]);
  Clatter.Body.setVelocity(crate, { x: 2, y: 0 });
  run(Clatter, engine, 10);
  crate.friction = 0;
  const speeds = trace(Clatter, engine, 30, () => crate.velocity.x);
  assert.ok(speeds[29] > 1 && Math.abs(speeds[29] - speeds[1]) < 1e-4);
});

test('the foot of a pyramid of 120 rows does not spread', () => {
  const { Bodies, Composite, Engine } = Clatter;
  const boxes = [];
  for (let row = 0; row < 120; row++) {
    for (let i = 0; i < 120 - row; i++) boxes.push(Bodies.rectangle(20 * i + 10 * row, -10 - 20 * row, 20, 20));
  }
  const engine = Engine.create();
  Composite.add(engine.world, [Bodies.rectangle(1200, 50, 9000, 100, { isStatic: true }), ...boxes]);
  run(Clatter, engine, 240);
  assert.ok(Math.abs(boxes[0].position.x) < 2, `its corner has slid to ${boxes[0].position.x}`);
});

test('a deep pile falls asleep, although it presses a triangle into the crack between the floor and a wall', async () => {
  const { world: pile } = build(await load({ module: '../../../dist/clatter.mjs' }), scenes.mixed(0.7));
  for (let i = 0; i < 420; i++) pile.step();
  pile.engine.enableSleeping = true;
  for (let i = 0; i < 120; i++) pile.step();
  assert.equal(pile.bodies.filter((body) => !body.isSleeping).length, 0);
});
