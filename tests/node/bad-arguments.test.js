// Every argument of the functions that touch a simulation, and every field that can be written, given every wrong
// value in turn. Each mistake works or is reported once by name, and the rest of the world goes on.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { STEP, near, scene } from './support/idiom-helpers.js';
import { Clatter, assertAgrees, warningsOf } from './support/libraries.js';
import { course, stateOf } from './support/states.js';

const { Bodies, Constraint, Engine, Joint } = Clatter;

const ACCIDENTAL =
  /Cannot (read|set|use|convert|create|destructure)|is not (a function|iterable)|call stack|unreachable|out of bounds|Invalid (typed )?array/;
const WRONG = [
  undefined,
  null,
  NaN,
  Infinity,
  -Infinity,
  1e300,
  -1,
  0,
  'text',
  '',
  true,
  {},
  [],
  { x: NaN, y: 0 },
  { x: 1 },
  { x: 0, y: 1e300 },
];
const describe = (value) => (typeof value === 'object' ? JSON.stringify(value) : `${typeof value} ${value}`);

function stage() {
  const s = scene(Clatter);
  s.floor();
  const [body, other, stranger] = [s.box(0, 440), s.box(10, 480), s.box(1500, 480)];
  const link = s.add(Constraint.create({ bodyA: body, bodyB: other, pointA: { x: 0, y: 5 }, stiffness: 0.1 }));
  s.step(2);
  return { ...s, body, other, stranger, link };
}

// Gives what was wrong with the way that a mistake was handled, or nothing.
function judge(commit, cause) {
  const s = stage();
  const errors = [];
  const warnings = warningsOf(() => {
    try {
      const made = commit(s);
      if (made?.type && made !== s.world) s.add(made);
      if (made?.type === 'body') s.body = made;
      if (made?.world && made.timing) Engine.update(made, STEP);
    } catch (error) {
      errors.push(error);
    }
    for (let i = 0; i < 3; i++) {
      try {
        s.step();
      } catch (error) {
        errors.push(new Error(`update threw ${error}`));
      }
    }
  });
  const reports = [...errors.map((error) => error.message), ...warnings];
  if (reports.length > 1) return `${reports.length} reports: ${reports[0]}`;
  if (errors.some((error) => !(error instanceof TypeError || error instanceof RangeError))) return reports[0];
  if (reports.some((text) => ACCIDENTAL.test(text) || !cause.test(text))) return reports[0];
  for (const { position, velocity, angle, angularVelocity } of [s.body, s.other]) {
    const numbers = [position.x, position.y, velocity.x, velocity.y, angle, angularVelocity];
    if (!numbers.every(Number.isFinite)) return `a body ended as ${numbers}`;
  }
  if (!(Math.abs(s.stranger.position.y - 480) < 1)) return `a stranger ended at y ${s.stranger.position.y}`;
  return undefined;
}

function assertAllHandled(mistakes) {
  const faults = mistakes.flatMap(([what, commit, cause]) => {
    const fault = judge(commit, cause);
    return fault ? `${what}: ${fault}` : [];
  });
  assert.ok(faults.length === 0, faults.join('\n'));
}

const at = () => ({ x: 5, y: 430 });
const triangle = () => [
  { x: 0, y: 0 },
  { x: 30, y: 0 },
  { x: 0, y: 30 },
];
const cell = (x, y) => Bodies.rectangle(x, y, 10, 10);

