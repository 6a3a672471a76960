import assert from 'node:assert/strict';
import { test } from 'node:test';
import { restoring } from './support/idiom-helpers.js';
import { Clatter, assertWarnsOnce, testAgainstMatter, warningsOf } from './support/libraries.js';

const { Bodies, Common, Events } = Clatter;

testAgainstMatter(
  'random, shuffle and choose follow the same seeded sequence',
  ({ Common }) =>
    [0, 1, 12345, 0.5].map((seed) => {
      Common._seed = seed;
      const numbers = Array.from({ length: 200 }, (_, i) => (i % 2 ? Common.random() : Common.random(-i, 7)));
      return [numbers, Common.random(3), Common.shuffle([...'abcdefghij']), Common.choose([...'klmnop']), Common._seed];
    }),
  {},
);

testAgainstMatter('making bodies draws as many random numbers', ({ Bodies, Body, Common }) => {
  Common._seed = 0;
  return [
    () => Bodies.circle(0, 0, 5),
    () => Bodies.rectangle(0, 0, 5, 5, { isStatic: true }),
    () => Bodies.polygon(0, 0, 5, 5, { render: { fillStyle: 'red' } }),
    () => Body.create({ parts: [Bodies.circle(0, 0, 5), Bodies.circle(9, 0, 5)] }),
  ].map((make) => (make(), Common._seed));
});

testAgainstMatter('extend and clone merge plain objects and share the rest', ({ Common }) => {
  const source = { a: { y: 2, deep: { z: 1 } }, b: { z: 1 }, c: undefined, list: [{}], date: new Date(0) };
  const merged = Common.extend({ a: { x: 1 }, b: 3, c: 4 }, source, null, { last: true });
  const shallow = Common.extend({ a: { x: 1 } }, false, source);
  const shares = (copy) => Object.keys(source).map((key) => copy[key] === source[key]);
  const clones = [undefined, true, false].map((deep) => Common.clone(source, deep));
  return [merged, shallow, [merged, shallow, ...clones].map(shares)];
});

testAgainstMatter('the small helpers agree', ({ Common }) => {
  const values = [[], {}, 'text', () => {}, new Date(0), { nodeType: 1, nodeName: 'DIV' }, 5];
  const tree = { a: { b: { c: 1 } }, b: 2 };
  const tests = ['isArray', 'isFunction', 'isPlainObject', 'isString', 'isElement'];
  return [
    tests.map((name) => values.map((value) => Boolean(Common[name](value)))),
    [-2, -0, 0, 3, NaN].map((value) => [Common.sign(value), Common.clamp(value, -1, 1)]),
    ['#fff', '#a1b', '#102030', 'abc'].map((colour) => Common.colorToNumber(colour)),
    [Common.keys(tree), Common.values(tree), Common.indexOf([4, 5], 5), Common.indexOf({ length: 1, 0: 7 }, 8)],
    [Common.get(tree, 'a.b.c'), Common.get(tree, 'a.b.c', 0, -1), Common.get(tree, 'a.b', 1)],
    [Common.set(tree, 'a.b.d', 4), tree, Common.map([1, 2], (item, i) => item * 10 + i)],
    Common.topologicalSort({ a: ['b', 'c'], b: ['d'], c: ['d', 'z'], d: [], e: ['a'], f: ['g'], g: ['f'] }),
    -Common.nextId() + Common.nextId(),
  ];
});

testAgainstMatter('chains pass on arguments and the latest result', ({ Common }) => {
  const log = [];
  const base = { inner: { make: (size) => ({ size }) } };
  Common.chainPathAfter(base, 'inner.make', function (size) {
    log.push(['after', size, { ...this }]);
  });
  Common.chainPathBefore(base, 'inner.make', (size) => void log.push(['before', size]));
  const first = base.inner.make(3);
  Common.chainPathAfter(base, 'inner.make', () => 'replaced');
  return [first, base.inner.make(4), log, base.inner.make._chained.length];
});

