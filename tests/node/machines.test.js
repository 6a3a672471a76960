// Springs, gears, pulleys and torques against mechanics. Time is in steps, and G is default gravity in px a step squared.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { peaks, trace } from './support/feel-scenes.js';
import { STEP, WEIGHTLESS, distance, near, scene } from './support/idiom-helpers.js';
import { Clatter, assertWarnsOnce, warningsOf } from './support/libraries.js';

const { Bodies, Body, Composite, Constraint, Engine, Events, Joint } = Clatter;
const G = 0.001 * STEP * STEP;
const ORIGIN = Object.freeze({ x: 0, y: 0 });
const FREE = { frictionAir: 0 };
const weightOf = (body) => body.mass * 0.001;
const bar = (s, x, y, options) => s.add(Bodies.rectangle(x, y, 100, 10, { ...FREE, ...options }));
const gapOf = (joint) => distance(Constraint.pointAWorld(joint), Constraint.pointBWorld(joint));

function hertzOf(s, read) {
  const tops = peaks(trace(Clatter, s.engine, 300, read));
  return (60 * (tops.length - 1)) / (tops.at(-1).step - tops[0].step);
}

function cog(s, x, radius, options) {
  const body = s.add(Bodies.circle(x, 0, radius, FREE));
  return Object.assign(body, { axle: s.add(Joint.hinge({ bodyB: body, ...options })) });
}

function atwood(s, massA, massB, options) {
  const [bodyA, bodyB] = [massA, massB].map((mass, i) => s.box(200 * i, 300, { ...FREE, mass }));
  return s.add(Joint.pulley({ bodyA, bodyB, groundA: ORIGIN, groundB: { x: 200, y: 0 }, ...options }));
}

test("a hinge's spring rings at its hertz wherever the hinge is, on the world or between free bodies", () => {
  for (const x of [0, 50, 200]) {
    for (const isFree of [false, true]) {
      const s = scene(Clatter, WEIGHTLESS);
      const bodyA = isFree ? bar(s, -60, 20, { density: 0.003 }) : null;
      const hinge = s.add(
        Joint.hinge({ bodyA, bodyB: bar(s, x, 0), point: ORIGIN, hertz: 1.5, dampingRatio: 0, target: 0.05 }),
      );
      near(hertzOf(s, () => Joint.getAngle(hinge)) / 1.5, 1, 0.04, `hertz at ${x} px, free: ${isFree}`);
    }
  }
});

test('a critically damped hinge is a servo: it follows its target and does not overshoot', () => {
  const s = scene(Clatter, { ...WEIGHTLESS, enableSleeping: true });
  const hinge = s.add(Joint.hinge({ bodyB: bar(s, 50, 0), point: ORIGIN, hertz: 3, dampingRatio: 1 }));
  for (const target of [1, -2, 7]) {
    const way = Math.sign(target - hinge.target);
    hinge.target = target;
    s.step(200, () => assert.ok((Joint.getAngle(hinge) - target) * way < 0.02));
    near(Joint.getAngle(hinge), target, 0.01, 'angle');
  }
});

test("a slider's spring sags by g over its frequency squared, from its target", () => {
  for (const point of [ORIGIN, { x: 50, y: 0 }]) {
    const s = scene(Clatter);
    const options = { point, axis: { x: 0, y: 1 }, hertz: 1, dampingRatio: 1, target: -40 };
    const slider = s.add(Joint.slider({ bodyB: bar(s, 0, 0), ...options }));
    s.step(300);
    near(Joint.getTravel(slider), -40 + G / ((2 * Math.PI) / 60) ** 2, 0.5, 'travel');
  }
});

test('angle and travel are right with no update, and after a body was placed', () => {
  const [bodyA, bodyB] = [Bodies.circle(0, 0, 5, { angle: 1 }), Bodies.circle(30, 0, 5, { angle: 3 })];
  const wheel = Joint.wheel({ bodyA, bodyB, axis: { x: 1, y: 0 } });
  assert.deepEqual([Joint.getAngle(wheel), Joint.getTravel(wheel), Joint.getTorque(wheel)], [0, 0, 0]);
  Body.rotate(bodyA, Math.PI / 2);
  Body.setPosition(bodyB, { x: 0, y: 42 });
  near(Joint.getAngle(wheel), -Math.PI / 2, 1e-9, 'angle');
  near(Joint.getTravel(wheel), 12, 1e-9, 'travel');
});

