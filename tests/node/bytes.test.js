import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DETOURS, busyWorld, futureOf } from './support/busy-world.js';
import { run } from './support/feel-scenes.js';
import { fakeElement, scene } from './support/idiom-helpers.js';
import { Clatter, warningsOf } from './support/libraries.js';

const { Bodies, Body, Composite, Constraint, Engine, Events, Mouse, MouseConstraint } = Clatter;

const joined = (engine) => Engine.fromBytes(Engine.toBytes(engine));

function assertRunsAlike(engine, copy, steps) {
  for (let i = 0; i <= steps; i++) {
    assert.equal(Engine.hash(copy), Engine.hash(engine), `after ${i} steps`);
    for (const each of [engine, copy]) Engine.update(each);
  }
}

for (const start of [0, 1, 45, 250]) {
  test(`bytes taken after ${start} updates continue bit for bit, events too`, () => {
    const { engine, future } = busyWorld();
    future(start);
    const copy = joined(engine);
    assert.equal(Engine.serialize(copy), Engine.serialize(engine));
    assert.deepEqual(futureOf(copy)(150), future(150));
  });
}

for (const [name, detour] of Object.entries(DETOURS)) {
  test(`bytes taken just after ${name} continue bit for bit, and leave the sender alone`, () => {
    const [sender, control] = [busyWorld(), busyWorld()];
    for (const { engine, heap } of [sender, control]) {
      run(Clatter, engine, 50);
      detour(engine, heap);
    }
    const copy = joined(sender.engine);
    assert.deepEqual(futureOf(copy)(25), futureOf(sender.engine)(25));
    run(Clatter, control.engine, 25);
    assert.equal(Engine.hash(sender.engine), Engine.hash(control.engine));
  });
}

test('bytes keep a pass through a one-way platform, a knot, a glide and a pending force', () => {
  const s = scene(Clatter);
  const platform = Bodies.rectangle(0, 100, 200, 40, { isStatic: true, oneWay: { x: 0, y: -1 } });
  const [jumper, rider, load] = [s.box(0, 160), s.box(400, 70), s.box(800, 100)];
  const [lift, knot] = [Bodies.rectangle(400, 100, 200, 20, { isStatic: true }), Bodies.circle(830, 50, 5)];
  s.add([platform, lift, Constraint.create({ bodyA: knot, bodyB: load })]);
  Body.setVelocity(jumper, { x: 0, y: -6.5 });
  s.step(16);
  assert.ok(Math.abs(jumper.position.y - 100) < 20, `${jumper.position.y}`);
  Body.translate(lift, { x: 2, y: -3 }, true);
  rider.force.x = 0.01;
  assertRunsAlike(s.engine, joined(s.engine), 60);
});

test('bytes keep the list of pairs, those that just started, and a pair that was made a sensor', () => {
  const { engine } = busyWorld();
  const read = ({ pairs }) =>
    ['list', 'collisionStart', 'collisionActive'].map((name) => pairs[name].map((pair) => [pair.id, pair.timeCreated]));
  run(Clatter, engine, 40);
  do Engine.update(engine);
  while (engine.pairs.collisionStart.length === 0);
  engine.pairs.list[0].isSensor = true;
  const copy = joined(engine);
  assert.deepEqual(read(copy), read(engine));
  assertRunsAlike(engine, copy, 20);
  assert.deepEqual(read(copy), read(engine));
});

test("the mouse's hold stays behind", () => {
  const s = scene(Clatter);
  const box = s.box(0, 0);
  const { constraint } = MouseConstraint.create(Engine.create(), { mouse: Mouse.create(fakeElement()) });
  s.add(Object.assign(constraint, { bodyB: box, stiffness: 1, pointA: { x: 0, y: 0 } }));
  s.step(5);
  const copy = joined(s.engine);
  for (const each of [s.engine, copy]) run(Clatter, each, 30);
  assert.ok(box.position.y < 5 && copy.world.bodies[0].position.y > 100);
});

