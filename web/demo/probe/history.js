/** A whole run as snapshots, for the rewind slider: close together lately, further apart long ago, and its start always. */

const RECENT = 10000; // ms that a full history would cover before any of it is thinned out.
const MAX_SNAPSHOTS = 300;
const WEIGHT_BUDGET = 60000; // Bodies over all snapshots, which bounds the memory: large worlds keep fewer.

/**
 * An example's own state rewinds too if it is an object in `engine.plugin`. It is copied one level deep.
 * @param {typeof import('clatter').Engine} Engine
 * @param {import('clatter').Engine} engine
 */
export function createHistory(Engine, engine) {
  /** @type {{ time: number, snapshot: ReturnType<typeof Engine.snapshot>, states: [object, object][] }[]} */
  let moments = [];
  let shownTime = 0;
  let rewoundHash = ''; // Of the world as a rewind left it, until the next step.
  const now = () => engine.timing.timestamp;

  function remember() {
    const owned = Object.values(engine.plugin ?? {}).filter((state) => state?.constructor === Object && !state.type);
    moments.push({ time: now(), snapshot: Engine.snapshot(engine), states: owned.map((own) => [own, { ...own }]) });
  }

  /** Forgets the moment that leaves the smallest gap for its age. */
  function thin() {
    const losses = moments.map(({ time }, at) =>
      moments[at - 1] && moments[at + 1]
        ? (moments[at + 1].time - moments[at - 1].time) / (now() - time + RECENT)
        : Infinity,
    );
    moments.splice(losses.indexOf(Math.min(...losses)), 1);
  }

  return {
    get end() {
      return now() < shownTime ? now() : Math.max(now(), moments.at(-1)?.time ?? 0);
    },

    /** Call before stepping. An example that has set its clock back has begun a new run. */
    prepare() {
      if (now() < shownTime || now() === 0) moments = [];
      if (!moments.length) remember();
      shownTime = now();
    },

    /**
     * Call after each step. Stepping on from a rewound moment forgets what came after it.
     * @param {number} weight The world's size, in bodies.
     */
    record(weight) {
      shownTime = now();
      rewoundHash = '';
      moments = moments.filter(({ time }) => time < now());
      const capacity = Math.max(3, Math.min(MAX_SNAPSHOTS, Math.floor(WEIGHT_BUDGET / weight)));
      if (now() - (moments.at(-1)?.time ?? -Infinity) < RECENT / capacity - 1) return;
      remember();
      while (moments.length > capacity) thin();
    },

    /** @param {number} time The nearest moment that is kept is shown. */
    seek(time) {
      if (now() < shownTime) moments = [];
      // An example that has changed a rewound world, as by loading a level, has left the old future behind.
      if (rewoundHash && rewoundHash !== Engine.hash(engine)) moments = moments.filter(({ time }) => time < now());
      if (now() > (moments.at(-1)?.time ?? -1)) remember();
      const nearest = moments.reduce((best, next) =>
        Math.abs(next.time - time) < Math.abs(best.time - time) ? next : best,
      );
      Engine.restore(engine, nearest.snapshot);
      for (const [own, copy] of nearest.states) Object.assign(own, copy);
      shownTime = now();
      rewoundHash = Engine.hash(engine);
    },
  };
}