const CALLS = {
  'Body.create': () => [{}],
  'Body.set': (s) => [s.body, 'angle', 0.1],
  'Body.setStatic': (s) => [s.body, true],
  'Body.setMass': (s) => [s.body, 2],
  'Body.setDensity': (s) => [s.body, 0.002],
  'Body.setInertia': (s) => [s.body, 900],
  'Body.setVertices': (s) => [s.body, triangle()],
  'Body.setParts': (s) => [s.body, [cell(0, 400), cell(10, 400)], true],
  'Body.setCentre': (s) => [s.body, at(), false],
  'Body.setPosition': (s) => [s.body, at(), true],
  'Body.setAngle': (s) => [s.body, 0.1, true],
  'Body.setVelocity': (s) => [s.body, { x: 1, y: 2 }],
  'Body.setSpeed': (s) => [s.body, 2],
  'Body.setAngularVelocity': (s) => [s.body, 0.1],
  'Body.setAngularSpeed': (s) => [s.body, 0.1],
  'Body.getVelocity': (s) => [s.body],
  'Body.getSpeed': (s) => [s.body],
  'Body.getAngularVelocity': (s) => [s.body],
  'Body.getAngularSpeed': (s) => [s.body],
  'Body.translate': (s) => [s.body, { x: 1, y: -2 }, true],
  'Body.rotate': (s) => [s.body, 0.1, at(), true],
  'Body.scale': (s) => [s.body, 1.1, 0.9, at()],
  'Body.update': (s) => [s.body, 10],
  'Body.updateVelocities': (s) => [s.body],
  'Body.applyForce': (s) => [s.body, at(), { x: 0.01, y: 0 }],
  'Bodies.rectangle': () => [300, 300, 20, 30, {}],
  'Bodies.circle': () => [300, 300, 20, {}, 25],
  'Bodies.polygon': () => [300, 300, 5, 30, {}],
  'Bodies.trapezoid': () => [300, 300, 40, 30, 0.3, {}],
  'Bodies.capsule': () => [300, 300, 60, 10, {}],
  'Bodies.fromVertices': () => [300, 300, [triangle()], {}],
  'Bodies.chain': () => [triangle(), {}],
  'Composite.create': () => [{}],
  'Composite.add': (s) => [s.world, cell(300, 300)],
  'Composite.remove': (s) => [s.world, s.body, true],
  'Composite.move': (s) => [s.world, [s.body], Clatter.Composite.create()],
  'Composite.get': (s) => [s.world, s.body.id, 'body'],
  'Composite.translate': (s) => [group(s), { x: 1, y: -1 }],
  'Composite.rotate': (s) => [group(s), 0.1, at()],
  'Composite.scale': (s) => [group(s), 1.1, 1.1, at()],
  'Composites.stack': () => [300, 300, 2, 2, 0, 0, cell],
  'Composites.pyramid': () => [300, 300, 3, 2, 0, 0, cell],
  'Composites.chain': (s) => [group(s), 0.5, 0, -0.5, 0, {}],
  'Composites.mesh': (s) => [group(s), 2, 1, true, {}],
  'Constraint.create': (s) => [{ bodyA: s.body, bodyB: s.other }],
  'Constraint.pointAWorld': (s) => [s.link],
  'Constraint.pointBWorld': (s) => [s.link],
  'Constraint.currentLength': (s) => [s.link],
  'Sleeping.set': (s) => [s.body, true],
  'Engine.create': () => [{}],
  'Engine.update': (s) => [s.engine, 10],
  'Engine.merge': (s) => [s.engine, {}],
  'Engine.clear': (s) => [s.engine],
  'Engine.poses': (s) => [s.engine],
  'Engine.hash': (s) => [s.engine],
  'Engine.snapshot': (s) => [s.engine],
  'Engine.restore': (s) => [s.engine, Engine.snapshot(s.engine)],
  'Engine.serialize': (s) => [s.engine],
  'Engine.deserialize': (s) => [Engine.serialize(s.engine)],
};

function group({ body, other }) {
  return Clatter.Composite.create({ bodies: [body, other] });
}

// The message may name a function that this one is built on.
const NAMES_A_FUNCTION = /\b[A-Z]\w+\.\w+|\b(body|constraint|joint|engine)\b/i;

for (const [path, goodArguments] of Object.entries(CALLS)) {
  test(`${path} handles a wrong value in each argument`, () => {
    const call = Clatter.Common.get(Clatter, path);
    const mistakes = goodArguments(stage()).flatMap((_, i) =>
      WRONG.map((value) => [
        `argument ${i} = ${describe(value)}`,
        (s) => call(...goodArguments(s).with(i, structuredClone(value))),
        NAMES_A_FUNCTION,
      ]),
    );
    assertAllHandled(mistakes);
  });
}

test('no public function fails by accident when its arguments are missing', () => {
  const accidents = [];
  for (const [module, members] of Object.entries(Clatter).filter(([name]) => /^[A-Z]/.test(name))) {
    for (const [name, call] of Object.entries(members).filter(([key]) => !key.startsWith('_'))) {
      // Render's passes run for every frame, and are called by Render.world alone.
      if (
        typeof call !== 'function' ||
        module === 'Render' ||
        /^Common\.(log|info|warn|setDecomp)/.test(`${module}.${name}`)
      )
        continue;
      try {
        warningsOf(call);
      } catch (error) {
        if (ACCIDENTAL.test(error.message)) accidents.push(`${module}.${name}`);
      }
    }
  }
  assert.deepEqual(accidents, []);
});

const BODY_FIELDS = `position position.x positionPrev positionPrev.y angle anglePrev velocity velocity.x angularVelocity
  force force.x torque mass inverseMass inertia inverseInertia density friction frictionAir frictionStatic restitution
  slop timeScale deltaTime sleepThreshold isStatic isSensor isSleeping collisionFilter collisionFilter.mask
  collisionFilter.group circleRadius vertices parts gravityScale maxSpeed surfaceSpeed oneWay isKinematic
  isBullet`.split(/\s+/);
const LINK_FIELDS =
  'bodyA bodyB pointA pointA.x pointB length stiffness damping angularStiffness angleA breakForce'.split(' ');
const ENGINE_FIELDS = `gravity gravity.x gravity.scale timing.timeScale timing.timestamp positionIterations
  velocityIterations constraintIterations enableSleeping frictionModel`.split(/\s+/);
const JOINT_FIELDS =
  'bodyA bodyB pointA axis limits limits.min motor motor.speed motor.maxForce referenceAngle breakForce'.split(' ');