const HOLDERS = {
  'a weld': (options) => Joint.weld(options),
  'a brake': (options) => Joint.hinge({ ...options, motor: { speed: 0 } }),
  'a limit': (options) => Joint.hinge({ ...options, limits: { max: 0 } }),
  'a spring': (options) => Joint.hinge({ ...options, hertz: 10 }),
  'a slider': (options) => Joint.slider(options),
};
for (const [name, make] of Object.entries(HOLDERS)) {
  test(`${name} reports a beam's moment, and breaks past breakTorque`, () => {
    const s = scene(Clatter);
    const beam = bar(s, 50, 0);
    const joint = s.add(make({ bodyB: beam, point: ORIGIN }));
    const broken = [];
    Events.on(s.engine, 'jointBreak', (event) => broken.push(event.joint));
    s.step(120);
    near(Joint.getTorque(joint) / (50 * weightOf(beam)), 1, 0.02, 'torque');
    joint.breakTorque = 55 * weightOf(beam);
    s.step(30);
    assert.deepEqual(broken, []);
    joint.breakTorque = 45 * weightOf(beam);
    s.step(2);
    assert.deepEqual(broken, [joint]);
  });
}

test('a train of gears keeps its ratios, and a change of ratio makes nothing jump', () => {
  const s = scene(Clatter);
  const [a, b, c] = [cog(s, 0, 20, { motor: { speed: 0.1 } }), cog(s, 60, 40), cog(s, 110, 10)];
  s.add(Joint.gear({ bodyA: a, bodyB: b, ratio: -0.5 }));
  const last = s.add(Joint.gear({ bodyA: b, bodyB: c, ratio: -4 }));
  s.step(600);
  near(a.angle, 60, 0.3, 'driver');
  near(b.angle, -0.5 * a.angle, 0.01, 'second');
  near(c.angle, 2 * a.angle, 0.02, 'third');
  last.ratio = 1;
  s.step(60, () => assert.ok(Math.abs(c.angularVelocity) < 0.21));
  near(c.angularVelocity, -0.05, 1e-3, 'speed in the new gear');
});

test('a gear passes torque on in the inverse of its ratio, and keeps energy', () => {
  const s = scene(Clatter);
  const [bodyA, bodyB] = [cog(s, 0, 20), cog(s, 60, 40)];
  const gear = s.add(Joint.gear({ bodyA, bodyB, ratio: -0.5 }));
  s.step(60, () => (bodyA.torque = 0.1));
  s.step(1);
  const spin = (60 * 0.1 * STEP * STEP) / (bodyA.inertia + bodyB.inertia / 4);
  near(bodyA.angularVelocity / spin, 1, 0.02, 'spin');
  s.step(600);
  near(bodyA.angularVelocity / spin, 1, 0.02, 'spin 10 s later');
  bodyB.axle.motor = { speed: 0 };
  s.step(60, () => (bodyA.torque = 0.1));
  near(Joint.getTorque(gear), 0.2, 0.004, 'torque');
});

test('a kinematic body drives a gear', () => {
  const s = scene(Clatter, { enableSleeping: true });
  const bodyA = s.add(Bodies.circle(0, 0, 20, { isKinematic: true, ...FREE }));
  const bodyB = cog(s, 60, 40);
  s.add(Joint.gear({ bodyA, bodyB, ratio: 3 }));
  Body.setAngularVelocity(bodyA, 0.001);
  s.step(300);
  near(bodyB.angle, 0.9, 0.005, 'angle');
  near(bodyB.angularVelocity, 0.003, 1e-4, 'spin');
});

test("a pulley is Atwood's machine, with the advantage of its ratio", () => {
  for (const [massA, massB, ratio] of [
    [2, 3, 1],
    [2, 3, 2],
    [1, 3, 3],
    [1, 100, 1],
  ]) {
    const s = scene(Clatter);
    const pulley = atwood(s, massA, massB, { ratio });
    s.step(40);
    const fall = (G * (massB - ratio * massA)) / (massB + ratio * ratio * massA);
    near(pulley.bodyB.velocity.y, 40 * fall, 0.03, "B's speed");
    near(pulley.bodyA.velocity.y, -40 * fall * ratio, 0.03, "A's speed");
    near(Joint.getTravel(pulley), 300 + 300 * ratio, 0.1, 'rope');
    near(Joint.getForce(pulley) / (weightOf(pulley.bodyA) * (1 + (ratio * fall) / G)), 1, 0.01, 'tension');
  }
});

