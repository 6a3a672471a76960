// Good arguments for every public function of Matter.js, and every option and writable field, by the kind of handling
// that a mistake in them gets. Each entry takes a stage, which `junk.js` makes for either library.
import { fakeElement } from './idiom-helpers.js';
import { outline } from './outlines.js';

const xy = (x, y) => ({ x, y });
const square = () => outline(-10, -10, 30, -10, 30, 30, -10, 30);
const box = () => ({ min: xy(-5, -6), max: xy(20, 30) });
const filter = () => ({ category: 1, mask: 1, group: 0 });
const cell = (M) => (x, y) => M.Bodies.rectangle(x, y, 10, 10, { collisionFilter: { group: -1 } });
const crate = (M, x = 3000) => M.Bodies.rectangle(x, 0, 20, 20);
const overlapping = (M) => [crate(M), crate(M, 3015)];
const collision = (M) => M.Collision.collides(...overlapping(M));
const group = ({ M, body }) => M.Composite.create({ bodies: [body] });
const row = (M) => M.Composite.create({ bodies: [crate(M), crate(M, 3100)] });
let plugins = 0;
const plugin = (name = 'sample') => ({ name, version: '1.2.3', install() {} });
const host = () => ({ name: 'host', version: '1.0.0', used: [], uses: [] });
const mouse = (M) => M.Mouse.create(fakeElement());
const noop = () => {};
const each = (module, names, makeArguments) =>
  Object.fromEntries(names.split(/\s+/).map((name) => [`${module}.${name}`, makeArguments]));

function canvas() {
  const context = new Proxy(
    {},
    { get: (fields, name) => fields[name] ?? (name === 'getTransform' ? undefined : noop) },
  );
  return (context.canvas = { ...fakeElement(), style: {}, setAttribute: noop, getContext: () => context });
}
const render = ({ M, engine }) => M.Render.create({ engine, canvas: canvas() });
const drawing = (makeItems) => (s) => [render(s), makeItems(s), canvas().getContext()];

/** These give an answer, or change only their own arguments. */
export const HELPERS = {
  'Vector.create': () => [3, 4],
  ...each('Vector', 'clone magnitude magnitudeSquared normalise neg', () => [xy(3, 4)]),
  ...each('Vector', 'dot cross angle', () => [xy(3, 4), xy(-2, 5)]),
  ...each('Vector', 'add sub', () => [xy(3, 4), xy(-2, 5), xy(0, 0)]),
  ...each('Vector', 'mult div', () => [xy(3, 4), 2]),
  'Vector.cross3': () => [xy(3, 4), xy(-2, 5), xy(7, 1)],
  'Vector.rotate': () => [xy(3, 4), 0.5, xy(0, 0)],
  'Vector.rotateAbout': () => [xy(3, 4), 0.5, xy(1, 2), xy(0, 0)],
  'Vector.perp': () => [xy(3, 4), true],
  'Vertices.create': (s) => [square(), s.body],
  'Vertices.fromPath': (s) => ['0 0 40 0 20 30', s.body],
  ...each('Vertices', 'centre mean clockwiseSort isConvex hull', () => [square()]),
  'Vertices.area': () => [square(), true],
  'Vertices.inertia': () => [square(), 2],
  'Vertices.translate': () => [square(), xy(3, 4), 2],
  'Vertices.rotate': () => [square(), 0.5, xy(3, 4)],
  'Vertices.scale': () => [square(), 2, 3, xy(3, 4)],
  'Vertices.contains': () => [square(), xy(20, 20)],
  'Vertices.chamfer': () => [square(), 4, -1, 2, 14],
  'Axes.fromVertices': () => [square()],
  'Axes.rotate': () => [[xy(1, 0), xy(0, 1)], 0.5],
  'Bounds.create': () => [square()],
  'Bounds.update': () => [box(), square(), xy(3, -4)],
  'Bounds.overlaps': () => [box(), box()],
  ...each('Bounds', 'contains translate shift', () => [box(), xy(3, 4)]),
  'Query.collides': ({ M }) => [crate(M), [crate(M, 3015)]],
  'Query.point': (s) => [[s.body], xy(3, 4)],
  'Query.ray': (s) => [[s.body], xy(-50, 3), xy(50, 4), 2],
  'Query.region': (s) => [[s.body], box(), false],
  ...each('Collision', 'create collides', ({ M }) => overlapping(M)),
  'SAT.collides': ({ M }) => overlapping(M),
  'Contact.create': () => [xy(3, 4)],
  'Pair.id': ({ M }) => [7, 40].map((id) => M.Body.create({ id })),
  'Detector.canCollide': () => [filter(), filter()],
  'Detector.collisions': ({ M }) => [M.Detector.create({ bodies: overlapping(M) })],
  ...each('Body', 'getVelocity getSpeed getAngularVelocity getAngularSpeed', (s) => [s.body]),
  ...each('Constraint', 'pointAWorld pointBWorld currentLength', (s) => [s.spring]),
  ...each('Composite', 'allBodies allConstraints allComposites', (s) => [s.world]),
  'Composite.bounds': ({ M }) => [row(M)],
  'Composite.get': (s) => [s.world, 'wall', 'body'],
  ...each('Common', 'extend', () => [{ a: 1 }, { b: { c: 2 } }]),
  'Common.clone': () => [{ a: { b: 1 } }, true],
  ...each('Common', 'keys values isElement isArray isFunction isPlainObject isString', () => [{ a: 1 }]),
  'Common.get': () => [{ a: { b: 1 } }, 'a.b', 0, 2],
  'Common.set': () => [{ a: { b: 1 } }, 'a.b', 5, 0, 2],
  ...each('Common', 'shuffle choose', () => [[1, 2, 3]]),
  'Common.indexOf': () => [[1, 2, 3], 2],
  'Common.map': () => [[1, 2, 3], (item) => item],
  'Common.clamp': () => [5, 1, 3],
  'Common.sign': () => [-2],
  'Common.random': () => [2, 9],
  'Common.colorToNumber': () => ['#f80'],
  'Common.topologicalSort': () => [{ a: ['b'], b: [] }],
  'Common.chain': () => [noop, noop],
  ...each('Common', 'chainPathBefore chainPathAfter', () => [{ run: noop }, 'run', noop]),
  'Plugin.resolve': () => ['absent'],
  ...each('Plugin', 'toString isPlugin dependencyParse', () => [plugin()]),
  'Plugin.dependencies': () => [host(), {}],
  'Plugin.isUsed': () => [host(), 'sample'],
  'Plugin.isFor': () => [plugin(), host()],
  'Plugin.versionParse': () => ['^1.2.3'],
  'Plugin.versionSatisfies': () => ['1.2.4', '^1.2.3'],
};

