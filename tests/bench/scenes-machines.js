// Scenes in which something heavy, driven or jointed does the moving. The first three follow ideas from Box2D's benchmarks.
import { CONTACT_METRICS, JOINT_METRICS, anyShape, box, capsule, chain, circle, compound } from './kit.js';
import { createRandom, joint, lattice, massOf, open, side, stage, times } from './kit.js';

const DOWN = Math.PI / 2;

// With no gravity, a heavy block ploughs into a sleeping field of small ones.
function smash(scale) {
  const [columns, rows, size] = [side(80, scale), side(50, scale), 12];
  const field = times(columns * rows, (i) => box(size * (i % columns), size * Math.floor(i / columns), size, size));
  const reach = 5 * size * Math.sqrt(scale);
  const ram = box(-4 * reach, (size * rows) / 2, 4 * reach, 4 * reach, { density: 8, vx: 12 });
  const bounds = open(-20000, -20000, 20000, 20000);
  return { ...bounds, gravity: 0, bodies: [ram, ...field], sleeping: true, steps: 200, metrics: CONTACT_METRICS };
}

// A kinematic ring with four vanes turns over a load of boxes.
function washer(scale) {
  const [radius, segments] = [420 * Math.sqrt(scale), 32];
  const around = (count, distance, width, height) =>
    times(count, (i) => {
      const angle = (2 * Math.PI * i) / count;
      return box(distance * Math.cos(angle), distance * Math.sin(angle), width, height, { angle });
    });
  const parts = [
    ...around(segments, radius + 20, 40, 0.21 * (radius + 40)),
    ...around(4, 0.9 * radius, 0.2 * radius, 16),
  ];
  const fits = (x, y) =>
    Math.hypot(x, y) < radius - 12 && (Math.min(x * x, y * y) > 400 || Math.hypot(x, y) < 0.75 * radius);
  const load = lattice(2000 * scale, 12, radius, fits).map(({ x, y }) => box(x, y, 10, 10));
  const bodies = [compound(0, 0, parts, { kinematic: true, spin: 0.01 }), ...load];
  const reach = radius + 60;
  return { ...open(-reach, -reach, reach, reach), bodies, untimed: 60, steps: 300, metrics: CONTACT_METRICS };
}

// A kinematic blade goes to and fro through a heap of all shapes.
function stirrer(scale) {
  const random = createRandom(1357913);
  const [columns, cell] = [side(100, scale), 26];
  const heap = times(2000 * scale, (i) => [
    cell * ((i % columns) + 0.5),
    1200 - cell * (Math.floor(i / columns) + 0.5),
  ]);
  const middle = (cell * columns) / 2;
  const clear = heap.filter(([x]) => Math.abs(x - middle) > 2 * cell);
  const bodies = [
    box(middle, 1060, 30, 200, { kinematic: true, vx: 0 }),
    ...clear.map(([x, y]) => anyShape(random, x, y)),
  ];
  const control = (step) => ({ velocities: [0, 0.004 * middle * Math.cos(step / 50), 0] });
  return { ...stage(2 * middle, 1200), bodies, control, untimed: 80, steps: 320, metrics: CONTACT_METRICS };
}

// Sprung cars, each with a crate on its back, drive over hills.
function vehicles(scale) {
  const [lanes, cars, gap] = [side(20, scale), side(15, scale), 220];
  const length = gap * cars + 2500;
  const ground = (lane) => (x) => 300 * lane + 14 * Math.sin(x / 90 + lane) + 4 * Math.sin(x / 23);
  const walls = times(lanes, (lane) => chain(times(length / 25, (i) => ({ x: 25 * i, y: ground(lane)(25 * i) }))));
  const [bodies, joints] = [[], []];
  for (let i = 0; i < lanes * cars; i++) {
    const [x, y] = [200 + gap * (i % cars), 300 * Math.floor(i / cars) - 60];
    const parts = [box(0, 0, 100, 14), box(-45, -14, 10, 14), box(45, -14, 10, 14)];
    const chassis = bodies.push(compound(x, y, parts), box(x, y - 16, 30, 20)) - 2;
    for (const offset of [-35, 35]) {
      const wheel = bodies.push(circle(x + offset, y + 26, 14)) - 1;
      const motor = { speed: 0.25, strength: 0.03 * massOf(bodies[chassis]).mass };
      const rest = { hertz: 5, dampingRatio: 0.7, limits: { min: -8, max: 8 }, motor };
      joints.push(joint('wheel', bodies, chassis, wheel, { ...bodies[wheel], angle: DOWN }, rest));
    }
  }
  const metrics = ['speed', 'depth', ...JOINT_METRICS];
  return { ...open(0, -400, length, 300 * lanes), walls, bodies, joints, untimed: 40, steps: 300, metrics };
}

// Engines: a motor turns a crank, whose rod drives a piston on a slider, to which a beam of three welded lengths is fixed.
function machines(scale) {
  const [count, cell] = [side(18, scale), 260];
  const [bodies, joints] = [[], []];
  for (let i = 0; i < count ** 2; i++) {
    const [x, y] = [cell * (i % count), cell * Math.floor(i / count)];
    const team = { team: 2 + i };
    const parts = [box(x + 15, y, 40, 10, team), capsule(x + 70, y, 88, 4, team), box(x + 110, y, 30, 20, team)];
    const beam = times(3, (k) => box(x + 110, y - 25 - 30 * k, 10, 30, team));
    const crank = bodies.push(...parts, ...beam) - 6;
    joints.push(
      joint('hinge', bodies, null, crank, { x, y }, { motor: { speed: 0.05 + 0.01 * (i % 6) } }),
      joint('hinge', bodies, crank, crank + 1, { x: x + 30, y }),
      joint('hinge', bodies, crank + 1, crank + 2, { x: x + 110, y }),
      joint('slider', bodies, null, crank + 2, { x: x + 110, y }, { limits: { min: -70, max: 10 } }),
      ...times(3, (k) => joint('weld', bodies, crank + 2 + k, crank + 3 + k, { x: x + 110, y: y - 10 - 30 * k })),
    );
  }
  const bounds = open(-cell, -cell, cell * count, cell * count);
  return { ...bounds, bodies, joints, steps: 250, metrics: ['speed', ...JOINT_METRICS] };
}

export const scenes = { smash, washer, stirrer, vehicles, machines };
