/** The add-on on the published builds of Phaser. Each page holds two copies, and only one gets Clatter. */
import assert from 'node:assert/strict';
import { after, afterEach, before, describe, it } from 'node:test';
import Clatter from '../../dist/clatter.mjs';
import { startBrowser } from './harness.js';
import { GAMES } from './phaser-games.js';

const VERSIONS = { phaser: /^3\.90\./, phaser4: /^4\./ };

const copyOf = (name) => `
  <script src="/node_modules/${name}/dist/phaser.min.js"></script>
  <script src="/node_modules/phaser-matter-collision-plugin/dist/phaser-matter-collision.js"></script>
  <script>(globalThis.copies ??= []).push({ Phaser, Plugin: PhaserMatterCollisionPlugin.default });</script>`;

const pages = Object.fromEntries(
  Object.keys(VERSIONS).map((name) => [
    `/${name}.html`,
    `<!doctype html><link rel="icon" href="data:,"><body>${copyOf(name)}${copyOf(name)}
    <script src="/dist/clatter-phaser.min.js"></script>`,
  ]),
);

/** Lists the places where two trees of facts differ. */
function differences(ours, theirs, slack, path = '') {
  if (typeof ours === 'number' && Math.abs(ours - theirs) <= slack) return [];
  if (Object(ours) !== ours || Object(theirs) !== theirs)
    return Object.is(ours, theirs) ? [] : [`${path}: ${JSON.stringify(ours)}, not ${JSON.stringify(theirs)}`];
  const keys = [...new Set([...Object.keys(ours), ...Object.keys(theirs)])];
  return keys.flatMap((key) => differences(ours[key], theirs[key], slack, `${path}.${key}`));
}

/** Runs in the page, and gives the facts of Phaser's own physics and then of Clatter. */
async function playOnBoth(title) {
  const { startGame } = await import('/tests/browser/phaser-stage.js');
  const { matter, plugin, play } = (await import('/tests/browser/phaser-games.js')).GAMES[title];
  const results = [];
  for (const { Phaser, Plugin } of globalThis.copies) {
    const scene = plugin ? [{ plugin: Plugin, key: 'matterCollision', mapping: 'matterCollision' }] : [];
    const stage = await startGame(Phaser, structuredClone(matter), { plugins: { scene } });
    try {
      results.push(structuredClone(play(stage)));
    } finally {
      stage.stop();
    }
  }
  return results;
}

let session;
before(async () => (session = await startBrowser({ pages })));
after(() => session?.close());

