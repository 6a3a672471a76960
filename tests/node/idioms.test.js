// What programs written for Matter.js do with it, documented or not.
import assert from 'node:assert/strict';
import {
  STEP,
  WEIGHTLESS,
  distance,
  fakeElement,
  near,
  restoring,
  scene,
  withPlugin,
} from './support/idiom-helpers.js';
import { testCases } from './support/libraries.js';

// Deep reactivity as in Vue 3: plain objects and arrays are wrapped when read and unwrapped when stored.
function makeReactive() {
  const proxies = new WeakMap();
  const targets = new WeakMap();
  const wrappable = (value) => /^\[object (Object|Array)]$/.test(Object.prototype.toString.call(value));
  return function reactive(value) {
    if (!wrappable(value) || targets.has(value) || !Object.isExtensible(value)) return value;
    if (!proxies.has(value)) {
      const proxy = new Proxy(value, {
        get(target, key, receiver) {
          if (key === 'indexOf' && Array.isArray(target)) {
            return (item) => target.findIndex((other) => reactive(other) === reactive(item));
          }
          return reactive(Reflect.get(target, key, receiver));
        },
        set: (target, key, item, receiver) => Reflect.set(target, key, targets.get(item) ?? item, receiver),
      });
      proxies.set(value, proxy);
      targets.set(proxy, value);
    }
    return proxies.get(value);
  };
}

