/**
 * Runs in the page: small Phaser games, each of which must give the same facts with and without the add-on.
 * `slack` is how far its numbers may differ, and `expected` holds facts that show that the game did its job.
 */
import { placeOf, round } from './phaser-stage.js';

const WEIGHTLESS = { gravity: { x: 0, y: 0 } };
const outline = (...numbers) => numbers.flatMap((x, i) => (i % 2 ? [] : { x, y: numbers[i + 1] }));
const ARROW = '0 10 20 10 20 0 40 20 20 40 20 30 0 30';

/** As PhysicsEditor exports it: a hammer with a round knob and a sensor. */
const hammer = () => ({
  type: 'fromPhysicsEditor',
  label: 'hammer',
  isStatic: false,
  density: 0.1,
  restitution: 0,
  friction: 0.1,
  frictionAir: 0.01,
  frictionStatic: 0.5,
  collisionFilter: { group: 0, category: 1, mask: 255 },
  fixtures: [
    { label: 'wood', vertices: [outline(0, 0, 12, 0, 12, 40, 0, 40), outline(12, 0, 40, 0, 40, 14, 12, 14)] },
    { label: 'knob', circle: { x: 30, y: 30, radius: 10 } },
    { label: 'aura', isSensor: true, vertices: [outline(0, 40, 40, 40, 40, 44, 0, 44)] },
  ],
});

/** A figure with a sensor under its feet. */
function addHero({ add, matter }, x, y) {
  const trunk = matter.bodies.rectangle(16, 24, 20, 48, { chamfer: { radius: 10 }, label: 'trunk' });
  const feet = matter.bodies.rectangle(16, 48, 10, 4, { isSensor: true, label: 'feet' });
  const body = matter.body.create({ parts: [trunk, feet], friction: 0.1, frictionAir: 0.02, frictionStatic: 0 });
  return { feet, hero: add.sprite(0, 0, 'hero').setExistingBody(body).setFixedRotation().setPosition(x, y) };
}

/** Every way in which Phaser makes or reshapes a sprite's body. */
const SPRITES = {
  plain: ({ add }) => add.sprite(100, 100, 'hero'),
  turned: ({ add }) => add.image(100, 100, 'plank', null, { angle: 0.4, chamfer: { radius: 5 }, density: 0.01 }),
  circle: ({ add }) => add.image(100, 100, 'crate').setCircle(17, { mass: 3, restitution: 0.5 }),
  triangle: ({ add }) => add.image(100, 100, 'crate').setPolygon(25, 3),
  trapezoid: ({ add }) => add.image(100, 100, 'crate').setTrapezoid(40, 30, 0.6),
  concave: ({ add }) =>
    add.image(100, 100, 'crate', null, { shape: { type: 'fromVerts', verts: ARROW, flagInternal: true } }),
  reshaped: ({ add }) => add.image(100, 100, 'crate').setBody({ type: 'fromVerts', verts: '0 0 40 0 10 30' }),
  shifted: ({ add }) => add.image(100, 100, 'hero', null, { render: { sprite: { xOffset: 0.1, yOffset: -0.2 } } }),
  editor: ({ add }) => add.image(100, 100, 'crate', null, { shape: hammer() }),
  staticEditor: ({ add }) => add.image(100, 100, 'crate', null, { shape: hammer(), isStatic: true }).setAngle(30),
  scaledEditor: ({ add }) => add.image(100, 100, 'crate', null, { shape: hammer() }).setScale(2, 1.5),
  tracer: ({ add }) =>
    add.image(100, 100, 'crate', null, {
      shape: { type: 'fromPhysicsTracer', label: 'traced', vertices: hammer().fixtures[0].vertices },
    }),
  compound: (stage) => addHero(stage, 100, 100).hero.setScale(2),
  scaledCircle: ({ add }) => add.image(100, 100, 'crate').setCircle(20).setScale(3).setScale(0.5),
  stretched: ({ add }) => add.image(100, 100, 'crate').setAngle(20).setDisplaySize(90, 30),
  mirrored: ({ add }) => add.image(100, 100, 'crate').setPolygon(25, 3).setScale(-1, 1),
  weighed: ({ add }) => add.image(100, 100, 'crate').setFixedRotation().setMass(50).setScale(2).setDensity(0.004),
  released: ({ add }) => add.image(100, 100, 'crate').setBounce(0.4).setStatic(true).setStatic(false),
  grownStatic: ({ add }) => add.image(100, 100, 'crate').setStatic(true).setScale(2).setStatic(false),
  container: ({ add, scene }) => add.gameObject(scene.add.container(100, 100)).setRectangle(30, 20),
  text: ({ add, scene }) => add.gameObject(scene.add.zone(100, 100, 60, 30), { shape: { type: 'polygon', sides: 5 } }),
};

