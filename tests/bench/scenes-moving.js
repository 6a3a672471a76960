// Scenes that move, or use more than boxes and balls. The first six follow ideas from Box2D's benchmarks.
import { CONTACT_METRICS, JOINT_METRICS, SLIPPERY, TEXTBOOK, anyShape, box, capsule, chain, circle } from './kit.js';
import { compound, createRandom, filledRoom, joint, lattice, massOf, open, side, stage, times } from './kit.js';

const FIXED = { fixed: true };
const DOWN = Math.PI / 2;

const heading = (angle, speed) => ({ vx: speed * Math.cos(angle), vy: speed * Math.sin(angle) });

// A square drum, turned by a motor, that is a third full of boxes.
function tumbler(scale) {
  const half = 400 * Math.sqrt(scale);
  const span = 2 * half + 80;
  const walls = [-half - 20, half + 20].flatMap((at) => [box(at, 0, 40, span - 80), box(0, at, span, 40)]);
  const spots = lattice(1600 * scale, 14, half - 8, () => true);
  const bodies = [compound(0, 0, walls, { density: 20 }), ...spots.map(({ x, y }) => box(x, y, 12, 12))];
  const joints = [joint('hinge', bodies, null, 0, bodies[0], { motor: { speed: 0.012 } })];
  const reach = 1.5 * half;
  return { ...open(-reach, -reach, reach, reach), bodies, joints, untimed: 60, steps: 300, metrics: CONTACT_METRICS };
}

// Small pyramids on shelves, each an island of its own.
function pyramids(scale) {
  const [count, base, size] = [side(6, scale), 10, 20];
  const cell = (base + 2) * size;
  const scene = stage(count * cell, count * cell);
  const shelves = times(count - 1, (i) => box((count * cell) / 2, (i + 1) * cell + 10, count * cell, 20, FIXED));
  const pyramid = (left, floor) =>
    times(base, (row) =>
      times(base - row, (i) => box(left + (row / 2 + i + 1.5) * size, floor - (row + 0.5) * size, size, size)),
    );
  const bodies = times(count ** 2, (i) => pyramid((i % count) * cell, (Math.floor(i / count) + 1) * cell)).flat(2);
  return { ...scene, walls: [...scene.walls, ...shelves], bodies, steps: 200, metrics: ['drop', 'jitter', 'depth'] };
}

// A net of discs, each hinged to four others, that hangs from the middle of its top row.
function grid(scale) {
  const [count, cell] = [side(50, scale), 20];
  const bodies = times(count ** 2, (i) => {
    const fixed = i < count && Math.abs(i - (count - 1) / 2) <= count / 6 + 0.5;
    return circle((i % count) * cell, Math.floor(i / count) * cell, 8, { fixed, ghost: true });
  });
  const hinge = (a, b) => {
    const middle = { x: (bodies[a].x + bodies[b].x) / 2, y: (bodies[a].y + bodies[b].y) / 2 };
    return bodies[a].fixed && bodies[b].fixed ? [] : [joint('hinge', bodies, a, b, middle)];
  };
  const joints = bodies.flatMap((_, i) => [
    ...(i >= count ? hinge(i - count, i) : []),
    ...(i % count ? hinge(i - 1, i) : []),
  ]);
  const span = count * cell;
  return { ...open(-span, -span, 2 * span, 3 * span), bodies, joints, steps: 200, metrics: ['speed', 'gap', 'widest'] };
}

// A ragdoll seen from the side. Each bone has its parent, the heights of its joint and far end, a radius and limits.
const BONES = [
  [null, 6, -12, 6],
  [0, -8, -32, 6, -0.3, 0.7],
  [1, -30, -46, 5, -0.5, 0.5],
  ...[1, 2].flatMap((pair) => [
    [0, 2, 26, 4, -1.6, 0.4],
    [4 * pair - 1, 22, 48, 3, -0.1, 2],
    [1, -26, -6, 3, -2.4, 0.8],
    [4 * pair + 1, -9, 12, 2.5, -2, 0.1],
  ]),
];

