// Queries in a small world and in a large one, and characters against Rapier's controller.
import { importLibrary } from './adapters/matter.js';
import { PX_PER_METRE, metres } from './adapters/units.js';
import { isOurs } from './engines.js';
import { runJob, takeTurns } from './jobs.js';
import { table, times, versus } from './tables.js';
import { mean, timeCalls, warmUp } from './timing.js';

const TILE = 32;
const range = (count, make) => Array.from({ length: count }, (_, i) => make(i));

function stepped({ Composite, Engine }, bodies) {
  const engine = Engine.create({ gravity: { y: 0 } });
  Composite.add(engine.world, bodies);
  Engine.update(engine);
  return engine;
}

const tiles = ({ Bodies }, count) =>
  range(count, (i) =>
    Bodies.rectangle(TILE * (i % 500), 616 + TILE * Math.floor(i / 500), TILE, TILE, { isStatic: true }),
  );

/** Each prepares a job of a size, which gives the number of things that it found. `aim` is the most that it may grow. */
const CLIFFS = {
  'a ray after a move, among tiles': {
    sizes: [1000, 50000],
    aim: 1.5,
    prepare(Matter, size) {
      const hero = Matter.Bodies.circle(50, 500, 12, { isKinematic: true });
      const engine = stepped(Matter, [hero, ...tiles(Matter, size)]);
      const look = (i) => {
        Matter.Body.translate(hero, { x: i % 2 ? 1 : -1, y: 0 });
        return Matter.Query.raycast(engine, hero.position, { x: 50, y: 700 });
      };
      return () => range(10000, look).filter(Boolean).length;
    },
  },
  'a long ray for each body': {
    sizes: [1000, 10000],
    aim: 20,
    prepare(Matter, size) {
      const row = range(size, (i) => Matter.Bodies.circle(30 * i, 7 * (i % 3), 10));
      const engine = stepped(Matter, row);
      return () => row.filter(({ position }) => Matter.Query.raycast(engine, position, { x: 30 * size, y: 7 })).length;
    },
  },
  'Query.distance between compounds': {
    sizes: [300, 3000],
    aim: 20,
    prepare({ Bodies, Body, Query }, size) {
      const [a, b] = [0, 50].map((y) =>
        Body.create({ parts: range(size, (i) => Bodies.rectangle(10 * i, y, 10, 10)) }),
      );
      return () =>
        range(10, () => Query.distance(a, b)).filter(({ distance }) => Math.abs(distance - 40) < 1e-6).length;
    },
  },
  'alternating add and Query.point': {
    sizes: [1000, 10000],
    aim: 20,
    prepare(Matter, size) {
      const addAndFind = (engine, body) => {
        Matter.Composite.add(engine.world, body);
        return Matter.Query.point(engine, body.position).length;
      };
      const bodies = tiles(Matter, size);
      return () => {
        const engine = stepped(Matter, []);
        return bodies.filter((body) => addAndFind(engine, body)).length;
      };
    },
  },
};

// 20 floors of 500 tiles. On each, one tile in 25 is a step and ten characters run, turn and jump.
const FLOORS = 20;
const FLOOR_HEIGHT = 200;
const FIGURE = { radius: 10, length: 40, speed: 3, jump: 6, gravity: 0.3, stepHeight: 8, snap: 8 };
const FRAMES = 300;

const levelOf = (floors) => ({
  tiles: range(500 * floors, (i) => ({
    x: TILE * (i % 500),
    y: FLOOR_HEIGHT * Math.floor(i / 500) + TILE / 2 - (i % 25 === 12 ? 6 : 0),
  })),
  figures: range(10 * floors, (i) => ({ x: 700 + 1570 * (i % 10), y: FLOOR_HEIGHT * Math.floor(i / 10) - 30 })),
});

