// What games do besides piling bodies up, written once for any library with the Matter.js API.
//
// A game takes { Matter, createWorld, size }, where size 1 is the full scene and less is a warm-up. It gives
// { update, read }: the calls of Engine.update, and whatever else it asks of the library in a frame.
import { createRandom, scenes, STEP_MS } from './scenes.js';
import { smallPrograms } from './small-programs.js';
import { build } from './timing.js';

const PILE_SCALE = 2 / 3; // of `mixed`: 2,000 bodies

const sumPoses = (bodies) => bodies.reduce((sum, { position, angle }) => sum + position.x + position.y + angle, 0);
const share = (count, size) => Math.ceil(count * size);

function pile({ createWorld, size }, scale = PILE_SCALE) {
  const scene = scenes.mixed(scale * size);
  const { engine, bodies, step } = build(createWorld, scene).world;
  return { engine, bodies, bounds: scene.bounds, update: step, read: () => sumPoses(bodies) };
}

function play({ Composite, Engine }, scenery, bodies) {
  const engine = Engine.create();
  Composite.add(engine.world, [...scenery, ...bodies]);
  return { engine, update: () => Engine.update(engine, STEP_MS), read: () => sumPoses(bodies) };
}

function listener(setup) {
  const game = pile(setup);
  let hits = 0;
  setup.Matter.Events.on(game.engine, 'collisionStart', ({ pairs }) => {
    for (const { bodyA, bodyB } of pairs) if (bodyA.label !== bodyB.label) hits++;
  });
  return { ...game, read: () => game.read() + hits };
}

function forces(setup) {
  const game = pile(setup);
  setup.Matter.Events.on(game.engine, 'beforeUpdate', ({ timestamp }) => {
    const wind = 0.0003 * Math.sin(timestamp / 300);
    for (const body of game.bodies) body.force.x += wind * body.mass;
  });
  return game;
}

function vertices(setup) {
  const game = pile(setup);
  function read() {
    let sum = 0;
    for (const body of game.bodies) for (const { x, y } of body.vertices) sum += x + y;
    return sum;
  }
  return { ...game, read };
}

// Floors of 200 tiles, with bodies hopping along them.
function tiles({ Matter, size }) {
  const { Bodies, Body } = Matter;
  const random = createRandom(6789012);
  const floors = share(50, size);
  const scenery = Array.from({ length: 200 * floors }, (_, i) =>
    Bodies.rectangle(16 * (i % 200), 120 * Math.floor(i / 200), 16, 16, { isStatic: true }),
  );
  const bodies = Array.from({ length: 4 * floors }, (_, i) => {
    const [x, y] = [700 + 600 * (i % 4), 120 * Math.floor(i / 4) - 50];
    return i % 2 ? Bodies.circle(x, y, 10) : Bodies.rectangle(x, y, 18, 24);
  });
  const game = play(Matter, scenery, bodies);
  let frame = 0;
  Matter.Events.on(game.engine, 'beforeUpdate', () => {
    for (let i = frame++ % 40; i < bodies.length; i += 40) Body.setVelocity(bodies[i], { x: random(-4, 4), y: -4 });
  });
  return game;
}

function drum({ Matter, size }) {
  const { Bodies, Body, Events } = Matter;
  const across = share(24, Math.sqrt(size));
  const cell = 34;
  const radius = 0.75 * across * cell + 50;
  const staves = Array.from({ length: 24 }, (_, i) => {
    const angle = (i * Math.PI) / 12;
    return Bodies.rectangle(radius * Math.cos(angle), radius * Math.sin(angle), 60, 0.3 * radius, { angle });
  });
  const shell = Body.create({ parts: staves, isStatic: true });
  const cross = (x, y) => Body.create({ parts: [Bodies.rectangle(x, y, 28, 9), Bodies.rectangle(x, y, 9, 28)] });
  const arrow = (x, y) => Bodies.fromVertices(x, y, [Matter.Vertices.fromPath('0 0 28 14 0 28 10 14')]);
  const bodies = Array.from({ length: across * across }, (_, i) =>
    (i % 2 ? cross : arrow)(((i % across) - across / 2) * cell, (Math.floor(i / across) - across / 2) * cell),
  );
  const game = play(Matter, [shell], bodies);
  Events.on(game.engine, 'beforeUpdate', () => Body.setAngle(shell, shell.angle + 0.005, true));
  return game;
}

// Matter's four queries in turn, each on the array of all 1,000 bodies.
function queries(setup) {
  const { Query } = setup.Matter;
  const game = pile(setup, 1 / 3);
  const { bodies, bounds } = game;
  const random = createRandom(7890123);
  function read() {
    let found = 0;
    for (let i = 0; i < 500 / 4; i++) {
      const from = { x: random(0, bounds.right), y: random(0, bounds.bottom) };
      const to = { x: from.x + random(10, 100), y: from.y + random(10, 100) };
      found += Query.point(bodies, from).length;
      found += Query.ray(bodies, from, to).length;
      found += Query.region(bodies, { min: from, max: to }).length;
      found += Query.collides(bodies[(7 * i) % bodies.length], bodies).length;
    }
    return found;
  }
  return { ...game, read };
}

function engines({ createWorld, size }) {
  const worlds = Array.from({ length: share(500, size) }, () => build(createWorld, scenes.small(0.1)).world);
  return {
    update: () => worlds.forEach((world) => world.step()),
    read: () => worlds.reduce((sum, world) => sum + sumPoses(world.bodies), 0),
  };
}

// Each frame makes the next world in `read`, so that `update` is always a first step.
function building({ createWorld, size }) {
  const scene = scenes.mixed((10 / 3) * size);
  let { world } = build(createWorld, scene);
  return {
    update: () => world.step(),
    read: () => ({ world } = build(createWorld, scene)).world.bodies.length,
    steps: 4,
  };
}

export const games = {
  listener: { create: listener, about: 'a pile of 2,000 with a collisionStart listener' },
  forces: { create: forces, about: 'a force written to each of 2,000 bodies in beforeUpdate' },
  vertices: { create: vertices, about: 'the vertices of 2,000 bodies read each frame' },
  tiles: { create: tiles, about: '200 moving bodies among 10,000 static tiles' },
  drum: { create: drum, about: 'a turning drum of 576 compound and concave bodies' },
  queries: { create: queries, about: '500 Query calls a frame on 1,000 bodies' },
  engines: { create: engines, about: '500 engines of 10 bodies' },
  building: { create: building, about: 'building 10,000 bodies and taking the first step' },
  ...smallPrograms,
};
