// Any field that Matter.js honours when it is written directly, Clatter honours too.
import { WEIGHTLESS, scene } from './support/idiom-helpers.js';
import { testAgainstMatter } from './support/libraries.js';
import { course, xy } from './support/states.js';

const IN_FLIGHT = {
  'position.x': (body) => (body.position.x += 2),
  'a new position': (body) => (body.position = { x: body.position.x, y: body.position.y - 3 }),
  'position and positionPrev together': (body) => [body.position, body.positionPrev].forEach((p) => (p.y += 9)),
  'positionPrev.x': (body) => (body.positionPrev.x -= 4),
  'a new positionPrev': (body) => (body.positionPrev = { ...body.position }),
  angle: (body) => (body.angle += 0.03),
  'angle and anglePrev together': (body) => Object.assign(body, { angle: 1, anglePrev: 1 }),
  anglePrev: (body) => (body.anglePrev = body.angle),
  'a new velocity': (body) => (body.velocity = { x: 50, y: 0 }),
  'speed and angularVelocity': (body) => Object.assign(body, { speed: 0, angularVelocity: 2, angularSpeed: 2 }),
  'force.x': (body) => (body.force.x = 0.02),
  torque: (body) => (body.torque = 1),
  'mass, with a force': (body) => Object.assign(body, { mass: 9, force: { x: 0.05, y: 0 } }),
  'inverseMass, with a force': (body) => Object.assign(body, { inverseMass: 0, force: { x: 0.05, y: 0 } }),
  'density, with a force': (body) => Object.assign(body, { density: 1, force: { x: 0.05, y: 0 } }),
  'inertia, with a torque': (body) => Object.assign(body, { inertia: 9000, torque: 1 }),
  'an infinite inertia, with a torque': (body) => Object.assign(body, { inertia: Infinity, torque: 1 }),
  frictionAir: (body) => (body.frictionAir = 0.3),
  'a negative frictionAir': (body) => (body.frictionAir = -0.02),
  timeScale: (body) => (body.timeScale = 0.25),
  deltaTime: (body) => (body.deltaTime = 8),
  isStatic: (body) => (body.isStatic = true),
  isSleeping: (body) => (body.isSleeping = true),
  'vertices, in place': (body) => body.vertices.forEach((vertex) => (vertex.x += 5)),
  'gravity.x': (body, engine) => (engine.gravity.x = -2),
  'gravity.scale': (body, engine) => (engine.gravity.scale = 0),
  'a new engine.gravity': (body, engine) => (engine.gravity = { x: 1, y: -1, scale: 0.002 }),
  'a new engine.gravity with no scale': (body, engine) => (engine.gravity = { x: 1, y: 0 }),
  'timing.timeScale': (body, engine) => (engine.timing.timeScale = 0.3),
  'a new engine.timing': (body, engine) => (engine.timing = { timestamp: 0, timeScale: 0.5 }),
};

for (const [name, write] of Object.entries(IN_FLIGHT)) {
  for (const moment of ['before the first update', 'between updates', 'beforeUpdate', 'afterUpdate']) {
    testAgainstMatter(
      `${name} written ${moment.includes(' ') ? moment : `in ${moment}`} acts on a flying body`,
      (Matter) => {
        const s = scene(Matter);
        const body = s.box(0, 0);
        Matter.Body.setVelocity(body, { x: 3, y: -2 });
        Matter.Body.setAngularVelocity(body, 0.05);
        if (moment !== 'before the first update') s.step(3);
        if (moment.includes(' ')) write(body, s.engine);
        else s.on(moment, () => write(body, s.engine));
        s.step();
        Matter.Events.off(s.engine);
        s.step(10);
        const { position, turn } = course(body);
        const state = body.isStatic || body.isSleeping ? { position, turn } : course(body);
        return { ...state, vertices: body.vertices.map(xy) };
      },
      { abs: 0.01 },
    );
  }
}

