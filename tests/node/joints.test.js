// Joints against mechanics. Time is in steps, and G is default gravity in px a step squared.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { peaks, trace } from './support/feel-scenes.js';
import { STEP, WEIGHTLESS, distance, near, scene } from './support/idiom-helpers.js';
import { Clatter } from './support/libraries.js';

const { Bodies, Body, Composite, Constraint, Joint, Vector } = Clatter;
const G = 0.001 * STEP * STEP;
const ORIGIN = Object.freeze({ x: 0, y: 0 });
const FREE = { frictionAir: 0 };
const weightOf = (body) => body.mass * 0.001;
const bar = (s, x, y, options) => s.add(Bodies.rectangle(x, y, 100, 10, { ...FREE, ...options }));

function periodOf(s, read) {
  const tops = peaks(trace(Clatter, s.engine, 600, read));
  return (tops.at(-1).step - tops[0].step) / (tops.length - 1);
}

test('a hinge holds its point, and swings with the period of a physical pendulum', () => {
  const s = scene(Clatter);
  const arm = bar(s, 0, 50, { angle: Math.PI / 2 });
  const hinge = s.add(Joint.hinge({ bodyB: arm, point: ORIGIN }));
  Body.setAngularVelocity(arm, 0.005);
  const expected = 2 * Math.PI * Math.sqrt((arm.inertia / arm.mass + 50 ** 2) / (G * 50));
  near(periodOf(s, () => arm.angle) / expected, 1, 0.01, 'period');
  near(distance(Constraint.pointBWorld(hinge), ORIGIN), 0, 0.1, 'gap');
  near(Joint.getForce(hinge) / weightOf(arm), 1, 0.02, 'load');
});

test('a hinge far from the centre of mass is steady', () => {
  const s = scene(Clatter);
  const ball = s.add(Bodies.circle(500, 0, 4, FREE));
  s.add(Joint.hinge({ bodyB: ball, point: ORIGIN }));
  s.step(600, () => near(distance(ball.position, ORIGIN), 500, 1, 'radius'));
});

test("a hinge's limits count from its creation, B relative to A, and may be written", () => {
  const s = scene(Clatter);
  const wall = s.box(-20, 0, { isStatic: true, angle: 1 });
  const arm = bar(s, 50, 0, { angle: 0.2, frictionAir: 0.05 });
  const hinge = s.add(Joint.hinge({ bodyA: wall, bodyB: arm, point: ORIGIN, limits: { min: -0.3, max: 0.5 } }));
  const settle = () => (s.step(400), arm.angle - 0.2);
  near(settle(), 0.5, 0.01, 'at the upper limit');
  hinge.limits.max = 0.1;
  near(settle(), 0.1, 0.01, 'at the new limit');
  s.engine.gravity.y = -1;
  near(settle(), -0.3, 0.01, 'at the lower limit');
  hinge.limits = null;
  near(settle(), -Math.PI / 2, 0.02, 'with no limits');
});

test('a motor with no maximum turns any load at its speed, which may be written', () => {
  const s = scene(Clatter);
  const arm = bar(s, 50, 0, { density: 5 });
  const hinge = s.add(Joint.hinge({ bodyB: arm, point: ORIGIN, motor: { speed: -0.02 } }));
  s.step(100);
  near(arm.angle, -2, 0.03, 'angle');
  hinge.motor.speed = 0;
  s.step(300);
  near(arm.angle, -2, 0.04, 'angle after braking');
});

test('maxTorque is in the units of body.torque, and the other body takes the reaction', () => {
  const s = scene(Clatter, WEIGHTLESS);
  const [rotor, stator, control] = [s.box(0, 0, FREE), bar(s, 0, 0), s.box(500, 0, FREE)];
  s.add(Joint.hinge({ bodyA: stator, bodyB: rotor, point: ORIGIN, motor: { speed: 10, maxTorque: 0.01 } }));
  s.step(30, () => (control.torque = 0.01));
  near(rotor.angularVelocity / control.angularVelocity, 1, 0.01, 'spin');
  near((stator.angularVelocity * stator.inertia) / (rotor.angularVelocity * rotor.inertia), -1, 0.01, 'reaction');
});

