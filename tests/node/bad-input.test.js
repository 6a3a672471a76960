// Ordinary mistakes. Each works as meant or is reported by name, and never harms the rest of the world.
import assert from 'node:assert/strict';
import { landed, mistake, restsAt } from './support/bad-input-helpers.js';
import { distance, expect, floor, points, run, scene, show } from './support/fault-helpers.js';
import { testCases } from './support/libraries.js';

const box = (Matter, options) => Matter.Bodies.rectangle(400, 500, 40, 40, options);
const outlined = (Matter, vertices) => Matter.Body.create({ position: { x: 400, y: 500 }, vertices });

testCases({
  'a NaN coordinate is reported': (Matter) =>
    mistake(Matter, {
      make: ({ add }) => add(Matter.Bodies.rectangle(NaN, 500, 40, 40)),
      cause: /NaN|finite/i,
    }),

  'coordinates given as strings work as numbers or are reported': (Matter) =>
    mistake(Matter, {
      make: ({ add }) => add(Matter.Bodies.rectangle('400', '500', 40, 40)),
      cause: /string|number/i,
      meant: (body) => typeof body.position.x === 'number' && landed(body),
    }),

  'a circle without a radius is reported': (Matter) =>
    mistake(Matter, {
      make: ({ add }) => add(Matter.Bodies.circle(400, 500)),
      cause: /radius/i,
    }),

  'a moving box of zero width is reported': (Matter) =>
    mistake(Matter, {
      make: ({ add }) => add(Matter.Bodies.rectangle(400, 500, 0, 40)),
      cause: /width|area|size/i,
    }),

  'a box dragged out to a negative width works or is reported': (Matter) =>
    mistake(Matter, {
      make: ({ add }) => add(Matter.Bodies.rectangle(400, 500, -40, 40)),
      cause: /width|negative|size/i,
      meant: (body) => landed(body) && body.mass > 0,
    }),

  'zero density gives a very light body or is reported': (Matter) =>
    mistake(Matter, {
      make: ({ add }) => add(box(Matter, { density: 0 })),
      cause: /density|mass/i,
      meant: landed,
    }),

  'an option passed as undefined takes its default or is reported': (Matter) =>
    mistake(Matter, {
      make: ({ add }) => add(box(Matter, { frictionAir: undefined })),
      cause: /frictionAir/,
      meant: (body) => landed(body) && body.frictionAir === 0.01,
    }),

  'vertices that all lie on one line are reported': (Matter) =>
    mistake(Matter, {
      make: ({ add }) => add(Matter.Bodies.fromVertices(400, 500, [points(0, 0, 20, 10, 40, 20, 60, 30)])),
      cause: /collinear|area|degenerate|\bline\b/i,
    }),

  'an outline that repeats its first point makes a solid body': (Matter) =>
    mistake(Matter, {
      make: ({ add }) => add(outlined(Matter, points(0, 0, 40, 0, 40, 40, 0, 40, 0, 0))),
      meant: landed,
    }),

  'a counter-clockwise outline makes a body that lands and can be picked': (Matter) =>
    mistake(Matter, {
      make: ({ add }) => add(outlined(Matter, points(0, 0, 0, 40, 40, 40, 40, 0))),
      meant: (body) => landed(body) && Matter.Query.point([body], body.position).length === 1,
      figure: (body) => `y ${show(body.position.y)}, hits ${Matter.Query.point([body], body.position).length}`,
    }),

  'an infinite force is reported': (Matter) =>
    mistake(Matter, {
      make({ add }) {
        const body = add(box(Matter));
        Matter.Body.applyForce(body, body.position, { x: 1 / 0, y: 0 });
        return body;
      },
      cause: /force|finite|infinity/i,
    }),

  'a NaN velocity is reported and does not travel along a constraint': (Matter) =>
    mistake(Matter, {
      make({ add, neighbour }) {
        const body = add(Matter.Bodies.rectangle(600, 580, 40, 40));
        add(Matter.Constraint.create({ bodyA: body, bodyB: neighbour }));
        Matter.Body.setVelocity(body, { x: 0 / 0, y: 0 });
        return body;
      },
      cause: /velocity|NaN|finite/i,
    }),

  'a five second frame does not push bodies through the floor': (Matter) =>
    mistake(Matter, {
      make({ engine, step, stranger }) {
        step(5);
        Matter.Engine.update(engine, 5000);
        return stranger;
      },
      cause: /delta/i,
      meant: () => true,
    }),

  'a frame of zero length moves nothing and keeps every velocity': (Matter) =>
    mistake(Matter, {
      make({ engine, step, stranger }) {
        step(10);
        const before = { y: stranger.position.y, speed: stranger.speed };
        Matter.Engine.update(engine, 0);
        const moved = stranger.position.y - before.y;
        step(1);
        stranger.plugin.unharmed = moved === 0 && Math.abs(stranger.speed - before.speed - 0.25) < 0.05;
        return stranger;
      },
      meant: (body) => body.plugin.unharmed,
    }),

  'a body added twice falls like a body added once, or is reported': (Matter) =>
    mistake(Matter, {
      make({ add, step, stranger }) {
        const body = add(add(Matter.Bodies.rectangle(900, 300, 40, 40)));
        step(20);
        body.plugin.lead = body.position.y - stranger.position.y;
        return body;
      },
      cause: /twice|already|duplicate/i,
      meant: (body) => Math.abs(body.plugin.lead) < 0.01 && restsAt(body, 900, 580),
      figure: (body) => `${show(body.plugin.lead)} px ahead after 20 steps`,
    }),

  'a constraint to a removed body lets go or is reported': (Matter) =>
    mistake(Matter, {
      make({ add, engine, step, stranger }) {
        const removed = add(Matter.Bodies.rectangle(900, 150, 80, 80));
        const body = add(Matter.Bodies.rectangle(900, 300, 40, 40));
        add(Matter.Constraint.create({ bodyA: removed, bodyB: body }));
        step(2);
        Matter.Composite.remove(engine.world, removed);
        step(30);
        body.plugin.lag = stranger.position.y - body.position.y;
        return body;
      },
      cause: /constraint/i,
      meant: (body) => Math.abs(body.plugin.lag) < 1 && restsAt(body, 900, 580),
      figure: (body) => `${show(body.plugin.lag)} px behind a free body after 32 steps`,
    }),

  'an exception in a collision handler surfaces once and the engine carries on': (Matter) => {
    let calls = 0;
    let falling;
    const outcome = mistake(Matter, {
      make({ add, engine, step }) {
        step(5);
        falling = add(box(Matter));
        Matter.Events.on(engine, 'collisionStart', () => {
          if (calls++ === 0) throw new Error('slip in the game code');
        });
      },
      cause: /slip in the game code/,
    });
    assert.ok(landed(falling), `the box ended at y ${show(falling.position.y)}`);
    assert.ok(calls >= 2, 'the handler was never called again');
    return outcome;
  },

  'a hundred balls spawned on one point spread out calmly': (Matter) => {
    const balls = Array.from({ length: 100 }, () => Matter.Bodies.circle(400, 500, 6));
    let fastest = 0;
    run(Matter, scene(Matter, [floor(Matter), ...balls]), 240, () => {
      fastest = Math.max(fastest, ...balls.map((ball) => ball.speed));
    });
    const lost = balls.filter(({ position }) => !(position.y < 600)).length;
    const merged = balls.filter((a) => balls.some((b) => a !== b && distance(a.position, b.position) < 6));
    const figure = `${lost} lost, ${merged.length} still merged, top speed ${show(fastest)} px/step`;
    return expect(lost === 0 && merged.length === 0 && fastest < 40, figure, '0, 0 and under 40');
  },
});