function factsOfSprite(sprite, { matter }) {
  const { body } = sprite;
  const fields = `label isStatic isSensor friction frictionAir frictionStatic restitution ignoreGravity ignorePointer gravityScale
    attractors wrapBounds onCollideCallback onCollideWith centerOfMass centerOffset render collisionFilter bounds`;
  return {
    ...Object.fromEntries(fields.split(/\s+/).map((name) => [name, body[name]])),
    sprite: [sprite.x, sprite.y, sprite.rotation, sprite.displayOriginX, sprite.displayOriginY],
    ...(!body.isStatic && { masses: [body.mass, body.area, body.inertia / 1000] }),
    corner: placeOf(matter.bodyBounds.getTopLeft(body, 10, 10)),
    parts: body.parts.map((part) => [part.label, part.isSensor, part.scale, part.position, part.gameObject === sprite]),
    internalEdges: body.parts.slice(1).map(({ vertices }) => vertices.filter(({ isInternal }) => isInternal).length),
  };
}

/** Throws a slippery crate along the floor, and gives how far it slides. */
function slide({ add, floor, step }) {
  floor();
  return [4, 9].map((speed) => {
    const crate = add.image(0, 480, 'crate', null, { friction: 0.01 });
    step(20);
    crate.setVelocityX(speed);
    step(200);
    const { x } = crate;
    crate.destroy();
    return x;
  });
}

/** Gives the speeds at which balls come back from a wall. */
function rebound({ add, step }) {
  add.rectangle(400, 300, 100, 600, { isStatic: true });
  const options = { restitution: 0.5, frictionAir: 0, friction: 0, inertia: Infinity };
  const balls = [1, 3, 6].map((speed, i) =>
    add
      .image(300, 100 + 100 * i, 'crate')
      .setCircle(20, { ...options })
      .setVelocityX(speed),
  );
  step(60);
  return balls.map(({ body }) => body.velocity.x < -0.3);
}

/** A level of tiles: square ones, a slope and a table of two boxes. */
function addLevel({ Phaser, scene, world }, rows) {
  const box = (x, y, width, height) => ({ x, y, width, height });
  const shaped = (id, objects) => ({ id, objectgroup: { type: 'objectgroup', objects } });
  const tiles = [
    shaped(1, [{ x: 0, y: 0, polygon: outline(0, 32, 32, 0, 32, 32) }]),
    shaped(2, [box(0, 0, 32, 8), box(12, 8, 8, 24)]),
  ];
  const size = { tilewidth: 32, tileheight: 32 };
  const grid = { width: rows[0].length, height: rows.length };
  const data = [...rows.join('')].map((letter) => ' #/T'.indexOf(letter));
  scene.cache.tilemap.add('level', {
    format: Phaser.Tilemaps.Formats.TILED_JSON,
    data: {
      ...{ ...size, ...grid, orientation: 'orthogonal', version: 1.2 },
      layers: [{ type: 'tilelayer', name: 'ground', x: 0, y: 0, opacity: 1, visible: true, ...grid, data }],
      tilesets: [{ name: 'tiles', firstgid: 1, image: 'tiles.png', imagewidth: 96, imageheight: 32, ...size, tiles }],
    },
  });
  const map = scene.make.tilemap({ key: 'level' });
  const layer = map.createLayer('ground', map.addTilesetImage('tiles')).setCollisionByExclusion([-1]);
  world.convertTilemapLayer(layer);
  return layer;
}