testCases({
  // Bodies are plain, live data.

  'a position, velocity or bounds object kept from creation stays current': (Matter) => {
    const s = scene(Matter);
    const box = s.box(100, 100);
    const { position, velocity, bounds } = box;
    s.step(30);
    assert.ok(position.y > 180 && velocity.y > 5 && bounds.min.y > 150);
    assert.equal(box.position, position);
    assert.equal(box.velocity, velocity);
  },

  'a kept position stays current after thousands more bodies are added': (Matter) => {
    const s = scene(Matter);
    const { position } = s.box(0, 0);
    s.step();
    for (let i = 1; i <= 2500; i++) s.box(i * 60, 0);
    s.step(4);
    near(position.y, 4.1, 1, 'y');
  },

  'spread, JSON and structuredClone of a vector give a detached x and y and nothing else': (Matter) => {
    const s = scene(Matter);
    const box = s.box(100, 100);
    s.step(5);
    const vectors = [box.position, box.velocity, box.force, box.bounds.max];
    const expected = vectors.map((v) => ({ x: v.x, y: v.y }));
    const copies = [(v) => ({ ...v }), (v) => JSON.parse(JSON.stringify(v)), (v) => structuredClone(v)].map((copy) =>
      vectors.map(copy),
    );
    s.step(5);
    for (const copy of copies) assert.deepEqual(copy, expected);
  },

  'spreading a body copies its current state and its custom fields': (Matter) => {
    const s = scene(Matter);
    const box = s.box(100, 100, { label: 'crate', hp: 3 });
    Matter.Body.setAngularVelocity(box, 0.05);
    s.step(10);
    const copy = { ...box };
    const fields = [
      'id',
      'label',
      'hp',
      'angle',
      'speed',
      'angularVelocity',
      'mass',
      'friction',
      'isStatic',
      'position',
      'velocity',
      'vertices',
      'bounds',
      'collisionFilter',
      'render',
    ];
    for (const field of fields) {
      assert.notEqual(copy[field], undefined, field);
      assert.equal(copy[field], box[field], field);
    }
    near(copy.angle, 0.47, 0.05, 'angle');
  },

  'a body can be sent as JSON once parent, parts and vertex.body are left out': (Matter) => {
    const s = scene(Matter);
    s.floor();
    const box = s.box(100, 470);
    s.step(40);
    const cyclic = new Set(['parent', 'parts', 'body']);
    const text = JSON.stringify(box, (key, value) => (cyclic.has(key) ? undefined : value));
    const sent = JSON.parse(text);
    assert.ok(text.length < 5000, `${text.length} characters`);
    assert.equal(sent.position.y, box.position.y);
    assert.equal(sent.vertices.length, 4);
    near(Math.max(...sent.vertices.map((v) => v.y)), 500, 1, 'lowest corner');
  },

  'custom fields, owners and methods on a body come back in collision events': (Matter) => {
    class Player {}
    const s = scene(Matter);
    const owner = new Player();
    s.floor();
    const ball = s.ball(100, 450, {
      owner,
      plugin: { owner },
      hits: 0,
      onHit() {
        this.hits++;
      },
    });
    owner.body = ball;
    // Names a wrapper might want for itself.
    const extras = { index: 'a', handle: 'b', ptr: 'c', world: 'd', engine: 'e', slot: 'f', radius: 'g' };
    Object.assign(ball, extras);
    const seen = new Set();
    s.on('collisionStart', ({ pairs }) =>
      pairs.forEach(({ bodyA, bodyB }) => {
        for (const body of [bodyA, bodyB]) {
          seen.add(body);
          body.onHit?.();
        }
      }),
    );
    s.step(60);
    assert.ok(seen.has(ball) && ball.hits >= 1);
    assert.ok(ball.owner === owner && ball.plugin.owner === owner);
    for (const [key, value] of Object.entries(extras)) assert.equal(ball[key], value);
    near(ball.position.y, 480, 1.5, 'y');
  },

  'one options object serves many bodies and partial filters keep their defaults': (Matter) => {
    const options = { collisionFilter: { category: 2 }, render: { sprite: { texture: 'a.png' } } };
    const before = structuredClone(options);
    const [a, b] = [0, 100].map((x) => Matter.Bodies.circle(x, 0, 10, options));
    a.collisionFilter.category = 4;
    a.render.sprite.texture = 'b.png';
    assert.deepEqual({ ...b.collisionFilter }, { category: 2, mask: 0xffffffff, group: 0 });
    assert.equal(b.render.sprite.texture, 'a.png');
    assert.equal(b.render.sprite.xScale, 1);
    assert.deepEqual(options, before);
  },

  'vertices are a real array of world points that match position and angle after every step': (Matter) => {
    const s = scene(Matter);
    const box = s.box(100, 100);
    const { vertices } = box;
    Matter.Body.setAngularVelocity(box, 0.1);
    for (let i = 0; i < 40; i++) {
      s.step();
      const corner = Matter.Vector.rotate({ x: -20, y: -20 }, box.angle);
      near(distance(vertices[0], Matter.Vector.add(box.position, corner)), 0, 0.01, 'corner error');
    }
    assert.ok(Array.isArray(vertices) && vertices.every((v, i) => v.body === box && v.index === i));
    assert.ok(box.angle > Math.PI, 'the angle is not wrapped');
  },

  'numbers read back exactly as given, and slow motion far from the origin is not rounded away': (Matter) => {
    const s = scene(Matter, WEIGHTLESS);
    const given = { friction: 0.3, restitution: 0.7, frictionAir: 0, angle: 0.1 };
    const ball = s.add(Matter.Bodies.circle(5e6 + 0.1, 0.1, 25.3, given));
    Matter.Body.setVelocity(ball, { x: 0.05, y: 0 });
    s.step(100);
    assert.equal(ball.friction, 0.3);
    assert.equal(ball.restitution, 0.7);
    assert.equal(ball.circleRadius, 25.3);
    near(ball.position.x, 5e6 + 5.1, 0.01, 'x');
  },

  'a removed body keeps its state, can be removed twice and carries on when added again': (Matter) => {
    const s = scene(Matter, WEIGHTLESS);
    const ball = s.ball(0, 0, { frictionAir: 0 });
    Matter.Body.setVelocity(ball, { x: 2, y: 0 });
    s.step(10);
    Matter.Composite.remove(s.world, ball);
    const other = s.ball(500, 500);
    s.step(10);
    Matter.Composite.remove(s.world, ball);
    near(ball.position.x, 20, 0.01, 'x while removed');
    s.add(ball);
    s.step(10);
    near(ball.position.x, 40, 0.01, 'x after returning');
    near(other.position.x, 500, 0.01, 'x of the other ball');
  },

  // Frameworks and lifetimes.

  'an engine kept in a deep reactive proxy still simulates, adds and removes': (Matter) => {
    const state = makeReactive()({ engine: Matter.Engine.create(), bodies: [] });
    state.bodies.push(Matter.Bodies.rectangle(0, 550, 800, 100, { isStatic: true }));
    const box = Matter.Bodies.rectangle(0, 440, 40, 40);
    state.bodies.push(box);
    Matter.Composite.add(state.engine.world, state.bodies);
    for (let i = 0; i < 60; i++) Matter.Engine.update(state.engine, STEP);
    near(state.bodies[1].position.y, 480, 1.5, 'y through the proxy');
    near(box.position.y, 480, 1.5, 'y of the unwrapped body');
    Matter.Composite.remove(state.engine.world, state.bodies[0]);
    Matter.Body.setVelocity(state.bodies[1], { x: 0, y: 5 });
    for (let i = 0; i < 20; i++) Matter.Engine.update(state.engine, STEP);
    assert.ok(box.position.y > 580);
  },

  'engines made on every render and never freed cost little and disturb nothing': (Matter) => {
    const s = scene(Matter);
    const box = s.box(0, 0);
    s.step(30, () => {
      for (let i = 0; i < 300; i++) Matter.Engine.create();
    });
    near(box.position.y, 117, 8, 'y');
  },

  'a population of engines stepped in turn gives each the result it gets alone': (Matter) => {
    const build = (gene) => {
      const s = scene(Matter);
      s.floor();
      const ball = s.ball(0, 440, { restitution: 0.5 });
      Matter.Body.setVelocity(ball, { x: gene / 10, y: 0 });
      return { s, ball };
    };
    const population = Array.from({ length: 60 }, (_, gene) => build(gene));
    for (let i = 0; i < 40; i++) for (const { s } of population) s.step();
    for (const gene of [0, 37, 59]) {
      const alone = build(gene);
      alone.s.step(40);
      near(distance(alone.ball.position, population[gene].ball.position), 0, 1e-6, `gene ${gene}`);
    }
  },

  'an engine is usable again after World.clear and Engine.clear, and keeps its listeners': (Matter) => {
    const s = scene(Matter);
    let starts = 0;
    s.on('collisionStart', () => starts++);
    for (let mount = 0; mount < 3; mount++) {
      starts = 0;
      s.floor();
      const box = s.box(100, 450);
      s.step(60);
      Matter.World.clear(s.world);
      Matter.Engine.clear(s.engine);
      assert.ok(starts >= 1);
      assert.equal(s.world.bodies.length + s.engine.pairs.list.length, 0);
      near(box.position.y, 480, 1.5, 'y read after clearing');
    }
  },

  'functions work at once when taken off their modules, with no delta given': (Matter) => {
    const {
      Engine: { create, update },
      Bodies: { circle },
      Composite: { add },
    } = Matter;
    const engine = create();
    const ball = circle(0, 0, 10);
    add(engine.world, ball);
    for (let i = 0; i < 30; i++) update(engine);
    near(engine.timing.timestamp, 500, 0.01, 'timestamp');
    near(ball.position.y, 117, 8, 'y');
  },

  // Direct writes.

  'body.force.y -= mass times gravity before each update makes a body hover': (Matter) => {
    const s = scene(Matter);
    const [hovering, falling] = [s.box(0, 0), s.box(100, 0)];
    s.on('beforeUpdate', () => {
      hovering.force.y -= hovering.mass * s.engine.gravity.y * s.engine.gravity.scale;
    });
    s.step(60);
    near(hovering.position.y, 0, 0.01, 'y');
    assert.ok(falling.position.y > 300);
  },

  'an object assigned to body.force and a number added to body.torque act for one step': (Matter) => {
    const s = scene(Matter, WEIGHTLESS);
    const box = s.box(0, 0, { frictionAir: 0 });
    s.step(2);
    box.force = { x: 0.01, y: 0 };
    box.torque += box.inertia * 1e-4;
    s.step();
    assert.ok(box.force.x === 0 && box.torque === 0);
    s.step(5);
    near(box.velocity.x, (0.01 / box.mass) * STEP * STEP, 0.01, 'vx');
    near(box.angularVelocity, 1e-4 * STEP * STEP, 1e-3, 'spin');
  },

  'frictionAir, restitution and friction written on a simulated body take effect': (Matter) => {
    const s = scene(Matter);
    s.floor();
    const [feather, rubber, ice] = [s.ball(0, 0), s.ball(200, 300), s.box(400, 480)];
    s.step(5);
    feather.frictionAir = 0.2;
    rubber.restitution = 0.9;
    Object.assign(ice, { friction: 0, frictionStatic: 0, frictionAir: 0 });
    Matter.Body.setVelocity(ice, { x: 3, y: 0 });
    let rebound = 0;
    s.step(60, () => {
      rebound = Math.min(rebound, rubber.velocity.y);
    });
    near(feather.velocity.y, 1.39, 0.35, 'terminal speed');
    assert.ok(rebound < -5, `rebound ${rebound}`);
    near(ice.velocity.x, 3, 0.1, 'sliding speed');
  },

  'writing collisionFilter.mask or category drops a resting body through the floor': (Matter) => {
    const s = scene(Matter);
    s.floor({ collisionFilter: { mask: 1 } });
    const [masked, recategorised, untouched] = [0, 100, 200].map((x) => s.box(x, 480));
    s.step(90);
    masked.collisionFilter.mask = 0;
    recategorised.collisionFilter.category = 2;
    s.step(40);
    assert.ok(masked.position.y > 620 && recategorised.position.y > 620);
    near(untouched.position.y, 480, 1.5, 'y');
  },

  'a collisionFilter replaced by an object with no mask collides with nothing': (Matter) => {
    const s = scene(Matter);
    s.floor();
    const ghost = s.box(0, 440);
    s.step(2);
    ghost.collisionFilter = { group: -1 };
    s.step(50);
    assert.ok(ghost.position.y > 650);
  },

  'body.isStatic = true pins a body and = false lets it go': (Matter) => {
    const s = scene(Matter);
    const pin = s.ball(0, 0);
    pin.isStatic = true;
    s.step(30);
    assert.equal(pin.position.y, 0);
    pin.isStatic = false;
    s.step(30);
    near(pin.position.y, 117, 8, 'y');
  },

  'body.isSensor = true written before contact reports the touch and does not block': (Matter) => {
    const s = scene(Matter);
    const floor = s.floor();
    const ball = s.ball(0, 400);
    const log = [];
    s.on('collisionStart collisionEnd', (event) => log.push(`${event.name} ${event.pairs[0].isSensor}`));
    s.step(2);
    floor.isSensor = true;
    s.step(70);
    assert.deepEqual(log, ['collisionStart true', 'collisionEnd true']);
    assert.ok(ball.position.y > 650);
  },

  'position.x and angle written on a static preview stay as written': (Matter) => {
    const s = scene(Matter);
    const preview = s.ball(100, 50, { isStatic: true, collisionFilter: { mask: 0 } });
    for (const x of [140, 90, 300]) {
      preview.position.x = x;
      preview.angle = x / 100;
      s.step(3);
      assert.deepEqual([preview.position.x, preview.position.y, preview.angle], [x, 50, x / 100]);
    }
  },

  'body.mass written directly changes the response to a force but not the fall': (Matter) => {
    const s = scene(Matter);
    const [light, heavy] = [s.box(0, 0), s.box(500, 0)];
    s.step();
    heavy.mass *= 10;
    for (const box of [light, heavy]) Matter.Body.applyForce(box, box.position, { x: 0.02, y: 0 });
    s.step(10);
    near(light.velocity.x / heavy.velocity.x, 10, 0.1, 'speed ratio');
    near(heavy.position.y, light.position.y, 0.01, 'y');
  },

  'writing body.velocity does not move a body, unless it is then passed to setVelocity': (Matter) => {
    const s = scene(Matter, WEIGHTLESS);
    const ball = s.ball(0, 0, { frictionAir: 0 });
    ball.velocity.x = 5;
    s.step(10);
    assert.equal(ball.position.x, 0);
    ball.velocity.x = 5;
    Matter.Body.setVelocity(ball, ball.velocity);
    s.step(10);
    near(ball.position.x, 50, 0.01, 'x');
  },

  'vertices edited in place and passed to setVertices become the new shape': (Matter) => {
    const s = scene(Matter);
    s.floor();
    const box = s.box(100, 300);
    s.step(2);
    for (const v of box.vertices) v.y = box.position.y + (v.y - box.position.y) / 2;
    Matter.Body.setVertices(box, box.vertices);
    s.step(120);
    near(box.area, 800, 0.1, 'area');
    near(box.position.y, 490, 1.5, 'y');
  },

  'world.gravity is engine.gravity, and writing it moves bodies already at rest': (Matter) => {
    const s = scene(Matter);
    s.floor();
    const box = s.box(0, 480);
    s.step(120);
    assert.equal(s.world.gravity, s.engine.gravity);
    s.world.gravity.y = -1;
    s.step(30);
    near(box.position.y, 363, 10, 'y');
  },

  'timing.timeScale = 0 pauses a moving body and = 1 resumes it at the same speed': (Matter) => {
    const s = scene(Matter, WEIGHTLESS);
    const ball = s.ball(0, 0, { frictionAir: 0 });
    Matter.Body.setVelocity(ball, { x: 4, y: 0 });
    for (const [timeScale, x] of [
      [1, 40],
      [0, 40],
      [0.5, 60],
      [1, 100],
    ]) {
      s.engine.timing.timeScale = timeScale;
      s.step(10);
      near(ball.position.x, x, 0.01, `x at time scale ${timeScale}`);
    }
  },

  // Setters used every frame.

  'a static lift moved with setPosition every step raises its load': (Matter) => {
    const s = scene(Matter);
    const lift = s.floor();
    const box = s.box(400, 480);
    s.step(120, (i) => Matter.Body.setPosition(lift, { x: 400, y: 550 - (i + 1) }));
    near(box.position.y, 360, 5, 'y');
  },

  'a player with infinite inertia driven by setVelocity stays upright and stops at a wall': (Matter) => {
    const s = scene(Matter);
    s.floor();
    s.add(Matter.Bodies.rectangle(350, 300, 100, 400, { isStatic: true }));
    const player = s.add(Matter.Bodies.rectangle(100, 460, 30, 80, { inertia: Infinity, friction: 0 }));
    s.step(120, () => Matter.Body.setVelocity(player, { x: 4, y: player.velocity.y }));
    near(player.angle, 0, 1e-9, 'angle');
    near(player.position.x, 285, 5, 'x');
    near(player.position.y, 460, 2, 'y');
  },

  'a fruit held with setStatic, grown with scale and released has its proper mass and size': (Matter) => {
    const s = scene(Matter);
    s.floor();
    const fruit = s.ball(100, 300);
    const { mass } = fruit;
    Matter.Body.setStatic(fruit, true);
    s.step(10);
    assert.equal(fruit.mass, Infinity);
    Matter.Body.setStatic(fruit, false);
    s.step(2);
    Matter.Body.scale(fruit, 2, 2);
    s.step(120);
    assert.equal(fruit.circleRadius, 40);
    near(fruit.mass / mass, 4, 0.01, 'mass ratio');
    near(fruit.position.y, 460, 2, 'y');
  },

  // Constraints and the mouse.

  'a slingshot fires when bodyB is set to null and reloads when it is set to a new body': (Matter) => {
    const s = scene(Matter, WEIGHTLESS);
    const first = s.ball(0, 0, { frictionAir: 0 });
    const sling = s.add(Matter.Constraint.create({ pointA: { x: 0, y: 0 }, bodyB: first, stiffness: 0.02 }));
    Matter.Body.setPosition(first, { x: -100, y: 0 });
    s.until(() => first.position.x > -30);
    sling.bodyB = null;
    s.step(40);
    assert.ok(first.position.x > 100, `x ${first.position.x}`);
    const second = s.ball(0, 80, { frictionAir: 0.2 });
    sling.bodyB = second;
    s.step(200);
    near(distance(second.position, sling.pointA), 0, 3, 'distance from the sling');
  },

  'a constraint whose pointA is the pointer object follows it as it is mutated': (Matter) => {
    const s = scene(Matter, WEIGHTLESS);
    const pointer = { x: 0, y: 0 };
    const ball = s.ball(0, 0, { frictionAir: 0.2 });
    const link = s.add(Matter.Constraint.create({ pointA: pointer, bodyB: ball, length: 0, stiffness: 0.2 }));
    s.step(100, () => {
      pointer.x += 2;
    });
    s.step(60);
    assert.equal(link.pointA, pointer);
    near(ball.position.x, 200, 2, 'x');
  },

  "a constraint whose pointA is another body's position tows without pulling back": (Matter) => {
    const s = scene(Matter, WEIGHTLESS);
    const leader = s.ball(0, 0, { frictionAir: 0 });
    const pet = s.ball(-80, 0, { frictionAir: 0.1 });
    s.add(Matter.Constraint.create({ pointA: leader.position, bodyB: pet, stiffness: 0.5 }));
    Matter.Body.setVelocity(leader, { x: 2, y: 0 });
    s.step(100);
    near(leader.position.x, 200, 0.01, 'leader x');
    near(pet.position.x, 120, 6, 'pet x');
  },

  'constraint.length written every step works as a muscle': (Matter) => {
    const s = scene(Matter, WEIGHTLESS);
    const [a, b] = [0, 200].map((x) => s.ball(x, 0, { frictionAir: 0.1 }));
    const muscle = s.add(Matter.Constraint.create({ bodyA: a, bodyB: b, stiffness: 0.5 }));
    s.step(50, () => {
      muscle.length -= 2;
    });
    s.step(60);
    near(a.position.x, 50, 2, 'left x');
    near(b.position.x, 150, 2, 'right x');
  },

  'pointB turns with its body, so position plus pointB is where to draw the joint': (Matter) => {
    const s = scene(Matter);
    const arm = s.add(Matter.Bodies.rectangle(30, 0, 100, 60, { frictionAir: 0.05 }));
    const hinge = s.add(
      Matter.Constraint.create({
        pointA: { x: 0, y: 0 },
        bodyB: arm,
        pointB: { x: -30, y: 0 },
        length: 0,
        stiffness: 1,
      }),
    );
    s.step(600);
    near(arm.angle, Math.PI / 2, 0.2, 'angle');
    near(hinge.pointB.y, -30, 2, 'pointB.y');
    near(distance(Matter.Vector.add(arm.position, hinge.pointB), hinge.pointA), 0, 2, 'gap at the hinge');
  },

  'a mouse constraint drags from written mouse state, and its listeners can be removed by name': (Matter) => {
    const s = scene(Matter, WEIGHTLESS);
    const element = fakeElement();
    const mouse = Matter.Mouse.create(element);
    mouse.element.removeEventListener('wheel', mouse.mousewheel);
    mouse.element.removeEventListener('touchstart', mouse.mousedown);
    mouse.element.removeEventListener('touchmove', mouse.mousemove);
    mouse.element.removeEventListener('touchend', mouse.mouseup);
    assert.deepEqual([...element.listeners.keys()].sort(), ['mousedown', 'mousemove', 'mouseup']);
    const box = s.box(0, 0, { frictionAir: 0.1 });
    const drag = s.add(Matter.MouseConstraint.create(s.engine, { mouse, constraint: { stiffness: 0.2 } }));
    const log = [];
    Matter.Events.on(drag, 'startdrag enddrag', (event) => log.push(`${event.name} ${event.body === box}`));
    drag.mouse.button = 0;
    s.step();
    s.step(50, () => {
      drag.mouse.position.x += 3;
    });
    s.step(60);
    assert.equal(drag.body, box);
    drag.mouse.button = -1;
    s.step(2);
    assert.deepEqual(log, ['startdrag true', 'enddrag true']);
    near(box.position.x, 150, 3, 'x');
  },

  // Inside collision events.

  'equal fruits are removed and replaced inside collisionStart, many in one step': (Matter) => {
    const s = scene(Matter, WEIGHTLESS);
    for (let i = 0; i < 20; i++) for (const x of [0, 36]) s.ball(i * 200 + x, 0, { size: 1 });
    s.on('collisionStart', ({ pairs }) => {
      for (const { bodyA, bodyB } of pairs) {
        if (bodyA.size !== bodyB.size) continue;
        Matter.Composite.remove(s.world, [bodyA, bodyB]);
        s.ball((bodyA.position.x + bodyB.position.x) / 2, 0, { size: bodyA.size + 1 });
      }
    });
    s.step(10);
    const fruits = [...s.world.bodies].sort((a, b) => a.position.x - b.position.x);
    assert.deepEqual(
      fruits.map((fruit) => fruit.size),
      Array(20).fill(2),
    );
    fruits.forEach((fruit, i) => near(fruit.position.x, i * 200 + 18, 1, 'x'));
  },

  'collisionStart sees the speed from before the impact': (Matter) => {
    const s = scene(Matter, WEIGHTLESS);
    s.floor();
    const ball = s.ball(0, 403, { frictionAir: 0 });
    Matter.Body.setVelocity(ball, { x: 0, y: 8 });
    let impact;
    s.on('collisionStart', () => {
      impact ??= [ball.velocity.y, ball.speed, Matter.Body.getSpeed(ball)];
    });
    s.step(20);
    for (const speed of impact) near(speed, 8, 0.1, 'speed at impact');
    assert.ok(ball.speed < 1);
  },

  'a velocity set inside collisionStart survives the solver, as a bumper needs': (Matter) => {
    const s = scene(Matter);
    s.floor();
    const ball = s.ball(0, 430);
    let kicked = false;
    s.on('collisionStart', () => {
      Matter.Body.setVelocity(ball, { x: 0, y: -12 });
      kicked = true;
    });
    s.until(() => kicked);
    s.step(2);
    near(ball.velocity.y, -11.2, 1.5, 'vy');
  },

  'pair.isActive = false in collisionStart cancels the response for that step': (Matter) => {
    const s = scene(Matter, WEIGHTLESS);
    const [bullet, target] = [s.box(0, 0, { frictionAir: 0 }), s.box(103, 0)];
    Matter.Body.setVelocity(bullet, { x: 5, y: 0 });
    let hit = false;
    s.on('collisionStart', ({ pairs: [pair] }) => {
      pair.isActive = false;
      Matter.Composite.remove(s.world, bullet);
      hit = true;
    });
    s.until(() => hit);
    s.step(10);
    near(bullet.velocity.x, 5, 0.01, 'bullet vx');
    near(target.position.x, 103, 0.01, 'target x');
  },

  'pair.isSensor = true in collisionStart makes a one-way platform': (Matter) => {
    const s = scene(Matter);
    s.add(Matter.Bodies.rectangle(0, 300, 300, 20, { isStatic: true }));
    const player = s.box(0, 400, { inertia: Infinity });
    s.on('collisionStart', ({ pairs: [pair] }) => {
      if (player.velocity.y < 0 && player.position.y > 300) pair.isSensor = true;
    });
    Matter.Body.setVelocity(player, { x: 0, y: -13 });
    s.step(150);
    near(player.position.y, 270, 1.5, 'y');
  },

  'the older body is bodyA, the normal points towards it and supports lie at the contact': (Matter) => {
    for (const floorFirst of [true, false]) {
      const s = scene(Matter);
      const older = floorFirst ? s.floor() : s.box(100, 450);
      if (floorFirst) s.box(100, 450);
      else s.floor();
      let seen = false;
      s.on('collisionStart', ({ pairs: [{ bodyA, collision }] }) => {
        assert.equal(bodyA, older);
        near(collision.normal.y, floorFirst ? 1 : -1, 0.01, 'normal.y');
        near(collision.supports[0].y, 500, 6, 'support y');
        near(collision.supports[0].x, 100, 21, 'support x');
        near(collision.depth, 3, 4, 'depth');
        seen = true;
      });
      s.until(() => seen);
    }
  },

  'a sensor part of a compound player is named in the pair and tells when it is grounded': (Matter) => {
    const s = scene(Matter);
    const floor = s.floor();
    const torso = Matter.Bodies.rectangle(0, 400, 30, 60);
    const foot = Matter.Bodies.rectangle(0, 432, 20, 10, { isSensor: true });
    const player = s.add(Matter.Body.create({ parts: [torso, foot], inertia: Infinity }));
    let grounded = 0;
    s.on('collisionStart collisionEnd', ({ name, pairs }) => {
      for (const pair of pairs.filter((p) => p.bodyA === floor && p.bodyB === foot)) {
        assert.equal(pair.bodyB.parent, player);
        grounded += name === 'collisionStart' ? 1 : -1;
      }
    });
    s.step(150);
    assert.equal(grounded, 1);
    near(torso.position.y, 470, 1.5, 'torso y');
    Matter.Body.setVelocity(player, { x: 0, y: -8 });
    s.step(8);
    assert.equal(grounded, 0);
  },

  'a resting contact is in engine.pairs.list and fires collisionActive each step': (Matter) => {
    const s = scene(Matter);
    const [floor, box] = [s.floor(), s.box(0, 480)];
    s.step(300);
    const touching = s.engine.pairs.list.filter((pair) => pair.isActive);
    assert.ok(touching.length === 1 && touching[0].bodyA === floor && touching[0].bodyB === box);
    const log = [];
    s.on('beforeUpdate collisionStart collisionActive collisionEnd afterUpdate', (e) => log.push(e.name));
    s.step(5);
    assert.deepEqual(log, Array(5).fill(['beforeUpdate', 'collisionActive', 'afterUpdate']).flat());
  },

  'an error thrown by a collision handler reaches the caller and the engine carries on': (Matter) => {
    const s = scene(Matter);
    s.floor();
    const box = s.box(0, 450);
    const faulty = s.on('collisionStart', () => {
      throw new RangeError('game bug');
    });
    assert.throws(() => s.step(60), RangeError);
    Matter.Events.off(s.engine, 'collisionStart', faulty);
    const later = s.box(200, 400);
    s.step(120);
    for (const body of [box, later]) near(body.position.y, 480, 1.5, 'y');
  },

  // Composites and queries.

  'world.bodies may be replaced or spliced, and allBodies is safe to remove from while looping': (Matter) => {
    const s = scene(Matter);
    const dropped = s.box(-100, 0);
    s.world.bodies = [];
    const boxes = [0, 1, 2, 3, 4, 5].map((i) => s.box(i * 100, 0));
    s.step(5);
    assert.equal(dropped.position.y, 0);
    const [spliced] = s.world.bodies.splice(2, 1);
    Matter.Composite.setModified(s.world, true, true, false);
    const { y } = spliced.position;
    s.step(5);
    assert.equal(spliced.position.y, y);
    assert.ok(boxes[3].position.y > y + 5);
    Matter.Composite.allBodies(s.world).forEach((body) => Matter.Composite.remove(s.world, body));
    assert.equal(s.world.bodies.length, 0);
  },

  'queries take any array of bodies, in a world or not, and see a move with no step between': (Matter) => {
    const { Bodies, Body, Query } = Matter;
    const s = scene(Matter, WEIGHTLESS);
    const [inside, ignored, loose] = [s.box(100, 0), s.box(300, 0), Bodies.rectangle(200, 0, 40, 40)];
    s.step();
    const ray = () => Query.ray([inside, loose], { x: 0, y: 0 }, { x: 400, y: 0 }).map((hit) => hit.body.id);
    assert.deepEqual(new Set(ray()), new Set([inside.id, loose.id]));
    Body.setPosition(inside, { x: 100, y: 200 });
    assert.deepEqual(ray(), [loose.id]);
    assert.equal(Query.point([inside, ignored], { x: 105, y: 205 })[0], inside);
    assert.equal(Query.collides(Bodies.circle(290, 0, 5), s.world.bodies).length, 1);
    assert.equal(Matter.Collision.collides(inside, loose), null);
  },

  // Plugins, old names and tuning.

  'a plugin hooks Body.create and Engine.update, and Bodies and Runner go through the hooks': (Matter) => {
    const install = (base) => {
      base.after('Body.create', function () {
        this.plugin.pull ??= 0;
      });
      base.before('Engine.update', (engine) => {
        for (const body of base.Composite.allBodies(engine.world)) {
          base.Body.applyForce(body, body.position, { x: body.plugin.pull * body.mass, y: 0 });
        }
      });
    };
    withPlugin(Matter, { name: 'side-pull', install }, () => {
      const s = scene(Matter, WEIGHTLESS);
      const [plain, pulled] = [s.box(0, 0), s.ball(0, 100, { plugin: { pull: 0.001 } })];
      const runner = Matter.Runner.create({ maxFrameTime: 1000 });
      for (let i = 1; i <= 30; i++) Matter.Runner.tick(runner, s.engine, i * STEP);
      assert.equal(plain.plugin.pull, 0);
      assert.equal(plain.position.x, 0);
      near(pulled.position.x, 115, 15, 'x');
    });
  },

  'the old names World, Engine.run, SAT, Grid and engine.grid are still there': (Matter) => {
    restoring([Matter.Common], () => {
      Matter.Common.logLevel = 0;
      const engine = Matter.Engine.create();
      const [a, b, far] = [0, 30, 300].map((x) => Matter.Bodies.rectangle(x, 0, 40, 40));
      Matter.World.add(engine.world, [a, b]);
      Matter.World.addBody(engine.world, far);
      Matter.World.remove(engine.world, b);
      engine.grid.bucketWidth = 100;
      assert.deepEqual(
        engine.world.bodies.map((body) => body.id),
        [a.id, far.id],
      );
      assert.equal(Matter.SAT.collides(a, b).collided, true);
      assert.equal(Matter.SAT.collides(a, far), null);
      for (const old of [Matter.Engine.run, Matter.Grid.create, Matter.Composites.car]) {
        assert.equal(typeof old, 'function');
      }
    });
  },

  // The field is private, but billiard and breakout games set it as a matter of course.
  'with Resolver._restingThresh lowered a slow ball bounces off a cushion': (Matter) => {
    restoring([Matter.Resolver], () => {
      Matter.Resolver._restingThresh = 0.001;
      const s = scene(Matter, WEIGHTLESS);
      s.floor();
      const ball = s.ball(0, 470, { restitution: 1, friction: 0, frictionAir: 0, inertia: Infinity });
      Matter.Body.setVelocity(ball, { x: 0, y: 0.5 });
      s.step(60);
      near(ball.velocity.y, -0.5, 0.1, 'vy');
    });
  },
});
