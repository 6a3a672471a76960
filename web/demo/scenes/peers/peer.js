import { Engine } from 'clatter';

const PLAYERS = [0, 1];

/**
 * One machine of a network game. It never waits: it guesses that a player whose input is late is doing as before, and
 * when a guess proves wrong it goes back and plays those frames again.
 * @param {import('clatter').Engine} engine
 * @param {number} firstFrame The one that the engine is about to play.
 * @param {(engine: import('clatter').Engine, inputs: number[]) => void} play Plays one frame.
 */
export function createPeer(engine, firstFrame, play) {
  /** @type {Map<number, { snapshot: ReturnType<typeof Engine.snapshot>, used: number[] }>} Frames that rest on a guess. */
  const unsure = new Map();
  /** @type {number[][]} By player, then by frame. */
  const inputs = PLAYERS.map(() => []);
  /** @type {string[]} After each frame. */
  const hashes = [];
  let frame = firstFrame;

  /** @param {number} at */
  const bestGuess = (at) =>
    inputs.map((known) => {
      for (let earlier = at; earlier >= firstFrame; earlier--) if (earlier in known) return known[earlier];
      return 0;
    });

  /** @param {number} at */
  function goBack(at) {
    const { snapshot } = unsure.get(at) ?? {};
    if (snapshot) Engine.restore(engine, snapshot);
    frame = at;
  }

  const peer = {
    engine,
    inputs,
    hashes,
    /** Every frame before this one has been played with the true inputs. */
    confirmed: firstFrame,
    /** How many frames the latest rollback went back. */
    rolledBack: 0,

    /** @param {number} now */
    advanceTo(now) {
      const [wrong] = [...unsure].find(([at, { used }]) => `${used}` !== `${bestGuess(at)}`) ?? [frame];
      if (wrong < frame) {
        peer.rolledBack = frame - wrong;
        goBack(wrong);
      }
      for (; frame < now; frame++) {
        const used = bestGuess(frame);
        unsure.set(frame, { snapshot: Engine.snapshot(engine), used });
        play(engine, used);
        hashes[frame] = Engine.hash(engine);
      }
      while (peer.confirmed < frame && inputs.every((known) => peer.confirmed in known))
        unsure.delete(peer.confirmed++);
    },

    /** The game at its last sure frame, for a newcomer. The next advance plays the rest again. */
    welcome() {
      goBack(peer.confirmed);
      return { bytes: Engine.toBytes(engine), frame };
    },
  };
  return peer;
}