test("a pulley's rope goes slack, and an end that reaches its wheel jams there", () => {
  const s = scene(Clatter);
  const { bodyA, bodyB } = atwood(s, 1, 20);
  Body.setVelocity(bodyB, { x: 0, y: -10 });
  s.step(5);
  near(bodyA.velocity.y, 5 * G, 1e-3, 'A falls freely');
  s.step(400, () => assert.ok(bodyB.position.y < 602));
  near(bodyB.position.y, 599, 0.5, 'B');
  near(distance(bodyA.position, ORIGIN), 1, 0.5, 'A');
  assert.ok(bodyA.speed < 0.3 && bodyB.speed < 0.05, `${bodyA.speed} and ${bodyB.speed}`);
});

test("a pulley's length and wheels may be written", () => {
  const s = scene(Clatter);
  const pulley = atwood(s, 1, 1);
  Body.setStatic(pulley.bodyA, true);
  s.step(100, () => (pulley.length -= 1));
  s.step(30);
  near(pulley.bodyB.position.y, 200, 0.2, 'wound up');
  pulley.groundB.y = 50;
  s.step(100);
  near(pulley.bodyB.position.y, 250, 0.2, 'lowered');
});

test('bad options are refused, ignored ones are told of, and bad writes keep the last good value', () => {
  const s = scene(Clatter);
  const pulley = atwood(s, 1, 1);
  const { bodyA, bodyB } = pulley;
  assert.throws(() => Joint.gear({ bodyB }), /Joint.gear: bodyA must be a body/);
  assert.throws(() => Joint.gear({ bodyA, bodyB, ratio: NaN }), /ratio must be a finite number/);
  assert.throws(() => Joint.pulley({ bodyA, bodyB, groundA: ORIGIN }), /groundB must be a vector/);
  assert.throws(() => atwood(s, 1, 1, { ratio: 0 }), /ratio must be from/);
  assert.throws(() => Joint.hinge({ bodyB, breakTorque: -1 }), /breakTorque must be at least 0/);
  assertWarnsOnce(() => Joint.weld({ bodyB, hertz: 3 }), /a weld ignores hertz/);
  s.step(1);
  pulley.ratio = -1;
  assertWarnsOnce(() => s.step(2), /ratio cannot be -1/);
  pulley.groundB.x = NaN;
  assertWarnsOnce(() => s.step(2), /groundB.x cannot be NaN/);
  assert.deepEqual([pulley.ratio, pulley.groundB.x], [1, 200]);
});

test("the names of other kinds' fields stay the program's own, in updates and in files", () => {
  const s = scene(Clatter);
  const own = { target: 'door', ratio: { of: 2 }, groundA: 7 };
  s.add(Constraint.create({ pointA: { x: 0, y: 0 }, bodyB: s.box(0, 50), ...own }));
  s.add(Joint.rope({ pointA: { x: 0, y: 0 }, bodyB: s.box(90, 50), ...own }));
  assert.deepEqual(
    warningsOf(() => s.step(2)),
    [],
  );
  for (const { target, ratio, groundA } of Engine.deserialize(Engine.serialize(s.engine)).world.constraints)
    assert.deepEqual({ target, ratio, groundA }, own);
});

function workshop() {
  const s = scene(Clatter);
  const pulley = atwood(s, 2, 3, { ratio: 1.25 });
  const [bodyA, bodyB] = [cog(s, 400, 20, { hertz: 1, target: 3, breakTorque: 900 }), cog(s, 460, 40)];
  return { ...s, pulley, gear: s.add(Joint.gear({ bodyA, bodyB, ratio: -0.5 })) };
}

test('a machine rolls back exactly, its settings included', () => {
  const { engine, step, pulley, gear } = workshop();
  step(10);
  const snapshot = Engine.snapshot(engine);
  const play = () => {
    step(10);
    gear.ratio *= 2;
    gear.bodyA.axle.target -= 1;
    pulley.groundB.x += 20;
    step(10);
    return Engine.hash(engine);
  };
  const first = play();
  Engine.restore(engine, snapshot);
  assert.equal(play(), first);
});

test('a saved machine goes on as it would have', () => {
  const { engine, step } = workshop();
  step(10);
  const copy = Engine.deserialize(Engine.serialize(engine));
  assert.equal(Engine.serialize(copy), Engine.serialize(engine));
  step(30, () => Engine.update(copy));
  engine.world.bodies.forEach(({ position, angle }, i) => {
    near(distance(copy.world.bodies[i].position, position), 0, 0.1, 'position');
    near(copy.world.bodies[i].angle, angle, 0.01, 'angle');
  });
});

