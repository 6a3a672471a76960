// Vue's watchers, and Node's console, on objects whose fields are accessors.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inspect } from 'node:util';
import { reactive, readonly, watch } from '@vue/reactivity';
import Vue from 'vue2';
import { Clatter, testAgainstMatter } from './support/libraries.js';
import { floorScene } from './support/replacing.js';

const FRAMEWORKS = {
  'Vue 3': { wrap: reactive, watch },
  'Vue 2': { wrap: Vue.observable, watch: (read, heard) => Vue.watch(read, heard, { flush: 'sync' }) },
};

const PATHS = `position.y angle velocity.y speed angularVelocity angularSpeed isSleeping motion sleepCounter anglePrev
  positionPrev.y bounds.max.y vertices.0.y axes.0.x force.x parts.1.position.y parts.1.bounds.min.y`.split(/\s+/);
const valueAt = (body, path) => path.split('.').reduce((value, key) => value[key], body);

for (const [name, { wrap, watch }] of Object.entries(FRAMEWORKS)) {
  /** For each path, whether its watcher has fired and has the present value. */
  function watchAll(body, paths) {
    const heard = {};
    const first = {};
    for (const path of paths) {
      first[path] = valueAt(body, path);
      watch(
        () => valueAt(body, path),
        (value) => (heard[path] = value),
      );
    }
    return {
      silent: () => paths.filter((path) => !(path in heard)),
      behind: () => paths.filter((path) => (heard[path] ?? first[path]) !== valueAt(body, path)),
    };
  }

  testAgainstMatter(`${name} hears of every change while a compound falls, lands and sleeps`, (Matter) => {
    const { Bodies, Body, Composite, Engine } = Matter;
    const engine = wrap(floorScene(Matter, { enableSleeping: true }).engine);
    const parts = [Bodies.rectangle(0, 200, 40, 40), Bodies.rectangle(40, 200, 40, 40)];
    Composite.add(engine.world, Body.create({ parts, angle: 0.3 }));
    const body = engine.world.bodies[1];
    const watchers = watchAll(body, PATHS);
    body.force.x = 1e-3;
    const behind = new Set();
    for (let i = 0; i < 250; i++) {
      Engine.update(engine, 1000 / 60);
      for (const path of watchers.behind()) behind.add(path);
    }
    return { silent: watchers.silent(), behind: [...behind], isSleeping: body.isSleeping };
  });

  testAgainstMatter(`${name} hears of what Body's functions change, with no engine`, ({ Bodies, Body }) => {
    const body = wrap(Bodies.rectangle(0, 0, 40, 40));
    const watchers = watchAll(body, [
      'speed',
      'angularVelocity',
      'angularSpeed',
      'mass',
      'inertia',
      'isStatic',
      'friction',
      'bounds.max.x',
    ]);
    Body.setVelocity(body, { x: 3, y: 4 });
    Body.setAngularVelocity(body, 0.1);
    Body.scale(body, 2, 2);
    const behind = watchers.behind();
    Body.setStatic(body, true);
    return [behind, watchers.behind(), watchers.silent()];
  });

  test(`being watched by ${name} changes no bit`, () => {
    const hashes = [wrap, (engine) => engine].map((maybeWrap) => {
      const s = floorScene(Clatter, { enableSleeping: true });
      for (let i = 0; i < 5; i++) s.box(9 * i, 50 * i);
      const engine = maybeWrap(s.engine);
      watchAll(engine.world.bodies[1], ['speed', 'bounds.min.x']);
      for (let i = 0; i < 200; i++) Clatter.Engine.update(engine);
      return Clatter.Engine.hash(engine);
    });
    assert.equal(hashes[0], hashes[1]);
  });
}

test('a body that was read through a read-only proxy still has its bounds kept current', () => {
  const s = floorScene(Clatter);
  const box = s.box(0, 0);
  const { bounds } = box;
  Clatter.Body.getSpeed(readonly(box));
  s.run(200);
  assert.ok(Math.abs(bounds.max.y - 300) < 0.5);
});

function landed() {
  const s = floorScene(Clatter);
  const box = s.box(0, 280, { friction: 0.25 });
  const constraint = s.add(Clatter.Constraint.create({ bodyA: box, bodyB: s.box(100, 280) }));
  let pair;
  Clatter.Events.on(s.engine, 'collisionStart', ({ pairs }) => ([pair] = pairs));
  s.run(20);
  return { box, constraint, pair, engine: s.engine, 'reactive body': reactive(box) };
}

for (const name of Object.keys(landed())) {
  test(`Node prints the values in a ${name}, to any depth`, () => {
    const object = landed()[name];
    assert.doesNotMatch(inspect(object), /Getter|_clatter/);
    const whole = inspect(object, { depth: null });
    assert.doesNotMatch(whole, /Getter|_clatter/);
    assert.match(whole, /friction: 0\.25/);
  });
}

test('Node prints what a body and an engine hold now', () => {
  const { box, engine } = landed();
  box.score = 7;
  assert.match(inspect(box), /parent: \[Circular[^]*score: 7/);
  delete box.score;
  Clatter.Body.setVelocity(box, { x: 3, y: 4 });
  assert.match(inspect(box), /\bspeed: 5,/);
  assert.doesNotMatch(inspect(box), /score/);
  assert.match(inspect(engine), /\blist: \[ \[Object\], \[Object\] \]/);
});
