import { Composite, Events, Query } from 'clatter';

/**
 * Adds things to the world where nothing is in their way: jointed and concave ones can lock together for good if they
 * start inside each other. Each is tried further and further to the right, and waits if there is no room.
 * @param {import('clatter').Engine} engine
 * @param {number} right The edge of the view.
 */
export function createSpawner(engine, right) {
  /** @type {import('clatter').Composite[]} */
  let waiting = [];

  /** @param {import('clatter').Composite} thing */
  function tryToAdd(thing) {
    const { min, max } = Composite.bounds(thing);
    const bodies = Composite.allBodies(engine.world);
    for (let x = 0; max.x + x < right; x += 20) {
      if (Query.region(bodies, { min: { x: min.x + x, y: min.y }, max: { x: max.x + x, y: max.y } }).length) continue;
      Composite.add(engine.world, Composite.translate(thing, { x, y: 0 }));
      return true;
    }
    return false;
  }
  Events.on(engine, 'afterUpdate', () => (waiting = waiting.filter((thing) => !tryToAdd(thing))));

  return (/** @type {import('clatter').Composite} */ thing) => {
    if (!tryToAdd(thing)) waiting = [...waiting, thing].slice(-10);
  };
}
