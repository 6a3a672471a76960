/** What an engine knows beyond its plain fields. */
import { Hidden, hide } from './values.js';

/** @typedef {import('clatter').Engine} EngineType */
/** @typedef {import('./world-twin.js').WorldTwin} WorldTwin */

/** Where `Engine.nextId` starts, which the counters that all engines share never reach. */
export const FIRST_ID = 1e9;

export class EngineState extends Hidden {
  constructor() {
    super();
    /** @type {WorldTwin | null} */
    this.worldTwin = null;
    /** @type {import('clatter').Composite[]} */
    this.composites = [];
    /** @type {{ engine: EngineType } | null} The API's record of an update, kept so that one allocates nothing. */
    this.update = null;
    /** An update is between `beforeUpdate` and `afterUpdate`. */
    this.isBusy = false;
    /** @type {number[]} The deltas of the updates that were asked for meanwhile. */
    this.postponed = [];
    /** The program has read `engine.pairs`, so every pair is kept current. */
    this.watchesPairs = false;
    /** @type {Record<'list' | 'collisionStart' | 'collisionActive' | 'collisionEnd', import('clatter').Pair[]>} */
    this.pairLists = { list: [], collisionStart: [], collisionActive: [], collisionEnd: [] };
    /** @type {Record<string, import('clatter').Pair> | null} Made from the list when read. */
    this.pairTable = null;
    this.nextId = FIRST_ID;
    /** @type {import('./snapshot-composites.js').SavedComposites | null} As last saved or restored. */
    this.savedComposites = null;
    /** The last good value of each setting. */
    this.lastGood = {
      x: 0,
      y: 1,
      scale: 0.001,
      timeScale: 1,
      timestamp: 0,
      velocityIterations: 4,
      constraintIterations: 2,
    };
    /** @type {{ draw(): void, remove(): void } | null} The renderer that `Engine.create` made. */
    this.ownRender = null;
    /** @type {import('./blend.js').Blend | null} */
    this.blend = null;
    /** @type {import('./search.js').Search | null} The first query makes it. */
    this.search = null;
  }

  /** Forgets the wasm world. An update that is under way finishes with it, and then releases it. */
  reset() {
    if (!this.isBusy) this.worldTwin?.world.destroy();
    this.worldTwin = null;
    this.pairTable = null;
    this.pairLists = { list: [], collisionStart: [], collisionActive: [], collisionEnd: [] };
  }
}

/**
 * @param {EngineType} engine
 * @returns {EngineState}
 */
export const engineStateOf = (engine) => engine._clatter ?? hide(engine, new EngineState());