// Each write is made while a box rests on the floor.
const AT_REST = {
  'a shared negative group': ({ box, floor }) => (box.collisionFilter.group = floor.collisionFilter.group = -4),
  'a shared positive group over an empty mask': ({ box, floor }) => {
    box.collisionFilter = floor.collisionFilter = { group: 4, category: 1, mask: 0 };
  },
  "the floor's mask": ({ floor }) => (floor.collisionFilter.mask = 2),
  'the top category bit': ({ box, floor }) => {
    box.collisionFilter.category = 2 ** 31;
    floor.collisionFilter.mask = 1 << 31;
  },
  isSensor: ({ box, s }, M) => {
    box.isSensor = true;
    M.Body.translate(box, { x: 0, y: -30 });
    s.step();
  },
  "the floor's position, which leaves its shape behind": ({ floor }) => (floor.position.y += 50),
  "the floor's angle, which leaves its shape behind": ({ floor }) => (floor.angle = floor.anglePrev = 0.5),
  "the floor's vertices, with its bounds": ({ floor }, M) => {
    M.Vertices.translate(floor.vertices, { x: 0, y: 30 });
    M.Bounds.update(floor.bounds, floor.vertices);
  },
  "a box's lower vertices": ({ box }) => box.vertices.slice(2).forEach((vertex) => (vertex.y -= 10)),
  'a new vertex array': ({ box }, M) => {
    box.vertices = M.Vertices.create(
      box.vertices.map(({ x, y }) => ({ x, y: y - 12 })),
      box,
    );
  },
  'world.bodies, filtered': ({ s, floor }, M) => {
    s.world.bodies = s.world.bodies.filter((body) => body !== floor);
    M.Composite.setModified(s.world, true);
  },
  'world.bodies, reversed': ({ s }) => s.world.bodies.reverse(),
  'engine.world': ({ s, box }, M) => (s.engine.world = M.Composite.add(M.Composite.create(), box)),
  'id and label': ({ box }) => Object.assign(box, { id: 1e6, label: 'renamed' }),
};

for (const [name, write] of Object.entries(AT_REST)) {
  testAgainstMatter(
    `a resting box answers a write to ${name}`,
    (Matter) => {
      const s = scene(Matter);
      const [floor, box] = [s.floor(), s.box(400, 480)];
      s.step(60);
      write({ s, floor, box }, Matter);
      s.step(50);
      return xy(box.position);
    },
    { abs: 1 },
  );
}

// Each write is made before a ball strikes a resting one.
const BEFORE_IMPACT = {
  inverseMass: (target) => (target.inverseMass = 0),
  'inverseMass and mass': (target) => Object.assign(target, { mass: 16, inverseMass: 1 / 16 }),
  'mass alone': (target) => (target.mass = 100),
  restitution: (target) => (target.restitution = 0.8),
  isStatic: (target) => Object.assign(target, { isStatic: true, inverseMass: 0, inverseInertia: 0 }),
  isSensor: (target) => (target.isSensor = true),
};

for (const [name, write] of Object.entries(BEFORE_IMPACT)) {
  testAgainstMatter(
    `an impact answers a write to ${name}`,
    (Matter) => {
      const s = scene(Matter, WEIGHTLESS);
      const [shot, target] = [-83, 0].map((y) => s.ball(0, y, { frictionAir: 0 }));
      Matter.Body.setVelocity(shot, { x: 0, y: 8 });
      s.step(2);
      write(target);
      s.step(15);
      return [shot.velocity.y, target.velocity.y];
    },
    { abs: 0.3 },
  );
}

testAgainstMatter('inverseInertia = 0 keeps a box upright when it is struck off centre', (Matter) => {
  const s = scene(Matter, WEIGHTLESS);
  const [shot, target] = [s.ball(15, -83), s.box(0, 0)];
  Matter.Body.setVelocity(shot, { x: 0, y: 8 });
  s.step(2);
  target.inverseInertia = 0;
  s.step(15);
  return [target.angle, target.velocity.y > 1];
});

testAgainstMatter(
  'a centre moved by hand makes a toy that rights itself',
  (Matter) => {
    const s = scene(Matter);
    s.floor();
    const toy = s.add(Matter.Bodies.circle(0, 450, 50, { friction: 0.5, frictionAir: 0.05 }));
    toy.position.x += 30;
    toy.positionPrev.x += 30;
    s.step(900);
    return [10 * toy.angle, toy.position.y];
  },
  { abs: 2 },
);

const PAIR_EDITS = {
  'restitution in collisionStart': ['collisionStart', (pair) => (pair.restitution = 0.8)],
  'isSensor in collisionStart and collisionActive': [
    'collisionStart collisionActive',
    (pair) => (pair.isSensor = true),
  ],
  "a body's restitution in collisionStart, too late for this impact": [
    'collisionStart',
    (pair) => (pair.bodyB.restitution = 1),
  ],
  'friction in collisionStart': ['collisionStart', (pair) => Object.assign(pair, { friction: 0, restitution: 0.5 })],
};

