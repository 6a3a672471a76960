// Twelve ways in which character movers go wrong, each for a box, a capsule and a circle.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  GRAVITY,
  Game,
  HALF_WIDTH,
  SHAPES,
  UP,
  block,
  floor,
  near,
  outline,
  radians,
  ramp,
  range,
} from './support/characters.js';
import { Clatter } from './support/libraries.js';

const { Bodies, Body, Character, Composite, Engine, Query, Vector } = Clatter;

function forShapes(name, check) {
  for (const shape of Object.keys(SHAPES)) test(`${name} (${shape})`, () => check(shape));
}
const alwaysGrounded = (frames, note = '') =>
  assert.equal(
    frames.findIndex(({ grounded }) => !grounded),
    -1,
    note,
  );
const spread = (values) => Math.max(...values) - Math.min(...values);

forShapes('the ground flag is steady when it stands, walks or leans on a wall', (shape) => {
  const tiles = () => range(100, (i) => block(32 * i - 100, 0, 32 * i - 68, 32));
  for (const [speed, level] of [
    [0, tiles()],
    [3, tiles()],
    [3, [floor(), block(20, -200, 60, 0)]],
  ]) {
    const frames = new Game(shape, 0, 0, level).play(600, speed);
    alwaysGrounded(frames);
    for (const { feet } of frames) near(feet, 0, 1e-6);
  }
});

forShapes('it does not creep down a slope', (shape) => {
  const game = new Game(shape, 400, -300, [ramp(30)]);
  game.play(60);
  const frames = game.play(600);
  alwaysGrounded(frames);
  near(spread(frames.map(({ x }) => x)) + spread(frames.map(({ feet }) => feet)), 0, 1e-6);
  near(frames[0].normal.x, -0.5, 1e-9);
});

forShapes('with snap it keeps to a hill at any speed, and a jump still leaves at once', (shape) => {
  const top = -200 * Math.tan(radians(40));
  const hills = [
    () => outline(0, 0, 200, top, 400, 0),
    () =>
      Bodies.chain([
        { x: 0, y: 0 },
        { x: 200, y: top },
        { x: 400, y: 0 },
      ]),
  ];
  for (const hill of hills) {
    for (const speed of [0.9, 5, 23]) {
      const game = new Game(shape, -50, 0, [floor(), hill()], { snap: 6 });
      alwaysGrounded(game.play(Math.ceil(620 / speed), speed), `at ${speed}`);
      assert.ok(game.x > 450);
      game.fall = -2;
      const [jump] = game.play(1, speed);
      assert.equal(jump.grounded, false);
      near(jump.moved.y, GRAVITY - 2, 1e-9);
    }
  }
  assert.ok(new Game(shape, -50, 0, [floor(), hills[0]()]).play(120, 5).some(({ grounded }) => !grounded));
});

forShapes('it climbs 44 degrees and gains no height on 46', (shape) => {
  for (const options of [{}, { stepHeight: 10, snap: 10 }]) {
    for (const speed of [0.5, 3, 15]) {
      const climber = new Game(shape, -20, 0, [floor(), ramp(44, 3000)], options);
      alwaysGrounded(climber.play(100, speed));
      assert.ok(-climber.feet > 0.6 * (100 * speed - 20));
      const frames = new Game(shape, -20, 0, [floor(), ramp(46)], options).play(100, speed);
      alwaysGrounded(frames);
      for (const { feet } of frames) near(feet, 0, 1e-6);
    }
  }
  const slider = new Game(shape, 200, -260, [floor(), ramp(46)]);
  const frames = slider.play(200, 3);
  assert.ok(frames.every(({ moved }) => moved.y > -1e-9));
  near(slider.feet, 0, 1e-6);
});

forShapes('pressed to a wall, it falls and jumps as in free air', (shape) => {
  const heights = (level) => {
    const game = new Game(shape, 0, -500, level);
    game.fall = -8;
    return game.play(80, 4).map(({ feet }) => feet);
  };
  const free = heights([]);
  heights([block(HALF_WIDTH, -2000, 50, 2000)]).forEach((feet, i) => near(feet, free[i], 1e-6));
});

forShapes('along 100 tiles it takes the same path as along one slab', (shape) => {
  const size = 31.7;
  const sides = {
    floor: [(from, to) => block(from, 0, to, size), { x: 7.3, y: 2 }],
    ceiling: [(from, to) => block(from, -50 - size, to, -50), { x: 7.3, y: -2 }],
    wall: [(from, to) => block(20, from, 20 + size, to), { x: 2, y: 7.3 }],
  };
  for (const [name, [make, offset]] of Object.entries(sides)) {
    for (const up of [UP, null]) {
      const path = (level) => {
        const { engine, body } = new Game(shape, 0, 0, level);
        return range(400, () => Character.move(engine, body, offset, { up }));
      };
      const slab = path([make(-100, 100 * size - 100)]);
      path(range(100, (i) => make(i * size - 100, (i + 1) * size - 100))).forEach(({ moved, grounded }, i) => {
        near(Vector.magnitude(Vector.sub(moved, slab[i].moved)), 0, 1e-6, `${name}, move ${i}`);
        assert.equal(grounded, slab[i].grounded);
      });
    }
  }
});