test('a pile of mixed shapes takes at most 1 kB a body', () => {
  const s = scene(Clatter);
  s.floor();
  s.on('collisionStart', () => {});
  for (const x of [-260, 260]) s.add(Bodies.rectangle(x, 200, 40, 700, { isStatic: true }));
  for (let i = 0; i < 200; i++) {
    const [x, y, size] = [30 * (i % 15) - 210, 470 - 30 * Math.floor(i / 15), 9 + Math.sqrt(i) / 3];
    s.add(i % 3 === 0 ? Bodies.circle(x, y, size) : Bodies.polygon(x, y, 3 + (i % 5), size));
  }
  s.step(120);
  const { length } = Engine.toBytes(s.engine);
  assert.ok(length <= 200 * 1000, `${length / 200} bytes a body`);
});

// ---- Bytes from strangers

const [VERSION_AT, SIZE_AT, CHECKSUM_AT, NOTE_SIZE_AT, HEADER_SIZE] = [4, 12, 16, 20, 24];

function sample() {
  const { engine, future } = busyWorld();
  future(45);
  Body.scale(engine.world.bodies[5], 1.1, 1.1);
  Composite.remove(engine.world, engine.world.bodies[6]);
  return Buffer.from(Engine.toBytes(engine));
}

/** Gives bytes their true size and checksum, as someone who has read the source would. */
function sealed(bytes) {
  let hash = 0n;
  const stir = (word) => {
    hash = BigInt.asUintN(64, (hash + word + 1n) * 0x9e3779b97f4a7c15n);
    hash ^= hash >> 32n;
  };
  let at = NOTE_SIZE_AT;
  for (; at + 8 <= bytes.length; at += 8) stir(bytes.readBigUInt64LE(at));
  while (at < bytes.length) stir(BigInt(bytes[at++]));
  bytes.writeInt32LE(bytes.length, SIZE_AT);
  bytes.writeUInt32LE(Number(BigInt.asUintN(32, hash)), CHECKSUM_AT);
  return bytes;
}

const noteEnd = (bytes) => HEADER_SIZE + bytes.readInt32LE(NOTE_SIZE_AT);
const textEnd = (bytes) => bytes.indexOf(0, HEADER_SIZE);

/** With its fractions put back in their places. */
function noteOf(bytes) {
  const note = JSON.parse(bytes.subarray(HEADER_SIZE, textEnd(bytes)));
  let at = textEnd(bytes) + 1 - 8;
  for (const row of [...note.bodies, ...note.shapes].filter(Array.isArray))
    for (const [i, cell] of row.entries()) if (cell === true) row[i] = bytes.readDoubleLE((at += 8));
  return note;
}

function withNote(bytes, text, fractions = Buffer.alloc(0)) {
  const note = Buffer.concat([Buffer.from(`${text}\0`), fractions]);
  const crafted = Buffer.concat([bytes.subarray(0, HEADER_SIZE), note, bytes.subarray(noteEnd(bytes))]);
  crafted.writeInt32LE(note.length, NOTE_SIZE_AT);
  return sealed(crafted);
}

/** Whether crafted bytes load. They must be refused by name, or run. */
function loads(bytes, what) {
  let engine;
  try {
    engine = Engine.fromBytes(bytes);
  } catch (error) {
    assert.match(`${error}`, /^(Range|Type)Error: Engine\.fromBytes: /, what);
    return false;
  }
  assert.doesNotThrow(() => warningsOf(() => run(Clatter, engine, 2)), what);
  return true;
}

