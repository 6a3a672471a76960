// Updates leave joints alone until they are written to. None of that may show.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inspect } from 'node:util';
import fc from 'fast-check';
import { Bodies, Body, Composite, Constraint, Engine, Joint, Vector } from 'clatter';

function run(engine, steps) {
  for (let i = 0; i < steps; i++) Engine.update(engine);
}

function arm(make = (options) => Joint.hinge(options)) {
  const engine = Engine.create();
  const bodies = [50, 150, 250].map((x) => Bodies.rectangle(x, 0, 100, 10));
  const joints = bodies.map((bodyB, i) => make({ bodyA: bodies[i - 1], bodyB, point: { x: 100 * i, y: 0 } }));
  Composite.add(engine.world, [...bodies, ...joints]);
  return { engine, bodies, joints };
}

function assertNear(actual, expected) {
  assert.ok(Vector.magnitude(Vector.sub(actual, expected)) < 1e-9, `${inspect(actual)} is not ${inspect(expected)}`);
}

test('an anchor is current when first read, and stays so once it is held', () => {
  const { engine, bodies, joints } = arm();
  run(engine, 30);
  const { pointB, point } = joints[1];
  for (let round = 0; round < 2; round++) {
    assertNear(pointB, Vector.rotate({ x: -50, y: 0 }, bodies[1].angle));
    assertNear(point, Vector.add(bodies[1].position, pointB));
    run(engine, 30);
  }
});

const EDITS = [
  ({ joint }) => (joint.motor = { speed: 0.02, maxTorque: 50 }),
  ({ joint }) => joint.motor && (joint.motor.speed = -0.03),
  ({ joint }) => (joint.limits = { min: -0.2, max: 0.2 }),
  ({ joint }) => joint.limits && (joint.limits.max = 1),
  ({ joint }) => (joint.pointB = { x: -40, y: 5 }),
  ({ joint }) => (joint.pointB.y += 3),
  ({ joint, body }) => (joint.point = { ...body.position }),
  ({ joint }) => (joint.hertz = 2),
  ({ joint }) => delete joint.motor,
  ({ joint }) => (joint.kind = 'weld'),
  ({ body }) => Body.rotate(body, 0.3),
  ({ body }) => Body.setCentre(body, { x: 4, y: 1 }, true),
  ({ engine, joint }) => Composite.remove(engine.world, joint),
  ({ engine, joint }) => Composite.add(engine.world, joint),
  ({ engine }) => run(engine, 3),
  ({ engine }) => run(engine, 7),
];

function play(script, look, make) {
  const { engine, bodies, joints } = arm(make);
  run(engine, 2);
  for (const [edit, i] of script) {
    joints.forEach(look);
    EDITS[edit]({ engine, joint: joints[i], body: bodies[i] });
  }
  run(engine, 5);
  return { hash: Engine.hash(engine), end: bodies[2].position };
}

const scripts = fc.array(fc.tuple(fc.nat(EDITS.length - 1), fc.nat(2)), { maxLength: 16 });

test('reading a joint changes no result', () => {
  const sameHash = (script) => assert.equal(play(script, () => {}).hash, play(script, (joint) => ({ ...joint })).hash);
  fc.assert(fc.property(scripts, sameHash), { seed: 1, numRuns: 200 });
});

test('each write counts as it does on a plain copy, which is read in full in every update', () => {
  const [motor, step] = [
    [0, 1],
    [14, 0],
  ];
  const copy = (options) => ({ ...Joint.hinge(options) });
  EDITS.slice(1, 10).forEach((edit, i) => {
    const script = [motor, [2, 1], step, [i + 1, 1], step];
    assertNear(play(script, () => {}).end, play(script, () => {}, copy).end);
  });
});

test('a joint in two engines hears a write in both', () => {
  const wheel = Bodies.circle(0, 0, 20);
  const hinge = Joint.hinge({ bodyB: wheel, motor: { speed: 0 } });
  const engines = [Engine.create(), Engine.create()];
  for (const engine of engines) Composite.add(engine.world, [wheel, hinge]);
  for (const speed of [0, 0.1, -0.2]) {
    hinge.motor = { speed };
    for (const engine of engines) {
      run(engine, 5);
      assert.ok(Math.abs(wheel.angularVelocity - speed) < 0.01, `${wheel.angularVelocity} for ${speed}`);
    }
  }
});

test('a constraint follows a static body among thousands that is moved by a write, or turned', () => {
  const engine = Engine.create();
  const tiles = Array.from({ length: 3000 }, (_, i) => Bodies.rectangle(20 * i, 900, 20, 20, { isStatic: true }));
  const hook = Bodies.rectangle(0, 0, 10, 10, { isStatic: true });
  const bob = Bodies.circle(20, 100, 5, { frictionAir: 0.3 });
  const cord = Constraint.create({ bodyA: hook, pointA: { x: 20, y: 0 }, bodyB: bob });
  Composite.add(engine.world, [...tiles, hook, bob, cord]);
  run(engine, 3);
  hook.position.y -= 10;
  run(engine, 20);
  assert.ok(Math.abs(bob.position.y - 90) < 1, `at ${bob.position.y}`);
  Body.setAngle(hook, 1);
  run(engine, 20);
  assert.ok(Math.abs(bob.position.y - 90) < 1, `at ${bob.position.y}`);
});

test('a joint spreads, prints and keeps options of the program like a plain object', () => {
  const hinge = Joint.hinge({ bodyB: Bodies.circle(0, 0, 5), motor: { speed: 2 }, owner: 'me' });
  assert.deepEqual({ ...hinge }.motor, { speed: 2, maxTorque: Infinity });
  assert.equal(hinge.owner, 'me');
  assert.match(inspect(hinge), /speed: 2/);
});