forShapes('in a wedge it comes to rest at once, and is free to walk out', (shape) => {
  const height = 400 * Math.tan(radians(30));
  for (const up of [UP, null]) {
    const game = new Game(shape, 0, 0, [floor(), outline(-100, -height, 300, -height, 300, 0)], { up, stepHeight: 6 });
    const push = (x) => Character.move(game.engine, game.body, { x, y: 1 }, game.options).moved;
    const moves = range(100, () => push(4));
    const stop = moves.findIndex(({ x }) => x < 3.9);
    assert.ok(stop > 10);
    for (const moved of moves.slice(stop + 3)) near(Vector.magnitude(moved), 0, 1e-9);
    near(push(-4).x, -4, 1e-9);
  }
  const side = 400 * Math.tan(radians(15));
  const game = new Game(shape, 3, -300, [outline(0, 0, -side, -400, -side, 0), outline(0, 0, side, -400, side, 0)]);
  game.play(90);
  const frames = game.play(30, 2);
  alwaysGrounded(frames);
  for (const { moved } of frames) near(Vector.magnitude(moved), 0, 1e-6);
  game.fall = -5;
  assert.ok(game.play(1)[0].moved.y < -4);
});

const MOTIONS = {
  reverses: (i) => [i % 40 < 20 ? 4 : -4, 0, 0],
  lifts: () => [0, -5, 0],
  drops: () => [0, 9, 0],
  stops: (i) => (i % 30 < 15 ? [3, -6, 0] : [0, 0, 0]),
  turns: (i) => [0, 0, (i + 15) % 60 < 30 ? 0.01 : -0.01],
};
const DRIVES = {
  velocity(platform, [x, y, spin]) {
    Body.setVelocity(platform, { x, y });
    Body.setAngularVelocity(platform, spin);
  },
  glide(platform, [x, y, spin]) {
    Body.translate(platform, { x, y }, true);
    Body.rotate(platform, spin, undefined, true);
  },
  placing(platform, [x, y, spin]) {
    Body.translate(platform, { x, y });
    Body.rotate(platform, spin);
  },
};

forShapes('its foothold on a platform holds, however that moves and is driven', (shape) => {
  for (const [motion, at] of Object.entries(MOTIONS)) {
    for (const [way, drive] of Object.entries(DRIVES)) {
      for (const movesFirst of [true, false]) {
        const platform = block(-100, 0, 100, 20, way === 'velocity' ? { isStatic: false, isKinematic: true } : {});
        const game = new Game(shape, 50, 0, [platform]);
        game.play(1);
        for (let i = 0; i < 120; i++) {
          if (!movesFirst) drive(platform, at(i));
          const { grounded, ground } = game.move(0);
          if (movesFirst) drive(platform, at(i));
          Engine.update(game.engine);
          const note = `when it ${motion} by ${way}, at ${i}`;
          assert.ok(grounded && ground === platform, note);
          const foot = Vector.rotate(Vector.sub({ x: game.x, y: game.feet }, platform.position), -platform.angle);
          near(foot.x, 50, motion === 'turns' ? 0.5 : 1e-6, note);
          near(Query.distance(platform, game.body).distance, 0, 1e-4, note);
        }
      }
    }
  }
});

forShapes('a one-way platform gives no boost, has an edge to land on, and lifts it', (shape) => {
  const shelves = [
    () => [block(-100, -100, 100, -90, { oneWay: UP })],
    () => range(10, (i) => block(20 * i - 95, -100, 20 * i - 75, -90, { oneWay: UP })),
    () => [
      Bodies.chain(
        range(11, (i) => ({ x: 20 * i - 95, y: -100 })),
        { oneWay: UP },
      ),
    ],
  ];
  for (const shelf of shelves) {
    for (const speed of range(16, (i) => 6.5 + i / 6)) {
      const jump = (level) => Object.assign(new Game(shape, 0, 0, [floor(), ...level]), { fall: -speed }).play(80, 0.5);
      const [free, frames] = [jump([]), jump(shelf())];
      const apex = Math.min(...free.map(({ feet }) => feet));
      near(Math.min(...frames.map(({ feet }) => feet)), apex, 1e-6, `at ${speed}`);
      near(frames.at(-1).feet, apex < -100 ? -100 : 0, 1e-6, `at ${speed}`);
    }
  }
  const edge = new Game(shape, shape === 'box' ? 111.9 : 100, -300, [floor(), ...shelves[0]()]);
  edge.play(80);
  near(edge.feet, -100, 1e-6);
  edge.move(0, { dropThrough: true });
  edge.play(80);
  near(edge.feet, 0, 1e-6);

  for (const [way, drive] of Object.entries(DRIVES)) {
    for (const gap of range(8, (i) => 7 * i)) {
      const lift = block(-100, gap, 100, gap + 10, {
        oneWay: UP,
        ...(way === 'velocity' && { isStatic: false, isKinematic: true }),
      });
      const game = new Game(shape, 0, 0, [lift]);
      game.play(1);
      alwaysGrounded(game.play(60, 0, () => drive(lift, [0, -5, 0])).slice(20), `by ${way} from ${gap}`);
      near(game.feet, lift.position.y - 5, 1e-4);
    }
  }
});

