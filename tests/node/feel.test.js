// Scenes tuned for Matter.js must feel the same. A case with `measure` is run on both libraries.
import assert from 'node:assert/strict';
import {
  STEP,
  addMouse,
  bounce,
  bounceHeights,
  drag,
  floor,
  peaks,
  pluck,
  run,
  shove,
  slingshot,
  slope,
  trace,
  world,
} from './support/feel-scenes.js';
import { testCases } from './support/libraries.js';

const CRATE = { width: 60, height: 30 };
// Angles are scaled to the distance moved by a point 20 px from the centre, so one tolerance serves all.
const pose = (body) => [body.position.x, body.position.y, 20 * body.angle];
const motion = (body) => [body.velocity.x, body.velocity.y, 20 * body.angularVelocity];

function thrown(Matter, options = {}) {
  const body = Matter.Bodies.rectangle(100, 300, 40, 30, options);
  Matter.Body.setVelocity(body, { x: 7, y: -12 });
  Matter.Body.setAngularVelocity(body, 0.05);
  return body;
}

const flight = {
  'a thrown, spinning box follows the same path for 120 steps at any air friction': {
    measure: (Matter) =>
      [0, 0.01, 0.1].map((frictionAir) => {
        const body = thrown(Matter, { frictionAir });
        run(Matter, world(Matter, [body]), 120);
        return [pose(body), motion(body)];
      }),
    abs: 0.01,
  },
  'an off-centre force and a torque each act for exactly one step': {
    measure(Matter) {
      const body = Matter.Bodies.rectangle(0, 0, 80, 20);
      const engine = world(Matter, [body], { gravity: 0 });
      Matter.Body.applyForce(body, { x: 30, y: 5 }, { x: 0.02, y: -0.03 });
      run(Matter, engine, 1);
      const kicked = [pose(body), motion(body)];
      body.torque = 2;
      run(Matter, engine, 119);
      return [kicked, pose(body), motion(body)];
    },
    abs: 0.01,
  },
  'wind applied before each update carries light bodies further than heavy ones': {
    measure(Matter) {
      const bodies = [Matter.Bodies.polygon(0, 0, 8, 25), Matter.Bodies.rectangle(-300, 0, 90, 90)];
      const engine = world(Matter, bodies);
      Matter.Events.on(engine, 'beforeUpdate', () => {
        for (const body of bodies) Matter.Body.applyForce(body, body.position, { x: 0.001, y: 0 });
      });
      run(Matter, engine, 120);
      return bodies.map(pose);
    },
    abs: 0.01,
  },
  'the time scales of the engine and of a body multiply, and may change in flight': {
    measure(Matter) {
      const body = thrown(Matter, { timeScale: 0.5 });
      const engine = world(Matter, [body]);
      return [1, 0.25, 0, 1.5].map((timeScale) => {
        engine.timing.timeScale = timeScale;
        run(Matter, engine, 30);
        return [pose(body), motion(body), engine.timing.timestamp];
      });
    },
    abs: 0.01,
  },
  'velocity stays in pixels per sixtieth of a second when the time step changes': {
    measure(Matter) {
      const body = thrown(Matter);
      const engine = world(Matter, [body]);
      return [STEP / 2, 5, STEP, 12].map((delta) => {
        run(Matter, engine, 30, delta);
        return [pose(body), motion(body)];
      });
    },
    abs: 0.01,
  },
  'factory shapes have the same area, mass and inertia': {
    measure: ({ Bodies }) =>
      [
        Bodies.rectangle(0, 0, 80, 30),
        Bodies.rectangle(0, 0, 80, 30, { chamfer: { radius: 8 } }),
        Bodies.circle(0, 0, 5),
        Bodies.circle(0, 0, 16, { mass: 10 }),
        Bodies.circle(0, 0, 50, { density: 0.004 }),
        Bodies.polygon(0, 0, 3, 50),
        Bodies.trapezoid(0, 0, 80, 40, 0.4),
      ].map((body) => [body.area, body.mass, body.inertia, body.density]),
    rel: 1e-6,
  },
};

