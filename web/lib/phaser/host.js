/** What the fork does in an update beyond Matter.js: wrapping, attractors and scaled gravity. */
import { naturalise } from './fields.js';
import { AXES, scaleGravity } from './gravity.js';
import { EVERY_EVENT, wantedOf } from './listeners.js';
import { startOnPins } from './pins.js';

/** @typedef {import('./fields.js').PhaserBody} PhaserBody */
/** @typedef {import('./fork.js').Fork} Fork */
/** @typedef {import('./fork.js').Library} Library */

/** An engine's `_host`. */
export class Host {
  /**
   * @param {Library} clatter
   * @param {Fork} fork
   * @param {boolean} scalesGravity
   */
  constructor(clatter, fork, scalesGravity) {
    this.clatter = clatter;
    this.modules = fork;
    this.scalesGravity = scalesGravity;
    /** @type {import('./listeners.js').Relays | null} */
    this.relays = null;
  }

  /**
   * Runs after the `beforeUpdate` listeners.
   * @param {import('clatter').Engine} engine
   */
  prepare(engine) {
    const { clatter, modules: fork, relays } = this;
    const bodies = /** @type {PhaserBody[]} */ (clatter.Composite.allBodies(engine.world));
    let wanted = relays?.wantedOfWorld() ?? EVERY_EVENT;
    let attracts = false;
    for (let i = 0; i < bodies.length; i++) {
      const body = bodies[i];
      if (body[AXES] !== null) {
        naturalise(clatter, body);
        if (this.scalesGravity && body[AXES] !== undefined) scaleGravity(body, engine.gravity);
      }
      if (body.wrapBounds) fork.Body.wrap(body, body.wrapBounds);
      if (body.attractors?.length) attracts = true;
      const { parts } = body;
      for (let k = 0; k < parts.length && wanted !== EVERY_EVENT; k++)
        wanted |= wantedOf(/** @type {PhaserBody} */ (parts[k]));
    }
    if (engine.world.composites.length) {
      /** @type {import('./fork.js').ForkComposite[]} */
      const composites = clatter.Composite.allComposites(engine.world);
      fork.Engine.wrap(
        [],
        composites.filter(({ wrapBounds }) => wrapBounds),
      );
    }
    startOnPins(clatter, engine);
    if (attracts) this.attract(bodies);
    relays?.connect(wanted);
  }

  /**
   * In the fork an attractor's force comes too late in the update to wake a body.
   * @param {PhaserBody[]} bodies
   */
  attract(bodies) {
    const sleepers = bodies.filter((body) => body.isSleeping && !body.force.x && !body.force.y);
    this.modules.Engine.attractors(bodies);
    for (const body of sleepers) if (body.isSleeping) body.force.x = body.force.y = body.torque = 0;
  }
}
