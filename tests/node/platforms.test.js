// Faults of platforms and joints that users of other engines have reported, each stated as the right outcome.
import { block, distance, expect, floor, points, run, scene, show, weightless } from './support/fault-helpers.js';
import { testCases } from './support/libraries.js';

const UP = { x: 0, y: -1 };
const WALKER = { inertia: Infinity, friction: 0, frictionAir: 0 };
const row = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const lowest = (body) => Math.max(...body.vertices.map((vertex) => vertex.y));
const steer = (Matter, body, x) => () => Matter.Body.setVelocity(body, { x, y: body.velocity.y });
const tiles = (Matter, options) => row(60, (i) => block(Matter, i * 32 - 64, 308, 32, 16, options));
const fromBody = (Matter, frame, point) => Matter.Vector.rotate(Matter.Vector.sub(point, frame.position), -frame.angle);

function withFilterRule(Matter, makeRule, body) {
  const original = Matter.Detector.canCollide;
  Matter.Detector.canCollide = makeRule(original);
  try {
    return body();
  } finally {
    Matter.Detector.canCollide = original;
  }
}

testCases({
  // Joins between one-way pieces.
  'a box walks along a row of one-way tiles': (Matter) => {
    const fell = [0.5, 2, 5].filter((speed) => {
      const box = Matter.Bodies.rectangle(0, 280, 24, 40, { ...WALKER });
      run(Matter, scene(Matter, [...tiles(Matter, { oneWay: UP }), box]), 300, steer(Matter, box, speed));
      return Math.abs(box.position.y - 280) > 1;
    });
    return expect(fell.length === 0, `fell through at [${fell}] px/step, of 3 speeds`, 'none');
  },

  // The foot of a one-way slope.
  'a box follows a one-way chain from the flat onto a slope': (Matter) => {
    const path = Matter.Bodies.chain(points(0, 600, 400, 600, 1000, 300), { oneWay: UP });
    const box = Matter.Bodies.rectangle(300, 580, 24, 40, { ...WALKER });
    run(Matter, scene(Matter, [path, box]), 150, steer(Matter, box, 3));
    return expect(box.position.y < 450, `box at y ${show(box.position.y)}`, 'up the slope, at about 410');
  },

  // A body of several parts half way through a one-way shelf.
  'a figure whose jump is too short falls back out of a one-way shelf': (Matter) => {
    const parts = [Matter.Bodies.circle(400, 535, 12), Matter.Bodies.rectangle(400, 575, 24, 50)];
    const figure = Matter.Body.create({ parts, ...WALKER });
    const engine = scene(Matter, [floor(Matter), figure, block(Matter, 400, 480, 200, 8, { oneWay: UP })]);
    Matter.Body.setVelocity(figure, { x: 0, y: -7.3 });
    run(Matter, engine, 200);
    const height = 600 - lowest(figure);
    return expect(Math.abs(height) < 1, `hangs with its feet ${show(height)} px above the floor`, '0');
  },

  // Pressing on a wall while jumping through a one-way shelf.
  'a box that jumps along a wall lands on the one-way shelf it has cleared': (Matter) => {
    const missed = row(10, (i) => 9.5 + i / 4).filter((speed) => {
      const box = Matter.Bodies.rectangle(488, 580, 24, 40, { ...WALKER });
      const shelf = block(Matter, 400, 480, 200, 10, { oneWay: UP });
      const engine = scene(Matter, [floor(Matter), box, block(Matter, 520, 400, 40, 400), shelf]);
      Matter.Body.setVelocity(box, { x: 0, y: -speed });
      run(Matter, engine, 150, steer(Matter, box, 3));
      return box.position.y > 460;
    });
    return expect(missed.length === 0, `fell back through on ${missed.length} of 10 jumps`, 'none');
  },

  // Dropping through a one-way shelf. Clearing the collision mask for as long does work.
  'a box drops through a one-way shelf that is a sensor for a fifth of a second': (Matter) => {
    const shelf = block(Matter, 0, 0, 200, 10, { oneWay: UP });
    const box = Matter.Bodies.rectangle(0, -25, 24, 40, { inertia: Infinity });
    const engine = scene(Matter, [shelf, box]);
    run(Matter, engine, 30);
    shelf.isSensor = true;
    run(Matter, engine, 12);
    const sunk = box.position.y + 25;
    shelf.isSensor = false;
    run(Matter, engine, 60);
    return expect(
      box.position.y > 100,
      `from ${show(sunk)} px down it ends ${show(box.position.y + 25)} px down`,
      'a fall',
    );
  },

  // A one-way lift moved by small jumps. A solid one never loses its rider, nor does a kinematic one.
  'a one-way lift raised by translate catches a falling box': (Matter) => {
    const missed = row(20, (i) => 20 + i * 5).filter((gap) => {
      const lift = block(Matter, 0, gap, 200, 20, { oneWay: UP });
      const box = Matter.Bodies.rectangle(0, -30, 24, 40, { inertia: Infinity });
      run(Matter, scene(Matter, [lift, box]), 100, () => Matter.Body.translate(lift, { x: 0, y: -5 }));
      return box.position.y > lift.position.y;
    });
    return expect(missed.length === 0, `missed ${missed.length} of 20`, 'none');
  },

  // Sweeps meet joins that moving bodies slide over.
  'a box resting on tiles can be swept along them': (Matter) => {
    const box = Matter.Bodies.rectangle(105, 270, 24, 40, { inertia: Infinity });
    const engine = scene(Matter, [...tiles(Matter), box]);
    run(Matter, engine, 120);
    const hit = Matter.Query.sweep(engine, box, { x: 200, y: 0 });
    return expect(!hit, hit ? `hit at ${show(hit.distance)} px, normal x ${show(hit.normal.x)}` : 'no hit', 'no hit');
  },

  // A program's own Detector.canCollide. Both pass on Matter.js 0.20.0.
  'a replaced Detector.canCollide lets a ghost through the floor': (Matter) =>
    withFilterRule(
      Matter,
      (original) => (a, b) => !a.ghost && !b.ghost && original(a, b),
      () => {
        const ghost = Matter.Bodies.circle(400, 500, 10, { collisionFilter: { ghost: true } });
        run(Matter, scene(Matter, [floor(Matter), ghost]), 100);
        return expect(ghost.position.y > 700, `ghost at y ${show(ghost.position.y)}`, 'below 700');
      },
    ),

  // A hinge motor with no maxTorque that meets an obstacle. With maxTorque 50 to 1,000 these come to rest.
  'a hinge motor with no maximum stalls against a post': (Matter) => {
    const arm = Matter.Bodies.rectangle(50, 0, 100, 20);
    const hinge = Matter.Joint.hinge({ bodyB: arm, point: { x: 0, y: 0 }, motor: { speed: 0.05 } });
    let gap = 0;
    let speed = 0;
    run(Matter, scene(Matter, [arm, block(Matter, 80, 50, 40, 20), hinge]), 300, (i) => {
      gap = Math.max(gap, distance(fromBody(Matter, arm, { x: 0, y: 0 }), { x: -50, y: 0 }));
      if (i > 200) speed = Math.max(speed, arm.speed);
    });
    return expect(
      gap < 3 && speed < 0.1,
      `hinge opened ${show(gap)} px, arm shakes at ${show(speed)} px/step`,
      'under 3 and 0.1',
    );
  },

  // The centre of mass moves after a joint was made.
  'lowering the centre of mass of a car leaves its wheels where they are': (Matter) => {
    const chassis = Matter.Bodies.rectangle(0, 0, 140, 30);
    const wheels = [-50, 50].map((x) => Matter.Bodies.circle(x, 35, 18));
    const axles = wheels.map((wheel) => Matter.Joint.wheel({ bodyA: chassis, bodyB: wheel }));
    const engine = scene(Matter, [chassis, ...wheels, ...axles], weightless());
    Matter.Body.setCentre(chassis, { x: 0, y: 12 }, true);
    run(Matter, engine, 120);
    const shift = wheels[0].position.y - lowest(chassis) - 20;
    return expect(Math.abs(shift) < 0.5, `wheels moved ${show(shift)} px on the chassis`, '0');
  },

  // A sensor part of density 0. Both pass on Matter.js 0.20.0.
  'a field of view of density 0 adds no mass and still senses': (Matter) => {
    const core = Matter.Bodies.circle(0, 0, 15);
    const mass = core.mass;
    const view = Matter.Bodies.rectangle(100, 0, 160, 40, { isSensor: true, density: 0 });
    const guard = Matter.Body.create({ parts: [core, view], frictionAir: 0 });
    const engine = scene(Matter, [guard, block(Matter, 300, 0, 20, 20)], weightless());
    let seenAt;
    Matter.Events.on(engine, 'collisionStart', () => {
      seenAt ??= core.position.x;
    });
    Matter.Body.setVelocity(guard, { x: 2, y: 0 });
    run(Matter, engine, 80);
    const ok = Math.abs(guard.mass / mass - 1) < 0.01 && Math.abs(seenAt - 110) < 4;
    return expect(ok, `mass ${show(guard.mass / mass)} of the core's, seen at ${show(seenAt)}`, '1 and 110');
  },

  // The load on a damped spring.
  'a damped spring at rest reports the weight that it carries': (Matter) => {
    const box = Matter.Bodies.rectangle(0, 0, 40, 40);
    const spring = Matter.Constraint.create({ pointA: { x: 0, y: -80 }, bodyB: box, stiffness: 0.05, damping: 0.3 });
    run(Matter, scene(Matter, [box, spring]), 1200);
    const share = Matter.Joint.getForce(spring) / (box.mass * 0.001);
    return expect(Math.abs(share - 1) < 0.02, `reports ${show(share)} of the weight`, '1 within 0.02');
  },
});
