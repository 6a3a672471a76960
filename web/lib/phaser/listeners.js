/**
 * Phaser listens to every collision event of its engine, in order to pass it on to the world, the game objects and the
 * bodies. Keeping a pile's pairs current for that costs more than the step, so each of its listeners is taken off the
 * engine while there is nobody to pass the event to.
 */
import { PARTNERS } from './fields.js';

/** @typedef {import('./fields.js').PhaserBody} PhaserBody */
/** @typedef {import('./fork.js').ForkWorld} ForkWorld */

const [START, ACTIVE, END] = [1, 2, 4];
export const EVERY_EVENT = START | ACTIVE | END;

const EVENTS = /** @type {const} */ ([
  ['collisionStart', START],
  ['collisionActive', ACTIVE],
  ['collisionEnd', END],
]);

/**
 * The collision events that the game wants of a body or a part, as bits.
 * @param {PhaserBody} part
 */
export function wantedOf(part) {
  const { gameObject, events } = part;
  let wanted = part.onCollideCallback || part[PARTNERS] ? START : 0;
  if (part.onCollideActiveCallback) wanted |= ACTIVE;
  if (part.onCollideEndCallback) wanted |= END;
  if (events)
    wanted |= (events.onCollide ? START : 0) | (events.onCollideActive ? ACTIVE : 0) | (events.onCollideEnd ? END : 0);
  if (!gameObject) return wanted;
  if (!gameObject.listenerCount) return EVERY_EVENT;
  if (gameObject.listenerCount('collide')) wanted |= START;
  if (gameObject.listenerCount('collideActive')) wanted |= ACTIVE;
  if (gameObject.listenerCount('collideEnd')) wanted |= END;
  return wanted;
}

/** Phaser's own listeners on one world's engine. */
export class Relays {
  /** @param {ForkWorld} world It has just added them. */
  constructor(world) {
    this.world = world;
    /** `Events.off(engine)` replaces this table, and with it Phaser's listeners for good. */
    this.table = world.engine.events;
    this.lastWanted = 0;
    this.relays = EVENTS.map(([name, bit]) => ({ name, bit, listener: this.table[name].at(-1), isOn: true }));
  }

  /** The events that the world's own listeners want, as bits. */
  wantedOfWorld() {
    const { world } = this;
    return (
      (world.listenerCount('collisionstart') ? START : 0) |
      (world.listenerCount('collisionactive') ? ACTIVE : 0) |
      (world.listenerCount('collisionend') ? END : 0)
    );
  }

  /** @param {number} wanted */
  connect(wanted) {
    // A listener for one event may add another for the end of a pair, within the update. And the pairs of a body that has
    // just left the world have yet to end.
    const bits = wanted || this.lastWanted ? wanted | END : 0;
    this.lastWanted = wanted;
    for (const relay of this.relays) {
      const { name, bit, listener, isOn } = relay;
      if (isOn === Boolean(bits & bit) || !listener) continue;
      const listeners = this.table[name];
      if (isOn && !listeners.includes(listener)) continue;
      this.table[name] = isOn ? listeners.filter((each) => each !== listener) : [listener, ...listeners];
      relay.isOn = !isOn;
    }
  }
}