for (const [name, [events, edit]] of Object.entries(PAIR_EDITS)) {
  testAgainstMatter(
    `a bounce answers a write to ${name}`,
    (Matter) => {
      const s = scene(Matter, WEIGHTLESS);
      s.floor();
      const ball = s.ball(0, 453, { frictionAir: 0, friction: name.startsWith('friction') ? 1 : 0, inertia: Infinity });
      Matter.Body.setVelocity(ball, { x: 4, y: 8 });
      s.on(events, ({ pairs }) => pairs.forEach(edit));
      s.step(10);
      return xy(ball.velocity);
    },
    { abs: 0.3 },
  );
}

// Each write is made while a ball hangs from a soft spring.
const ON_A_SPRING = {
  stiffness: (link) => (link.stiffness = 0.0005),
  'stiffness, to rigid': (link) => (link.stiffness = 1),
  'stiffness, to nothing': (link) => (link.stiffness = 0),
  length: (link) => (link.length = 30),
  'length, to 0': (link) => (link.length = 0),
  damping: (link) => (link.damping = 0.1),
  'pointA.x': (link) => (link.pointA.x = 70),
  'a new pointA': (link) => (link.pointA = { x: -40, y: 20 }),
  'a new pointB': (link) => (link.pointB = { x: 0, y: -15 }),
  'bodyA, a static body in no world': (link, M) => (link.bodyA = M.Bodies.circle(90, -30, 5, { isStatic: true })),
  'world.constraints': (link, M, s) => {
    s.world.constraints = [];
    M.Composite.setModified(s.world, true);
  },
  constraintIterations: (link, M, s) => (s.engine.constraintIterations = 6),
};

for (const [name, write] of Object.entries(ON_A_SPRING)) {
  testAgainstMatter(
    `a hanging ball answers a write to ${name}`,
    (Matter) => {
      const s = scene(Matter);
      const ball = s.ball(0, 100, { frictionAir: 0.1 });
      const link = s.add(Matter.Constraint.create({ pointA: { x: 0, y: 0 }, bodyB: ball, stiffness: 0.002 }));
      s.step(100);
      write(link, Matter, s);
      s.step(400);
      return xy(ball.position);
    },
    { abs: 1, rel: 0.01 },
  );
}

const SLEEP_WRITES = {
  enableSleeping: (box, engine) => (engine.enableSleeping = false),
  'sleepThreshold, lowered': (box) => (box.sleepThreshold = 25),
  'sleepThreshold, to Infinity': (box) => (box.sleepThreshold = Infinity),
  'sleepThreshold, to 0': (box) => (box.sleepThreshold = 0),
  'sleepThreshold, to -1': (box) => (box.sleepThreshold = -1),
  sleepCounter: (box) => (box.sleepCounter = 0),
};

for (const [name, write] of Object.entries(SLEEP_WRITES)) {
  testAgainstMatter(
    `falling asleep answers a write to ${name}`,
    (Matter) => {
      const s = scene(Matter, { ...WEIGHTLESS, enableSleeping: true });
      const box = s.box(0, 0);
      s.step(20);
      write(box, s.engine);
      let awake = 0;
      s.step(100, () => (awake += box.isSleeping ? 0 : 1));
      return awake;
    },
    { abs: 3 },
  );
}

testAgainstMatter(
  "a part's isSensor and its parent's filter are what count in a compound",
  (Matter) =>
    [
      (foot) => (foot.isSensor = true),
      (foot) => (foot.collisionFilter.mask = 0),
      (foot) => (foot.parent.collisionFilter.mask = 0),
    ].map((write) => {
      const s = scene(Matter);
      s.floor();
      const [torso, foot] = [Matter.Bodies.rectangle(0, 400, 60, 40), Matter.Bodies.rectangle(0, 435, 60, 30)];
      s.add(Matter.Body.create({ parts: [torso, foot] }));
      s.step(2);
      write(foot);
      s.step(70);
      return torso.position.y;
    }),
  { abs: 1 },
);

testAgainstMatter(
  'a body that is made static by a write keeps its mass, so a heavier ball hardly bounces off it',
  (Matter) =>
    [0.5, 1, 2, 4, 10, 100].map((ratio) => {
      const { Bodies, Body, Composite, Engine } = Matter;
      const ball = Bodies.circle(0, -60, 20, { restitution: 0.8, frictionAir: 0 });
      const block = Bodies.rectangle(0, 50, 400, 100);
      Body.setMass(block, ratio * ball.mass);
      block.isStatic = true;
      const engine = Engine.create({ gravity: { y: 0 } });
      Composite.add(engine.world, [block, ball]);
      Body.setVelocity(ball, { x: 0, y: 10 });
      for (let i = 0; i < 20; i++) Engine.update(engine, 1000 / 60);
      return ball.velocity.y;
    }),
  { abs: 0.4 },
);