forShapes('it walks stairs of its step height at any speed, and is stopped by a higher step', (shape) => {
  for (const [stepHeight, tread] of [
    [8, 30],
    [3, 20],
    [16, 18],
  ]) {
    const stairs = (rise) => [floor(), ...range(5, (i) => block(i * tread, -rise * (i + 1), 600, -rise * i))];
    for (const speed of [0.25, 1, 3, 8, 40]) {
      const note = `${stepHeight} px at ${speed}`;
      const game = new Game(shape, -20, 0, stairs(stepHeight), { stepHeight });
      const count = Math.ceil((40 + 6 * tread + 5 * stepHeight) / speed);
      alwaysGrounded(game.play(count, speed), note);
      near(game.feet, -5 * stepHeight, 1e-6, note);
      alwaysGrounded(game.play(count, -speed), note);
      near(game.feet, 0, 1e-6, note);

      const stopped = new Game(shape, -20, 0, stairs(stepHeight + 1), { stepHeight });
      for (const { feet, x } of stopped.play(100, speed)) assert.ok(feet > -1e-6 && x < 0, note);
    }
  }
});

forShapes('it pushes a crate at its own speed and never into a wall', (shape) => {
  for (const frictionModel of ['matter', 'coulomb']) {
    const crate = Bodies.rectangle(60, -20, 40, 40);
    const game = new Game(shape, 0, 0, [floor(), crate, block(300, -200, 340, 0)], { pushMass: crate.mass });
    game.engine.frictionModel = frictionModel;
    game.play(110, 3, () => {
      assert.ok(crate.speed <= 3.001 && crate.position.x < 280.5, `${crate.speed} at ${crate.position.x}`);
      const { distance } = Query.distance(game.body, crate);
      assert.ok(distance > -0.3 && (crate.position.x < 61 || distance < 3.01), `${distance} apart`);
    });
    near(crate.position.x, 280, 0.5);
    near(game.x, 248, 0.5);
  }
  const heavy = Bodies.rectangle(60, -20, 40, 40);
  const weak = new Game(shape, 0, 0, [floor(), heavy], { pushMass: 0.99 * heavy.mass });
  weak.play(100, 3);
  near(heavy.position.x, 60, 0.01);
  near(weak.x, 28, 0.05);
});

forShapes('a moving wall shifts it, and another character blocks it', (shape) => {
  for (const [way, drive] of Object.entries(DRIVES)) {
    for (const speed of [2, 9, 20]) {
      const wall = block(-60, -100, -50, 0, way === 'velocity' ? { isStatic: false, isKinematic: true } : {});
      const game = new Game(shape, 0, 0, [floor(), wall]);
      alwaysGrounded(game.play(40, 0, () => drive(wall, [speed, 0, 0])));
      near(game.x, wall.position.x + 5 + HALF_WIDTH, 1e-4, `by ${way} at ${speed}`);
    }
  }
  const game = new Game(shape, 0, 0, [floor()]);
  const other = SHAPES[shape](101, 0);
  Composite.add(game.engine.world, other);
  game.play(60, 3, () => Character.move(game.engine, other, { x: -3, y: 1 }));
  near(other.position.x - game.x, 2 * HALF_WIDTH, 1e-6);
  near(game.x, 38.5, 3);
  near(game.feet, 0, 1e-6);
});

forShapes('it neither hangs on the corner of a ledge nor rides up it', (shape) => {
  for (const speed of range(30, (i) => 6.5 + i / 12)) {
    const jump = (level) =>
      Object.assign(new Game(shape, -HALF_WIDTH, 0, [floor(), ...level]), { fall: -speed }).play(90, 2);
    const [free, frames] = [jump([]), jump([block(0, -100, 500, 0)])];
    const rise = free.findIndex(({ moved }) => moved.y > 0);
    frames.slice(0, rise).forEach(({ feet, grounded }, i) => {
      near(feet, free[i].feet, 1e-6, `at ${speed}`);
      assert.equal(grounded, false);
    });
    // A round foot stands on a corner that is within its slope limit.
    const lacks = free[rise - 1].feet + 100;
    const allowed = shape === 'box' ? 0 : HALF_WIDTH * (1 - Math.SQRT1_2);
    const { feet } = frames.at(-1);
    if (lacks < 0 || lacks > allowed) near(feet, lacks < 0 ? -100 : 0, 1e-6, `at ${speed}`);
    else near(Math.abs(feet + 50), 50, 1e-6);
  }
});
