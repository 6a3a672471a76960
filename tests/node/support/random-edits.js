// A level, and seeded edits of every kind to it. An edit depends only on its seed and on what a restore covers.
import { Clatter } from './libraries.js';

const { Bodies, Body, Character, Composite, Constraint, Engine, Joint, Liquid, Query, Sleeping } = Clatter;

export function randomFrom(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) >>> 0;
  return () => {
    state = (Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + 0x297a2d39) >>> 0;
    return state / 2 ** 32;
  };
}

/** Made alike on every peer: with the engine's own id, and no random colour. */
const named = (engine, more) => ({ id: Engine.nextId(engine), render: { fillStyle: '#888' }, ...more });

export function level(tiles) {
  const engine = Engine.create({ enableSleeping: true });
  const ground = Composite.create(named(engine));
  for (let i = 0; i < tiles; i++) {
    const [x, y] = [40 * (i % 20), 300 + 40 * Math.floor(i / 20)];
    Composite.add(ground, Bodies.rectangle(x, y, 40, 40, named(engine, { isStatic: true })));
  }
  Composite.add(engine.world, ground);
  for (let i = 0; i < 16; i++)
    Composite.add(
      engine.world,
      Bodies.polygon(100 + 35 * i, 260, 3 + (i % 4), 15, named(engine, { sleepThreshold: 9 })),
    );
  return engine;
}

const EDITS = [
  ({ engine, at }) => Composite.add(engine.world, Bodies.circle(at.x, at.y, 12, named(engine, { restitution: 0.4 }))),
  ({ engine, at }) => {
    const parts = [0, 14].map((dx) => Bodies.rectangle(at.x + dx, at.y, 14, 10 + dx, named(engine)));
    Composite.add(engine.world, Body.create(named(engine, { parts })));
  },
  ({ engine, body }) => Composite.remove(engine.world, body),
  ({ ground, tile }) => Composite.remove(ground, tile),
  ({ engine, ground, at }) => Composite.add(ground, Bodies.circle(at.x, 280, 9, named(engine, { isStatic: true }))),
  ({ engine, at, size }) => {
    if (!engine.world.liquids?.length || size > 2)
      Composite.add(engine.world, Liquid.create(named(engine, { spacing: 12, viscosity: size > 0 ? 0.5 : 0 })));
    const corners = [0, 1, 2].map((i) => ({ x: at.x + 50 * i, y: 275 - 50 * (i % 2) }));
    Liquid.fill(engine.world.liquids.at(-1), corners);
  },
  ({ engine, size }) => {
    const [liquid] = engine.world.liquids ?? [];
    if (liquid && size > 0) Composite.remove(engine.world, liquid);
    else if (liquid) liquid.density *= 2;
  },
  ({ body, size }) => Body.setVelocity(body, { x: size, y: -3 }),
  ({ body, at }) => Body.setPosition(body, at),
  ({ body, size }) => Body.applyForce(body, { x: 0, y: 0 }, { x: size / 1e5, y: 0 }),
  ({ body, size }) => (body.force.y -= size / 1e3),
  ({ body, size }) => Body.scale(body, 1 + size / 20, 1),
  ({ body }) => Body.setStatic(body, !body.isStatic),
  ({ body }) => Sleeping.set(body, !body.isSleeping),
  ({ body }) => (body.collisionFilter.group = body.collisionFilter.group ? 0 : -1),
  ({ body, size }) => (body.parts.at(-1).friction = Math.abs(size)),
  ({ body }) => body.vertices && body.velocity,
  ({ tile, size }) => Body.translate(tile, { x: 0, y: size }, size > 0),
  ({ tile, size }) => (tile.surfaceSpeed = size),
  ({ tile }) => (tile.sleepCounter = 0),
  ({ engine, body, other }) =>
    Composite.add(
      engine.world,
      Constraint.create(named(engine, { bodyA: body, bodyB: other, pointB: { x: 4, y: 2 } })),
    ),
  ({ engine, body, tile }) =>
    Composite.add(engine.world, Constraint.create(named(engine, { bodyA: tile, bodyB: body, stiffness: 0.01 }))),
  ({ engine, body, other, size }) =>
    body !== other &&
    Composite.add(
      engine.world,
      (size > 0 ? Joint.hinge : Joint.slider)(
        named(engine, { bodyA: body, bodyB: other, breakForce: 0.02, ...(size > 0 ? {} : { axis: { x: 1, y: 0 } }) }),
      ),
    ),
  ({ engine, body, at }) => {
    const outsider = Bodies.circle(at.x, at.y, 5, named(engine, { isStatic: at.x > 400 }));
    Composite.add(engine.world, Constraint.create(named(engine, { bodyA: outsider, bodyB: body, stiffness: 0.02 })));
  },
  ({ link, size }) => link && Body.translate(link.bodyA, { x: size, y: 0 }),
  ({ link, size }) => link && (link.length = 30 + size),
  ({ link, size }) => link && (link.pointB.x += size),
  ({ engine, link }) => link && Composite.remove(engine.world, link),
  ({ engine, at }) =>
    Composite.add(engine.world, Bodies.capsule(at.x, 265, 30, 8, named(engine, { isKinematic: true }))),
  ({ engine, size }) =>
    engine.world.bodies
      .filter(({ isKinematic, isStatic }) => isKinematic && !isStatic)
      .forEach((hero) => Character.move(engine, hero, { x: 4 * size, y: 20 })),
  ({ engine, body, at }) => {
    const hit = Query.raycast(engine, at, { x: at.x, y: 400 });
    if (hit) Body.setVelocity(body, { x: (hit.point.y - 250) / 20, y: 0 });
  },
  ({ engine, at }) => Engine.explode(engine, { position: at, radius: 150, impulse: 3 }),
  ({ engine, size }) => (engine.gravity.x = size / 40),
  ({ engine, size }) => (engine.timing.timeScale = 1 + size / 20),
];

/** Makes up to two edits. */
export function edit(engine, seed) {
  const random = randomFrom(seed);
  const choose = (list) => list[Math.floor(random() * list.length)];
  for (let left = Math.floor(3 * random()); left > 0; left--) {
    const { bodies, constraints, composites } = engine.world;
    const [body, other, link] = [bodies, bodies, constraints].map(choose);
    const tile = choose(composites[0].bodies.slice(0, 20));
    const at = { x: 100 + 600 * random(), y: 150 + 80 * random() };
    choose(body ? EDITS : [EDITS[0]])({
      engine,
      ground: composites[0],
      body,
      other,
      link,
      tile,
      at,
      size: 8 * random() - 4,
    });
  }
}
