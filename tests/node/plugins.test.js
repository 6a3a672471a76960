import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { restoring, scene, WEIGHTLESS } from './support/idiom-helpers.js';
import { Clatter, testAgainstMatter, warningsOf } from './support/libraries.js';

const require = createRequire(import.meta.url);

// Loads a package from npm as it is, with `Matter` standing for matter-js, and installs it for one action.
function withPackage(Matter, name, action) {
  return restoring([Matter, Matter.Body, Matter.Engine, Matter.Common, Matter.Plugin], () => {
    Object.assign(Matter, { uses: [], used: [] });
    Matter.Plugin._registry = {};
    Matter.Common.logLevel = 0;
    const module = { exports: {} };
    new Function('module', 'exports', 'require', readFileSync(require.resolve(name), 'utf8'))(
      module,
      module.exports,
      () => Matter,
    );
    Matter.use(name);
    assert.deepEqual(Matter.used, [name]);
    return action(module.exports);
  });
}

testAgainstMatter(
  'matter-wrap carries bodies and composites round the edges',
  (Matter) =>
    withPackage(Matter, 'matter-wrap', () => {
      const s = scene(Matter, WEIGHTLESS);
      const wrap = { min: { x: 0, y: 0 }, max: { x: 400, y: 300 } };
      const box = s.box(300, 100, { frictionAir: 0, plugin: { wrap } });
      const pair = [0, 60].map((x) => Matter.Bodies.rectangle(x, 220, 20, 20, { frictionAir: 0 }));
      s.add(Matter.Composite.create({ bodies: pair, plugin: { wrap } }));
      for (const body of [box, ...pair]) Matter.Body.setVelocity(body, { x: 7, y: 0 });
      s.step(100);
      assert.ok(box.position.x < 450 && pair[0].position.x < 450, 'they wrapped');
      return [box, ...pair].map(({ position, velocity }) => [position, velocity]);
    }),
  { abs: 0.01 },
);

testAgainstMatter(
  'matter-attractors pulls bodies into the same orbits',
  (Matter) =>
    withPackage(Matter, 'matter-attractors', (attractors) => {
      const s = scene(Matter, WEIGHTLESS);
      const pull = (sun, body) => Matter.Vector.mult(Matter.Vector.sub(sun.position, body.position), 1e-6);
      s.ball(0, 0, { isStatic: true, plugin: { attractors: [pull] } });
      const planets = [200, -320].map((x) =>
        s.ball(x, 0, { frictionAir: 0, plugin: { attractors: [attractors.Attractors.gravity] } }),
      );
      for (const planet of planets) Matter.Body.setVelocity(planet, { x: 0, y: planet.position.x / 70 });
      s.step(200);
      assert.ok(planets[0].position.x < 0, 'it went round');
      return planets.map(({ position }) => position);
    }),
  { abs: 0.05 },
);

testAgainstMatter('versions and ranges are parsed and matched alike', ({ Plugin }) => {
  const versions = ['0.0.3', '0.0.4', '0.1.2', '0.1.9', '0.20.0', '1.2.3', '1.2.9', '1.3.0', '1.1.9', '2.0.0'];
  const ranges = ['*', ...versions.flatMap((version) => ['', '^', '~', '>', '>='].map((sign) => sign + version))];
  return [
    [...ranges, '^1.0.0-beta'].map((range) => Plugin.versionParse(range)),
    // Matter.js lets ^0.x match later major versions, against the meaning of a caret.
    versions.map((version) =>
      ranges
        .filter((range) => version < '1' || !range.startsWith('^0'))
        .map((range) => Plugin.versionSatisfies(version, range)),
    ),
    ['a', 'a@^1.0.0', { name: 'a', version: '1.0.0' }].map((each) => [
      Plugin.dependencyParse(each),
      Plugin.toString(each),
    ]),
  ];
});

testAgainstMatter('dependencies are installed first, each once, and the newest version wins', ({ Common, Plugin }) =>
  restoring([Common, Plugin], () => {
    Common.logLevel = 0;
    Plugin._registry = {};
    const log = [];
    const plugin = (name, version, more) => ({
      name,
      version,
      install: (on) => log.push([name, version, on.name]),
      ...more,
    });
    for (const version of ['1.0.0', '1.2.0', '0.9.0']) Plugin.register(plugin('base', version));
    Plugin.register(plugin('top', '1.0.0', { uses: ['base@^1.0.0', plugin('inline', '2.0.0'), 'absent'] }));
    const module = { name: 'game', version: '1.0.0', used: [] };
    Plugin.use(module, ['top']);
    Plugin.use(module, ['base', plugin('foreign', '1.0.0', { for: 'other' })]);
    const suits = ['game', 'game@^2.0.0', 'other', undefined].map((target) => Plugin.isFor({ for: target }, module));
    return [log, module.used, Plugin.dependencies(module), Plugin.isUsed(module, 'top'), suits];
  }),
);

test('a plugin for Matter.js 0.20 installs in silence, and a missing one is named', () => {
  restoring([Clatter], () => {
    Object.assign(Clatter, { uses: [], used: [] });
    const plugin = { name: '@scope/quiet', version: '1.0.0', for: 'matter-js@^0.20.0', install() {} };
    assert.deepEqual(
      warningsOf(() => Clatter.use(plugin)),
      [],
    );
    assert.deepEqual(Clatter.used, ['@scope/quiet']);
    assert.match(warningsOf(() => Clatter.use('not-there')).join(), /not-there/);
  });
  assert.throws(() => Clatter.before('Engine.nothing', () => {}), /Engine\.nothing/);
});