export const GAMES = {
  'sprites sit where they did, with the same fields': {
    slack: 0.01,
    play: (stage) =>
      Object.fromEntries(Object.entries(SPRITES).map(([name, make]) => [name, factsOfSprite(make(stage), stage)])),
  },

  'gravity is ignored or scaled for one body': {
    matter: { gravity: { x: 0.3, y: 1 } },
    slack: 0.02,
    play({ add, step }) {
      const options = [
        {},
        { ignoreGravity: true },
        { gravityScale: { x: -1, y: 0.5 } },
        { gravityScale: { y: 0 } },
        {},
      ];
      const crates = options.map((each, i) => add.image(300 * i, 0, 'crate', null, each));
      step(20);
      const early = crates.map(placeOf);
      crates[0].setIgnoreGravity(true);
      crates[1].setIgnoreGravity(false);
      crates[4].body.gravityScale.y = -2;
      step(20);
      return { floats: early[1], early, late: crates.map(placeOf) };
    },
    expected: { floats: [300, 0] },
  },

  'attractors pull, and bodies and composites wrap': {
    matter: WEIGHTLESS,
    slack: 0.05,
    play({ add, matter, step, world }) {
      const pull = (sun, { position }) => ({
        x: (sun.position.x - position.x) * 1e-6,
        y: (sun.position.y - position.y) * 1e-6,
      });
      const sun = add.circle(400, 300, 10, { isStatic: true, isSensor: true, attractors: [pull] });
      const moon = add.image(400, 100, 'crate').setVelocityX(3);
      step(60);
      const pulled = placeOf(moon);
      sun.attractors.length = 0;
      const wrapBounds = { min: { x: 0, y: 0 }, max: { x: 800, y: 600 } };
      const ship = add.image(700, 500, 'crate', null, { wrapBounds, frictionAir: 0 }).setVelocityX(7);
      const raft = matter.composite.create({ wrapBounds });
      const log = matter.bodies.rectangle(100, 560, 20, 20, { frictionAir: 0 });
      world.add(matter.composite.add(raft, log));
      matter.setVelocityX(log, -7);
      step(40);
      return { pulled, ship: ship.x, log: log.position.x, hasWrapped: ship.x < 400 && log.position.x > 400 };
    },
    expected: { hasWrapped: true },
  },

  'every kind of collision listener hears, alone, from whenever it is added': {
    matter: WEIGHTLESS,
    play({ add, step, world, Matter }) {
      const listeners = {
        setOnCollide: (ship, hear) => ship.setOnCollide(hear),
        setOnCollideActive: (ship, hear) => ship.setOnCollideActive(hear),
        setOnCollideEnd: (ship, hear) => ship.setOnCollideEnd(hear),
        setOnCollideWith: (ship, hear, gate) => ship.setOnCollideWith(gate, hear),
        onCollideWith: (ship, hear, gate) => (gate.onCollideWith[ship.body.id] = hear),
        removed: (ship, hear) => ship.setOnCollideEnd(hear).setOnCollide(() => world.remove(ship)),
      };
      for (const name of ['collide', 'collideActive', 'collideEnd'])
        listeners[name] = (ship, hear) => ship.on(name, hear);
      for (const name of ['onCollide', 'onCollideActive', 'onCollideEnd'])
        listeners[name] = (ship, hear) => Matter.Events.on(ship.body, name, hear);
      for (const name of ['collisionstart', 'collisionactive', 'collisionend'])
        listeners[name] = (ship, hear) => world.on(name, hear);
      const heard = {};
      for (const [name, listen] of Object.entries(listeners)) {
        const gate = add.rectangle(205, 100, 20, 100, { isStatic: true, isSensor: true });
        const ship = add.image(100, 100, 'crate', null, { frictionAir: 0 }).setVelocityX(10);
        heard[name] = 0;
        step(3);
        listen(ship, () => heard[name]++, gate);
        step(15);
        world.remove(gate).removeAllListeners();
        ship.destroy();
        step(2);
      }
      return { heard, silent: Object.keys(heard).filter((name) => !heard[name]) };
    },
    expected: { silent: [] },
  },

  'a hero runs, jumps and lands on tiles, with the collision plugin': {
    plugin: true,
    slack: 15,
    play(stage) {
      const { scene, step } = stage;
      const layer = addLevel(
        stage,
        ['', '', '', 'T               /', '#################'].map((row) => row.padEnd(17)),
      );
      const { hero, feet } = addHero(stage, 80, 60);
      const tiles = new Set();
      let [isGrounded, landings] = [false, 0];
      const callback = ({ gameObjectB }) => (isGrounded = Boolean(tiles.add(gameObjectB.index)));
      scene.matterCollision.addOnCollideActive({ objectA: feet, callback });
      scene.matterCollision.addOnCollideStart({ objectA: feet, callback: () => landings++ });
      stage.world.on('beforeupdate', () => (isGrounded = false));
      hero.setScale(2).setPosition(80, 60);
      step(60);
      const stood = [isGrounded, hero.y];
      step(40, () => hero.applyForce({ x: 0.006, y: 0 }));
      const ran = hero.x;
      step(30);
      hero.setVelocityY(-8);
      step(10);
      const flew = [isGrounded, hero.y];
      step(60);
      const bodies = [0, 16].map((x) => layer.getTileAt(x, 3).physics.matterBody.body);
      return {
        ...{ stood, ran, flew, isGrounded, tiles: [...tiles], hasLanded: landings > 1 },
        shapes: JSON.stringify(bodies.map(({ parts, position }) => [parts.length, placeOf(position)])),
      };
    },
    expected: { isGrounded: true, tiles: [1], hasLanded: true },
  },

  'a crate falls through a tile that is taken away': {
    slack: 0.5,
    play(stage) {
      const layer = addLevel(stage, ['   ', ' T ', '   ', '   ', '###']);
      const speck = stage.add.image(48, 0, 'speck');
      stage.step(60);
      const onTable = Math.round(speck.y);
      layer.removeTileAt(1, 1).physics.matterBody.destroy();
      stage.step(60);
      return { onTable, onFloor: speck.y };
    },
    expected: { onTable: 26 },
  },

  'a PhysicsEditor shape lands, and its fixtures are told apart': {
    slack: 3,
    play({ add, floor, step, world }) {
      floor();
      const touched = new Set();
      world.on('collisionstart', ({ pairs }) => pairs.forEach(({ bodyB }) => touched.add(bodyB.label)));
      const sprite = add.image(400, 440, 'crate', null, { shape: hammer() });
      step(90);
      return { touched: [...touched].sort(), place: placeOf(sprite) };
    },
    expected: { touched: ['aura', 'knob', 'wood'] },
  },

  'the pointer drags and throws what it may': {
    matter: WEIGHTLESS,
    slack: 3,
    play({ add, mouse, step, world }) {
      const crates = [{}, { ignorePointer: true }].map((options, i) =>
        add.image(100, 100 + 300 * i, 'crate', null, options),
      );
      add.mouseSpring({ stiffness: 0.2 });
      const events = [];
      for (const name of ['dragstart', 'dragend']) world.on(name, () => events.push(name));
      for (const { x, y } of crates) {
        mouse('down', x, y);
        step(30, (i) => mouse('move', x + 5 * i, y + 2 * i));
        mouse('up', x + 150, y + 60);
        step(10);
      }
      return { events, dragged: placeOf(crates[0]), ignored: placeOf(crates[1]), wasThrown: crates[0].x > 260 };
    },
    expected: { events: ['dragstart', 'dragend'], ignored: [100, 400], wasThrown: true },
  },

  'bodies sleep and wake, with events': {
    matter: { enableSleeping: true },
    play({ add, floor, step, world }) {
      floor();
      const crate = add.image(400, 470, 'crate').setSleepEvents(true, true);
      const events = [];
      for (const name of ['sleepstart', 'sleepend'])
        world.on(name, (event, body) => events.push([name, body === crate.body]));
      step(120);
      crate.setAwake();
      step(2);
      crate.setToSleep();
      return { events: events.join() };
    },
    expected: { events: 'sleepstart,true,sleepend,true,sleepstart,true' },
  },

  'queries skip the body itself, and take sprites': {
    play(stage) {
      const { add, matter } = stage;
      const [left] = [100, 130, 300].map((x) => add.image(x, 100, 'crate', null, { label: `at ${x}` }));
      const { hero, feet } = addHero(stage, 300, 60);
      const labels = (bodies) => bodies.map(({ label }) => label).join();
      return {
        body: labels(matter.intersectBody(left.body)),
        compound: labels(matter.intersectBody(hero.body)),
        part: labels(matter.intersectBody(feet)),
        alone: matter.overlap(left, [left]),
        ray: labels(matter.intersectRay(0, 110, 200, 110)),
        point: labels(matter.intersectPoint(115, 100)),
        region: labels(matter.intersectRect(250, 90, 100, 100)),
      };
    },
    expected: { body: 'at 130', compound: 'at 300', alone: false },
  },

  'debug drawing gives the same commands': {
    matter: {
      ...WEIGHTLESS,
      debug: { renderFill: true, showBounds: true, showVelocity: true, showAngleIndicator: true },
    },
    slack: 0.01,
    play({ add, step, world }) {
      const ball = add.circle(100, 100, 20, { render: { lineColor: 0xff0000, fillOpacity: 0.5 } });
      const box = add.rectangle(200, 100, 30, 20, { angle: 0.3 });
      add.rectangle(400, 400, 50, 50, { isStatic: true, isSensor: true });
      add.image(600, 100, 'crate', null, { shape: hammer() });
      add.spring(ball, box, 100, 0.01);
      add.worldConstraint(ball, 0, 1, { pointA: { x: 100, y: 100 } });
      step(2);
      return { commands: world.debugGraphic.commandBuffer, isDrawn: world.debugGraphic.commandBuffer.length > 200 };
    },
    expected: { isDrawn: true },
  },

  'debug drawing shows collisions': {
    matter: {
      debug: {
        showBody: false,
        showStaticBody: false,
        showCollisions: true,
        showSeparations: true,
        showBroadphase: true,
      },
    },
    play({ add, floor, step, world }) {
      floor();
      add.image(400, 470, 'crate');
      step(60);
      const { commandBuffer } = world.debugGraphic;
      return { length: commandBuffer.length, showsCorner: commandBuffer.some((x) => Math.abs(x - 418) < 0.5) };
    },
    expected: { showsCorner: true },
  },

  'scenes run side by side, pause and restart': {
    slack: 0.02,
    play({ game, step }) {
      const crates = {};
      const addScene = (key, y) =>
        game.scene.add(
          key,
          {
            physics: { matter: { gravity: { x: 0, y } } },
            create() {
              crates[key] = this.matter.add.image(400, 300, 'crate');
            },
          },
          true,
        );
      const [down, up] = [addScene('down', 1), addScene('up', -0.5)];
      const heights = [];
      const run = () => (step(20), heights.push([crates.down.y, crates.up.y]));
      run();
      up.scene.pause();
      down.scene.restart();
      run();
      for (let i = 0; i < 150; i++) step(2, () => down.scene.restart());
      up.scene.restart();
      run();
      return {
        heights,
        bodies: down.matter.world.getAllBodies().length,
        isApart: crates.down.y > 320 && crates.up.y < 290,
      };
    },
    expected: { bodies: 1, isApart: true },
  },

  'a sprite may be destroyed, and its scene restarted, in a collision': {
    play({ add, floor, scene, step }) {
      floor();
      const crates = [300, 400].map((x) => add.image(x, 400, 'crate'));
      crates[0].setOnCollide(() => crates.forEach((crate) => crate.destroy()));
      add.image(500, 200, 'crate').setOnCollide(() => scene.scene.restart());
      step(30);
      const before = scene.matter.world.getAllBodies().length;
      step(40);
      return { counts: [before, scene.matter.world.getAllBodies().length] };
    },
    expected: { counts: [2, 0] },
  },

  'a sprite that turns round in every frame stays on its feet': {
    slack: 3,
    play({ add, floor, step, world }) {
      floor();
      const hero = add.sprite(100, 470, 'hero').setFixedRotation();
      step(30);
      let ends = 0;
      world.on('collisionend', () => ends++);
      step(40, () => hero.setScale(1).setVelocityX(2));
      return { ends, place: placeOf(hero) };
    },
    expected: { ends: 0 },
  },

  'a sprite that is made outside the walls starts on its pin': {
    matter: { ...WEIGHTLESS, setBounds: true },
    slack: 1,
    play({ add, step }) {
      const flipper = add.image(-100, -100, 'crate');
      add.worldConstraint(flipper, 0, 1, { pointA: { x: 400, y: 300 } });
      step(30);
      return { place: placeOf(flipper) };
    },
    expected: { place: [400, 300] },
  },

  'a slingshot shoots through its anchor, which has no size': {
    matter: WEIGHTLESS,
    slack: 0.5,
    play({ add, step, world }) {
      const ball = add.circle(100, 300, 20);
      const band = add.spring(ball, add.circle(200, 300, 0, { isStatic: true }), 0, 0.01);
      add.rectangle(300, 300, 0, 100, { isStatic: true });
      step(6);
      world.removeConstraint(band);
      step(20);
      return { place: placeOf(ball.position), hasPassed: ball.position.x > 400 };
    },
    expected: { hasPassed: true },
  },

  'a compound is solid whatever its own isSensor says, and a plain sensor is not': {
    play({ add, floor, step }) {
      floor();
      const sprites = [
        add.image(100, 440, 'crate', null, { shape: hammer(), isSensor: true }),
        add.image(200, 440, 'crate', null, { shape: hammer() }).setSensor(true),
        add.image(300, 440, 'crate', null, { isSensor: true }),
        add.image(400, 440, 'crate').setSensor(true),
        add.image(500, 440, 'crate').setSensor(true).setSensor(false),
      ];
      step(60);
      return { flags: sprites.map((sprite) => sprite.isSensor()), fell: sprites.map(({ y }) => y > 520) };
    },
    expected: { flags: [true, true, true, true, false], fell: [false, false, true, true, false] },
  },

  'friction follows the version': { slack: 16, play: slide },
  'friction follows restingThreshTangent': { matter: { restingThreshTangent: 0.5 }, slack: 16, play: slide },
  'friction follows frictionNormalMultiplier': { matter: { frictionNormalMultiplier: 5000 }, slack: 35, play: slide },
  'bounces follow the version': { matter: WEIGHTLESS, play: rebound },
  'bounces follow a low restingThresh': {
    matter: { ...WEIGHTLESS, restingThresh: 0.01 },
    play: (stage) => ({ bounced: rebound(stage) }),
    expected: { bounced: [true, true, true] },
  },
  'bounces follow a high restingThresh': {
    matter: { ...WEIGHTLESS, restingThresh: 10 },
    play: (stage) => ({ bounced: rebound(stage) }),
    expected: { bounced: [false, false, false] },
  },

  'the config sets bounds, time and the rate of updates': {
    matter: { ...WEIGHTLESS, setBounds: true, timing: { timeScale: 0.5 }, runner: { fps: 120 } },
    slack: 0.5,
    play({ add, step, world }) {
      const crate = add.image(400, 300, 'crate').setVelocityX(8).setFrictionAir(0);
      step(30);
      const early = placeOf(crate);
      step(120);
      return { early, late: placeOf(crate), time: round(world.engine.timing.timestamp), isStopped: crate.x < 781 };
    },
    expected: { isStopped: true },
  },
};