const sliding = {
  'a static body has friction 1 and restitution 0 until it is released': ({ Bodies, Body }) => {
    const wall = Bodies.rectangle(0, 0, 40, 40, { isStatic: true, friction: 0.02, restitution: 0.7 });
    const body = Bodies.rectangle(0, 0, 40, 40, { friction: 0.02, restitution: 0.7 });
    Body.setStatic(body, true);
    for (const { friction, restitution, mass } of [wall, body]) {
      assert.deepEqual([friction, restitution, mass], [1, 0, Infinity]);
    }
    Body.setStatic(body, false);
    assert.deepEqual([body.friction, body.restitution], [0.02, 0.7]);
  },
  'a slippery crate shoved at 10 px/step slides as far': {
    measure: (Matter) =>
      [0, 0.001, 0.01, 0.05].map(
        (friction) => shove(Matter, { shape: CRATE, options: { friction }, speed: 10, steps: 300 }).position.x,
      ),
    rel: 0.1,
  },
  'a crate with default friction stops as soon': {
    measure: (Matter) => [2, 5, 8].map((speed) => shove(Matter, { shape: CRATE, speed, steps: 90 }).position.x),
    rel: 0.15,
    abs: 5,
  },
  'a square box nudged along the floor stops without tipping over': (Matter) => {
    for (const speed of [2, 4]) {
      const box = shove(Matter, { shape: { width: 50, height: 50 }, speed, steps: 120 });
      assert.ok(Math.abs(box.angle) < 0.05 && box.speed < 0.05, `angle ${box.angle} after ${speed} px/step`);
    }
  },
  'a box with friction 0.001 slides down a 30 degree slope as fast': {
    measure: (Matter) =>
      slope(Matter, {
        shape: { width: 50, height: 50 },
        options: { friction: 0.001 },
        degrees: 30,
        speed: 3.5,
        steps: 60,
      }),
    rel: 0.08,
  },
  'a crate set down on a slope stays there unless the slope beats its grip': (Matter) => {
    const speed = (friction, degrees) =>
      slope(Matter, {
        shape: CRATE,
        options: { friction, frictionAir: 0 },
        degrees,
        steps: 150,
      }).speed;
    for (const [friction, degrees] of [
      [0.001, 15],
      [0.01, 35],
      [0.1, 45],
    ]) {
      assert.ok(speed(friction, degrees) < 0.5, `friction ${friction} should hold at ${degrees} degrees`);
    }
    for (const [friction, degrees] of [
      [0, 5],
      [0.0005, 25],
      [0.001, 33],
    ]) {
      assert.ok(speed(friction, degrees) > 3, `friction ${friction} should slip at ${degrees} degrees`);
    }
  },
  'a ball rolls down a 30 degree slope as far': {
    measure: (Matter) =>
      [0.01, 0.1].map(
        (friction) => slope(Matter, { shape: { radius: 25 }, options: { friction }, degrees: 30, steps: 100 }).distance,
      ),
    rel: 0.15,
  },
  'a ball shoved along the floor skids, rolls and ends up as far away': {
    measure: (Matter) =>
      [0.01, 0.1].map(
        (friction) => shove(Matter, { shape: { radius: 20 }, options: { friction }, speed: 8, steps: 240 }).position.x,
      ),
    rel: 0.3,
  },
  'a glancing bounce costs a ball little of its sideways speed': {
    measure: (Matter) =>
      [5, 10].map((x) => bounce(Matter, { options: { restitution: 0.8 }, velocity: { x, y: 8 } }).velocity.x),
    rel: 0.08,
  },
};

const bouncing = {
  'a dropped ball bounces as high': {
    measure: (Matter) =>
      [0.5, 0.8, 1].map((restitution) =>
        bounceHeights(Matter, { radius: 20, height: 300, options: { restitution } }).slice(0, 2),
      ),
    rel: 0.12,
    abs: 4,
  },
  'a ball keeps the same share of its speed in a bounce at any speed': (Matter) => {
    const options = { restitution: 0.5 };
    const ratio = (y) => -bounce(Matter, { options, velocity: { x: 0, y } }).velocity.y / y;
    for (const speed of [2.2, 6, 18]) assert.ok(Math.abs(ratio(speed) - 0.5) < 0.04, `at ${speed} px/step`);
  },
  'balls of unequal mass meet head on with the larger of their restitutions': {
    measure(Matter) {
      const light = Matter.Bodies.circle(0, 0, 20, { frictionAir: 0, restitution: 0.8, mass: 1 });
      const heavy = Matter.Bodies.circle(0, 83, 20, { frictionAir: 0, restitution: 0.1, mass: 3 });
      Matter.Body.setVelocity(light, { x: 0, y: 8 });
      run(Matter, world(Matter, [light, heavy], { gravity: 0 }), 15);
      return [light.velocity.y, heavy.velocity.y];
    },
    abs: 0.3,
  },
};

