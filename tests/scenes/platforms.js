// One-way and moving platforms.
import { Bodies, Body, G, SHAPES, Vector, check, times } from './stage.js';

const UPRIGHT = { inertia: Infinity, friction: 0, frictionAir: 0 };

function walker(s, kinds = ['box', 'ball', 'capsule', 'figure', 'table']) {
  return SHAPES[s.pick(kinds, 'shape')](s.between(12, 40, 'width'), s.between(24, 60, 'height'), UPRIGHT);
}

/** A level surface at `top`, from -200 to 200, in one piece or in many. Returns its bodies. */
function shelf(s, top) {
  const oneWay = s.at(0, -1);
  const pieces = s.pick([1, 1, 5, 25], 'pieces');
  const thickness = s.spread(2, 40, 'thickness');
  const edge = (i) => (400 * i) / pieces - 200;
  return times(pieces, (i) => s.wall(edge(i), top, edge(i + 1), top + thickness, { oneWay }));
}

/** The ways in which programs move a platform by a vector. */
const DRIVES = {
  translated: (body, by) => Body.translate(body, by),
  gliding: (body, by) => Body.translate(body, by, true),
  kinematic: (body, by) => Body.setVelocity(body, by),
  placed: (body, by) => Body.setPosition(body, Vector.add(body.position, by), true),
};

export function drive(s, ways = Object.keys(DRIVES)) {
  const way = s.pick(ways, 'drive');
  return { isKinematic: way === 'kinematic' || way === 'placed', move: (body, x, y) => DRIVES[way](body, s.at(x, y)) };
}