for (const [name, version] of Object.entries(VERSIONS)) {
  describe(name, () => {
    let page;
    const warnings = [];
    before(async () => {
      page = await session.open(`/${name}.html`);
      page.on('console', (message) => message.type() === 'warning' && warnings.push(message.text()));
    });
    after(() => page?.close());
    afterEach(() => assert.deepEqual([...page.errors.splice(0), ...warnings.splice(0)], []));

    /** Plays a function on Clatter alone. */
    const play = (game, matter = {}) =>
      page.evaluate(`import('/tests/browser/phaser-stage.js').then(async ({ startGame }) => {
        const stage = await startGame(Phaser, ${JSON.stringify(matter)});
        try { return (${game})({ ...stage, Clatter }); } finally { stage.stop(); }
      })`);

    it('is installed on one copy, and leaves the name Matter free', async () => {
      assert.match(await page.evaluate('Phaser.VERSION'), version);
      const facts = '[...copies.map(({ Phaser }) => "clatterVersion" in Phaser.Physics.Matter.Matter), typeof Matter]';
      assert.deepEqual(await page.evaluate(facts), [false, true, 'undefined']);
    });

    for (const [title, { slack = 0, expected = {} }] of Object.entries(GAMES)) {
      it(title, async () => {
        const [theirs, ours] = await page.evaluate(playOnBoth, title);
        assert.deepEqual(differences(ours, theirs, slack), []);
        for (const [fact, value] of Object.entries(expected)) assert.deepEqual(ours[fact], value, fact);
      });
    }

    it("installs from its module on Phaser's, twice over, with the engine that the program imports", async () => {
      const facts = await page.evaluate(async (name) => {
        const paths = [`/node_modules/${name}/dist/phaser.esm.min.js`, '/dist/clatter-phaser.mjs', '/dist/clatter.mjs'];
        const [Phaser, { install }, { Joint }] = await Promise.all(paths.map((path) => import(path)));
        const { Matter } = Phaser.Physics.Matter;
        install(Phaser);
        const { create } = Matter.Body;
        install(Phaser);
        return [Matter.Joint === Joint, Matter.Body.create === create];
      }, name);
      assert.deepEqual(facts, [true, true]);
    });

    it('stops a fast sprite at a thin wall', async () => {
      const x = await play(({ add, step }) => {
        add.rectangle(401, 0, 2, 4000, { isStatic: true });
        const bullet = add.image(0, 0, 'speck').setVelocityX(170);
        step(10);
        return bullet.x;
      });
      assert.ok(Math.abs(x - 394) < 1, `${x}`);
    });

    it('takes a liquid into its world, and out again', async () => {
      const [afloat, aground] = await play(({ Clatter: { Liquid, Vertices }, add, floor, step, world }) => {
        floor();
        for (const x of [-5, 205]) add.rectangle(x, 400, 10, 200, { isStatic: true });
        const crate = add.image(100, 380, 'crate', null, { density: 0.0005 });
        const water = Liquid.create({ spacing: 8 });
        world.add(water);
        Liquid.fill(water, Vertices.fromPath('0 404 200 404 200 500 0 500'));
        step(200);
        const { y } = crate;
        world.remove(water);
        step(100);
        return [y, crate.y];
      });
      assert.ok(afloat < 420 && aground > 470, `${afloat}, ${aground}`);
    });

    it('brings a sprite back from a scale of 0', async () => {
      const facts = await play(({ add, floor, step }) => {
        floor();
        const sprites = [add.image(100, 400, 'crate'), add.image(200, 400, 'crate').setCircle(20)];
        const areas = sprites.map(({ body }) => body.area);
        for (const sprite of sprites) sprite.setScale(0);
        const isSpeck = sprites.every(({ body }) => body.area < 1e-3);
        step(5);
        for (const sprite of sprites) sprite.setScale(1);
        step(60);
        return [
          isSpeck,
          ...sprites.flatMap(({ body, y }, i) => [
            (body.area / areas[i]).toFixed(3),
            (body.mass / areas[i]).toFixed(5),
            Math.round(y),
          ]),
        ];
      });
      assert.deepEqual(facts, [true, '1.000', '0.00100', 480, '1.000', '0.00100', 480]);
    });

    it('turns a sprite on a motor, and draws the joint', async () => {
      const [angle, y, isDrawn] = await play(
        ({ add, step, world, Clatter }) => {
          const sail = add.image(400, 123, 'plank');
          world.add(Clatter.Joint.hinge({ bodyB: sail.body, point: { x: 400, y: 123 }, motor: { speed: 0.05 } }));
          step(20);
          return [sail.rotation, sail.y, world.debugGraphic.commandBuffer.includes(world.debugConfig.pinColor)];
        },
        { debug: true },
      );
      assert.ok(Math.abs(angle - 1) < 0.06 && Math.abs(y - 123) < 0.1 && isDrawn, `${angle} ${y} ${isDrawn}`);
    });

    it('walks a sprite as a character over a step, and tells it of a sensor', async () => {
      const facts = await play(({ add, floor, matter, step, world, Clatter }) => {
        floor();
        add.rectangle(300, 496, 200, 8, { isStatic: true, label: 'step' });
        add.rectangle(360, 400, 20, 200, { isStatic: true });
        const coin = add.circle(250, 470, 5, { isStatic: true, isSensor: true });
        const capsule = matter.bodies.capsule(0, 0, 48, 16, { isKinematic: true, angle: Math.PI / 2 });
        const hero = add.sprite(0, 0, 'hero').setExistingBody(capsule).setPosition(100, 470);
        let [move, coins] = [null, 0];
        hero.setOnCollideWith(coin, () => coins++);
        step(80, () => (move = Clatter.Character.move(world.engine, hero.body, { x: 4, y: 4 }, { stepHeight: 10 })));
        return [Math.round(hero.x), Math.round(hero.y), move.ground.label, coins, hero.originX];
      });
      assert.deepEqual(facts, [334, 468, 'step', 1, 0.5]);
    });

    it('casts at sprites, and cuts one into bodies that Phaser can use', async () => {
      const facts = await play(({ add, matter, step, world, Clatter }) => {
        const [near, far] = [100, 300].map((x) => add.image(x, 0, 'crate').setIgnoreGravity(true));
        const ray = Clatter.Query.raycast(world.engine, near.body.position, { x: 500, y: 0 });
        const sweep = matter.query.sweep(world.getAllBodies(), near.body, { x: 500, y: 0 });
        const halves = Clatter.Bodies.slice(far.body, { x: 300, y: -50 }, { x: 300, y: 50 });
        far.destroy();
        const sprites = halves.map((half) => add.image(0, 0, 'speck').setExistingBody(half));
        let hits = 0;
        for (const sprite of sprites) sprite.setOnCollideWith(near, () => hits++);
        near.setVelocityX(10);
        step(30);
        return [
          ray.body.id === sweep.body.id,
          Math.round(ray.distance),
          Math.round(sweep.distance),
          hits,
          ...sprites.map(({ y }) => Math.abs(y) < 1),
        ];
      });
      assert.deepEqual(facts, [true, 180, 160, 1, true, true]);
    });

    it('rolls sprites back, and plays the same again', async () => {
      const [first, second] = await play(({ add, floor, matter, world, Clatter: { Engine } }) => {
        floor();
        const crates = Array.from({ length: 12 }, (_, i) => add.image(400 + 7 * i, 400 - 45 * i, 'crate'));
        crates[5].body.gravityScale.y = 0.5;
        let hits = 0;
        crates[2].setOnCollide(() => hits++);
        matter.step();
        const snapshot = Engine.snapshot(world.engine);
        return [0, 1].map(() => {
          Engine.restore(world.engine, snapshot);
          hits = 0;
          for (let i = 0; i < 90; i++) {
            if (i === 30) crates[9].setIgnoreGravity(true);
            if (i === 40) world.remove(crates[3]);
            if (i === 50) add.circle(400, 300, 10);
            matter.step();
          }
          return {
            hits,
            count: world.getAllBodies().length,
            places: crates.map(({ x, y, rotation }) => [x, y, rotation]),
          };
        });
      });
      assert.ok(first.hits > 0);
      assert.deepEqual(second, first);
    });

    it('saves a world of sprites as text and as bytes, which open as plain engines', async () => {
      const [played, ...opened] = await play(({ add, floor, matter, world, Clatter: { Engine } }) => {
        floor();
        add.image(100, 400, 'crate').setOnCollide(() => {});
        add.image(200, 400, 'crate', null, { ignoreGravity: true });
        matter.step();
        const { engine } = world;
        return [engine, Engine.deserialize(Engine.serialize(engine)), Engine.fromBytes(Engine.toBytes(engine))].map(
          (each) => {
            for (let i = 0; i < 90; i++) Engine.update(each);
            return each.world.bodies.map(({ position }) => Math.round(position.y));
          },
        );
      });
      assert.deepEqual(played, [550, 480, 400]);
      assert.deepEqual(opened, [played, played]);
      for (const warning of warnings.splice(0))
        assert.match(warning, /is a function or an instance of a class, and is left out/);
    });

    it('changes nothing for a plain engine on the page', async () => {
      const plain = ({ Clatter: { Bodies, Common, Composite, Engine, Resolver }, add, step }) => {
        Common._seed = 0;
        const engine = Engine.create();
        const bodies = [0, 1, 2].map((i) => {
          add?.circle(0, 0, 5);
          const options = { ignoreGravity: true, friction: 0.01, restitution: 0.8, velocity: { x: 4, y: 0 } };
          return Bodies.rectangle(0, -30 * i, 20, 20, options);
        });
        Composite.add(engine.world, [...bodies, Bodies.rectangle(0, 100, 4000, 20, { isStatic: true })]);
        for (let i = 0; i < 100; i++) (Engine.update(engine), step?.());
        return [
          Engine.hash(engine),
          Object.keys(bodies[0]),
          bodies.map(({ render }) => render),
          Resolver._restingThresh,
        ];
      };
      assert.deepEqual(await play(plain, { restingThresh: 9 }), structuredClone(plain({ Clatter })));
    });
  });
}
