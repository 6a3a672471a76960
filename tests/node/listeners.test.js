// What games build on collision events: jumping, breaking, and opening and closing.
import { WEIGHTLESS, scene } from './support/idiom-helpers.js';
import { testAgainstMatter } from './support/libraries.js';

const UPRIGHT = { inertia: Infinity };

// Logs each event with the number of its update.
function logOf(s, names) {
  const log = [];
  s.on(names, ({ name, timestamp }) => log.push(`${name} ${Math.round(timestamp * 0.06)}`));
  return log;
}

const GROUNDS = {
  'a floor': (s) => s.floor(),
  'a seam between tiles': (s) => [-30, 10].forEach((x) => s.box(x, 520, { isStatic: true })),
  'a crate': (s) => s.floor() && s.box(0, 480),
};
const JUMPS = {
  velocity: ({ Body }, hero) => Body.setVelocity(hero, { x: 0, y: hero.velocity.y - 7 }),
  force: ({ Body }, hero) => Body.applyForce(hero, hero.position, { x: 0, y: -0.04 }),
};

for (const [ground, lay] of Object.entries(GROUNDS)) {
  for (const [by, jump] of Object.entries(JUMPS)) {
    testAgainstMatter(`a hero who jumps from ${ground} by ${by} is off the ground in that update`, (Matter) => {
      const s = scene(Matter);
      lay(s);
      const hero = s.box(0, 430, UPRIGHT);
      s.step(60);
      const seen = [];
      s.on('collisionActive collisionEnd', ({ name, pairs }) => {
        if (pairs.some((pair) => pair.bodyB === hero)) seen.push(name);
      });
      jump(Matter, hero);
      s.step();
      return seen;
    });
  }
}

// A ball that flies at a box, and what a listener does to the two.
function strike(Matter, options, listener) {
  const s = scene(Matter, WEIGHTLESS);
  const brick = s.box(100, 0, { frictionAir: 0, ...UPRIGHT });
  const ball = s.ball(0, 0, { frictionAir: 0, restitution: options.restitution, ...UPRIGHT });
  Matter.Body.setStatic(brick, options.isStatic);
  Matter.Body.setVelocity(ball, { x: 7, y: 0 });
  const log = logOf(s, 'collisionStart collisionEnd');
  s.on('collisionStart', () => listener(Matter, s.world, ball, brick));
  s.step(20);
  return { log, ball: ball.velocity.x, brick: brick.velocity.x };
}

const EDITS = {
  'removes the brick': ({ Composite }, world, ball, brick) => Composite.remove(world, brick),
  'removes the ball': ({ Composite }, world, ball) => Composite.remove(world, ball),
  'clears a mask': (Matter, world, ball, brick) => (brick.collisionFilter.mask = 0),
  'moves the brick away': ({ Body }, world, ball, brick) => Body.setPosition(brick, { x: 0, y: 900 }),
  'moves the ball away': ({ Body }, world, ball) => Body.setPosition(ball, { x: 0, y: 900 }),
};

for (const [name, edit] of Object.entries(EDITS)) {
  testAgainstMatter(
    `a blow still lands when its listener ${name}`,
    (Matter) => [true, false].map((isStatic) => strike(Matter, { isStatic, restitution: isStatic ? 1 : 0 }, edit)),
    { abs: 0.3 },
  );
}

testAgainstMatter(
  'a blow still lands when its listener makes a sensor of the brick',
  (Matter) => strike(Matter, { isStatic: true, restitution: 1 }, (_, world, ball, brick) => (brick.isSensor = true)),
  { abs: 0.3 },
);

testAgainstMatter('a static brick that its listener lets go is knocked away', (Matter) => {
  const letGo = ({ Body }, world, ball, brick) => Body.setStatic(brick, false);
  return strike(Matter, { isStatic: true, restitution: 1 }, letGo).brick > 2;
});

testAgainstMatter(
  'a door that closes on a body lets it through, and stops it on its way back',
  (Matter) => {
    const s = scene(Matter, WEIGHTLESS);
    const door = s.box(100, 0, { isStatic: true, isSensor: true });
    const hero = s.box(1, 0, { frictionAir: 0, ...UPRIGHT });
    s.step(100, (i) => {
      door.isSensor = i < 20;
      Matter.Body.setVelocity(hero, { x: i < 50 ? 4 : -4, y: 0 });
    });
    return hero.position.x;
  },
  { abs: 1 },
);