export const platforms = {
  'a walker crosses tiles': (s) => {
    const size = s.pick([8, 16, 32, 64], 'tile');
    const solidShare = s.pick([0, 0, 0.3], 'solid');
    const thickness = s.spread(2, 32, 'thickness');
    for (let x = -512; x < 512; x += size)
      s.wall(x, 0, x + size, thickness, { oneWay: s.random() < solidShare ? null : s.at(0, -1) });
    const speed = s.spread(0.3, 12, 'speed') * s.pick([-1, 1]);
    const body = s.stand(walker(s), s.between(-20, 20), -s.pick([0, 30], 'drop'));
    const start = s.seen(body.position).x;
    const steps = Math.min(150, Math.floor(400 / Math.abs(speed)));
    s.play(steps, {
      control: () => s.steer(body, speed),
      watch: (step) => check(s.soleOf(body) < 1, 'sank', s.soleOf(body), 'at step', step),
    });
    const lost = start + speed * steps - s.seen(body.position).x;
    check(Math.abs(lost) < 1, 'was held up by', lost);
  },

  'a walker follows hills': (s) => {
    const path = [
      { x: -100, y: 0 },
      { x: 100, y: 0 },
    ];
    while (path.length < 12) {
      const [run, slope] = [s.between(40, 200), s.pick([0, s.between(-0.7, 0.7)])];
      path.push({ x: path.at(-1).x + run, y: path.at(-1).y + run * slope });
    }
    const oneWay = s.at(0, -1);
    const points = path.map(({ x, y }) => s.at(x, y));
    const lines = s.pick([true, false], 'whole') ? [points] : times(11, (i) => points.slice(i, i + 2));
    for (const line of lines) s.add(Bodies.chain(line, { oneWay }));
    const body = s.stand(walker(s, ['box', 'ball', 'capsule', 'figure']), 0, -1);
    const speed = s.spread(1, 8, 'speed');
    s.play(Math.floor(Math.min(300, (path.at(-1).x - 60) / speed)), {
      control: () => s.steer(body, speed),
      watch(step) {
        const { x, y } = s.seen(body.position);
        const next = path.findIndex((point) => point.x > x);
        const [a, b] = [path[next - 1], path[next]];
        check(y < a.y + ((b.y - a.y) * (x - a.x)) / (b.x - a.x), 'fell through at step', step);
      },
    });
  },

  'a jumper ends on the highest shelf that it cleared': (s) => {
    s.floor();
    const tops = [-s.between(70, 130), -s.between(150, 260)];
    for (const top of tops) shelf(s, top);
    const body = s.stand(walker(s), s.between(-60, 60), 0);
    const push = s.pick([0, 0, 3], 'push');
    s.wall(120, -500, 160, 0);
    const speed = s.between(4, 13, 'speed');
    Body.setVelocity(body, s.at(0, -speed));
    let highest = 0;
    s.play(160, { control: () => s.steer(body, push), watch: () => (highest = Math.min(highest, s.soleOf(body))) });
    const rise = (speed * speed) / (2 * G) - speed / 2;
    check(Math.abs(highest + rise) < 3.5, 'rose', -highest, 'of', rise);
    const ends = [0, 2.5].map((spare) => Math.min(0, ...tops.filter((top) => highest < top + spare)));
    check(
      ends.some((end) => Math.abs(s.soleOf(body) - end) < 1),
      'ends at',
      s.soleOf(body),
      'and not',
      ends[0],
    );
  },

  'a body drops through a shelf that lets go of it': (s) => {
    const pieces = shelf(s, 0);
    s.wall(-200, 150, 200, 160, { oneWay: s.at(0, -1) });
    s.engine.enableSleeping = s.pick([false, true], 'sleeping');
    const body = s.stand(walker(s), s.between(-60, 60), 0);
    const way = s.pick(['sensor shelf', 'sensor body', 'mask', 'nudge'], 'way');
    const length = Math.floor(s.between(6, 20, 'steps'));
    const open = (isOpen) => {
      if (way === 'sensor shelf') for (const piece of pieces) piece.isSensor = isOpen;
      if (way === 'sensor body') body.isSensor = isOpen;
      if (way === 'mask') body.collisionFilter.mask = isOpen ? 0 : -1;
      if (way === 'nudge' && isOpen) Body.translate(body, s.at(0, 5));
    };
    s.play(170, { control: (step) => (step === 80 || step === 80 + length) && open(step === 80) });
    check(Math.abs(s.soleOf(body) - 150) < 1, 'ends at', s.soleOf(body), 'and not 150');
  },

  'a one-way lift catches and keeps its rider': (s) => {
    const { isKinematic, move } = drive(s);
    const thickness = s.spread(4, 40, 'thickness');
    const lift = s.wall(-300, 0, 300, thickness, { oneWay: s.at(0, -1), isKinematic });
    const body = s.stand(walker(s), 0, -s.between(0, 150, 'gap'));
    const [speed, sway, period] = [s.spread(0.5, 8, 'speed'), s.pick([0, 1], 'sway'), s.pick([1e9, 15], 'period')];
    s.play(150, {
      control: (step) => step > 0 && move(lift, sway * Math.sin(step / 20), -speed * Math.cos(step / period)),
      watch(step) {
        const depth = s.soleOf(body) - s.soleOf(lift) + thickness;
        check(depth < speed + 2, 'is', depth, 'px into the lift at step', step);
      },
    });
  },

  'a heap stays on a one-way shelf': (s) => {
    shelf(s, 0);
    for (const x of [-160, 120]) s.wall(x, -3000, x + 40, 100);
    const kinds = s.pick([['box'], ['ball'], Object.keys(SHAPES)], 'kinds');
    const restitution = s.pick([0, 0.5], 'restitution');
    const bodies = times(Math.floor(s.between(1, 16, 'count')), (i) => {
      const body = SHAPES[s.pick(kinds)](s.between(14, 40), s.between(14, 40), { restitution });
      Body.setAngularVelocity(body, s.between(-0.1, 0.1));
      return s.put(body, s.between(-60, 60), -80 - 90 * i, s.between(0, 6));
    });
    s.play(260);
    const fallen = bodies.filter((body) => s.soleOf(body) > 2);
    check(fallen.length === 0, fallen.length, 'fell through, such as one of', fallen[0]?.parts.length, 'parts');
  },

  'a platform keeps to its path and carries its load': (s) => {
    const { isKinematic, move } = drive(s, ['gliding', 'kinematic', 'placed']);
    const platform = s.wall(-150, 0, 150, 20, { isKinematic, friction: 1, oneWay: s.pick([null, s.at(0, -1)]) });
    const crate = s.stand(SHAPES.box(40, 30, { friction: 1, frictionAir: 0 }), 0, 0);
    const [x, y] = [s.between(-3, 3, 'x'), s.between(-2, 2, 'y')];
    s.play(120, { control: (step) => move(platform, x * Math.min(step / 40, 1), y * Math.min(step / 40, 1)) });
    const stray = Vector.magnitude(Vector.sub(s.seen(platform.position), { x: 99.5 * x, y: 10 + 99.5 * y }));
    check(stray < 0.01, 'strayed', stray);
    const slip = s.seen(Vector.sub(crate.position, platform.position)).x;
    check(Math.abs(slip) < 3, 'the load slipped', slip);
  },
};
