// The laws behind feel.test.js, at other values, against Matter.js.
import { seeded } from './support/fault-helpers.js';
import {
  addMouse,
  bounce,
  bounceHeights,
  drag,
  pluck,
  run,
  shove,
  slingshot,
  slope,
  trace,
  world,
} from './support/feel-scenes.js';
import { testAgainstMatter } from './support/libraries.js';
import { course, xy } from './support/states.js';

testAgainstMatter(
  'free flight agrees for random shapes, drag, gravity, forces, deltas and time scales',
  (Matter) => {
    const random = seeded(3);
    const between = (low, high) => low + (high - low) * random();
    return Array.from({ length: 40 }, (_, i) => {
      const options = { frictionAir: i % 3 ? between(0, 0.2) : 0, timeScale: i % 4 ? 1 : between(0.2, 1.5) };
      const body = Matter.Bodies.polygon(between(-5e3, 5e3), 0, 3 + (i % 7), between(10, 60), options);
      Matter.Body.setVelocity(body, { x: between(-30, 30), y: between(-30, 30) });
      Matter.Body.setAngularVelocity(body, between(-0.5, 0.5));
      const engine = world(Matter, [body], { gravity: between(-2, 2) });
      for (let step = 0; step < 120; step++) {
        if (step % 17 === 0)
          Matter.Body.applyForce(body, body.vertices[0], { x: between(-0.01, 0.01) * body.mass, y: 0 });
        if (step % 50 === 49) engine.timing.timeScale = between(0.1, 1.2);
        run(Matter, engine, 1, i % 2 ? between(4, 33) : undefined);
      }
      return course(body);
    });
  },
  { abs: 0.01 },
);

for (const friction of [0.0005, 0.003, 0.02, 0.04]) {
  testAgainstMatter(
    `crates of friction ${friction} slide as far at other sizes, speeds and gravities`,
    (Matter) =>
      [
        [60, 30, 6, 1],
        [100, 20, 15, 1],
        [40, 20, 20, 1],
        [80, 30, 10, 2],
      ].map(
        ([width, height, speed, gravity]) =>
          shove(Matter, { shape: { width, height }, options: { friction }, speed, gravity, steps: 300 }).position.x,
      ),
    { rel: 0.1, abs: 5 },
  );
}

testAgainstMatter(
  'slippery boxes run down other slopes as fast',
  (Matter) =>
    [
      [0, 10],
      [0.0005, 20],
      [0.002, 40],
      [0.005, 50],
    ].map(([friction, degrees]) =>
      slope(Matter, { shape: { width: 60, height: 30 }, options: { friction }, degrees, speed: 4, steps: 60 }),
    ),
  { rel: 0.08 },
);

testAgainstMatter(
  'balls of other sizes roll down other slopes as far',
  (Matter) =>
    [
      [15, 20, 0.1],
      [40, 25, 0.05],
      [30, 45, 0.1],
      [20, 25, 0],
      [50, 45, 0.001],
    ].map(
      ([radius, degrees, friction]) =>
        slope(Matter, { shape: { radius }, options: { friction }, degrees, steps: 100 }).distance,
    ),
  { rel: 0.2 },
);

testAgainstMatter(
  'glancing bounces agree at other frictions, restitutions and angles',
  (Matter) =>
    [
      [0, 0.6, 4, 12],
      [0.01, 0.9, 12, 5],
      [0.05, 0.4, 7, 7],
      [0.1, 1, 15, 10],
    ].map(([friction, restitution, x, y]) =>
      xy(bounce(Matter, { options: { friction, restitution }, velocity: { x, y } }).velocity),
    ),
  { rel: 0.08, abs: 0.2 },
);

testAgainstMatter(
  'other balls dropped from other heights bounce as high',
  (Matter) =>
    [
      [35, 150, 0.7],
      [40, 500, 0.6],
      [25, 80, 0.9],
      [30, 400, 0.3],
      [20, 200, 1.1],
    ].map(([radius, height, restitution]) => bounceHeights(Matter, { radius, height, options: { restitution } })[0]),
  { rel: 0.12, abs: 4 },
);

for (const constraintIterations of [1, 2, 5]) {
  testAgainstMatter(
    `springs ring alike with ${constraintIterations} constraint iterations`,
    (Matter) =>
      [
        [0.0008, 0, 1],
        [0.004, 0.01, 30],
        [0.02, 0, 2, 5],
        [0.03, 0.02, 1, 1],
      ].map(([stiffness, damping, mass, otherMass]) =>
        pluck(Matter, { spring: { stiffness, damping }, mass, otherMass, constraintIterations }),
      ),
    { rel: 0.05, abs: 0.04 },
  );
}

testAgainstMatter(
  'a shelf on two off-centre springs sags and tilts as far',
  (Matter) =>
    [0.001, 0.005, 0.03].map((stiffness) => {
      const bodyB = Matter.Bodies.rectangle(0, 100, 200, 20, { frictionAir: 0.08 });
      const springs = [-90, 40].map((x) =>
        Matter.Constraint.create({ pointA: { x, y: 0 }, bodyB, pointB: { x, y: 0 }, stiffness }),
      );
      run(Matter, world(Matter, [bodyB, ...springs]), 500);
      return [bodyB.position.y - 100, 100 * bodyB.angle];
    }),
  { rel: 0.06, abs: 0.4 },
);

for (const stiffness of [0.01, 0.02, 0.1, 0.15, 0.2]) {
  testAgainstMatter(
    `a slingshot of stiffness ${stiffness} draws and fires the same way`,
    (Matter) =>
      [
        { x: -200, y: 50 },
        { x: -90, y: 90 },
      ].map((pull) =>
        slingshot(Matter, { shot: Matter.Bodies.circle(0, 0, 20), band: { stiffness }, pull, clearance: 10 }),
      ),
    { rel: 0.08, abs: 1 },
  );
}

testAgainstMatter(
  'a held body follows a jump of the mouse step for step, at any stiffness and mass',
  (Matter) =>
    [
      [0.1, 1],
      [0.02, 50],
      [0.2, 0.1],
      [0.4, 5],
    ].map(([stiffness, mass]) => {
      const box = Matter.Bodies.rectangle(0, 0, 60, 60, { mass });
      const engine = world(Matter, [box]);
      const mouse = addMouse(Matter, engine, { stiffness });
      drag(Matter, engine, mouse, { x: 0, y: 0 }, { x: 0, y: 0 }, 10);
      mouse.position.x = 100;
      return trace(Matter, engine, 12, () => xy(box.position));
    }),
  { abs: 1 },
);
