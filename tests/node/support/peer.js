// One peer of network.test.js, in a process of its own. It runs the Session of docs/rollback.md as it is written there.
import { readFileSync } from 'node:fs';
import Clatter from '../../../dist/clatter.mjs';

const { Bodies, Body, Composite, Constraint, Engine, Events, Joint } = Clatter;

const page = readFileSync(new URL('../../../docs/rollback.md', import.meta.url), 'utf8');
const recipe = page.split(/^```(?:js)?$/m).find((block) => block.includes('class Session'));
const library = new URL('../../../dist/clatter.mjs', import.meta.url).href;
const { Session } = await import(
  `data:text/javascript,${encodeURIComponent(recipe.replaceAll("'clatter'", `'${library}'`))}`
);

const WINDOW = Number(/WINDOW = (\d+)/.exec(recipe)[1]);
const MOST_SHOTS = 12;

function arena() {
  const engine = Engine.create({ enableSleeping: true });
  const box = (x, y, width, height, more) =>
    Bodies.rectangle(x, y, width, height, { id: Engine.nextId(engine), ...more });
  const heroes = [100, 400, 700].map((x) => box(x, 350, 24, 40, { inertia: Infinity }));
  const [seesaw, bob] = [box(250, 370, 160, 10), box(600, 150, 30, 30)];
  Composite.add(engine.world, [
    [400, -20].map((y) => box(400, y + 10, 900, 20, { isStatic: true })),
    [-10, 810].map((x) => box(x, 200, 20, 440, { isStatic: true })),
    box(400, 310, 300, 20, { isStatic: true, oneWay: { x: 0, y: -1 } }),
    Array.from({ length: 8 }, (_, i) => box(520 + 31 * (i % 2), 385 - 30 * (i >> 1), 30, 30, { sleepThreshold: 15 })),
    [heroes, seesaw, bob, Joint.hinge({ bodyB: seesaw }), Constraint.create({ pointA: { x: 520, y: 60 }, bodyB: bob })],
  ]);
  engine.plugin.game = { heroes: heroes.map(({ id }) => id), shots: [], hits: 0, story: 0 };
  return engine;
}

function play(engine, inputs) {
  const { game } = engine.plugin;
  const find = (id) => Composite.get(engine.world, id, 'body');
  inputs.forEach((input, player) => {
    const hero = find(game.heroes[player]);
    if (input < 9) return Body.setVelocity(hero, { x: input - 4, y: -input });
    const options = { id: Engine.nextId(engine), label: 'shot', collisionFilter: { group: `player ${player}` } };
    const shot = Bodies.circle(hero.position.x, hero.position.y - 26, 5, { ...options, restitution: 0.6 });
    Body.setVelocity(shot, { x: 6 * (input - 11), y: -4 });
    Composite.add(engine.world, shot);
    game.shots.push(shot.id);
  });
  while (game.shots.length > MOST_SHOTS) Composite.remove(engine.world, find(game.shots.shift()));
}

/** The game's `story` sums up every event, in order, by the ids of its bodies. */
function listen(engine) {
  Events.on(engine, 'collisionStart collisionEnd', ({ name, pairs }) => {
    const { game } = engine.plugin;
    for (const { bodyA, bodyB } of pairs) {
      game.story = (Math.imul(game.story, 31) + 7 * bodyA.id + bodyB.id + name.length) | 0;
      if (name === 'collisionEnd' || !game.heroes.includes(bodyA.id) || !game.shots.includes(bodyB.id)) continue;
      game.hits++;
      game.shots = game.shots.filter((id) => id !== bodyB.id);
      Composite.remove(engine.world, bodyB);
    }
  });
  return engine;
}

// Processes have pasts of their own.
for (let i = 0; i < Number(process.argv[2]); i++) Bodies.circle(0, 0, 1);

let session;
process.on('message', ({ bytes, frame, ticks, lateness, invites }) => {
  session ??= new Session(listen(bytes ? Engine.fromBytes(bytes) : arena()), play, frame);
  const records = new Map();
  let replayed = 0;
  for (const messages of ticks) {
    for (const message of messages) session.receive(message);
    replayed += session.frame - session.stale;
    session.advance();
    const settled = session.frame - 1 - lateness;
    const { hash, game } = session.ring[settled % WINDOW] ?? {};
    if (settled >= frame) records.set(settled, `${hash} ${game}`);
  }
  try {
    process.send({ records, replayed, bytes: invites && session.invite(invites) });
  } catch ({ message }) {
    process.send({ refusal: message });
  }
});
