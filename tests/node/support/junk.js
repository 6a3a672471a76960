// Makes one mistake on Clatter and on Matter.js, and says whether Clatter kept to the rule for that kind of mistake.
import { STEP, scene } from './idiom-helpers.js';
import { Clatter, Reference, assertAgrees, warningsOf } from './libraries.js';

Reference.Common.logLevel = 0;

const freeze = (good) => (Object(good) === good && !good.type && !good.world ? Object.freeze(good) : good);

/** By name, each makes a junk value from the good one. */
export const JUNK = {
  undefined: () => undefined,
  null: () => null,
  true: () => true,
  false: () => false,
  "'2'": () => '2',
  "''": () => '',
  text: () => 'text',
  NaN: () => NaN,
  Infinity: () => Infinity,
  '-Infinity': () => -Infinity,
  '-2': () => -2,
  0: () => 0,
  '{}': () => ({}),
  '[]': () => [],
  '{ x }': () => ({ x: 1 }),
  function: () => () => {},
  frozen: freeze,
};

/** The runtime's own messages, which explain nothing. */
const ACCIDENTAL =
  /Cannot (read|set|use|convert|create|destructure|assign|add|define)|is not (a function|iterable)|call stack|unreachable|out of bounds|Invalid (typed )?array/;
const CLOSE = { abs: 0.02, rel: 0.002 };
const EXACT = { abs: 1e-6, rel: 1e-6 };

/** Bodies that touch nothing, where the two libraries agree. */
export function stage(M) {
  const s = scene(M);
  const [body, hung, stranger] = [0, 500, 1500].map((x) => s.box(x, 0, { collisionFilter: { mask: 0 } }));
  const wall = s.box(1000, 0, { isStatic: true, id: 'wall', collisionFilter: { mask: 0 } });
  const ends = { pointA: { x: 480, y: -90 }, bodyB: hung, pointB: { x: 0, y: 0 } };
  const spring = s.add(M.Constraint.create({ ...ends, stiffness: 0.01 }));
  s.step();
  M.Body.setVelocity(body, { x: 1, y: -1 });
  M.Body.setAngularVelocity(body, 0.01);
  return { ...s, M, body, hung, stranger, wall, spring };
}

/** An answer as plain data, in which a thing of the library's is only its kind and a scalar is a number if it can be. */
function plain(value, depth = 0) {
  if (typeof value === 'function') return 'function';
  if (!value) return Number.isNaN(value) ? NaN : 0;
  if (Object(value) !== value) return typeof value === 'string' && isNaN(value) ? value : Number(value);
  if (value.type || value.bodyA || depth > 3) return value.type ?? 'record';
  return Object.fromEntries(
    Object.entries(value).map(([key, each]) => [key, /^[xy]$/.test(key) ? Number(each) + 0 : plain(each, depth + 1)]),
  );
}

/** Adds what was made to the world, and runs it. Gives every body's course. */
function play(s, made) {
  const { Composite, Engine } = s.M;
  if (['body', 'constraint', 'composite'].includes(made?.type) && made !== s.world) s.add(made);
  const engine = made?.world && made !== s.engine ? made : s.engine;
  if (engine !== s.engine) Composite.add(engine.world, s.M.Bodies.circle(0, 0, 10));
  for (let i = 0; i < 2; i++) Engine.update(engine, STEP);
  const bodies = Composite.allBodies(engine.world).filter((body) => body?.parts !== undefined || body?.position);
  return bodies.map(({ position, angle }) => [position.x, position.y, angle].map(Number));
}

/** What came of `commit`: `{ error }` or `{ result }`, with the warnings. */
function outcomeOf(M, commit, observe) {
  const outcome = {};
  outcome.warnings = warningsOf(() => {
    // Most helpers need no stage, so it is made on first use.
    let made;
    const s = new Proxy({}, { get: (_, name) => (name === 'M' ? M : (made ??= stage(M))[name]) });
    M.Common._seed = 7;
    try {
      outcome.result = observe(s, commit(s));
    } catch (error) {
      outcome.error = error;
    }
  });
  return outcome;
}

function disagreement(ours, theirs, tolerance) {
  try {
    return assertAgrees(ours, theirs, tolerance);
  } catch (error) {
    return error.message.split('\n')[0];
  }
}

const asItIs = (junk) => junk;
const isSound = (courses) => courses.flat().every(Number.isFinite);

/**
 * A mistake has `commit(stage, read)`, where `read` is applied to each junk value. Matter.js joins text where it
 * means to add, so its outcome with the junk read as a number counts too.
 */
function outcomes({ commit }, observe) {
  const run = (M, read) => outcomeOf(M, (s) => commit(s, read), observe);
  return { ours: run(Clatter, asItIs), theirs: run(Reference, asItIs), numeric: () => run(Reference, Number) };
}

/** One mistake can hide another from Matter.js, by leaving it nothing to do. Each is also judged alone. */
const throwsAlone = ({ alone = [] }) =>
  alone.some(
    ({ commit }) =>
      outcomeOf(
        Clatter,
        (s) => commit(s, asItIs),
        () => {},
      ).error,
  );

function faultOfError({ error }, mayThrow) {
  if (!mayThrow) return `throws where Matter.js goes on: ${error.message}`;
  const isNamed = (error instanceof TypeError || error instanceof RangeError) && !ACCIDENTAL.test(error.message);
  return isNamed ? undefined : `throws by accident: ${error.message}`;
}

function difference({ ours, theirs, numeric }, tolerance) {
  const fault = disagreement(ours.result, theirs.result, tolerance);
  if (!fault) return undefined;
  // An answer's parts are judged one by one, since the arguments are among them.
  const other = numeric().result;
  const parts = Array.isArray(ours.result)
    ? [(all) => all]
    : Object.keys(ours.result).map((key) => (all) => all?.[key]);
  const agrees = (part) => [theirs.result, other].some((all) => !disagreement(part(ours.result), part(all), tolerance));
  return parts.every(agrees) ? undefined : `differs: ${fault}`;
}

/** Matter's own answer, and an error only where it throws too. */
export function judgeHelper(mistake) {
  const all = outcomes(mistake, (s, { returned, given }) => ({ returned: plain(returned), given: plain(given) }));
  if (all.ours.error) return faultOfError(all.ours, all.theirs.error || throwsAlone(mistake));
  return all.theirs.error ? undefined : difference(all, EXACT);
}

function judgeWorld(mistake, isMaker) {
  const all = outcomes(mistake, (s, { returned }) => play(s, isMaker ? returned : undefined));
  const { ours, theirs } = all;
  const isUsable = !theirs.error && isSound(theirs.result);
  if (ours.error) return faultOfError(ours, theirs.error || throwsAlone(mistake));
  if (!isSound(ours.result)) return `leaves a body at ${ours.result}`;
  if (ours.warnings.length > mistake.count) return `warns again: ${ours.warnings}`;
  if (isUsable) return difference(all, CLOSE);
  if (isMaker || theirs.error || mistake.count > 1 || !difference(all, CLOSE)) return undefined;
  const untouched = outcomeOf(Clatter, () => {}, play).result;
  if (disagreement(ours.result, untouched, CLOSE)) return 'does not keep the last good value';
  return ours.warnings.length ? undefined : 'says nothing, where Matter.js ends in NaN';
}

/** Matter's effect where that is finite; otherwise one warning, and nothing changes. */
export const judgeChange = (mistake) => judgeWorld(mistake, false);

/** What Matter makes, if a program can use it; otherwise something sound. An error only where it throws too. */
export const judgeMaking = (mistake) => judgeWorld(mistake, true);