test('bytes may come as an ArrayBuffer or as part of a larger one, and nothing else will do', () => {
  const bytes = sample();
  const hash = Engine.hash(Engine.fromBytes(bytes));
  assert.equal(Engine.hash(Engine.fromBytes(Uint8Array.from(bytes).buffer)), hash);
  assert.equal(Engine.hash(Engine.fromBytes(Buffer.concat([Buffer.from('abc'), bytes]).subarray(3))), hash);
  for (const wrong of [undefined, 'text', [...bytes], 7])
    assert.throws(() => Engine.fromBytes(wrong), /^TypeError: Engine\.fromBytes: bytes must be a Uint8Array/);
});

test('truncated, damaged, oversized and foreign bytes are refused by name', () => {
  const bytes = sample();
  const refuses = (given, message) => assert.throws(() => Engine.fromBytes(given), message);
  for (let length = 0; length < bytes.length; length += 1 + (length >> 2))
    refuses(bytes.subarray(0, length), /truncated/);
  for (let at = CHECKSUM_AT; at < bytes.length; at += 1 + (at >> 3))
    refuses(bytes.with(at, bytes[at] ^ (1 << (at % 8))), /damaged: their checksum/);
  refuses(Buffer.concat([bytes, Buffer.alloc(1)]), /too large/);
  const vast = Buffer.alloc(3e8);
  refuses(vast, /not from Engine\.toBytes/);
  bytes.copy(vast);
  vast.writeInt32LE(vast.length, SIZE_AT);
  refuses(vast, /too large: 300000000, of 250000000/);
  refuses(bytes.with(VERSION_AT + 1, 77), /another version .*\(0\.19\.944; this is \d+\.\d+\.\d+\)/);
  refuses(withNote(bytes, '{"format":'), /damaged: their note/);
});

test('a crafted world with a true checksum is refused or runs, and other engines go on as they would', () => {
  const [bytes, neighbour, control] = [sample(), busyWorld().engine, busyWorld().engine];
  run(Clatter, control, 60);
  const outcomes = [];
  for (let i = 0; i < 60; i++) {
    const crafted = Buffer.from(bytes);
    const at = noteEnd(bytes) + Math.floor(((bytes.length - noteEnd(bytes) - 4) * i) / 60);
    crafted.writeInt32LE([-1, 0x7f7fffff, 3, 0][i % 4], at);
    outcomes.push(loads(sealed(crafted), `at ${at}`));
    Engine.update(neighbour);
  }
  assert.ok(outcomes.includes(true) && outcomes.includes(false));
  assert.equal(Engine.hash(neighbour), Engine.hash(control));
});

test('a wrong value anywhere in what the note adds to a file is refused, or leaves a world that runs', () => {
  const bytes = sample();
  const paths = new Map([['handle', 'handles.0']]);
  const { bodies, shapes } = noteOf(bytes);
  const rows = [
    `bodies.${bodies.findIndex(Array.isArray)}`,
    `shapes.${shapes.findIndex(({ length }) => length === 2)}`,
    `shapes.${shapes.findIndex(({ length }) => length > 2)}`,
  ];
  for (const row of rows)
    Clatter.Common.get({ bodies, shapes }, row).forEach((_, i) => paths.set(`${row}.${i}`, `${row}.${i}`));
  (function walk(value, path) {
    paths.set(path.replace(/\d+|\.b\b/g, '.a'), path);
    if (typeof value === 'object') for (const [key, inner] of Object.entries(value)) walk(inner, `${path}.${key}`);
  })(noteOf(bytes).run, 'run');
  for (const path of paths.values()) {
    for (const wrong of [null, 1, 1e300]) {
      const note = noteOf(bytes);
      Clatter.Common.set(note, path, wrong);
      loads(withNote(bytes, JSON.stringify(note)), `${path} = ${wrong}`);
    }
  }
});