/** These change something that lasts. */
export const CHANGERS = {
  'Body.set': (s) => [s.body, 'angle', 0.1],
  'Body.setStatic': (s) => [s.body, true],
  'Body.setMass': (s) => [s.body, 2],
  'Body.setDensity': (s) => [s.body, 0.002],
  'Body.setInertia': (s) => [s.body, 900],
  'Body.setVertices': (s) => [s.body, square()],
  'Body.setParts': (s) => [s.body, [crate(s.M, 0), crate(s.M, 20)], true],
  'Body.setCentre': (s) => [s.body, xy(3, 4), false],
  ...each('Body', 'setPosition translate', (s) => [s.body, xy(3, 4), false]),
  'Body.setAngle': (s) => [s.body, 0.1, false],
  'Body.setVelocity': (s) => [s.body, xy(3, 4)],
  ...each('Body', 'setSpeed setAngularVelocity setAngularSpeed', (s) => [s.body, 0.2]),
  'Body.rotate': (s) => [s.body, 0.1, xy(3, 4), false],
  'Body.scale': (s) => [s.body, 1.5, 0.5, { ...s.body.position }],
  'Body.update': (s) => [s.body, 10],
  'Body.updateVelocities': (s) => [s.body],
  'Body.applyForce': (s) => [s.body, xy(3, 4), xy(0.001, 0.002)],
  'Body.nextGroup': () => [true],
  'Sleeping.set': (s) => [s.body, true],
  ...each('Composite', 'add addBody', (s) => [s.world, crate(s.M)]),
  ...each('World', 'add addBody', (s) => [s.world, crate(s.M)]),
  'Composite.addConstraint': (s) => [s.M.Composite.create(), s.spring],
  'World.addConstraint': (s) => [s.M.Composite.create(), s.spring],
  'Composite.addComposite': (s) => [s.world, row(s.M)],
  'World.addComposite': (s) => [s.world, row(s.M)],
  ...each('Composite', 'remove removeBody', (s) => [s.world, s.body, true]),
  'World.remove': (s) => [s.world, [s.body], true],
  'Composite.removeConstraint': (s) => [s.world, s.spring, true],
  'Composite.removeComposite': (s) => [s.world, row(s.M), true],
  ...each('Composite', 'removeBodyAt removeConstraintAt removeCompositeAt', (s) => [s.world, 0]),
  'Composite.clear': (s) => [s.world, true, true],
  'World.clear': (s) => [s.world, true, true],
  'Composite.setModified': (s) => [s.world, true, true, false],
  'Composite.move': (s) => [s.world, [s.body], s.M.Composite.create()],
  'Composite.rebase': (s) => [group(s)],
  'Composite.translate': (s) => [group(s), xy(3, 4), true],
  'Composite.rotate': (s) => [group(s), 0.1, xy(3, 4), true],
  'Composite.scale': (s) => [group(s), 1.5, 0.5, xy(3, 4), true],
  'Engine.update': (s) => [s.engine, 10],
  'Engine.merge': (s) => [s.engine, { enableSleeping: false }],
  'Engine.clear': (s) => [s.engine],
  'Events.on': (s) => [s.engine, 'custom', noop],
  'Events.off': (s) => [s.engine, 'custom', noop],
  'Events.trigger': (s) => [s.engine, 'custom', { a: 1 }],
  'Detector.setBodies': ({ M }) => [M.Detector.create(), overlapping(M)],
  'Detector.clear': ({ M }) => [M.Detector.create()],
  'Grid.update': (s) => [s.M.Grid.create(), [s.body], s.engine, true],
  'Grid.clear': ({ M }) => [M.Grid.create()],
  'Pair.setActive': ({ M }) => [M.Pair.create(collision(M), 0), true, 5],
  'Pair.update': ({ M }) => [M.Pair.create(collision(M), 0), collision(M), 5],
  'Pairs.clear': ({ M }) => [M.Pairs.create()],
  'Common.deprecated': () => [{ run: noop }, 'run', 'old'],
  'Plugin.register': () => [plugin(`sample${plugins++}`)],
  'Plugin.use': () => [host(), [plugin(`sample${plugins++}`)]],
  'Runner.tick': ({ M }) => [M.Runner.create(), M.Engine.create(), 20],
  'Runner.stop': ({ M }) => [M.Runner.create()],
  'Mouse.setElement': ({ M }) => [mouse(M), fakeElement()],
  'Mouse.clearSourceEvents': ({ M }) => [mouse(M)],
  ...each('Mouse', 'setOffset setScale', ({ M }) => [mouse(M), xy(3, 4)]),
  'MouseConstraint.update': (s) => [s.M.MouseConstraint.create(s.engine, { mouse: mouse(s.M) }), [s.body]],
  ...each('Render', 'stop world startViewTransform endViewTransform', (s) => [render(s)]),
  'Render.setPixelRatio': (s) => [render(s), 2],
  'Render.setSize': (s) => [render(s), 300, 200],
  'Render.lookAt': (s) => [render(s), [box()], xy(3, 4), true],
  ...each(
    'Render',
    'bodies bodyWireframes bodyConvexHulls bodyBounds bodyAxes bodyPositions bodyVelocity bodyIds vertexNumbers',
    drawing((s) => [s.body]),
  ),
  ...each(
    'Render',
    'collisions separations',
    drawing(({ M }) => [M.Pair.create(collision(M), 0)]),
  ),
  'Render.mousePosition': drawing(({ M }) => mouse(M)),
  'Render.constraints': (s) => [[s.spring], canvas().getContext()],
  ...each('Render', 'stats performance', (s) => [render(s), canvas().getContext()]),
  'Render.status': () => [canvas().getContext(), 0, 0, 60, 4, 3, 'text', 0.5, (i) => i],
};

