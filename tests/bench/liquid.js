// A dam break on to floating boxes, beside liquidfun-wasm. Lengths are px, and y points down.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { importLibrary } from './adapters/matter.js';
import { isOurs } from './engines.js';
import { runJob, takeTurns } from './jobs.js';
import { digits, table, times } from './tables.js';
import { clock, mean, quantile } from './timing.js';

/** LiquidFun's particles lie one and a half radii apart, and it works in metres. */
const SPACING = 3.75;
const PX_A_METRE = 100;
const PEER = { name: 'liquidfun', substeps: 8 };
const STEPS = 600;
const UNTIMED_STEPS = 20;
const BOX = 30;

/** 10,000 particles and 20 boxes of half the density, in a closed tank of 2 px walls; or that many times as wide. */
function dam(widths) {
  const [width, height] = [800 * widths, 1000];
  const walls = [
    ...[-1, height + 1].map((y) => ({ x: width / 2, y, width: width + 4, height: 2 })),
    ...[-1, width + 1].map((x) => ({ x, y: height / 2, width: 2, height: height + 4 })),
  ];
  const boxes = Array.from({ length: 20 }, (_, i) => {
    const [x, y] = [300 * widths + 100 + 70 * (i % 5), 900 - 60 * Math.floor(i / 5)];
    return { x, y, width: BOX, height: BOX, share: 0.5 };
  });
  return { width, height, walls, boxes, columns: 80 * widths, rows: 125 };
}

async function clatter(engine) {
  const { Bodies, Composite, Engine, Liquid, Vertices } = await importLibrary(engine.options);
  return ({ walls, boxes, columns, rows, height: floor }) => {
    const running = Engine.create();
    const water = Liquid.create({ spacing: SPACING });
    const make = ({ x, y, width, height, share }) =>
      Bodies.rectangle(x, y, width, height, share ? { density: share * water.density } : { isStatic: true });
    const floats = boxes.map(make);
    Composite.add(running.world, [...walls.map(make), ...floats, water]);
    const [right, top] = [columns * SPACING, floor - rows * SPACING];
    Liquid.fill(water, Vertices.fromPath(`0 ${top} ${right} ${top} ${right} ${floor} 0 ${floor}`));
    return {
      step: () => Engine.update(running),
      particles: () => Liquid.particles(water),
      boxes: () => floats.map(({ position }) => position),
    };
  };
}

async function liquidfun({ substeps }) {
  const require = createRequire(import.meta.url);
  const simd = require.resolve('liquidfun-wasm').replace(/entry\.js$/, 'Box2D.simd');
  const box2d = await require(`${simd}.js`)({ wasmBinary: readFileSync(`${simd}.wasm`) });
  const metres = (x, y) => new box2d.b2Vec2(x / PX_A_METRE, y / PX_A_METRE);
  return ({ walls, boxes, columns, rows, height: floor }) => {
    const world = new box2d.b2World(metres(0, 1000));
    const make = ({ x, y, width, height, share = 0 }) => {
      const type = share ? box2d.b2_dynamicBody : box2d.b2_staticBody;
      const body = world.CreateBody(
        Object.assign(new box2d.b2BodyDef(), { type, position: metres(x, y), allowSleep: false }),
      );
      const shape = new box2d.b2PolygonShape();
      shape.SetAsBox(width / 2 / PX_A_METRE, height / 2 / PX_A_METRE);
      body.CreateFixture(shape, share);
      return body;
    };
    walls.forEach(make);
    const floats = boxes.map(make);
    const radius = SPACING / 1.5 / PX_A_METRE;
    const water = world.CreateParticleSystem(Object.assign(new box2d.b2ParticleSystemDef(), { radius }));
    const particle = new box2d.b2ParticleDef();
    const count = columns * rows;
    for (let i = 0; i < count; i++) {
      particle.position = metres(((i % columns) + 0.5) * SPACING, floor - (Math.floor(i / columns) + 0.5) * SPACING);
      water.CreateParticle(particle);
    }
    const read = (buffer, scale) =>
      new Float32Array(box2d.HEAPF32.buffer, box2d.getPointer(buffer), 2 * count).map((value) => value * scale);
    return {
      step: () => world.Step(1 / 60, 8, 3, substeps),
      particles: () => ({
        count,
        positions: read(water.GetPositionBuffer(), PX_A_METRE),
        velocities: read(water.GetVelocityBuffer(), PX_A_METRE / 60),
      }),
      boxes: () =>
        floats.map((body) => ({ x: body.GetPosition().x * PX_A_METRE, y: body.GetPosition().y * PX_A_METRE })),
    };
  };
}