const CENTRE_MOVES = {
  setCentre: (body) => Body.setCentre(body, { x: 9, y: -14 }, true),
  setParts: (body) => Body.setParts(body, [...body.parts.slice(1), Bodies.circle(0, 60, 25)]),
};
for (const [name, move] of Object.entries(CENTRE_MOVES)) {
  test(`anchors stay put through ${name}, before and after an update, on a body or its part`, () => {
    for (const steps of [0, 20]) {
      for (const isOnPart of [false, true]) {
        const s = scene(Clatter, WEIGHTLESS);
        const part = Bodies.rectangle(50, 0, 100, 10);
        const arm = s.add(Body.create({ parts: [part, Bodies.circle(100, 0, 10)], ...FREE }));
        const hinge = s.add(Joint.hinge({ bodyB: isOnPart ? part : arm, point: ORIGIN, motor: { speed: 0.05 } }));
        s.step(steps);
        hinge.motor.speed = 0;
        s.step(steps);
        move(arm);
        if (!isOnPart) near(gapOf(hinge), 0, 0.01, 'gap');
        s.step(60);
        const end = { x: 50 * Math.cos(arm.angle), y: 50 * Math.sin(arm.angle) };
        near(distance(part.position, end), 0, 0.05, `after ${steps} steps, on a part: ${isOnPart}`);
      }
    }
  });
}

const TRANSFORMS = {
  scale: (machine) => Composite.scale(machine, 2, 2, { x: 30, y: -70 }),
  'scale unevenly': (machine) => Composite.scale(machine, -1.5, 0.75, { x: 30, y: -70 }),
  translate: (machine) => Composite.translate(machine, { x: 30, y: -70 }),
  rotate: (machine) => Composite.rotate(machine, 1, { x: 30, y: -70 }),
};
for (const [name, transform] of Object.entries(TRANSFORMS)) {
  test(`joints follow a composite: ${name}`, () => {
    for (const steps of [0, 5]) {
      const s = scene(Clatter, WEIGHTLESS);
      atwood(s, 1, 1, { pointB: { x: 5, y: -20 } });
      const [arm, carriage] = [bar(s, 450, 0), bar(s, 530, 40)];
      s.add(Joint.weld({ bodyB: arm, point: { x: 400, y: 0 } }));
      const rail = { point: { x: 500, y: 30 }, axis: { x: 1, y: 1 }, limits: { min: 10, max: 10 } };
      s.add(Joint.slider({ bodyA: arm, bodyB: carriage, ...rail }));
      Body.translate(carriage, { x: 10 * Math.SQRT1_2, y: 10 * Math.SQRT1_2 });
      s.step(steps);
      transform(s.engine.world);
      const poses = s.engine.world.bodies.map(({ position, angle }) => ({ ...position, angle }));
      s.step(30);
      s.engine.world.bodies.forEach(({ position, angle }, i) => {
        near(distance(position, poses[i]), 0, 0.05, `position of body ${i}`);
        near(angle, poses[i].angle, 0.001, `angle of body ${i}`);
      });
    }
  });
}

for (const kind of ['hinge', 'weld', 'slider', 'gear']) {
  test(`a ${kind} holds its place on a body that has turned, is made static and leaves the world`, () => {
    for (const names of [
      ['bodyA', 'bodyB'],
      ['bodyB', 'bodyA'],
    ]) {
      const engine = Engine.create({ gravity: { y: 0 } });
      const [base, arm] = [Bodies.rectangle(0, 0, 100, 10), Bodies.rectangle(60, 0, 20, 10)];
      const own = kind === 'gear' ? { ratio: 2 } : { point: { x: 50, y: 0 } };
      Composite.add(engine.world, [base, arm, Joint[kind]({ [names[0]]: base, [names[1]]: arm, ...own })]);
      Body.setAngularVelocity(base, 0.05);
      for (let i = 0; i < 30; i++) Engine.update(engine);
      Body.setStatic(base, true);
      Body.setVelocity(arm, { x: 0, y: 0 });
      Body.setAngularVelocity(arm, 0);
      const pose = () => [arm.position.x, arm.position.y, 50 * arm.angle];
      const before = pose();
      Composite.remove(engine.world, base);
      for (let i = 0; i < 30; i++) Engine.update(engine);
      pose().forEach((value, i) => assert.ok(Math.abs(value - before[i]) < 0.2, `${pose()} was ${before}`));
    }
  });
}