/** These make something, which then joins the world if it can. */
export const MAKERS = {
  'Body.create': () => [{ position: xy(3000, 4), vertices: square() }],
  'Bodies.rectangle': () => [3000, 4, 20, 30, {}],
  'Bodies.circle': () => [3000, 4, 20, {}, 25],
  'Bodies.polygon': () => [3000, 4, 5, 30, {}],
  'Bodies.trapezoid': () => [3000, 4, 40, 30, 0.3, {}],
  'Bodies.fromVertices': () => [3000, 4, square(), {}, false, 0.01, 10, 0.01],
  ...each('Composites', 'stack pyramid', ({ M }) => [3000, 4, 3, 2, 5, 5, cell(M)]),
  'Composites.chain': ({ M }) => [row(M), 0.5, 0, -0.5, 0, { stiffness: 0.01 }],
  'Composites.mesh': ({ M }) => [row(M), 2, 1, true, { stiffness: 0.01 }],
  'Composites.newtonsCradle': () => [3000, 4, 1, 10, 50],
  'Composites.car': () => [3000, 4, 150, 30, 20],
  'Composites.softBody': () => [3000, 4, 2, 2, 5, 5, true, 10, { collisionFilter: { group: -1 } }, { stiffness: 0.01 }],
  'Constraint.create': (s) => [{ bodyA: s.body, length: 95, pointA: xy(0, 0), pointB: xy(30, -90), stiffness: 0.01 }],
  'Composite.create': () => [{ label: 'mine', bodies: [], constraints: [], composites: [], plugin: {} }],
  'World.create': () => [{}],
  'Engine.create': () => [{}],
  'Detector.create': () => [{ bodies: [] }],
  'Grid.create': () => [{ bucketWidth: 40 }],
  'Pairs.create': () => [{}],
  'Pair.create': ({ M }) => [collision(M), 5],
  'Runner.create': () => [{ delta: 10, maxFrameTime: 30, maxUpdates: 2, enabled: true, fps: 60 }],
  'Mouse.create': () => [fakeElement()],
  'MouseConstraint.create': (s) => [
    s.engine,
    { mouse: mouse(s.M), constraint: { stiffness: 0.2, damping: 0, length: 0, render: {} }, collisionFilter: filter() },
  ],
  'Render.create': ({ engine }) => [
    { engine, canvas: canvas(), bounds: box(), options: { width: 300, height: 200, pixelRatio: 1, background: 'red' } },
  ],
};