const touching = {
  'a ball dropped exactly on the end of a shelf falls off it': (Matter) => {
    const shelf = Matter.Bodies.rectangle(0, 100, 300, 20, { isStatic: true });
    const ball = Matter.Bodies.circle(150, 55, 25, { friction: 0.01 });
    run(Matter, world(Matter, [shelf, ball]), 240);
    assert.ok(ball.position.y > 200, `still at y ${ball.position.y}`);
  },
  'a dart made static in collisionStart sticks in the wall, not short of it': (Matter) => {
    const wall = Matter.Bodies.rectangle(400, 0, 200, 400, { isStatic: true });
    const dart = Matter.Bodies.rectangle(0, 0, 20, 4, { frictionAir: 0 });
    const engine = world(Matter, [wall, dart], { gravity: 0 });
    Matter.Body.setVelocity(dart, { x: 37, y: 0 });
    Matter.Events.on(engine, 'collisionStart', () => Matter.Body.setStatic(dart, true));
    run(Matter, engine, 20);
    assert.ok(dart.position.x > 289 && dart.position.x < 300, `stuck at x ${dart.position.x}`);
  },
};

const constraints = {
  'a spring has the same period at each stiffness': {
    measure: (Matter) => [0.001, 0.01, 0.1].map((stiffness) => pluck(Matter, { spring: { stiffness } }).period),
    rel: 0.05,
    abs: 0.3,
  },
  'a spring dies down as quickly, with and without damping': {
    measure: (Matter) =>
      [
        [0.001, 0],
        [0.001, 0.005],
        [0.01, 0],
        [0.01, 0.02],
        [0.05, 0],
      ].map(([stiffness, damping]) => pluck(Matter, { spring: { stiffness, damping } }).left),
    abs: 0.04,
  },
  'a hanging weight sags as far, whatever its mass': {
    measure: (Matter) =>
      [
        [0.0005, 1],
        [0.002, 1],
        [0.002, 50],
        [1, 50],
      ].map(([stiffness, mass]) => {
        const bodyB = Matter.Bodies.circle(0, 100, 15, { mass, frictionAir: 0.05 });
        const spring = Matter.Constraint.create({ pointA: { x: 0, y: 0 }, bodyB, stiffness });
        run(Matter, world(Matter, [bodyB, spring]), 400);
        return bodyB.position.y - 100;
      }),
    rel: 0.04,
    abs: 0.4,
  },
  'a block slung between two springs of stiffness 0.1 bobs the same way when struck': {
    measure(Matter) {
      const bodyB = Matter.Bodies.rectangle(0, 50, 100, 100);
      const springs = [-1, 1].map((side) =>
        Matter.Constraint.create({
          pointA: { x: 350 * side, y: 0 },
          bodyB,
          pointB: { x: 50 * side, y: 0 },
          stiffness: 0.1,
        }),
      );
      const engine = world(Matter, [bodyB, ...springs]);
      Matter.Body.setVelocity(bodyB, { x: 0, y: 8 });
      const heights = trace(Matter, engine, 400, () => bodyB.position.y);
      return [Math.max(...heights), Math.min(...heights), heights.at(-1)];
    },
    abs: 3,
  },
  'a pin of length 0 snaps a distant body into place': {
    measure(Matter) {
      const bodyB = Matter.Bodies.polygon(0, 100, 6, 50);
      const pin = Matter.Constraint.create({ pointA: { x: 0, y: 0 }, bodyB, length: 0, stiffness: 0.5 });
      return trace(Matter, world(Matter, [bodyB, pin]), 60, () => bodyB.position.y).slice(9);
    },
    abs: 2,
  },
  'a bar pinned at its end swings with the same period, slower with angularStiffness': {
    measure: (Matter) =>
      [0, 0.5].map((angularStiffness) => {
        const bodyB = Matter.Bodies.rectangle(0, 50, 20, 100);
        const pin = Matter.Constraint.create({
          pointA: { x: 0, y: 0 },
          bodyB,
          pointB: { x: 0, y: -50 },
          length: 0,
          stiffness: 1,
          angularStiffness,
        });
        Matter.Body.rotate(bodyB, 0.4, { x: 0, y: 0 });
        const [first, second] = peaks(trace(Matter, world(Matter, [bodyB, pin]), 300, () => -bodyB.angle));
        return second.step - first.step;
      }),
    rel: 0.03,
  },
  'an anchor offset is given in world axes and then turns with its body': (Matter) => {
    const bodyB = Matter.Bodies.rectangle(0, 0, 80, 20, { angle: 0.5 });
    const pin = Matter.Constraint.create({ pointA: { x: -30, y: 0 }, bodyB, pointB: { x: -30, y: 0 } });
    assert.deepEqual([pin.length, pin.stiffness], [0, 0.7]);
    run(Matter, world(Matter, [bodyB, pin]), 30);
    const turned = bodyB.angle - 0.5;
    assert.ok(turned > 0.5, `turned by ${turned}`);
    const error = Math.hypot(pin.pointB.x + 30 * Math.cos(turned), pin.pointB.y + 30 * Math.sin(turned));
    assert.ok(error < 0.5, `pointB is ${error} px off`);
  },
  'a swing on two rods goes as far and comes back as soon after a push': {
    measure(Matter) {
      const { Bodies, Body, Constraint } = Matter;
      const sides = [-90, 90].map((x) => Bodies.rectangle(x, 180, 20, 100));
      const parts = [Bodies.rectangle(0, 220, 200, 20), ...sides];
      const seat = Body.create({ parts, inertia: Infinity, frictionAir: 0.001 });
      const rods = [-100, 100].map((x) =>
        Constraint.create({
          bodyA: seat,
          pointA: { x, y: 30 },
          pointB: { x, y: 0 },
          stiffness: 1,
        }),
      );
      const engine = world(Matter, [seat, ...rods]);
      Body.applyForce(seat, seat.position, { x: 0.1, y: 0 });
      const [first, second] = peaks(trace(Matter, engine, 260, () => seat.position.x));
      return [first.value, first.step, second.step];
    },
    rel: 0.05,
  },
  'a hanging chain and a hanging mesh reach as low': {
    measure(Matter) {
      const { Bodies, Composites, Constraint } = Matter;
      const chain = Composites.stack(-20, 0, 1, 7, 0, 1, (x, y) => Bodies.rectangle(x, y, 40, 55));
      Composites.chain(chain, 0, 0.5, 0, -0.5, { stiffness: 0.5, length: 1 });
      const hook = Constraint.create({
        pointA: { x: 0, y: -10 },
        bodyB: chain.bodies[0],
        pointB: { x: 0, y: -27.5 },
        stiffness: 1,
      });
      const knot = (x, y, column, row) => Bodies.circle(x, y, 10, { isStatic: row === 0 });
      const mesh = Composites.stack(200, 0, 5, 10, 30, 30, knot);
      Composites.mesh(mesh, 5, 10, false, { stiffness: 0.9 });
      run(Matter, world(Matter, [chain, hook, mesh]), 200);
      return [chain.bodies.at(-1).position.y, mesh.bodies.at(-1).position.y];
    },
    rel: 0.02,
  },
  'a slingshot of stiffness 0.25 draws and fires a shot of mass 10 the same way': {
    measure: (Matter) =>
      slingshot(Matter, {
        shot: Matter.Bodies.circle(0, 0, 16, { mass: 10 }),
        band: { stiffness: 0.25 },
        pull: { x: -150, y: 90 },
        clearance: 4,
      }),
    rel: 0.08,
  },
  'a soft, damped slingshot draws and fires a rock the same way': {
    measure: (Matter) =>
      slingshot(Matter, {
        shot: Matter.Bodies.polygon(0, 0, 8, 20, { density: 0.004 }),
        band: { stiffness: 0.05, damping: 0.01 },
        pull: { x: -110, y: 60 },
        clearance: 20,
      }),
    rel: 0.08,
  },
  'a body held by its corner follows the mouse without turning, and is thrown as fast': {
    measure(Matter) {
      const box = Matter.Bodies.rectangle(0, 0, 60, 60);
      const engine = world(Matter, [box]);
      const mouse = addMouse(Matter, engine);
      drag(Matter, engine, mouse, { x: 20, y: -20 }, { x: 320, y: -170 }, 20);
      const held = pose(box);
      mouse.button = -1;
      run(Matter, engine, 10);
      return [held, pose(box), motion(box)];
    },
    rel: 0.03,
    abs: 0.5,
  },
};