/** Each gives a function that builds a level, and returns `move(index, offset)`, `step()` and `position(index)`. */
const MOVERS = {
  async matter(source) {
    const Matter = await importLibrary(source);
    const { Bodies, Character, Engine } = Matter;
    const { length, radius, stepHeight, snap } = FIGURE;
    const options = { stepHeight, snap };
    return (level) => {
      const upright = { isKinematic: true, angle: Math.PI / 2 };
      const bodies = level.figures.map(({ x, y }) => Bodies.capsule(x, y, length, radius, upright));
      const walls = level.tiles.map(({ x, y }) => Bodies.rectangle(x, y, TILE, TILE, { isStatic: true }));
      const engine = stepped(Matter, [...walls, ...bodies]);
      return {
        move: (i, offset) => Character.move(engine, bodies[i], offset, options).grounded,
        step: () => Engine.update(engine),
        position: (i) => bodies[i].position,
      };
    };
  },

  async rapier({ module }) {
    const { default: rapier } = await import(module);
    await rapier.init();
    const { ColliderDesc, RigidBodyDesc, World } = rapier;
    const { length, radius, stepHeight, snap } = FIGURE;
    return (level) => {
      const world = new World({ x: 0, y: 0 });
      for (const { x, y } of level.tiles)
        world.createCollider(
          ColliderDesc.cuboid(metres(TILE / 2), metres(TILE / 2)).setTranslation(metres(x), metres(y)),
        );
      const bodies = level.figures.map(({ x, y }) =>
        world.createRigidBody(RigidBodyDesc.kinematicPositionBased().setTranslation(metres(x), metres(y))),
      );
      const shape = ColliderDesc.capsule(metres(length / 2 - radius), metres(radius));
      const colliders = bodies.map((body) => world.createCollider(shape, body));
      const controller = world.createCharacterController(0.01);
      controller.setUp({ x: 0, y: -1 });
      controller.enableAutostep(metres(stepHeight), metres(radius), false);
      controller.enableSnapToGround(metres(snap));
      world.step();
      return {
        move(i, { x, y }) {
          controller.computeColliderMovement(colliders[i], { x: metres(x), y: metres(y) });
          const [at, by] = [bodies[i].translation(), controller.computedMovement()];
          bodies[i].setNextKinematicTranslation({ x: at.x + by.x, y: at.y + by.y });
          return controller.computedGrounded();
        },
        step: () => world.step(),
        position(i) {
          const { x, y } = bodies[i].translation();
          return { x: x * PX_PER_METRE, y: y * PX_PER_METRE };
        },
      };
    };
  },
};

function play(createLevel, floors) {
  const level = levelOf(floors);
  const { move, step, position } = createLevel(level);
  const falls = level.figures.map(() => 0);
  const run = { moves: [], steps: [], grounded: 0, walked: 0 };
  for (let frame = 0; frame < FRAMES; frame++) {
    const before = falls.map((_, i) => position(i).x);
    const moveOne = (fall, i) => {
      const offset = { x: (frame + 7 * i) % 240 < 120 ? FIGURE.speed : -FIGURE.speed, y: fall + FIGURE.gravity };
      const isGrounded = move(i, offset);
      falls[i] = !isGrounded ? offset.y : (frame + i) % 100 === 0 ? -FIGURE.jump : 0;
      run.grounded += isGrounded;
    };
    run.moves.push(timeCalls(1, () => falls.forEach(moveOne)));
    run.steps.push(timeCalls(1, step));
    before.forEach((x, i) => (run.walked += Math.abs(position(i).x - x) / FIGURE.speed));
  }
  const [moveMs, stepMs] = [run.moves, run.steps].map((all) => mean(all.slice(FRAMES / 5)));
  const percent = (total) => Math.round((100 * total) / FRAMES / falls.length);
  return { moveMs, frameMs: moveMs + stepMs, grounded: percent(run.grounded), walked: percent(run.walked) };
}

/** For measure.js. */
export const queryTasks = {
  async query({ engine, name }) {
    const Matter = await importLibrary(engine.options);
    const { sizes, prepare } = CLIFFS[name];
    const time = (size) => {
      const job = prepare(Matter, size);
      const run = () => {
        if (job() === 0) throw new Error('The queries found nothing');
      };
      return Math.min(...range(7, () => timeCalls(1, run)));
    };
    warmUp(() => time(sizes[0]));
    const [smallMs, largeMs] = sizes.map(time);
    return { smallMs, largeMs };
  },

  async characters({ engine }) {
    const createLevel = await MOVERS[engine.adapter](engine.options);
    warmUp(() => play(createLevel, 1));
    return play(createLevel, FLOORS);
  },
};

export async function* queries({ engines }) {
  const results = engines
    .filter(isOurs)
    .flatMap((engine) =>
      Object.keys(CLIFFS).map((name) => ({ name, engine: engine.name, ...runJob({ task: 'query', engine, name }) })),
    );
  yield table('queries: the same job in a small world and in a large one', results, {
    job: ({ name, engine }) => `${name} (${engine})`,
    sizes: ({ name }) => CLIFFS[name].sizes.join(', '),
    'small ms': (result) => result.smallMs,
    'large ms': (result) => result.largeMs,
    ratio: (result) => times(result.largeMs / result.smallMs),
    'at most': ({ name }) => times(CLIFFS[name].aim),
  });
}

export async function* characters({ engines, repeat = 3 }) {
  const able = engines.filter(({ name }) => name === 'clatter' || name === 'rapier');
  const results = await takeTurns(able, repeat, (engine) => runJob({ task: 'characters', engine }));
  yield table(`characters: ${10 * FLOORS} capsules that run and jump on ${500 * FLOORS} tiles`, results, {
    engine: (result) => result.engine,
    'moves ms': (result) => result.moveMs,
    'frame ms': (result) => result.frameMs,
    ...versus(results, 'rapier', 'moveMs', 'moves vs rapier'),
    ...versus(results, 'rapier', 'frameMs', 'frame vs rapier'),
    quality: ({ grounded, walked }) => `grounded ${grounded}%, walked ${walked}% of the way`,
  });
}