/** Why the rest are not tried. */
export const UNTRIED = {
  'take no argument, or any': `Body.nextCategory Common.now Common.nextId Common.log Common.info Common.warn
    Common.warnOnce Common.setDecomp Common.getDecomp`,
  'need a browser in Matter.js': 'Engine.run Runner.run Render.run Render.inspector Svg.pathToVertices',
  'are stages of its solver': `Resolver.preSolvePosition Resolver.solvePosition Resolver.postSolvePosition
    Resolver.preSolveVelocity Resolver.solveVelocity Constraint.preSolveAll Constraint.solveAll Constraint.solve
    Constraint.postSolveAll Sleeping.update Sleeping.afterCollisions Pairs.update`,
};

const BODY_FIELDS = `position position.x positionPrev positionPrev.y angle anglePrev velocity velocity.x angularVelocity
  speed angularSpeed force force.x torque mass inverseMass inertia inverseInertia density area friction frictionAir
  frictionStatic restitution slop timeScale deltaTime motion sleepCounter sleepThreshold isStatic isSensor isSleeping
  collisionFilter collisionFilter.mask collisionFilter.group circleRadius vertices axes bounds parts parent id label type
  plugin render render.sprite chamfer events positionImpulse constraintImpulse totalContacts`.split(/\s+/);
const CONSTRAINT_FIELDS = `bodyA bodyB pointA pointA.x pointB pointB.y length stiffness damping angularStiffness angleA
  angleB id label plugin render`.split(/\s+/);
const ENGINE_FIELDS = `gravity gravity.x gravity.y gravity.scale timing timing.timeScale timing.timestamp
  positionIterations velocityIterations constraintIterations enableSleeping plugin events`.split(/\s+/);

/** The fields that a program may write, and how to get an object that has them. */
export const FIELDS = {
  body: [BODY_FIELDS, (s) => s.body],
  wall: [BODY_FIELDS, (s) => s.wall],
  constraint: [CONSTRAINT_FIELDS, (s) => s.spring],
  engine: [ENGINE_FIELDS, (s) => s.engine],
};

const SHAPE_OPTIONS = [...BODY_FIELDS, 'chamfer.radius', 'chamfer.quality', 'chamfer.qualityMax'];
const ends = ({ body }) => ({ pointA: xy(30, -90), bodyB: body, pointB: xy(0, 0), length: 95, stiffness: 0.01 });

/** The options of each kind of object, and how to make one. */
export const OPTIONS = {
  body: [SHAPE_OPTIONS, ({ M }, options) => M.Bodies.rectangle(3000, 4, 20, 30, options)],
  wall: [SHAPE_OPTIONS, ({ M }, options) => M.Bodies.rectangle(3000, 4, 20, 30, { isStatic: true, ...options })],
  constraint: [CONSTRAINT_FIELDS, (s, options) => s.M.Constraint.create(s.M.Common.extend(ends(s), options))],
  engine: [[...ENGINE_FIELDS, 'world'], ({ M }, options) => M.Engine.create(options)],
};