test('a motor holds a weight only if it is strong enough', () => {
  for (const [share, holds] of [
    [1.1, true],
    [0.9, false],
  ]) {
    const s = scene(Clatter);
    const [arm, lift] = [bar(s, 50, 0), s.box(500, 0)];
    s.add(Joint.hinge({ bodyB: arm, point: ORIGIN, motor: { speed: 0, maxTorque: share * 50 * weightOf(arm) } }));
    s.add(Joint.slider({ bodyB: lift, axis: { x: 0, y: 1 }, motor: { speed: 0, maxForce: share * weightOf(lift) } }));
    s.step(60);
    assert.deepEqual([arm.angle < 0.02, lift.position.y < 0.5], [holds, holds]);
  }
});

test('a slider runs down its axis at g sin(slope) without turning, and stops at its limit', () => {
  const s = scene(Clatter);
  const box = s.box(0, 0, FREE);
  const slider = s.add(
    Joint.slider({ bodyB: box, point: { x: 15, y: -30 }, axis: { x: 4, y: 3 }, limits: { min: 0, max: 200 } }),
  );
  s.step(30);
  near(box.speed, G * 0.6 * 30, 0.02, 'speed');
  near(Joint.getForce(slider) / weightOf(box), 0.8, 0.02, 'load');
  s.step(100);
  near(distance(box.position, { x: 160, y: 120 }), 0, 0.5, 'distance from the stop');
  near(box.angle, 0, 0.005, 'angle');
});

test("a slider's motor drives at px a step along an axis that turns with bodyA", () => {
  const s = scene(Clatter, WEIGHTLESS);
  const [rail, box] = [bar(s, 0, 0, { isKinematic: true }), s.box(0, 0)];
  s.add(Joint.slider({ bodyA: rail, bodyB: box, point: ORIGIN, axis: { x: 1, y: 0 }, motor: { speed: 2 } }));
  Body.setAngularVelocity(rail, Math.PI / 100);
  s.step(50);
  near(distance(box.position, { x: 0, y: 100 }), 0, 1.5, 'distance');
  near(box.angle, Math.PI / 2, 0.01, 'angle');
});

test("a wheel's spring has its frequency and sag, and its damping ratio", () => {
  const hung = (dampingRatio) => {
    const s = scene(Clatter);
    const wheel = s.ball(0, 0, FREE);
    s.add(Joint.wheel({ bodyB: wheel, axis: { x: 0, y: 1 }, hertz: 1, dampingRatio }));
    return { s, wheel };
  };
  const sag = G / (Math.PI / 30) ** 2;
  const ringing = hung(0);
  near(
    periodOf(ringing.s, () => ringing.wheel.position.y),
    60,
    1,
    'period',
  );
  const damped = hung(1);
  const heights = trace(Clatter, damped.s.engine, 200, () => damped.wheel.position.y);
  near(heights.at(-1) / sag, 1, 0.02, 'sag');
  assert.ok(Math.max(...heights) < 1.02 * sag, 'it does not overshoot');
});

test('a car on two driven wheels travels at their rim speed', () => {
  const s = scene(Clatter);
  s.floor();
  const chassis = s.add(Bodies.rectangle(0, 455, 140, 20));
  for (const x of [-50, 50]) {
    const bodyB = s.ball(x, 480, { friction: 1 });
    s.add(
      Joint.wheel({ bodyA: chassis, bodyB, axis: { x: 0, y: 1 }, hertz: 4, dampingRatio: 0.7, motor: { speed: 0.15 } }),
    );
  }
  s.step(200);
  near(chassis.velocity.x, 3, 0.1, 'speed');
  near(chassis.angle, 0, 0.05, 'angle');
});

test('welded bodies fly as one, and a welded beam barely droops', () => {
  const s = scene(Clatter, WEIGHTLESS);
  const [a, b] = [s.box(0, 0, FREE), s.box(60, 0, { ...FREE, angle: 0.4 })];
  s.add(Joint.weld({ bodyA: a, bodyB: b }));
  Body.setVelocity(a, { x: 0, y: 4 });
  s.step(100);
  near(distance(Vector.add(a.position, Vector.rotate({ x: 60, y: 0 }, a.angle)), b.position), 0, 0.2, 'offset');
  near(b.angle - a.angle, 0.4, 0.005, 'relative angle');
  near(a.velocity.y + b.velocity.y, 4, 0.01, 'momentum');

  const t = scene(Clatter);
  const beam = [0, 1, 2, 3, 4].map((i) => t.box(40 * i, 0));
  beam.forEach((bodyB, i) => t.add(Joint.weld({ bodyA: beam[i - 1], bodyB })));
  t.step(300);
  near(beam[4].position.y, 0, 3, 'droop');
});

