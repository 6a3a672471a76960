// Bodies on top of each other, and inside each other.
import { Bodies, Body, Query, SHAPES, check, fastest, times } from './stage.js';

/** Walls that stand on the floor, this far to each side. Returns the check that nothing has left. */
function tub(s, half) {
  s.floor();
  for (const x of [-half - 20, half]) s.wall(x, -4000, x + 20, 0);
  return () => {
    for (const body of s.bodies) {
      const { x, y } = s.seen(body.position);
      check(Math.abs(x) < half && y < 0, 'a body is out of the tub, at', x, y);
    }
  };
}

const deepest = (bodies) =>
  Math.max(0, ...bodies.flatMap((body, i) => bodies.slice(0, i).map((other) => -Query.distance(body, other).distance)));

function checkAsleep(s) {
  const awake = s.bodies.filter((body) => !body.isSleeping);
  check(awake.length === 0, awake.length, 'are awake, at up to', fastest(awake), 'px a step');
}

export const heaps = {
  'a poured heap falls asleep': (s) => {
    s.engine.enableSleeping = true;
    const half = s.between(60, 200, 'half');
    const watch = tub(s, half);
    const kinds = s.pick([['box'], ['ball'], Object.keys(SHAPES)], 'kinds');
    const [ratio, restitution] = [s.pick([1, 10], 'ratio'), s.pick([0, 0.4], 'restitution')];
    for (let i = s.between(5, 40, 'count'); i > 0; i--) {
      const body = SHAPES[s.pick(kinds)](s.between(16, 40), s.between(16, 40), { restitution });
      Body.setMass(body, body.mass * s.spread(1, ratio));
      s.put(body, s.between(45 - half, half - 45), -40 - 40 * i, s.between(0, 6));
    }
    s.play(1200, { watch });
    checkAsleep(s);
  },

  'bodies made inside each other come to rest': (s) => {
    s.engine.enableSleeping = true;
    s.floor();
    const kind = s.pick(['box', 'ball', 'cross', 'ell', 'table', 'figure', 'cup'], 'kind');
    const [size, scatter] = [s.between(30, 70, 'size'), s.between(5, 60, 'scatter')];
    const turn = s.pick([0, 6], 'turn');
    for (let i = s.between(2, 22, 'count'); i > 0; i--)
      s.put(SHAPES[kind](size, size), s.between(0, scatter), -100 - s.between(0, scatter), s.between(0, turn));
    s.play(900, { watch: (step) => check(fastest(s.bodies) < 18, 'speed', fastest(s.bodies), 'at step', step) });
    checkAsleep(s);
  },

  'a heavy crate does not swallow what it lands on': (s) => {
    s.floor();
    const size = s.between(8, 30, 'size');
    const light = s.stand(SHAPES[s.pick(['box', 'ball', 'hexagon'], 'kind')](size, size), 0, 0);
    const crate = s.stand(SHAPES.box(80, 80), s.between(-10, 10), -size - s.between(10, 500, 'drop'));
    Body.setMass(crate, light.mass * s.spread(5, 200, 'ratio'));
    s.play(300);
    const depth = deepest([light, crate]);
    check(depth < 3, 'it is', depth, 'px inside');
    check(s.soleOf(light) < 1.5, 'it is', s.soleOf(light), 'px into the floor');
  },

  'grains stay in their tub': (s) => {
    const radius = s.spread(0.7, 3, 'radius');
    const kind = s.pick(['ball', 'ball', 'box'], 'kind');
    const watch = tub(s, 18 * radius);
    const drop = s.between(0, 150, 'drop');
    for (let i = 0; i < 210; i++) {
      const [x, y] = [((i % 14) - 6.5 + s.between(0, 0.1)) * 2.4, (1 + Math.floor(i / 14)) * 2.4];
      s.put(SHAPES[kind](2 * radius, 2 * radius), x * radius, -drop - y * radius);
    }
    s.play(150, { watch });
  },

  'dominoes all fall': (s) => {
    s.floor();
    const height = s.between(40, 120, 'height');
    const [width, gap] = [height * s.between(0.1, 0.17, 'width'), height * s.between(0.4, 0.75, 'gap')];
    const row = times(8, (i) => s.stand(Bodies.rectangle(0, 0, width, height), i * gap, 0));
    Body.setAngularVelocity(row[0], 0.06);
    Body.setVelocity(row[0], s.at(0.03 * height, 0));
    s.play(1200);
    const fallen = row.filter(({ angle }) => angle - s.tilt > 0.5).length;
    check(fallen === 8, 'only', fallen, 'fell');
  },

  'an elastic gas keeps its energy': (s) => {
    s.engine.gravity.scale = 0;
    for (const at of [-220, 200]) {
      s.wall(at, -220, at + 20, 220);
      s.wall(-220, at, 220, at + 20);
    }
    const [ratio, small] = [s.spread(1, 1000, 'ratio'), s.between(4, 14, 'small')];
    for (let i = 0; i < 36; i++) {
      const ball = Bodies.circle(0, 0, i % 2 ? 14 : small, { restitution: 1, friction: 0, frictionAir: 0 });
      Body.setMass(ball, i % 2 ? ratio : 1);
      Body.setVelocity(
        s.put(ball, (i % 6) * 60 - 150, Math.floor(i / 6) * 60 - 150),
        s.at(s.between(-5, 5), s.between(-5, 5)),
      );
    }
    const energy = () => s.bodies.reduce((sum, { mass, speed }) => sum + mass * speed * speed, 0);
    const before = energy();
    s.play(600);
    check(energy() > 0.85 * before && energy() < 1.01 * before, 'kept', energy() / before);
  },
};
