/** The last seconds of a scene as snapshots, for the rewind slider. */
import { Engine } from 'clatter';

const SPAN = 600; // Steps that can be rewound.
const MAX_SNAPSHOTS = 300;
const BODY_BUDGET = 60000; // Bodies over all snapshots, which bounds the memory: large worlds keep fewer.

/**
 * @param {import('clatter').Engine} engine
 * @param {object[]} memory The scene's own state, which rewinds too.
 */
export function createHistory(engine, memory) {
  /** @type {{ snapshot: ReturnType<typeof Engine.snapshot>, states: object[] }[]} */
  const moments = [];
  let position = -1;
  let stepsToNext = 0;

  return {
    /** Index of the newest moment. */
    get last() {
      return Math.max(moments.length - 1, 0);
    },

    /** Index of the moment on show. */
    get position() {
      return Math.max(position, 0);
    },

    /**
     * Call after each step. Stepping on from a rewound moment forgets what came after it.
     * @param {number} bodyCount
     */
    record(bodyCount) {
      moments.length = position + 1;
      if (--stepsToNext > 0) return;
      const capacity = Math.max(3, Math.min(MAX_SNAPSHOTS, Math.floor(BODY_BUDGET / bodyCount)));
      stepsToNext = Math.ceil(SPAN / capacity);
      moments.push({ snapshot: Engine.snapshot(engine), states: memory.map((state) => ({ ...state })) });
      moments.splice(0, moments.length - capacity);
      position = moments.length - 1;
    },

    /** @param {number} index */
    seek(index) {
      if (!moments[index]) return;
      position = index;
      Engine.restore(engine, moments[index].snapshot);
      moments[index].states.forEach((state, at) => Object.assign(memory[at], state));
    },
  };
}