test('a rope is slack until taut, then carries the weight, and may be wound in', () => {
  const s = scene(Clatter);
  const [ball, control] = [s.ball(0, 20), s.ball(500, 20)];
  const rope = s.add(Joint.rope({ pointA: { x: 0, y: 0 }, bodyB: ball, length: 200 }));
  s.step(30);
  near(ball.position.y, control.position.y, 0.01, 'y while slack');
  assert.equal(Joint.getForce(rope), 0);
  s.step(100, () => assert.ok(ball.position.y < 201));
  near(Joint.getForce(rope) / weightOf(ball), 1, 0.02, 'load');
  s.step(100, () => rope.length--);
  near(ball.position.y, 100, 1.5, 'y when wound in');
});

test('joined bodies collide only with collideConnected, which may be written', () => {
  const s = scene(Clatter, WEIGHTLESS);
  const [a, b] = [s.box(0, 0), s.box(20, 0)];
  const rope = s.add(Joint.rope({ bodyA: a, bodyB: b, length: 100 }));
  s.step(30);
  near(b.position.x - a.position.x, 20, 0.01, 'distance');
  rope.collideConnected = true;
  s.step(60);
  assert.ok(b.position.x - a.position.x > 39);
});

const HANGERS = {
  hinge: (bodyB, more) => Joint.hinge({ bodyB, point: ORIGIN, ...more }),
  slider: (bodyB, more) => Joint.slider({ bodyB, axis: { x: 1, y: 0 }, ...more }),
  wheel: (bodyB, more) => Joint.wheel({ bodyB, axis: { x: 1, y: 0 }, ...more }),
  weld: (bodyB, more) => Joint.weld({ bodyB, ...more }),
  rope: (bodyB, more) => Joint.rope({ pointA: { x: 0, y: 0 }, bodyB, ...more }),
  rod: (bodyB, more) => Constraint.create({ pointA: { x: 0, y: 0 }, bodyB, ...more }),
  spring: (bodyB, more) => Constraint.create({ pointA: { x: 0, y: 0 }, bodyB, stiffness: 0.05, ...more }),
};

for (const [kind, hang] of Object.entries(HANGERS)) {
  test(`a ${kind} reads its load, and past its breakForce leaves the world with one jointBreak`, () => {
    const s = scene(Clatter);
    const box = s.box(0, 100, { frictionAir: 0.05 });
    const joint = hang(box, { breakForce: 3 * weightOf(box) });
    const holder = s.add(Composite.add(Composite.create(), joint));
    const broken = [];
    s.on('jointBreak', (event) => broken.push([event.joint === joint, holder.constraints.length]));
    s.step(200);
    near(Joint.getForce(joint) / weightOf(box), 1, 0.03, 'load');
    assert.deepEqual(broken, []);
    joint.breakForce = 0.9 * weightOf(box);
    s.step(60);
    assert.deepEqual(broken, [[true, 0]]);
    assert.ok(box.position.y > 250);
  });
}

test('a blow loads a joint by its momentum, wherever in the update it lands', () => {
  for (const height of [600, 603, 605, 610]) {
    const s = scene(Clatter, WEIGHTLESS);
    const weld = s.add(Joint.weld({ bodyB: bar(s, 0, 0) }));
    const ball = s.ball(0, -height, FREE);
    Body.setVelocity(ball, { x: 0, y: 14 });
    const loads = trace(Clatter, s.engine, 60, () => Joint.getForce(weld));
    const share = Math.max(...loads) / ((ball.mass * 14) / STEP ** 2);
    assert.ok(share > 0.45 && share < 1.5, `${share} of the momentum, from ${height} px`);
  }
});

test('a chain of hinges holds fifty times the mass of a link', () => {
  const s = scene(Clatter);
  const links = Array.from({ length: 20 }, (_, i) => s.add(Bodies.rectangle(10 + 20 * i, 0, 20, 6)));
  Body.setMass(links[19], 50 * links[0].mass);
  const hinges = links.map((bodyB, i) =>
    s.add(Joint.hinge({ bodyA: links[i - 1], bodyB, point: { x: 20 * i, y: 0 } })),
  );
  s.step(600);
  const stretch = hinges.reduce((sum, hinge) => sum + Constraint.currentLength(hinge), 0) / 400;
  assert.ok(stretch < 0.02, `stretched by ${stretch}`);
});
