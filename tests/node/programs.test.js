// Whole scenes of the kinds that people build with Matter.js. Each is chaotic in its details, so the libraries are
// compared on what a person watching would notice.
import assert from 'node:assert/strict';
import { distance, scene } from './support/idiom-helpers.js';
import { testAgainstMatter } from './support/libraries.js';
import { xy } from './support/states.js';

// An 800 by 600 room.
function room(Matter, options) {
  const s = scene(Matter, options);
  Matter.Common._seed = 1;
  const wall = (...box) => s.add(Matter.Bodies.rectangle(...box, { isStatic: true }));
  return {
    ...s,
    wall,
    walls: [wall(400, -25, 900, 50), wall(400, 625, 900, 50), wall(-25, 300, 50, 700), wall(825, 300, 50, 700)],
  };
}

const mean = (list, read) => list.reduce((sum, each) => sum + read(each), 0) / list.length;
const height = (bodies) => 600 - mean(bodies, (body) => body.position.y);

function assertInRoom(bodies) {
  const lost = bodies.filter(({ position: { x, y } }) => !(x > 0 && x < 800 && y > 0 && y < 600));
  assert.equal(lost.length, 0, 'bodies left the room');
}

const PROGRAMS = {
  'a heap of mixed, rounded shapes settles about as high': [
    // Matter.js's piles creep flatter.
    { rel: 0.25 },
    (s, { Bodies, Common, Composites }) => {
      const { bodies } = s.add(
        Composites.stack(30, 20, 10, 5, 2, 2, (x, y, column) => {
          const chamfer = column % 3 ? null : { radius: 8 };
          if (column % 2) return Bodies.rectangle(x, y, Common.random(25, 70), Common.random(25, 50), { chamfer });
          return Bodies.polygon(x, y, Math.round(Common.random(1, 8)), Common.random(20, 35), { chamfer });
        }),
      );
      s.step(400);
      assertInRoom(bodies);
      return height(bodies);
    },
  ],

  'grains pour down zigzag ramps as soon': [
    { rel: 0.15 },
    (s, { Bodies, Body, Composites }) => {
      Body.setAngle(s.wall(250, 200, 560, 20), 0.2);
      Body.setAngle(s.wall(550, 400, 560, 20), -0.2);
      const grain = (x, y) => Bodies.circle(x, y, 12, { friction: 0.00001, restitution: 0.5 });
      const { bodies } = s.add(Composites.stack(30, 10, 12, 4, 1, 1, grain));
      return [100, 150, 400].map((steps) => (s.step(steps), 600 - height(bodies)));
    },
  ],

  'a slack bridge under a load sags as low': [
    { abs: 12 },
    (s, { Bodies, Body, Composite, Composites, Constraint }) => {
      const options = {
        collisionFilter: { group: Body.nextGroup(true) },
        chamfer: 5,
        density: 0.005,
        frictionAir: 0.05,
      };
      const deck = Composites.stack(150, 250, 14, 1, 0, 0, (x, y) => Bodies.rectangle(x - 15, y, 50, 18, options));
      Composites.chain(deck, 0.3, 0, -0.3, 0, { stiffness: 0.99, length: 0.0001 });
      const ends = [
        [deck.bodies[0], 200, -22],
        [deck.bodies.at(-1), 600, 22],
      ];
      for (const [bodyB, x, offset] of ends) {
        Composite.add(
          deck,
          Constraint.create({ pointA: { x, y: 260 }, bodyB, pointB: { x: offset, y: 0 }, length: 2, stiffness: 0.9 }),
        );
      }
      s.add(deck);
      s.step(100);
      const load = s.box(400, 200);
      s.step(300);
      return [deck.bodies[7].position.y, load.position.y];
    },
  ],

  'a seesaw throws its load': [
    { rel: 0.3 },
    (s, { Bodies, Body, Constraint }) => {
      const collisionFilter = { group: Body.nextGroup(true) };
      const plank = s.add(Bodies.rectangle(400, 520, 320, 20, { collisionFilter }));
      s.add([Constraint.create({ bodyA: plank, pointB: { ...plank.position }, stiffness: 1, length: 0 })]);
      s.wall(260, 565, 20, 70);
      const load = s.box(265, 490);
      s.add(Bodies.circle(540, 150, 45, { density: 0.005 }));
      let top = 0;
      s.step(120, () => (top = Math.max(top, height([load]))));
      return top;
    },
  ],

  'a car rolls down a ramp as far': [
    { rel: 0.2 },
    (s, { Body, Composites }) => {
      Body.setAngle(s.wall(400, 350, 900, 20), 0.2);
      const car = s.add(Composites.car(130, 230, 150, 30, 30));
      s.step(150);
      return [car.bodies[0].position.x - 130, car.bodies[0].angle];
    },
  ],

  "a Newton's cradle passes its swing to the far ball": [
    { rel: 0.25, abs: 12 },
    (s, { Body, Composites }) => {
      const { bodies } = s.add(Composites.newtonsCradle(280, 100, 5, 30, 200));
      const rests = bodies.map(({ position }) => position.x);
      Body.translate(bodies[0], { x: -160, y: -80 });
      s.step(85);
      return bodies.map(({ position }, i) => position.x - rests[i]);
    },
  ],

  'a cloth drapes as low, and a soft block stands as tall': [
    { rel: 0.08 },
    (s, { Body, Composites }) => {
      const thread = { friction: 0.00001, collisionFilter: { group: Body.nextGroup(true) } };
      const cloth = s.add(Composites.softBody(40, 60, 14, 10, 5, 5, false, 8, thread, { stiffness: 0.06 }));
      for (const body of cloth.bodies.slice(0, 14)) body.isStatic = true;
      const block = s.add(Composites.softBody(500, 300, 5, 5, 0, 0, true, 18, { friction: 0.05, frictionStatic: 0.1 }));
      s.step(400);
      return [cloth.bodies.at(-7).position.y, height(block.bodies)];
    },
  ],

  'a wrecking ball knocks a wall down': [
    { rel: 0.4 },
    // One swing's outcome varies by a third, so this is the mean of several.
    (_, Matter) =>
      mean([70, 70.2, 70.4, 70.6, 70.8, 71], (from) => {
        const { Bodies, Composites, Constraint } = Matter;
        const s = room(Matter);
        const { bodies } = s.add(Composites.stack(420, 240, 5, 9, 0, 0, (x, y) => Bodies.rectangle(x, y, 40, 40)));
        const bodyB = s.add(Bodies.circle(from, 330, 50, { density: 0.04, frictionAir: 0.005 }));
        s.add(Constraint.create({ pointA: { x: 340, y: 120 }, bodyB }));
        s.step(400);
        assertInRoom(bodies);
        return height(bodies);
      }),
  ],

  'a doll of overlapping limbs and short rods lands in one piece': [
    { abs: 12 },
    (s, { Bodies, Body, Constraint }) => {
      const collisionFilter = { group: Body.nextGroup(true) };
      const limb = (x, y, width, length) =>
        s.add(Bodies.rectangle(x, y, width, length, { collisionFilter, chamfer: { radius: 8 } }));
      const chest = limb(400, 200, 50, 80);
      const links = [
        [-35, -15],
        [35, -15],
        [-15, 60],
        [15, 60],
      ].flatMap(([x, y]) => {
        const [upper, lower] = [limb(400 + x, 200 + y, 18, 44), limb(400 + x, 245 + y, 18, 56)];
        return [
          Constraint.create({
            bodyA: chest,
            pointA: { x: 0.7 * x, y: y - 20 },
            bodyB: upper,
            pointB: { x: 0, y: -12 },
            stiffness: 0.6,
          }),
          Constraint.create({
            bodyA: upper,
            pointA: { x: 0, y: 16 },
            bodyB: lower,
            pointB: { x: 0, y: -24 },
            stiffness: 0.6,
          }),
        ];
      });
      s.add(links);
      Body.setAngularVelocity(chest, 0.2);
      s.step(500);
      return [
        height([chest]),
        10 * Math.max(...links.map((link) => Math.abs(Constraint.currentLength(link) - link.length))),
        50 * chest.speed,
      ];
    },
  ],

  'a static platform driven by setPosition carries its box to and fro': [
    { abs: 8 },
    (s, { Body }) => {
      const platform = s.wall(400, 400, 300, 20);
      const box = s.box(400, 370);
      s.on('beforeUpdate', ({ timestamp }) =>
        Body.setPosition(platform, { x: 400 + 100 * (1 - Math.cos(timestamp / 600)), y: 400 }, true),
      );
      return [60, 60, 60].map((steps) => (s.step(steps), xy(box.position)));
    },
  ],

  'a static platform given its velocity and then its place carries its box too': [
    { abs: 8 },
    (s, { Body }) => {
      const platform = s.wall(200, 400, 300, 20);
      const box = s.box(200, 370);
      s.step(10);
      s.step(150, () => {
        Body.setVelocity(platform, { x: 1.5, y: 0 });
        Body.setPosition(platform, { x: platform.position.x + 1.5, y: 400 });
      });
      return xy(box.position);
    },
  ],

  'a static belt given a velocity once conveys for ever, and stays where it is': [
    { abs: 10 },
    (s, { Body }) => {
      const belt = s.wall(400, 400, 700, 20);
      const box = s.box(100, 370);
      Body.setVelocity(belt, { x: 2, y: 0 });
      s.step(150);
      return [xy(box.position), xy(belt.position)];
    },
  ],

  'an explosion in slow motion throws a pile as high': [
    { rel: 0.2 },
    (s, { Bodies, Body, Common, Composites }) => {
      const { bodies } = s.add(Composites.stack(100, 540, 12, 2, 20, 0, (x, y) => Bodies.rectangle(x, y, 30, 30)));
      s.step(30);
      for (const body of bodies)
        Body.applyForce(body, body.position, { x: 0, y: -body.mass * Common.random(0.03, 0.05) });
      s.step(60, (i) => (s.engine.timing.timeScale = Math.max(0.1, 1 - i / 40)));
      return height(bodies);
    },
  ],

  'a composite turned and scaled on every update keeps its form': [
    { abs: 0.5 },
    (s, { Bodies, Composite, Composites }) => {
      s.engine.gravity.y = 0;
      const grid = s.add(Composites.stack(300, 200, 3, 3, 25, 25, (x, y) => Bodies.rectangle(x, y, 30, 30)));
      s.on('afterUpdate', () => {
        Composite.rotate(grid, 0.01, { x: 400, y: 300 });
        Composite.scale(grid, 1.002, 1.002, { x: 400, y: 300 });
      });
      s.step(100);
      return grid.bodies.map((body) => [xy(body.position), body.area]);
    },
  ],

  'a cross of parts on a pin, and a weight on a spring from it, hang alike': [
    { abs: 4 },
    (s, { Bodies, Body, Constraint }) => {
      const cross = s.add(
        Body.create({
          parts: [Bodies.rectangle(400, 200, 160, 20), Bodies.rectangle(400, 200, 20, 160)],
          frictionAir: 0.1,
        }),
      );
      const weight = s.ball(470, 330, { frictionAir: 0.05, density: 0.01 });
      s.add(Constraint.create({ pointA: { x: 400, y: 200 }, bodyB: cross, length: 0 }));
      s.add(Constraint.create({ bodyA: cross, pointA: { x: 70, y: 0 }, bodyB: weight, stiffness: 0.1 }));
      s.step(1500);
      return [xy(weight.position), distance(cross.position, { x: 400, y: 200 })];
    },
  ],

  'boxes spawned overlapping are eased apart, not fired': [
    { abs: 12 },
    (s, { Bodies }) => {
      s.engine.gravity.y = 0;
      const boxes = [380, 400].map((x) => s.add(Bodies.rectangle(x, 300, 60, 80)));
      s.step(30);
      return boxes.map((box) => [box.position.x, 100 * box.speed]);
    },
  ],

  'a heap falls asleep, and wakes when struck': [
    { abs: 3 },
    (s, { Bodies, Composites }) => {
      s.engine.enableSleeping = true;
      const { bodies } = s.add(Composites.pyramid(250, 470, 7, 4, 0, 0, (x, y) => Bodies.rectangle(x, y, 30, 30)));
      s.step(300);
      const asleep = bodies.filter((body) => body.isSleeping).length;
      s.ball(355, 300, { density: 0.01 });
      s.step(50);
      return [asleep, bodies[0].isSleeping];
    },
  ],
};

for (const [name, [tolerance, program]] of Object.entries(PROGRAMS)) {
  testAgainstMatter(name, (Matter) => program(room(Matter), Matter), tolerance);
}

testAgainstMatter('a game that polls for hits sees every shot that bounces, until it is taken away', (Matter) => {
  const { Body, Collision, Query } = Matter;
  return Array.from({ length: 8 }, (_, i) => {
    const s = scene(Matter, { gravity: { y: 0 } });
    const [shot, target, bystander] = [s.ball(i, 0, { restitution: 0.8 }), s.box(200, 0), s.box(200, 100)];
    const poll = () => [
      Boolean(Collision.collides(shot, target)),
      Query.collides(shot, [bystander, target]).length,
      Query.collides(target, [shot]).length,
      Query.collides(shot, [bystander]).length,
    ];
    Body.setVelocity(shot, { x: 15, y: 0 });
    s.until(() => poll()[0], 30);
    const atHit = poll();
    Body.setPosition(shot, { x: 0, y: 0 });
    return [atHit, poll()];
  });
});
