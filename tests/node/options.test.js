// What the engine in wasm is told of an engine's and a body's options.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import Matter from '../../dist/clatter.mjs';
import { BODY_OPTIONS, WORLD_OPTIONS } from '../../web/lib/wasm/layouts.js';
import { recordCalls } from '../determinism/record.js';

const { Bodies, Composite, Engine } = Matter;
const calls = recordCalls();

/** The record that an update sends, which ends the line of its call. */
function sent(engine, name, layout) {
  calls.length = 0;
  Engine.update(engine);
  const line = calls.find((each) => each.startsWith(name));
  return line?.split(' ').slice(-layout.LENGTH).map(Number);
}

const sentRods = (engine) => sent(engine, 'clt_world_configure', WORLD_OPTIONS)?.[WORLD_OPTIONS.stretchyRods];

test('stretchyRods is off by default, and is sent when it is given or written', () => {
  assert.equal(sentRods(Engine.create()), 0);
  const engine = Engine.create({ stretchyRods: true });
  assert.equal(sentRods(engine), 1);
  assert.equal(sentRods(engine), undefined);
  engine.stretchyRods = false;
  assert.equal(sentRods(engine), 0);
});

test('stretchyRods is saved only when it is on, and is rolled back', () => {
  const engine = Engine.create();
  const snapshot = Engine.snapshot(engine);
  assert.doesNotMatch(Engine.serialize(engine), /stretchyRods/);
  engine.stretchyRods = 1;
  assert.equal(Engine.deserialize(Engine.serialize(engine)).stretchyRods, true);
  Engine.restore(engine, snapshot);
  assert.equal(engine.stretchyRods, false);
});

test('a negative frictionStatic is kept on the body, and sent as 0', () => {
  const engine = Engine.create();
  const body = Bodies.circle(0, 0, 5, { frictionStatic: -1, frictionAir: -0.5 });
  Composite.add(engine.world, body);
  const options = sent(engine, 'clt_body_create', BODY_OPTIONS);
  assert.deepEqual(
    [body.frictionStatic, options[BODY_OPTIONS.staticFriction], options[BODY_OPTIONS.drag]],
    [-1, 0, -0.5],
  );
});

test('the defaults that version 1 files leave out stay what they were', () => {
  const engine = Engine.create();
  const defaults = {
    friction: 0.1,
    restitution: 0,
    frictionStatic: 0.5,
    frictionAir: 0.01,
    timeScale: 1,
    sleepThreshold: 60,
    gravityScale: 1,
    maxSpeed: Infinity,
    surfaceSpeed: 0,
    isSensor: false,
    isBullet: false,
  };
  Composite.add(engine.world, Bodies.circle(0, 0, 5, defaults));
  const [saved] = JSON.parse(Engine.serialize(engine)).bodies;
  assert.deepEqual(
    Object.keys(defaults).filter((name) => name in saved),
    [],
  );
});
