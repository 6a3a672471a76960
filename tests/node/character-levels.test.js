// Characters in seeded levels. SEEDS=2000 tries more of them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Game, SHAPES, UP, block, floor, outline, randomOf, range } from './support/characters.js';
import { Clatter } from './support/libraries.js';

const { Bodies, Body, Character, Query, Vector } = Clatter;

const FIRST = Number(process.env.FIRST_SEED ?? 1);
const SEEDS = range(Number(process.env.SEEDS ?? 18), (i) => FIRST + i);
const shapeOf = (seed) => Object.keys(SHAPES)[seed % 3];

function forSeeds(name, check) {
  test(name, () => {
    const faults = SEEDS.flatMap((seed) => {
      const fault = check(randomOf(seed), shapeOf(seed), seed);
      return fault ? `seed ${seed} (${shapeOf(seed)}): ${fault}` : [];
    });
    assert.deepEqual(faults, []);
  });
}

/** Walkable ground from left to right: slopes, level stretches and steps. */
function profileOf(random, stepHeight) {
  const points = [
    { x: -100, y: 0 },
    { x: 30, y: 0 },
  ];
  while (points.at(-1).x < 600) {
    const { x, y } = points.at(-1);
    const [luck, width] = [random(0, 1), random(5, 70)];
    if (luck < 0.25 && stepHeight) {
      const height = y + random(-1, 1) * stepHeight;
      points.push({ x: x + 26, y }, { x: x + 26, y: height }, { x: x + 52, y: height });
    } else {
      points.push({ x: x + width, y: luck < 0.4 ? y : y + width * Math.tan(random(-0.76, 0.76)) });
    }
  }
  return [...points, { x: 1000, y: points.at(-1).y }];
}

const columnsUnder = (points) =>
  points
    .slice(1)
    .flatMap(({ x, y }, i) =>
      x > points[i].x ? outline(points[i].x, points[i].y, x, y, x, 900, points[i].x, 900) : [],
    );

const GROUNDS = [
  columnsUnder,
  (points) => [Bodies.chain(points)],
  (points) => [outline(...points.flatMap(({ x, y }) => [x, y]), 1000, 900, -100, 900)],
  (points) => [Bodies.chain(points, { oneWay: UP })],
];

forSeeds('it crosses any walkable ground and comes back, always grounded and never held up', (random, shape, seed) => {
  const kind = Math.floor(seed / 3) % GROUNDS.length;
  const stepHeight = kind < 3 && random(0, 1) < 0.6 ? random(2, 14) : 0;
  const game = new Game(shape, 0, 0, GROUNDS[kind](profileOf(random, stepHeight)), { stepHeight, snap: random(2, 10) });
  const speed = random(1, 4) ** 2;
  for (const way of [1, -1]) {
    for (let slow = 0; way > 0 ? game.x < 700 : game.x > 0;) {
      const { grounded, moved } = game.move(way * speed);
      slow = way * moved.x < 0.3 * speed ? slow + 1 : 0;
      if (!grounded || slow > 3)
        return `${grounded ? 'held up' : 'in the air'} at ${game.x} on ground ${kind}, going ${way * speed}`;
    }
  }
});

function rubble(random) {
  const make = () => {
    const [x, y, size] = [random(-300, 300), random(-250, 10), random(6, 50)];
    const options = { isStatic: true, angle: random(0, 1) < 0.4 ? 0 : random(0, 7) };
    const luck = random(0, 1);
    if (luck < 0.15) return Bodies.circle(x, y, size / 2, options);
    if (luck < 0.3) return Bodies.chain(range(3, () => ({ x: x + random(-50, 50), y: y + random(-50, 50) })));
    if (luck < 0.45) return Bodies.polygon(x, y, 3, size / 2, options);
    return Bodies.rectangle(x, y, size, random(1, 60), { ...options, chamfer: luck < 0.55 ? { radius: 3 } : null });
  };
  return [floor(), block(-340, -900, -300, 0), block(300, -900, 340, 0), ...range(40, make)];
}

forSeeds('among rubble it never enters anything, jumps ahead, trembles or is trapped', (random, shape, seed) => {
  const level = rubble(random);
  const isTopDown = seed % 4 === 0;
  const options = {
    up: isTopDown ? null : UP,
    stepHeight: random(0, 1) < 0.5 ? 0 : 8,
    snap: random(0, 1) < 0.5 ? 0 : 6,
  };
  const game = new Game(shape, random(-250, 250), -330, level, options);
  const { engine, body } = game;
  const depth = () =>
    Math.max(0, ...Query.collides(body, engine).flatMap((hit) => (hit.bodyA === hit.bodyB ? [] : hit.depth)));
  const move = (offset) => Character.move(engine, body, offset, options);
  for (let spell = 0; spell < 25; spell++) {
    const offset = { x: random(0, 1) < 0.2 ? 0 : random(-2.5, 2.5) ** 3, y: random(-6, 12) };
    let last = { moved: offset };
    let turns = 0;
    for (let i = 0; i < 20; i++) {
      const result = move(offset);
      const note = `in spell ${spell}, move ${i}`;
      const length = Vector.magnitude(result.moved);
      if (depth() > 0.06) return `${depth()} px deep ${note}`;
      if (!(length <= 2 * Vector.magnitude(offset) + 2 * options.stepHeight + 2 * options.snap + 1))
        return `went ${length} ${note}`;
      if (offset.x === 0 && offset.y > 0 && last.grounded && (length > 1e-5 || !result.grounded))
        return `stirred ${note}`;
      turns += length > 0.01 && Vector.dot(result.moved, last.moved) < -0.9 * length * Vector.magnitude(last.moved);
      if (turns > 3) return `trembles by ${length} ${note}`;
      last = result;
    }
    const { x, y } = body.position;
    const canGo = (angle) => {
      const { moved } = move(Vector.rotate({ x: 2, y: 0 }, angle));
      Body.setPosition(body, { x, y });
      return Vector.magnitude(moved) > 0.5;
    };
    if (!range(16, (i) => (i * Math.PI) / 8).some(canGo)) return `trapped after spell ${spell}`;
  }
});