test('no key reaches a prototype', () => {
  const hostile = '{"__proto__":{"bad":1},"constructor":{"prototype":{"bad":1}},"a":{"__proto__":{"bad":1}}}';
  for (const deep of [true, false]) {
    const target = Common.extend({ a: {} }, deep, JSON.parse(hostile));
    assert.deepEqual([target.bad, target.a.bad], [undefined, undefined]);
  }
  for (const path of ['__proto__.bad', 'constructor.prototype.bad', 'a.__proto__']) {
    assert.throws(() => Common.set({ a: {} }, path, 1), /Common\.set: path/);
  }
  Events.on({}, '__proto__ constructor', () => {});
  assert.equal({}.bad, undefined);
});

test('bodies and cycles among options are shared, not copied without end', () => {
  const owner = { body: Bodies.circle(0, 0, 5) };
  owner.self = owner;
  const copy = Common.clone(owner);
  assert.ok(copy.body === owner.body && copy.self === owner);
});

test('logLevel silences warnings, and warnOnce and deprecated speak once', () => {
  restoring([Common], () => {
    const counts = [0, 1, 2, 3, 4].map((level) => {
      Common.logLevel = level;
      return warningsOf(() => Common.warn('careful')).length;
    });
    assert.deepEqual(counts, [0, 1, 1, 1, 0]);
  });
  const tools = { double: (x) => 2 * x };
  Common.deprecated(tools, 'double', 'use twice');
  const warnings = warningsOf(() => {
    assert.deepEqual([1, 2].map(tools.double), [2, 4]);
    Common.warnOnce('only', 'once');
    Common.warnOnce('only once');
  });
  assert.deepEqual(warnings, ['clatter: deprecated: use twice', 'clatter: only once']);
});

test('setDecomp is accepted, and not called for a moving body', () => {
  restoring([Common], () => {
    const decomp = new Proxy({}, { get: () => assert.fail('it was used') });
    Common.setDecomp(decomp);
    assert.ok(Common.getDecomp() === decomp);
    const outline = Clatter.Vertices.fromPath('0 0 40 0 40 40 20 10 0 40');
    assert.ok(Bodies.fromVertices(0, 0, [outline]).parts.length > 2);
  });
});

testAgainstMatter('listeners run in order, with a copy of the event and the object as this', ({ Events }) => {
  const [object, event, log] = [{}, { size: 1, name: 'mine' }, []];
  const listener = function (heard) {
    log.push([heard.name, heard.size++, heard.source === object, this === object]);
  };
  log.push(Events.on(object, 'a b', listener) === listener);
  Events.on(object, 'a', listener);
  Events.trigger(object, 'a b c', event);
  Events.trigger({}, 'a');
  return [log, event, object.events.a.length];
});

testAgainstMatter('each form of Events.off removes the same listeners', ({ Events }) => {
  const [one, two] = [() => 1, () => 2];
  return [[], ['a'], ['a b'], ['a', one], [one], ['unknown', two]].map((args) => {
    const object = {};
    for (const listener of [one, two, one]) Events.on(object, 'a b c', listener);
    Events.off(object, ...args);
    return Object.entries(object.events).map(([name, listeners]) => [name, listeners.map((listener) => listener())]);
  });
});

testAgainstMatter('listeners may subscribe and unsubscribe while an event is delivered', ({ Events }) => {
  const [object, log] = [{}, []];
  const once = Events.on(object, 'a', () => {
    log.push('once');
    Events.off(object, 'a', once);
    Events.on(object, 'a', () => log.push('late'));
  });
  Events.on(object, 'a', () => log.push('always'));
  Events.trigger(object, 'a');
  Events.trigger(object, 'a');
  return log;
});

test('a wrong argument to Events is named', () => {
  assert.throws(() => Events.on(undefined, 'a', () => {}), /^TypeError: Events\.on: object .* undefined/);
  assert.throws(() => Events.on({}, 5, () => {}), /^TypeError: Events\.on: eventNames .* 5/);
  assertWarnsOnce(() => Events.on({}, 'a'), /Events\.on: callback .* undefined/);
});