const stepping = {
  'events come in order, and a pair is active from the step after it starts': (Matter) => {
    const sensor = Matter.Bodies.rectangle(0, 0, 20, 20, { isStatic: true, isSensor: true });
    const box = Matter.Bodies.rectangle(-45, 0, 20, 20, { frictionAir: 0 });
    Matter.Body.setVelocity(box, { x: 15, y: 0 });
    const engine = world(Matter, [sensor, box], { gravity: 0 });
    const seen = [];
    const collisionEvents = ['collisionStart', 'collisionActive', 'collisionEnd'];
    for (const name of ['beforeUpdate', 'beforeSolve', ...collisionEvents, 'afterUpdate']) {
      Matter.Events.on(engine, name, () => seen.push(name));
    }
    const steps = trace(Matter, engine, 6, () => seen.splice(0));
    const expected = [[], ['collisionStart'], ['collisionActive'], ['collisionActive'], ['collisionEnd'], []];
    const framed = (names) => ['beforeUpdate', 'beforeSolve', ...names, 'afterUpdate'];
    assert.deepEqual(steps, expected.map(framed));
  },
  'collisionStart sees the incoming speed, the older body first and a normal towards it': (Matter) => {
    for (const floorFirst of [true, false]) {
      const early = floorFirst ? floor(Matter) : null;
      const ball = Matter.Bodies.circle(0, -54, 20, { frictionAir: 0, restitution: 0.5 });
      const ground = early ?? floor(Matter);
      Matter.Body.setVelocity(ball, { x: 0, y: 10 });
      const engine = world(Matter, [ball, ground], { gravity: 0 });
      const hits = [];
      Matter.Events.on(engine, 'collisionStart', ({ pairs: [pair] }) =>
        hits.push({
          bodyA: pair.bodyA,
          normal: pair.collision.normal.y,
          speed: ball.velocity.y,
          gap: -20 - ball.position.y,
        }),
      );
      run(Matter, engine, 10);
      assert.equal(hits.length, 1);
      const [{ bodyA, normal, speed, gap }] = hits;
      assert.ok(bodyA === (floorFirst ? ground : ball), 'bodyA is the body with the lower id');
      assert.ok(Math.abs(normal - (floorFirst ? 1 : -1)) < 0.01, `normal.y ${normal}`);
      assert.ok(Math.abs(speed - 10) < 0.01, `speed ${speed}`);
      assert.ok(Math.abs(gap) <= 10, `gap ${gap}`);
    }
  },
  'a slow body falls asleep after sleepThreshold steps and a faster one stays awake': {
    measure: (Matter) =>
      [
        [0.2, 60],
        [0.2, 20],
        [0.4, 60],
      ].map(([x, sleepThreshold]) => {
        const body = Matter.Bodies.rectangle(0, 0, 40, 40, { frictionAir: 0, sleepThreshold });
        Matter.Body.setVelocity(body, { x, y: 0 });
        const engine = world(Matter, [body], { gravity: 0, enableSleeping: true });
        return trace(Matter, engine, 150, () => body.isSleeping).filter((asleep) => !asleep).length;
      }),
    abs: 3,
  },
  'the runner takes sixty fixed steps a second at any display rate': {
    measure: (Matter) =>
      [30, 60, 144].map((hertz) => {
        const engine = Matter.Engine.create();
        const runner = Matter.Runner.create({ maxFrameTime: 10000 });
        for (let frame = 1; frame <= 3 * hertz; frame++) {
          Matter.Runner.tick(runner, engine, (frame * 1000) / hertz);
        }
        return [engine.timing.timestamp / STEP, 100 * engine.timing.lastDelta];
      }),
    abs: 1.5,
  },
};

testCases({ ...flight, ...sliding, ...bouncing, ...touching, ...constraints, ...stepping });