// Ragdolls with limits and friction in their joints fall on tiles. Every step, the oldest is thrown in anew.
function rain(scale) {
  const random = createRandom(6789012);
  const [columns, rows, cell] = [Math.max(2, Math.round(40 * scale)), 4, 60];
  const scene = stage(columns * cell, 560);
  const tiles = times(3 * columns, (i) => box(20 * i + 10, 550, 20, 20, FIXED));
  const bodies = [];
  const ragdoll = (index, y) => {
    const x = ((index % columns) + 0.5) * cell + random(-8, 8);
    const first = BONES.length * (index % (columns * rows));
    const team = 2 + (index % (columns * rows));
    return BONES.map(([parent, from, to, radius, min, max], i) => {
      const motion = { vx: random(-1.5, 1.5), vy: 3, angle: DOWN, team };
      const body = (bodies[first + i] = capsule(x, y + (from + to) / 2, Math.abs(to - from), radius, motion));
      const rest = { limits: { min, max }, motor: { speed: 0, strength: 0.002 * massOf(body).mass } };
      const hinge = parent !== null && joint('hinge', bodies, first + parent, first + i, { x, y: y + from }, rest);
      return { slot: first + i, body, joint: hinge };
    });
  };
  const start = times(columns * rows, (i) => ragdoll(i, 480 - 105 * Math.floor(i / columns))).flat();
  let [thrown, due] = [columns * rows, 0];
  const replace = () => {
    const fresh = [];
    for (due += columns / 40; due >= 1; due--) fresh.push(...ragdoll(thrown++, 55));
    return fresh;
  };
  return {
    ...scene,
    walls: [...scene.walls, ...tiles],
    bodies: start.map(({ body }) => body),
    joints: start.flatMap(({ joint }) => joint || []),
    replace,
    untimed: 60,
    steps: 300,
    metrics: [...CONTACT_METRICS, ...JOINT_METRICS],
  };
}

// A fast paddle beats circles, capsules and boxes in a round bowl of segments.
function spinner(scale) {
  const reach = 640 * Math.sqrt(scale);
  const rim = times(180, (i) => ({
    x: reach * Math.cos((i * Math.PI) / 90),
    y: -reach * Math.sin((i * Math.PI) / 90),
  }));
  const paddle = capsule(0, reach / 2 - 15, reach - 30, 10, { density: 20, angle: DOWN });
  const spots = lattice(1800 * scale, 19, reach, (x, y) => Math.hypot(x, y) < reach - 12 && x !== 0);
  const shapes = [(x, y) => circle(x, y, 7), (x, y) => capsule(x, y, 17, 5), (x, y) => box(x, y, 13, 13)];
  const bodies = [paddle, ...spots.map(({ x, y }, i) => shapes[i % 3](x, y))];
  return {
    ...open(-reach - 15, -reach - 15, reach + 15, reach + 15),
    material: { ...TEXTBOOK, friction: 0.01, coulomb: 0.1 },
    walls: [chain(rim, true)],
    bodies,
    joints: [joint('hinge', bodies, null, 0, paddle, { motor: { speed: 0.04 } })],
    untimed: 60,
    steps: 300,
    metrics: CONTACT_METRICS,
  };
}

// Rays across a field of obstacles and drifting balls. They see through a quarter of the obstacles.
function cast(scale) {
  const random = createRandom(7890123);
  const [count, cell, glass] = [side(110, scale), 40, 2];
  const scene = stage(count * cell, count * cell);
  const spots = times(count ** 2, (i) => [
    ((i % count) + 0.5) * cell,
    (Math.floor(i / count) + 0.5) * cell,
    random(0, 1),
  ]);
  const obstacle = ([x, y, luck]) => anyShape(random, x, y, { fixed: true, category: luck < 0.1 ? glass : 1 });
  const ball = ([x, y]) => circle(x, y, 6, heading(random(0, 7), 2));
  const eyes = spots.filter(([, , luck], i) => luck > 0.4 && i % 3 === 0).slice(0, 1500 * scale + 1);
  const rays = { lines: new Float64Array(4 * eyes.length), mask: 1, distances: new Float64Array(eyes.length) };
  const control = (step) => {
    eyes.forEach(([x, y], i) => {
      const { vx, vy } = heading(2.4 * i + 0.05 * step, 600);
      rays.lines.set([x, y, vx, vy], 4 * i);
    });
  };
  return {
    ...scene,
    gravity: 0,
    material: { ...SLIPPERY, restitution: 1 },
    walls: [...scene.walls, ...spots.filter(([, , luck]) => luck < 0.4).map(obstacle)],
    bodies: spots.filter(([, , luck]) => luck > 0.97).map(ball),
    rays,
    control,
    steps: 200,
    metrics: ['speed', 'misses'],
  };
}

