// Times group.bounce(group) on the p5 add-on and on the all-pairs oracle, and fails if a target is missed.
import { newSketch } from '../node/sprites/host.js';
import { newOracle } from '../node/sprites/oracle.js';
import { clock, quantile } from './timing.js';

/** Floor space per sprite, in px²: sprites of 10 px cover a tenth of it at every count. */
const ROOM = 1000;
const LEAST_SPEED_UP = 20;
/** The cost of one sprite at 20,000, over its cost at 2,000. All pairs would give 10. */
const MOST_GROWTH = 3;

function crowd(p, count, round) {
  let seed = 1;
  const random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
  const side = Math.sqrt(count * ROOM);
  const group = p.createGroup();
  for (let index = 0; index < count; index++) {
    const sprite = p.createSprite(side * random(), side * random(), 10, 10);
    if (round) sprite.setCollider('circle', 0, 0, 5);
    sprite.velocity.x = 6 * random() - 3;
    sprite.velocity.y = 6 * random() - 3;
    group.add(sprite);
  }
  return group;
}

/** The median time of one call, in ms, and where the sprites were after the first few. */
function measure(p, count, { round, callback }, frames) {
  const group = crowd(p, count, round);
  const times = [];
  let places;
  for (let frame = 0; frame < frames; frame++) {
    p.updateSprites();
    const start = clock();
    group.bounce(group, callback);
    times.push(clock() - start);
    if (frame === 4) places = group.map(({ position }) => [position.x, position.y]).join();
  }
  return { ms: quantile(times, 0.5), places };
}

const CASES = {
  circles: { round: true },
  boxes: { round: false },
  'circles, callback': { round: true, callback: (a, b) => (a.met = b) },
};

const line = (name, ...cells) => console.log(name.padEnd(18) + cells.map((cell) => cell.padStart(14)).join(''));
line('ms a call', 'oracle 2,000', '2,000', 'speed-up', '5,000', '10,000', '20,000', 'growth');
for (const [name, options] of Object.entries(CASES)) {
  const own = measure(newSketch(), 2000, options, 200);
  const oracle = measure(newOracle(), 2000, { ...options, callback: undefined }, 7);
  const larger = [5000, 10000, 20000].map((count) => measure(newSketch(), count, options, 30).ms);
  const speedUp = oracle.ms / own.ms;
  const growth = larger[2] / own.ms / 10;
  const times = (...values) => values.map((ms) => ms.toFixed(2));
  line(name, ...times(oracle.ms, own.ms), `${speedUp.toFixed(0)}x`, ...times(...larger, growth));
  if (own.places !== oracle.places) throw new Error(`${name}: the add-on and the oracle disagree`);
  if (speedUp < LEAST_SPEED_UP || growth > MOST_GROWTH) {
    console.log(`${name}: missed the target of ${LEAST_SPEED_UP}x with growth under ${MOST_GROWTH}`);
    process.exitCode = 1;
  }
}
