// Each function of Body, on each kind of body, against Matter.js: at once, and after some free flight.
import { WEIGHTLESS, scene } from './support/idiom-helpers.js';
import { points } from './support/fault-helpers.js';
import { testAgainstMatter } from './support/libraries.js';
import { course, stateOf, xy } from './support/states.js';

const twoParts = ({ Bodies }) => [Bodies.rectangle(90, 50, 60, 20), Bodies.polygon(130, 70, 5, 18)];

function moving({ Body }, body) {
  Body.setVelocity(body, { x: 3, y: -2 });
  Body.setAngularVelocity(body, -0.04);
  return body;
}

const KINDS = {
  box: (M) => M.Bodies.rectangle(100, 50, 60, 20, { angle: 0.3 }),
  'moving ball': (M) => moving(M, M.Bodies.circle(100, 50, 20)),
  'moving triangle': (M) => moving(M, M.Bodies.polygon(100, 50, 3, 30)),
  // A compound's own inertia differs on purpose, so it is given.
  compound: (M) => moving(M, M.Body.create({ parts: twoParts(M), inertia: 5000 })),
  wall: (M) => M.Bodies.rectangle(100, 50, 60, 20, { isStatic: true }),
};

const AT = { x: 140, y: 20 };

// [the function and its arguments after the body, the kinds on which Clatter differs on purpose]
const CALLS = [
  [['setPosition', AT]],
  [['setPosition', AT, true]],
  [['setAngle', 1.1]],
  [['setAngle', 0.4, true]],
  [['translate', { x: 4, y: -9 }]],
  [['translate', { x: 4, y: -9 }, true]],
  [['rotate', 0.7]],
  [['rotate', 0.2, AT]],
  [['rotate', 0.2, AT, true]],
  [['rotate', 0.2, null, true]],
  [['setVelocity', { x: -5, y: 1 }]],
  [['setSpeed', 7]],
  [['setAngularVelocity', 0.2]],
  [['setAngularSpeed', 0.1]],
  [['getVelocity']],
  [['getSpeed']],
  [['getAngularVelocity']],
  [['getAngularSpeed']],
  [['applyForce', AT, { x: 0.01, y: -0.02 }]],
  [['setMass', 7], ['wall']],
  [['setDensity', 0.02], ['wall']],
  [['setInertia', 900]],
  [['setInertia', Infinity]],
  [['setStatic', true]],
  [['setCentre', { x: 110, y: 55 }]],
  [['setCentre', { x: 6, y: -3 }, true]],
  [['scale', 2, 2], ['compound']],
  [['scale', 0.5, 1.5], ['compound']],
  [
    ['setVertices', points(0, 0, 50, 0, 60, 30, 10, 40)],
    ['wall', 'compound', 'moving ball'],
  ],
  [['set', 'angle', 0.9]],
  [['set', { position: AT, velocity: { x: 1, y: 2 }, angularVelocity: 0.1, friction: 0.4, label: 'x' }]],
  [['set', { mass: 3, inertia: 800, speed: 2, angularSpeed: 0.02, centre: AT }], ['wall']],
  [['set', { isStatic: true, isSensor: true }]],
  [['update', 10], ['wall']],
  [['updateVelocities']],
];

const copy = (value) => (typeof value === 'object' ? structuredClone(value) : value);

for (const [[name, ...args], excepted = []] of CALLS) {
  const kinds = Object.entries(KINDS).filter(([kind]) => !excepted.includes(kind));
  const title = `Body.${name}(${args.map((each) => JSON.stringify(each)).join(', ')})`;
  const byKind = (measure) => (Matter) =>
    Object.fromEntries(kinds.map(([kind, make]) => [kind, measure(Matter, make(Matter))]));
  testAgainstMatter(
    `${title} on a new body`,
    byKind((Matter, body) => {
      const result = Matter.Body[name](body, ...args.map(copy));
      // Until this call, Matter.js shows a stale velocity, or one in other units.
      if (/^(update|setStatic|set)$/.test(name)) Matter.Body.updateVelocities(body);
      return { result, ...stateOf(body) };
    }),
    { abs: 1e-6, rel: 1e-6 },
  );
  testAgainstMatter(
    `${title} between updates`,
    byKind((Matter, body) => {
      const s = scene(Matter);
      s.add(body);
      s.step(3);
      Matter.Body[name](body, ...args.map(copy));
      s.step(10);
      const { position, turn } = course(body);
      // A static body in Matter.js shows the last velocity given for ever.
      return { ...(body.isStatic ? { position, turn } : course(body)), vertices: body.vertices.map(xy) };
    }),
    { abs: 0.01 },
  );
}

