// `node --expose-gc memory-scenes.js NAME` runs one scene in a process of its own, and prints its figures as JSON.
import Clatter from '../../../dist/clatter.mjs';

const { Bodies, Composite, Engine } = Clatter;
const peakMegabytes = () => process.resourceUsage().maxRSS / 1024;
const cpuMilliseconds = () => Object.values(process.cpuUsage()).reduce((user, system) => user + system) / 1000;

function heldMegabytes() {
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  return (heapUsed + external) / 2 ** 20;
}

const row = (count) =>
  Array.from({ length: count }, (_, i) => Bodies.rectangle(19.9 * (i % 500), 30 * Math.floor(i / 500), 20, 20));

function engineOf(bodies, options) {
  const engine = Engine.create(options);
  Composite.add(engine.world, bodies);
  return engine;
}

const SCENES = {
  droppedEngines() {
    for (let i = 0; i < 10000; i++) Engine.update(engineOf(row(50)));
    return { peak: peakMegabytes() };
  },

  churn() {
    const engine = engineOf([]);
    const held = [];
    for (let round = 1; round <= 1000; round++) {
      const bodies = row(1000);
      Composite.add(engine.world, bodies);
      Engine.update(engine);
      Composite.remove(engine.world, bodies);
      if (round % 900 === 100) held.push(heldMegabytes());
    }
    return { growth: held[1] - held[0] };
  },

  onePoint() {
    const balls = Array.from({ length: 2000 }, () => Bodies.circle(0, 0, 6));
    const engine = engineOf(balls, { gravity: { x: 0, y: 0 } });
    let slowest = 0;
    for (let i = 0; i < 300; i++) {
      const start = cpuMilliseconds();
      Engine.update(engine);
      slowest = Math.max(slowest, cpuMilliseconds() - start);
    }
    const cells = new Set(balls.map(({ position }) => `${Math.round(position.x / 6)} ${Math.round(position.y / 6)}`));
    return { slowest, peak: peakMegabytes(), cells: cells.size };
  },

  manyBodies() {
    const bodies = row(250000);
    const engine = engineOf(bodies);
    Engine.update(engine);
    Engine.update(engine);
    return { fallen: bodies.filter((body) => body.velocity.y > 0.5).length };
  },
};

console.log(JSON.stringify(SCENES[process.argv[2]]()));