// People seen from above, each pushed along a circuit of its own among pillars. Circuits cross, so all jostle.
function crowd(scale) {
  const random = createRandom(8901234);
  const create = (x, y) => circle(x, y, random(7, 9), { upright: true });
  const scene = filledRoom(2500 * scale, side(50, scale), 26, 0, create);
  const { right, bottom } = scene.bounds;
  const isPillar = (_, i) => i % 61 === 30;
  const pillars = scene.bodies.filter(isPillar).map(({ x, y }) => box(x, y, 20, 20, FIXED));
  const bodies = scene.bodies.filter((body, i) => !isPillar(body, i));
  const near = (at, end) => Math.min(0.85 * end, Math.max(0.15 * end, at + random(-150, 150)));
  const circuits = bodies.map((body) => {
    return { x: near(body.x, right), y: near(body.y, bottom), way: random(-1, 1) < 0 ? -1 : 1, ...massOf(body) };
  });
  const forces = new Float64Array(3 * bodies.length);
  const control = (step, poses) => {
    circuits.forEach(({ x, y, way, mass }, i) => {
      const [dx, dy] = [x - poses[3 * i], y - poses[3 * i + 1]];
      const angle = Math.atan2(dy, dx) + way * Math.atan2(200, Math.hypot(dx, dy)) * 1.5;
      forces[3 * i] = i;
      forces[3 * i + 1] = 0.001 * mass * Math.cos(angle);
      forces[3 * i + 2] = 0.001 * mass * Math.sin(angle);
    });
    return { forces };
  };
  return {
    ...scene,
    gravity: 0,
    material: { ...SLIPPERY, drag: 0.1 },
    walls: [...scene.walls, ...pillars],
    bodies,
    joints: [],
    control,
    steps: 250,
    metrics: CONTACT_METRICS,
  };
}

// A level of tiled floors with sleeping stacks of crates. Between them, characters pace and hop, and lifts run.
function level(scale) {
  const [columns, floors, bay, storey] = [side(44, scale), side(26, scale), 300, 160];
  const scene = stage(columns * bay, floors * storey);
  const [walls, bodies, joints, walkers] = [[...scene.walls], [], [], []];
  for (let i = 0; i < columns * floors; i++) {
    const [left, floor] = [(i % columns) * bay, (Math.floor(i / columns) + 1) * storey - 20];
    walls.push(...times(bay / 30, (k) => box(left + 30 * k + 15, floor + 10, 30, 20, FIXED)));
    bodies.push(...times(15, (k) => box(left + 15 + 24 * (k % 5), floor - 10 - 20 * Math.floor(k / 5), 20, 20)));
    if (i % 4) {
      walkers.push(bodies.push(capsule(left + 170, floor - 20, 40, 9, { angle: DOWN, upright: true })) - 1);
    } else {
      const lift = bodies.push(box(left + 210, floor - 10, 60, 10), box(left + 210, floor - 25, 20, 20)) - 2;
      const rest = { limits: { min: 0, max: 80 }, motor: { speed: 1, strength: 0.01 } };
      joints.push(joint('slider', bodies, null, lift, { ...bodies[lift], angle: -DOWN }, rest));
    }
  }
  const velocities = new Float64Array(3 * walkers.length);
  const heights = walkers.map((slot) => bodies[slot].y);
  const control = (step, poses) => {
    walkers.forEach((slot, i) => {
      const way = Math.sign(((i * 7 + step) % 80) - 39.5);
      const past = (poses[3 * slot] % bay) - 210;
      const y = poses[3 * slot + 1];
      // Between hops it keeps its fall, which ends a step a little faster than its mean.
      const vy = (i + step) % 70 ? y - heights[i] + 0.1 * Math.sign(Math.abs(y - heights[i]) > 0.5) : -5;
      velocities.set([slot, Math.abs(past) > 45 ? -2 * Math.sign(past) : 2 * way, vy], 3 * i);
      heights[i] = y;
    });
    const motors = joints.filter((_, i) => (i + step) % 60 === 0);
    return { velocities, motors: motors.map((lift) => ({ joint: lift, speed: step % 120 < 60 ? -1 : 1 })) };
  };
  const metrics = ['awake', 'depth', 'deepest', 'gap'];
  return { ...scene, walls, bodies, joints, control, sleeping: true, untimed: 150, steps: 350, metrics };
}

// Balls of two kinds, which bounce only off their own kind, cross a field of sensors. Every event is read.
function sensors(scale) {
  const random = createRandom(9012345);
  const create = (x, y) => {
    const category = random(0, 1) < 0.5 ? 2 : 4;
    return circle(x, y, 6, { ...heading(random(0, 7), random(2, 5)), category, mask: category | 1 });
  };
  const scene = filledRoom(2000 * scale, side(45, scale), 50, 0, create);
  const trigger = { fixed: true, sensor: true };
  const zones = scene.bodies.map(({ x, y }, i) => (i % 2 ? box(x, y, 30, 30, trigger) : circle(x, y, 15, trigger)));
  const material = { ...SLIPPERY, restitution: 1 };
  const metrics = ['speed', 'entries', 'reported'];
  return { ...scene, gravity: 0, material, walls: [...scene.walls, ...zones], steps: 200, metrics };
}

export const scenes = { tumbler, pyramids, grid, rain, spinner, cast, crowd, level, sensors };