function slider({ body, other }, more) {
  const [limits, motor] = [
    { min: -5, max: 5 },
    { speed: 0.1, maxForce: 1 },
  ];
  return Joint.slider({ bodyA: body, bodyB: other, point: at(), axis: { x: 1, y: 0 }, limits, motor, ...more });
}

function jointInUse(s) {
  const joint = s.add(slider(s));
  s.step();
  return joint;
}

const TARGETS = {
  body: [BODY_FIELDS, (s) => s.body],
  constraint: [LINK_FIELDS, (s) => s.link],
  joint: [JOINT_FIELDS, jointInUse],
  engine: [ENGINE_FIELDS, (s) => s.engine],
};

for (const [kind, [fields, target]] of Object.entries(TARGETS)) {
  for (const field of fields) {
    test(`a wrong value written to ${kind}.${field} does no harm`, () => {
      // Any finite gravity is meant, and would move the stranger.
      const values = WRONG.filter((value) => !(field.startsWith('gravity.') && value === -1));
      const write = (value) => (s) => void Clatter.Common.set(target(s), field, structuredClone(value));
      assertAllHandled(values.map((value) => [describe(value), write(value), NAMES_A_FUNCTION]));
    });
  }
}

const FACTORIES = {
  'a body': [
    [...BODY_FIELDS, 'chamfer', 'render', 'plugin'],
    (s, options) => Bodies.rectangle(300, 300, 20, 20, options),
  ],
  'a constraint': [
    [...LINK_FIELDS, 'render'],
    (s, options) => Constraint.create({ bodyA: s.body, bodyB: s.other, ...options }),
  ],
  'a joint': [[...JOINT_FIELDS, 'point'], slider],
  'an engine': [[...ENGINE_FIELDS, 'timing', 'world'], (s, options) => Engine.create(options)],
};

for (const [kind, [fields, make]] of Object.entries(FACTORIES)) {
  test(`a wrong value in any option of ${kind} does no harm`, () => {
    const mistakes = fields.flatMap((field) =>
      WRONG.map((value) => {
        const options = () => field.split('.').reduceRight((inner, key) => ({ [key]: inner }), structuredClone(value));
        return [`${field} = ${describe(value)}`, (s) => make(s, options()), NAMES_A_FUNCTION];
      }),
    );
    assertAllHandled(mistakes);
  });
}

test('a NaN written to a field gives one warning that names the body, which keeps its last good value', () => {
  for (const field of ['position.x', 'angle', 'force.y', 'torque', 'friction', 'frictionAir', 'restitution', 'mass']) {
    const s = scene(Clatter);
    const [body, twin] = [s.box(0, 0, { label: 'culprit' }), s.box(100, 0)];
    s.step(3);
    const good = Clatter.Common.get(body, field);
    const warnings = warningsOf(() => {
      Clatter.Common.set(body, field, NaN);
      s.step(5);
    });
    assert.equal(warnings.length, 1, field);
    assert.match(warnings[0], new RegExp(`culprit|\\b${body.id}\\b`));
    assert.equal(Clatter.Common.get(body, field), good, field);
    near(body.position.y, twin.position.y, 1e-6, `y after ${field}`);
  }
});

const asText = (value) => {
  if (typeof value === 'number') return String(value);
  const isData = typeof value === 'object' && !value.type && !value.world;
  if (!isData) return value;
  return Array.isArray(value)
    ? value.map(asText)
    : Object.fromEntries(Object.entries(value).map(([key, each]) => [key, asText(each)]));
};

test('numbers from a form field work as numbers in every call', () => {
  for (const [path, goodArguments] of Object.entries(CALLS).filter(([name]) => !/^Engine\.re/.test(name))) {
    const [ours, numeric] = [asText, (value) => value].map((convert) => {
      const s = stage();
      const made = Clatter.Common.get(Clatter, path)(...goodArguments(s).map(convert));
      const body = made?.type === 'body' ? s.add(made) : s.body;
      s.step(3);
      return stateOf(body);
    });
    assertAgrees(ours, numeric, {}, path);
  }
});

test('numbers from a form field work as numbers in options and written fields', () => {
  const options = { angle: 0.2, friction: 0.02, frictionAir: 0.05, restitution: 0.5, density: 0.003, timeScale: 0.8 };
  const outcome = (convert) => {
    const s = stage();
    const ball = s.ball(300, 450, convert(options));
    s.add(Constraint.create(convert({ pointA: { x: 280, y: 300 }, bodyB: ball, stiffness: 0.001, length: 90 })));
    Object.assign(s.body, convert({ frictionAir: 0.2, restitution: 0.4, torque: 0.5, force: { x: 0.02, y: 0 } }));
    Object.assign(s.link, convert({ length: 60, stiffness: 0.05 }));
    Object.assign(s.engine.gravity, convert({ x: 0.1, y: 0.5 }));
    Object.assign(s.engine.timing, convert({ timeScale: 0.9 }));
    assert.deepEqual(
      warningsOf(() => s.step(20)),
      [],
    );
    return [ball, s.body].map(course);
  };
  assert.deepEqual(
    outcome(asText),
    outcome((value) => value),
  );
});