testAgainstMatter(
  'a floor that becomes a sensor holds a box until it has jumped',
  (Matter) => {
    const s = scene(Matter);
    const [floor, hero] = [s.floor(), s.box(0, 479, UPRIGHT)];
    s.step(20);
    floor.isSensor = true;
    s.step(40);
    const held = hero.position.y;
    Matter.Body.setVelocity(hero, { x: 0, y: -3 });
    s.step(40);
    return [held, hero.position.y];
  },
  { abs: 1 },
);

testAgainstMatter(
  'a blow starts as deep as the update would take it, and a sensor reports its present depth',
  (Matter) =>
    [false, true].map((isSensor) => {
      const s = scene(Matter, WEIGHTLESS);
      s.box(100, 0, { isStatic: true, isSensor });
      Matter.Body.setVelocity(s.box(0, 0), { x: 9, y: 0 });
      const depths = [];
      s.on(isSensor ? 'collisionActive' : 'collisionStart', ({ pairs }) => depths.push(pairs[0].collision.depth));
      s.step(10);
      return depths;
    }),
  { abs: 0.01 },
);

testAgainstMatter('a hero whom a listener launches from the floor is never active on it', (Matter) => {
  const s = scene(Matter);
  s.floor();
  const hero = s.box(0, 300, UPRIGHT);
  const log = logOf(s, 'collisionStart collisionActive collisionEnd');
  s.on('collisionStart', () => Matter.Body.setVelocity(hero, { x: 0, y: -10 }));
  s.step(60);
  return log;
});

testAgainstMatter('a listener may update its own engine', (Matter) => {
  const s = scene(Matter);
  s.floor();
  s.box(0, 470);
  let calls = 0;
  s.on('collisionStart', () => calls++ || s.step());
  s.step(20);
  return s.engine.timing.timestamp;
});

testAgainstMatter('a game that polls a detector sees a bounce', (Matter) => {
  const s = scene(Matter, WEIGHTLESS);
  const bodies = [s.box(100, 0, { isStatic: true }), s.ball(0, 0, { restitution: 1 })];
  const detector = Matter.Detector.create({ bodies });
  Matter.Body.setVelocity(bodies[1], { x: 7, y: 0 });
  const counts = [];
  s.step(15, () => counts.push(Matter.Detector.collisions(detector).length));
  return counts;
});

testAgainstMatter('a piece that passes flush between walls starts no pair', (Matter) => {
  const s = scene(Matter);
  for (const x of [-40, 40]) s.box(x, 100, { isStatic: true });
  const piece = s.box(0, 0);
  const log = logOf(s, 'collisionStart');
  s.step(60);
  return [log, Math.round(piece.position.y)];
});

testAgainstMatter(
  'a sensor holds what lands on it if a listener makes the pair solid',
  (Matter) => {
    const s = scene(Matter);
    s.floor({ isSensor: true });
    const bodies = [s.box(0, 300), s.ball(100, 400)];
    s.on('collisionStart', ({ pairs }) => pairs.forEach((pair) => (pair.isSensor = false)));
    s.step(100);
    return bodies.map(({ position }) => position.y);
  },
  { abs: 0.5 },
);

testAgainstMatter(
  'a ball that its listener makes a sensor stays on the floor that it landed on',
  (Matter) => {
    const s = scene(Matter);
    s.floor();
    const ball = s.ball(0, 400);
    s.on('collisionStart', () => (ball.isSensor = true));
    s.step(80);
    return ball.position.y;
  },
  { abs: 0.5 },
);

testAgainstMatter(
  'a hero whom a listener puts back at rest does not take the blow along',
  (Matter) => {
    const s = scene(Matter, WEIGHTLESS);
    const [enemy, hero] = [s.box(200, 0), s.box(0, 0)];
    Matter.Body.setVelocity(enemy, { x: -6, y: 0 });
    s.on('collisionStart', () => Matter.Body.set(hero, { position: { x: 0, y: 300 }, velocity: { x: 0, y: 0 } }));
    s.step(50);
    return [hero.speed, enemy.speed];
  },
  { abs: 0.1 },
);

testAgainstMatter("a car's wheels leave the ground in the update in which its chassis jumps", (Matter) => {
  const s = scene(Matter);
  s.floor();
  const [chassis] = s.add(Matter.Composites.car(0, 460, 100, 20, 20)).bodies;
  s.step(60);
  const log = logOf(s, 'collisionActive collisionEnd');
  Matter.Body.applyForce(chassis, chassis.position, { x: 0, y: -0.2 });
  s.step(2);
  return log;
});
