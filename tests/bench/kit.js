// What the moving scenes are made of. Units are Matter's, as in scenes.js; a weight is mass * 0.001.
//
// A scene may also have:
//   joints                made by `joint`; a replacement may carry one as well, which is made after all the bodies
//   sleeping              true to let bodies sleep
//   untimed               the steps that are left out of the times
//   control(step, poses)  gives { forces, velocities, motors }: flat lists of slot, x, y; a list of { joint, speed }
//   rays                  { lines, mask, distances }: x, y, dx, dy per ray, cast after every step
//
// A body may also have `spin`, `density` (1 is ordinary), `kinematic`, `upright` (it cannot turn), `sensor`,
// `category` and `mask` (16 bits), and `team` (above 1; its members do not collide with each other).
import { massOf, relate } from './geometry.js';
import { body, room } from './scenes.js';

export { massOf } from './geometry.js';
export { anyShape, box, circle, createRandom, filledRoom, side } from './scenes.js';

// Engines are made to agree on these: a body sleeps after so many steps below so many px a step.
export const SLEEP = { steps: 30, speed: 0.28 };

// `textbook` asks for Coulomb's friction and for true masses and inertias, where Matter's are four times too large.
export const TEXTBOOK = { friction: 0.1, coulomb: 0.5, restitution: 0, drag: 0, textbook: true };
export const SLIPPERY = { ...TEXTBOOK, friction: 0, coulomb: 0 };

export const CONTACT_METRICS = ['speed', 'touching', 'depth', 'deepest'];
export const JOINT_METRICS = ['gap', 'widest', 'bend'];

const ORIGIN = { x: 0, y: 0, angle: 0 };

// A bar along x with round ends; `length` is from end to end.
export const capsule = (x, y, length, radius, rest) => body({ shape: 'capsule', x, y, length, radius, ...rest });

// A fixed line. Bodies belong on its left as seen on the screen: above one that runs to the right.
export const chain = (points, loop) => body({ shape: 'chain', x: 0, y: 0, points, loop, fixed: true });

// One body of several convex parts, with its centre of mass at (x, y).
export function compound(x, y, parts, rest) {
  const weigh = (of) => parts.reduce((sum, part) => sum + massOf(part).mass * of(part), 0);
  const [centreX, centreY] = [weigh((part) => part.x), weigh((part) => part.y)].map((sum) => sum / weigh(() => 1));
  const centred = parts.map((part) => ({ ...part, x: part.x - centreX, y: part.y - centreY }));
  return body({ shape: 'compound', x, y, parts: centred, ...rest });
}

// A 'hinge', 'weld', 'slider' or 'wheel' between slots `a` (null for the world) and `b`, at a frame in the world whose
// angle is that of the axis. It may have `limits: { min, max }` and `motor: { speed, strength }`, and a wheel has
// `hertz` and `dampingRatio`. Joined bodies do not collide.
export function joint(kind, bodies, a, b, { x, y, angle = 0 }, rest) {
  const frame = { x, y, angle };
  return { kind, a, b, frame, frameA: relate(bodies[a] ?? ORIGIN, frame), frameB: relate(bodies[b], frame), ...rest };
}

// The defaults of these scenes, in a room; `open` has only the bounds.
export const stage = (width, height) => ({ ...room(width, height), material: TEXTBOOK, joints: [] });
export const open = (left, top, right, bottom) => ({ ...stage(0, 0), walls: [], bounds: { left, top, right, bottom } });

export const times = (count, create) => Array.from({ length: Math.max(1, Math.round(count)) }, (_, i) => create(i));

// Up to `count` points of a square lattice within `reach` of the origin that `fit`, from the bottom up.
export function lattice(count, cell, reach, fit) {
  const points = [];
  const last = Math.floor(reach / cell);
  for (let row = last; row >= -last; row--) {
    for (let column = -last; column <= last && points.length < count; column++) {
      if (fit(column * cell, row * cell)) points.push({ x: column * cell, y: row * cell });
    }
  }
  return points;
}