test("a note's fractions are checked as its text is", () => {
  const bytes = sample();
  const text = bytes.subarray(HEADER_SIZE, textEnd(bytes));
  const fractions = bytes.subarray(textEnd(bytes) + 1, noteEnd(bytes));
  const hash = Engine.hash(Engine.fromBytes(bytes));
  assert.equal(Engine.hash(Engine.fromBytes(withNote(bytes, text, fractions))), hash);
  assert.equal(Engine.hash(Engine.fromBytes(withNote(bytes, JSON.stringify(noteOf(bytes))))), hash);
  assert.throws(() => Engine.fromBytes(withNote(bytes, text, fractions.subarray(0, -1))), /damaged: their note/);
  assert.throws(() => Engine.fromBytes(withNote(bytes, text, fractions.subarray(0, -8))), /shapes\[\d+] must be/);
  for (let at = 0; at < fractions.length; at += 8 * 7) {
    const crafted = Buffer.from(fractions);
    crafted.writeDoubleLE(at % 16 ? NaN : -Infinity, at);
    assert.equal(loads(withNote(bytes, text, crafted), `at ${at}`), false);
  }
});

test('bodies that are nearly alike come back as they were, each with objects of its own', () => {
  const s = scene(Clatter);
  const squad = { name: 'red' };
  for (let i = 0; i < 60; i++) {
    const options = {
      label: i % 7 ? `crate ${i}` : { tag: 'an object' },
      plugin: i % 5 ? { loot: [1, { coins: Infinity }] } : { squad },
      render: { fillStyle: ['red', 'blue'][i % 2], sprite: { xOffset: i / 10 } },
      collisionFilter: { mask: 3 },
      isStatic: i % 9 === 0,
      notes: { seen: i % 3 },
    };
    s.add(Bodies.polygon(40 * i, 0, i % 6, 10 + i / 9, options));
  }
  for (const steps of [0, 3]) {
    s.step(steps);
    const copy = joined(s.engine);
    assert.equal(Engine.serialize(copy), Engine.serialize(s.engine));
    assertRunsAlike(s.engine, copy, 3);
  }
  assert.ok(noteOf(Buffer.from(Engine.toBytes(s.engine))).bodies.filter(Array.isArray).length > 20);
});

test('a row may not copy a record that is large, later, or refers to others', () => {
  const bytes = sample();
  const { bodies } = noteOf(bytes);
  const row = bodies.findIndex(Array.isArray);
  for (const [path, value, cause] of [
    [`bodies.${bodies[row][0]}.chamfer`, Array(20).fill([]), /must be small/],
    [`bodies.${bodies[row][0]}.chamfer`, Array(200).fill(1), /must be small/],
    [`bodies.${row}.2`, null, /id must be/],
    [`bodies.${bodies[row][0]}.chamfer`, { other: { $body: 0 } }, /no reference/],
    [`bodies.${row}.0`, row, /an earlier record/],
  ]) {
    const note = noteOf(bytes);
    Clatter.Common.set(note, path, value);
    assert.throws(() => Engine.fromBytes(withNote(bytes, JSON.stringify(note))), cause);
  }
});

test('bytes keep the ends that are due to a body which a listener removed', () => {
  const engine = Engine.create();
  const [floor, crate] = [Bodies.rectangle(0, 30, 400, 20, { isStatic: true }), Bodies.rectangle(0, 10, 20, 20)];
  Composite.add(engine.world, [floor, crate, Bodies.circle(0, -60, 5)]);
  Events.on(engine, 'collisionStart', () => engine.timing.timestamp > 100 && Composite.remove(engine.world, crate));
  while (engine.world.bodies.includes(crate)) Engine.update(engine);
  const [sent, received] = [engine, joined(engine)].map((each) => {
    const ends = [];
    Events.on(each, 'collisionEnd', ({ pairs }) => ends.push(...pairs.map(({ id, timeCreated }) => [id, timeCreated])));
    Engine.update(each);
    return ends;
  });
  assert.equal(sent.length, 2);
  assert.deepEqual(received, sent);
});

test('a Blob, which a WebSocket gives by default, is refused with the remedy', () => {
  assert.throws(() => Engine.fromBytes(new Blob([Engine.toBytes(Engine.create())])), /Blob.*binaryType/);
});
