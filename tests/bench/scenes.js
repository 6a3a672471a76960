// Engine-neutral scene data in Matter units: pixels, y down, velocities in pixels per step.
//
// A scene is { gravity, material, bounds, walls, bodies, links, steps, metrics, replace? }.
// A body is { shape, x, y, angle, vx, vy, fixed, ghost } plus `width` and `height` for a box, `radius` for
// a circle, or `radius` and `sides` for a regular polygon. Ghosts do not collide with each other.
// kit.js describes what the moving scenes add.
// `scale` multiplies the number of bodies; width and height both grow by its square root.

export const STEP_MS = 1000 / 60;
export const GRAVITY = 1000;

const WALL = 200;

// A body has escaped once its centre is this far past a wall's face, which puts all of it outside.
const MARGIN = 15;

// `friction` is Matter's own coefficient and `coulomb` its counterpart in the other engines.
// `drag` is the fraction of velocity lost per step (Matter's frictionAir).
const ORDINARY = { friction: 0.1, coulomb: 0.5, restitution: 0, drag: 0.01 };
const ELASTIC = { friction: 0, coulomb: 0, restitution: 1, drag: 0 };

// Returns a seeded function that draws uniformly from [low, high).
export function createRandom(seed) {
  let state = seed;
  return (low, high) => {
    state = (state * 48271) % 2147483647;
    return low + ((high - low) * state) / 2147483647;
  };
}

export const body = (fields) => ({ angle: 0, vx: 0, vy: 0, fixed: false, ghost: false, ...fields });
export const box = (x, y, width, height, rest) => body({ shape: 'box', x, y, width, height, ...rest });
export const circle = (x, y, radius, rest) => body({ shape: 'circle', x, y, radius, ...rest });
export const side = (count, scale) => Math.max(2, Math.round(count * Math.sqrt(scale)));

// A box, a circle or a polygon of 3 to 8 sides that fits inside a circle of radius 12.
export function anyShape(random, x, y, rest) {
  const kind = random(0, 3);
  const fields = { angle: random(-Math.PI, Math.PI), ...rest };
  if (kind < 1) return box(x, y, random(12, 16.9), random(12, 16.9), fields);
  if (kind < 2) return circle(x, y, random(7, 11), fields);
  return body({ shape: 'polygon', x, y, radius: random(9, 12), sides: Math.floor(random(3, 9)), ...fields });
}

// The defaults of every scene, with four walls around (0, 0)..(width, height).
export function room(width, height) {
  const fixed = { fixed: true };
  return {
    gravity: GRAVITY,
    material: ORDINARY,
    bounds: { left: -MARGIN, top: -MARGIN, right: width + MARGIN, bottom: height + MARGIN },
    walls: [
      box(width / 2, height + WALL / 2, width + 2 * WALL, WALL, fixed),
      box(width / 2, -WALL / 2, width + 2 * WALL, WALL, fixed),
      box(-WALL / 2, height / 2, WALL, height, fixed),
      box(width + WALL / 2, height / 2, WALL, height, fixed),
    ],
    links: [],
    steps: 150,
  };
}

// A room with `count` bodies in staggered rows above its floor.
export function filledRoom(count, columns, cell, headroom, create) {
  const width = (columns + 0.5) * cell;
  const height = Math.ceil(count / columns) * cell + headroom;
  const bodies = Array.from({ length: Math.round(count) }, (_, i) => {
    const row = Math.floor(i / columns);
    return create(((i % columns) + 0.5 + (row % 2) / 2) * cell, height - (row + 0.5) * cell);
  });
  return { ...room(width, height), bodies };
}

function small(scale) {
  const random = createRandom(1234567);
  const create = (x, y) => anyShape(random, x, y);
  return { ...filledRoom(100 * scale, side(14, scale), 26, 200, create), steps: 3000, metrics: ['jitter'] };
}

function pyramid(scale) {
  const base = side(60, scale);
  const size = 20;
  const width = 3 * base * size;
  const height = base * size + 200;
  const bodies = [];
  for (let row = 0; row < base; row++) {
    for (let i = 0; i < base - row; i++) {
      bodies.push(box((base + row / 2 + i + 0.5) * size, height - (row + 0.5) * size, size, size));
    }
  }
  return { ...room(width, height), bodies, metrics: ['drop', 'jitter'] };
}

function balls(scale) {
  const random = createRandom(2345678);
  const create = (x, y) => circle(x + random(-1, 1), y, random(6, 8));
  const scene = filledRoom(5000 * scale, side(200, scale), 18, 200, create);
  return { ...scene, steps: 110, metrics: ['overlap', 'jitter'] };
}

function mixed(scale) {
  const random = createRandom(3456789);
  const create = (x, y) => anyShape(random, x, y);
  return { ...filledRoom(3000 * scale, side(120, scale), 26, 200, create), metrics: ['jitter'] };
}

// Each link is tied `offset` px to the right of both centres. Only the Matter.js API has a `stiffness`.
function cloth(scale, { offset = 0, stiffness = 1 } = {}) {
  const count = side(50, scale);
  const length = 15;
  const span = count * length;
  const bodies = [];
  const links = [];
  for (let row = 0; row < count; row++) {
    for (let column = 0; column < count; column++) {
      const i = bodies.length;
      const rest = { fixed: row === 0, ghost: true, vx: (8 * row) / (count - 1) };
      bodies.push(circle(column * length, row * length, 5, rest));
      if (row > 0) links.push({ a: i - count, b: i, length, offset, stiffness });
      if (row > 0 && column > 0) links.push({ a: i - 1, b: i, length, offset, stiffness });
    }
  }
  const bounds = { left: -3 * span, top: -3 * span, right: 4 * span, bottom: 4 * span };
  return { ...room(0, 0), bounds, walls: [], bodies, links, metrics: ['stretch'] };
}

function gas(scale) {
  const random = createRandom(4567890);
  const create = (x, y) => {
    const speed = random(0, 5);
    const heading = random(0, 2 * Math.PI);
    const velocity = { vx: speed * Math.cos(heading), vy: speed * Math.sin(heading) };
    return circle(x + random(-14, 14), y + random(-14, 14), 5, velocity);
  };
  const scene = filledRoom(5000 * scale, side(80, scale), 40, 0, create);
  return { ...scene, gravity: 0, material: ELASTIC, metrics: ['energy'] };
}

// Every step, the oldest hundredth of the bodies is replaced by new ones thrown in above the pile.
function churn(scale) {
  const random = createRandom(5678901);
  const perStep = Math.max(1, Math.round(20 * scale));
  const count = 100 * perStep;
  const columns = side(100, scale);
  const cell = 26;
  const spawnRows = Math.ceil((5 * perStep) / columns);
  const scene = filledRoom(count, columns, cell, (spawnRows + 1) * cell, (x, y) => anyShape(random, x, y));
  let spawned = 0;
  const replace = () =>
    Array.from({ length: perStep }, () => {
      const i = spawned++;
      const x = ((i % columns) + 0.75) * cell + random(-1, 1);
      const y = (spawnRows - (Math.floor(i / columns) % spawnRows)) * cell;
      return { slot: i % count, body: anyShape(random, x, y, { vy: 5 }) };
    });
  return { ...scene, replace, steps: 200, metrics: [] };
}

export const scenes = {
  ...{ small, pyramid, balls, mixed, cloth, gas, churn },
  'cloth-off-centre': (scale) => cloth(scale, { offset: 0.5 }),
  'cloth-soft': (scale) => cloth(scale, { stiffness: 0.49 }),
};
