/** Pause, single step and slow motion. Steps keep their length and only come less often, so results do not change. */

const SLOWDOWN = 4;
const STEP = 1000 / 60;

export const clock = {
  /** @type {import('../messages.js').Switches} */
  switches: { paused: false, slow: false, views: { contacts: false, bounds: false, velocities: false, sleep: false } },
  /** An example with no Runner steps when it draws, so its frames are held back. One with a Runner draws on. */
  holdsFrames: true,
  /** Single steps that such an example has yet to take. */
  framesDue: 0,
  /** What a Runner is told, in ms. */
  worldTime: 0,
};

/**
 * Replaces the frame's requestAnimationFrame.
 * @param {() => void} afterFrame Called in every frame of the display, held back or not.
 */
export function takeOverFrames(afterFrame) {
  const requestRealFrame = requestAnimationFrame.bind(window);
  /** @type {Map<number, FrameRequestCallback>} */
  const waiting = new Map();
  let lastId = 0;
  let shownTime = 0; // What the example's callbacks are told, in ms.
  let owed = 0; // Time that slow motion has yet to hand over.
  /** @type {number | undefined} */
  let lastTime;

  window.requestAnimationFrame = (callback) => {
    waiting.set(++lastId, callback);
    return lastId;
  };
  window.cancelAnimationFrame = (id) => void waiting.delete(id);

  /** @param {number} elapsed */
  function release(elapsed) {
    shownTime += elapsed;
    for (const [id, callback] of [...waiting]) {
      try {
        if (waiting.delete(id)) callback(shownTime);
      } catch (error) {
        reportError(error);
      }
    }
  }

  requestRealFrame(function frame(time) {
    requestRealFrame(frame);
    const gap = time - (lastTime ?? time);
    lastTime = time;
    const { paused, slow } = clock.switches;
    if (!paused) clock.worldTime += slow ? gap / SLOWDOWN : gap;
    if (!clock.holdsFrames || !(paused || slow)) release(gap);
    else if (!paused && (owed += gap / SLOWDOWN) >= STEP) {
      owed %= STEP;
      release(STEP);
    }
    for (; clock.framesDue; clock.framesDue--) release(STEP);
    afterFrame();
  });
}