function assess({ width, height }, { count, positions, velocities }, boxes) {
  const inside = [];
  for (let i = 0; i < count; i++) {
    const [x, y] = positions.subarray(2 * i);
    if (x > 0 && x < width && y > 0 && y < height)
      inside.push({ y, speed: Math.hypot(velocities[2 * i], velocities[2 * i + 1]) });
  }
  const depth = (count * SPACING ** 2) / width;
  return {
    volume: (2 * (height - mean(inside.map(({ y }) => y)))) / depth,
    speed: Math.sqrt(mean(inside.map(({ speed }) => speed ** 2))),
    escaped: count - inside.length,
    afloat: boxes.filter(({ y }) => height - y > depth / 2).length,
  };
}

/** `watchMemory` gives a function for the bytes that have been taken since. */
export const liquidTasks = (watchMemory) => ({
  async liquid({ engine, widths }) {
    const isPeer = engine.name === PEER.name;
    const bytesTaken = watchMemory();
    const create = await (isPeer ? liquidfun : clatter)(engine);
    const scene = dam(widths);
    const bytesBefore = bytesTaken();
    const world = create(scene);
    const steps = Array.from({ length: STEPS }, () => {
      const start = clock();
      world.step();
      return clock() - start;
    }).slice(UNTIMED_STEPS);
    const particles = world.particles();
    const bytes = isPeer ? null : bytesTaken() - bytesBefore;
    const quality = assess(scene, particles, world.boxes());
    return { count: particles.count, frameMs: mean(steps), p99Ms: quantile(steps, 0.99), bytes, quality };
  },
});

export async function* liquid({ engines, repeat = 1 }) {
  const ours = engines.filter(isOurs);
  const runAt = (widths, all) =>
    takeTurns(all, repeat, (engine) => runJob({ task: 'liquid', engine, widths, limit: 120 }));
  const small = await runAt(1, [...ours, PEER]);
  const large = await runAt(10, ours);
  const perParticle = ({ frameMs, count }) => (1e6 * frameMs) / count;
  const smallOf = (result) => small.find(({ engine }) => engine === result.engine);
  yield table(
    `liquid: a dam break with 20 boxes, beside liquidfun-wasm at ${PEER.substeps} substeps`,
    [...small, ...large],
    {
      engine: (result) => result.engine,
      particles: (result) => String(result.count),
      'step ms': (result) => result.frameMs,
      'p99 ms': (result) => result.p99Ms,
      'vs liquidfun': (result) => (small.includes(result) ? times(small.at(-1).frameMs / result.frameMs) : '-'),
      'ns a particle': perParticle,
      growth: (result) => (large.includes(result) ? times(perParticle(result) / perParticle(smallOf(result))) : '-'),
      'bytes a particle': (result) => (result.bytes ? result.bytes / result.count : '-'),
      // The wide tank is still far from level after ten seconds.
      'after 10 s': ({ quality: { volume, speed, escaped, afloat }, ...result }) =>
        result.count > small[0].count
          ? `escaped ${escaped}`
          : `volume ${digits(volume)}, speed ${digits(speed)} px a step, escaped ${escaped}, boxes afloat ${afloat}`,
    },
  );
}