const OPTIONS = [
  {},
  { position: AT, angle: 0.5 },
  { position: AT, vertices: points(0, 0, 50, 0, 20, 40), angle: -1 },
  { mass: 5 },
  { density: 0.01, inertia: 77 },
  { inertia: Infinity, inverseInertia: 0 },
  { inverseMass: 3, inverseInertia: 0.5 },
  { isStatic: true, friction: 0.3, restitution: 0.5 },
  { isSleeping: true },
  { velocity: { x: 3, y: 1 }, angularVelocity: 0.1 },
  { position: AT, positionPrev: { x: 138, y: 21 }, anglePrev: -0.02 },
  { force: { x: 0.01, y: 0 }, torque: 0.5 },
  { timeScale: 0.5, frictionAir: 0.2, collisionFilter: { group: -3 } },
];

for (const options of OPTIONS) {
  testAgainstMatter(
    `Body.create(${JSON.stringify(options)})`,
    (Matter) => {
      const s = scene(Matter);
      const body = s.add(Matter.Body.create(copy(options)));
      if (options.positionPrev) Matter.Body.updateVelocities(body);
      const created = stateOf(body);
      s.step(10);
      return { created, later: course(body) };
    },
    { abs: 0.002, rel: 1e-6 },
  );
}

testAgainstMatter('setParts gathers parts under a parent, with or without a hull', (Matter) =>
  [undefined, false].map((autoHull) => {
    const body = Matter.Bodies.rectangle(0, 0, 10, 10);
    const parts = twoParts(Matter);
    Matter.Body.setParts(body, parts, autoHull);
    const links = parts.map((part, i) => part.parent === body && body.parts[i + 1] === part);
    return { ...stateOf(body), inertia: 0, inverseInertia: 0, links, first: body.parts[0] === body };
  }),
);

// Matter.js also counts the move as a velocity, and measures the inertia about the old position.
testAgainstMatter('scaling about a point moves a body and its outline', (Matter) =>
  Object.values(KINDS).map((make) => {
    const body = make(Matter);
    Matter.Body.scale(body, 1.5, 1.5, AT);
    return [xy(body.position), body.vertices.map(xy), body.area];
  }),
);

testAgainstMatter('scaling a compound moves and resizes its parts', (Matter) =>
  [
    [2, 2],
    [0.5, 1.5],
  ].map((args) => {
    const body = Matter.Body.create({ parts: twoParts(Matter) });
    Matter.Body.scale(body, ...args);
    return { ...stateOf(body), inertia: 0, inverseInertia: 0 };
  }),
);

testAgainstMatter('a body made static and released gets its own values back', (Matter) => {
  const body = Matter.Bodies.polygon(0, 0, 6, 20, { friction: 0.3, restitution: 0.6, density: 0.005 });
  return [true, true, false, false].map((isStatic) => {
    Matter.Body.setStatic(body, isStatic);
    return [stateOf(body), body._original && { ...body._original }];
  });
});

testAgainstMatter('Body.update steps a body that is in no world, at changing deltas', (Matter) => {
  const body = KINDS.compound(Matter);
  Object.assign(body, { force: { x: 0.001, y: 0.002 }, torque: 0.1, timeScale: 0.8 });
  return [undefined, 8, 16, 4].map((delta) => {
    Matter.Body.update(body, delta);
    Matter.Body.updateVelocities(body);
    return [stateOf(body), body.deltaTime];
  });
});

testAgainstMatter(
  'bounds and axes follow a body through updates',
  (Matter) =>
    Object.values(KINDS).map((make) => {
      const s = scene(Matter, WEIGHTLESS);
      const body = s.add(make(Matter));
      const boxes = () => body.parts.map(({ bounds }) => [xy(bounds.min), xy(bounds.max)]);
      s.step(10);
      return [boxes(), body.axes.map(xy)];
    }),
  { abs: 0.01 },
);

testAgainstMatter('groups and categories count on alike', ({ Body }) => {
  const twice = (next) => [next(), next()];
  const [groups, loners, categories] = [() => Body.nextGroup(), () => Body.nextGroup(true), Body.nextCategory].map(
    twice,
  );
  return [groups[1] - groups[0], loners[1] - loners[0], Math.sign(groups[0]), Math.sign(loners[0]), categories];
});
