// Runs a scene and times it, in Node or in a page.
import { featuresOf, scenes } from './catalogue.js';
import { assess } from './quality.js';

const WARM_UP_BODIES = 200;
const WARM_UP_STEPS = 100;
const WARM_UP_ROUNDS = 40;
const WARM_UP_MS = 700;
const UNTIMED_STEPS = 20;
const SAMPLE_EVERY = 10;
const TAIL_STEPS = 11;

/** In ms. In Node it is the CPU time of the whole process, so garbage collection on other threads counts too. */
export function clock() {
  if (!globalThis.process) return performance.now();
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

function clockCost() {
  const calls = 2000;
  const start = clock();
  for (let i = 0; i < calls; i++) clock();
  return (clock() - start) / calls;
}

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
export const quantile = (values, q) => [...values].sort((a, b) => a - b)[Math.floor(q * (values.length - 1))];

/** The mean time of a call, in ms. */
export function timeCalls(count, action) {
  const start = clock();
  for (let i = 0; i < count; i++) action();
  return (clock() - start) / count;
}

export const importAdapter = (engine) => import(`./adapters/${engine.adapter}.js`);
export const loadEngine = async (engine) => (await importAdapter(engine)).load(engine.options);

export function build(createWorld, scene) {
  const world = createWorld(scene);
  for (const wall of scene.walls) world.addWall(wall);
  scene.bodies.forEach((body, slot) => world.add(slot, body));
  for (const link of scene.links) world.link(link);
  for (const joint of scene.joints ?? []) world.join(joint);
  return { world, poses: Float64Array.from(scene.bodies.flatMap(({ x, y, angle }) => [x, y, angle])) };
}

/** Repeats a miniature of the work, in worlds of its own, so that the optimising compilers finish first. */
export function warmUp(miniature) {
  const until = clock() + WARM_UP_MS;
  for (let round = 0; round < WARM_UP_ROUNDS && clock() < until; round++) miniature();
}

function obey(world, { forces = [], velocities = [], motors = [] }) {
  for (let i = 0; i < forces.length; i += 3) world.push(forces[i], forces[i + 1], forces[i + 2]);
  for (let i = 0; i < velocities.length; i += 3) world.launch(velocities[i], velocities[i + 1], velocities[i + 2]);
  for (const { joint, speed } of motors) world.drive(joint, speed);
}

function cast(world, { lines, mask, distances }) {
  for (let i = 0; i < distances.length; i++)
    distances[i] = world.cast(lines[4 * i], lines[4 * i + 1], lines[4 * i + 2], lines[4 * i + 3], mask);
}

// Whatever is asked of the engine counts as part of the step, and the scene's own thinking does not.
// Gives up once `limitMs` is spent.
function simulate({ world, poses }, scene, steps, limitMs) {
  const run = { step: [], frame: [], wall: [], samples: [], tail: [], sensed: world.sensed };
  const overhead = clockCost();
  const deadline = clock() + limitMs;
  for (let i = 0; i < steps; i++) {
    const replacements = scene.replace?.() ?? [];
    const orders = scene.control?.(i, poses);
    const wallStart = performance.now();
    const start = clock();
    for (const { slot } of replacements) world.remove(slot);
    for (const { slot, body } of replacements) world.add(slot, body);
    for (const { joint } of replacements) if (joint) world.join(joint);
    if (orders) obey(world, orders);
    world.step();
    if (scene.rays) cast(world, scene.rays);
    const stepped = clock();
    world.read(poses);
    const end = clock();
    run.wall.push(performance.now() - wallStart);
    run.step.push(stepped - start - overhead);
    run.frame.push(end - start - 2 * overhead);
    if (i % SAMPLE_EVERY === 0) run.samples.push(poses.slice());
    if (i >= steps - TAIL_STEPS) run.tail.push(poses.slice());
    if (end > deadline) break;
  }
  return run;
}

function summarise(scene, run) {
  const complete = run.frame.length === scene.steps;
  const skip = Math.min(scene.untimed ?? UNTIMED_STEPS, run.frame.length >> 1);
  const frames = run.frame.slice(skip);
  return {
    bodies: scene.bodies.length,
    steps: run.frame.length,
    complete,
    stepMs: mean(run.step.slice(skip)),
    frameMs: mean(frames),
    frameMedianMs: quantile(frames, 0.5),
    frameP99Ms: quantile(frames, 0.99),
    wallSpread: quantile(run.wall.slice(skip), 0.99) / mean(run.wall.slice(skip)),
    quality: complete ? assess(scene, run.samples, run.tail, run.sensed) : null,
  };
}

/** `startWeighing`, if given, is called before the world is built, and what it returns once the run is over. */
export async function measureScene({ engine, scene: name, scale, limit }, startWeighing) {
  const createWorld = await loadEngine(engine);
  const scene = scenes[name](scale);
  const lacks = featuresOf(scene).filter((feature) => !createWorld.features.includes(feature));
  if (lacks.length) return { lacks };
  warmUp(() => {
    const miniature = scenes[name](scale * Math.min(1, WARM_UP_BODIES / scene.bodies.length));
    simulate(build(createWorld, miniature), miniature, WARM_UP_STEPS, Infinity);
  });

  const weigh = startWeighing?.();
  const start = clock();
  const built = build(createWorld, scene);
  const buildMs = clock() - start;
  // In a call of its own, so that no temporary keeps the recorded poses alive while the world is weighed.
  const summary = (() => summarise(scene, simulate(built, scene, scene.steps, 1000 * limit)))();
  return { ...summary, buildMs, bytes: weigh?.(built) };
}
