import { run } from './feel-scenes.js';
import { Clatter } from './libraries.js';
import { everything } from './saved-world.js';

const { Bodies, Body, Composite, Composites, Engine, Events, Joint, Sleeping, Vertices } = Clatter;

/** Gives a function that runs an engine, and returns its events and the world that it ends with. */
export function futureOf(engine) {
  const log = [];
  Events.on(engine, 'collisionStart collisionActive collisionEnd', ({ name, pairs, timestamp }) => {
    log.push(
      [
        name,
        timestamp,
        ...pairs.map(({ id, collision, timeCreated }) => `${id} ${collision.depth} ${timeCreated}`),
      ].join(),
    );
  });
  Events.on(engine, 'jointBreak', ({ joint }) => log.push(`jointBreak ${joint.id}`));
  for (const body of Composite.allBodies(engine.world))
    Events.on(body, 'sleepStart sleepEnd', ({ name }) => log.push(`${name} ${body.id}`));
  return (steps) => {
    log.length = 0;
    run(Clatter, engine, steps);
    return { events: [...log], saved: Engine.serialize(engine) };
  };
}

/** A world of every kind of thing, with a heap that falls asleep and a weld that breaks. */
export function busyWorld() {
  const engine = everything(Clatter);
  const heap = Composites.stack(-580, 300, 5, 4, 1, 3, (x, y, column) => Bodies.polygon(x, y, 3 + column, 14));
  const shelf = Bodies.rectangle(1300, 400, 80, 10);
  Composite.add(engine.world, [
    heap,
    shelf,
    Joint.weld({ bodyB: shelf, breakForce: 0.01 }),
    Bodies.circle(1300, -200, 20),
  ]);
  return { engine, future: futureOf(engine), heap };
}

const each = (edit) => (engine, heap) => heap.bodies.forEach(edit);

/** Things that a game may do to that world. */
export const DETOURS = {
  'bodies are removed': (engine, heap) => Composite.remove(heap, heap.bodies.slice(3)),
  'bodies are added': (engine) =>
    Composite.add(
      engine.world,
      Composites.stack(0, 0, 30, 5, 0, 0, (x, y) => Bodies.circle(x, y, 9)),
    ),
  'the world is cleared': (engine) => Composite.clear(engine.world, false, true),
  'the engine is cleared': (engine) => Engine.clear(engine),
  'the world is replaced': (engine) => (engine.world = Engine.create().world),
  'bodies move to another composite': (engine, heap) => Composite.move(heap, heap.bodies, engine.world),
  'bodies run in another engine': (engine, heap) =>
    Engine.update(Engine.create({ world: Composite.create({ bodies: [...heap.bodies] }) })),
  'bodies are scaled': each((body) => Body.scale(body, 1.2, 0.8)),
  'bodies get new outlines': each((body) => Body.setVertices(body, Vertices.fromPath('0 0 20 0 0 20'))),
  'bodies get parts': each((body) =>
    Body.setParts(
      body,
      [0, 5].map((dx) => Bodies.circle(body.position.x + dx, body.position.y, 4)),
    ),
  ),
  'bodies become parts': (engine, heap) => Composite.add(heap, Body.create({ parts: heap.bodies.splice(0, 3) })),
  'bodies become static': each((body) => Body.setStatic(body, true)),
  'bodies are put to sleep': each((body) => Sleeping.set(body, true)),
  'fields are written': each((body) =>
    Object.assign(body, { friction: 0, mass: 9, isSensor: true, collisionFilter: { mask: 0 } }),
  ),
  'settings are written': (engine) =>
    Object.assign(engine, { gravity: { x: 1, y: 0 }, enableSleeping: false, velocityIterations: 9 }),
  'constraints are written': (engine) =>
    Composite.allConstraints(engine.world).forEach((link) =>
      Object.assign(link, { length: 5, bodyA: null, motor: null }),
    ),
  'fields that were absent are written': (engine) => {
    for (const link of Composite.allConstraints(engine.world)) {
      link.breakForce = 1e-6;
      if (link.motor) link.motor.speed = 1;
    }
  },
};
