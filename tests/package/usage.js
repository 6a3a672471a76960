/** The ways of loading the installed package, each checked by dropping a ball on a floor. */
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { startBrowser } from '../browser/harness.js';

/** Runs as text in the program under test. The floor's top is at 190, so the ball's centre should end at 170. */
function drop({ Bodies, Composite, Engine }) {
  const engine = Engine.create();
  const ball = Bodies.circle(0, 0, 20);
  Composite.add(engine.world, [ball, Bodies.rectangle(0, 200, 400, 20, { isStatic: true })]);
  for (let i = 0; i < 120; i++) Engine.update(engine, 1000 / 60);
  return ball.position.y;
}

export const DROP = `(${drop})`;
export const assertLanded = (y) => assert.ok(Math.abs(Number(y) - 170) < 0.5, `the ball ended at ${y}`);
export const page = (body) => `<!doctype html><link rel="icon" href="data:,"><body>${body}`;

/** Opens a page and gives what it stores in the global `result`. */
export async function resultOf(session, path) {
  const tab = await session.open(path);
  try {
    const result = await tab.waitForFunction('globalThis.result').catch(() => null);
    assert.deepEqual(tab.errors, []);
    return await result.jsonValue();
  } finally {
    await tab.close();
  }
}

export function testUsage(project, name) {
  it(`${name} loads by import, as a default and by name`, async () => {
    project.write({
      'main.mjs': `import Matter, * as named from '${name}';
        console.log(${DROP}(Matter), ${DROP}(named), Object.keys(Matter).every((key) => named[key] === Matter[key]));`,
    });
    const [byDefault, byName, same] = (await project.node('main.mjs')).trim().split(' ');
    assertLanded(byDefault);
    assertLanded(byName);
    assert.equal(same, 'true');
  });

  it(`${name} loads by require`, async () => {
    project.write({ 'main.cjs': `console.log(${DROP}(require('${name}')));` });
    assertLanded(await project.node('main.cjs'));
  });

  it(`${name} runs in a browser: from a script tag, from a file, in Workers and bundled by Vite`, async (t) => {
    const dist = `node_modules/${name}/dist`;
    const worker = (options) =>
      page(`<script>new Worker(${options}).onmessage = ({ data }) => (globalThis.result = data);</script>`);
    project.write({
      'script.html': page(`<script src="${dist}/clatter.min.js"></script>
        <script>globalThis.result = Matter === Clatter ? ${DROP}(Matter) : 'two objects';</script>`),
      'worker.html': worker(`'worker.js'`),
      'worker.js': `importScripts('${dist}/clatter.min.js'); postMessage(${DROP}(Matter));`,
      'module-worker.html': worker(`'module-worker.js', { type: 'module' }`),
      'module-worker.js': `import Matter from './${dist}/clatter.mjs'; postMessage(${DROP}(Matter));`,
      'index.html': page('<script type="module" src="app.js"></script>'),
      'app.js': `import Matter, { Engine } from '${name}';
        import required from './plugin.cjs';
        globalThis.result = required === Matter && Engine === Matter.Engine ? ${DROP}(Matter) : 'two copies';`,
      'plugin.cjs': `module.exports = require('${name}');`,
    });
    await project.tool('vite', 'build', '--base', './');
    const session = await startBrowser({ root: project.root });
    t.after(session.close);
    const file = pathToFileURL(project.path('script.html')).href;
    for (const path of ['/script.html', file, '/worker.html', '/module-worker.html', '/dist/index.html']) {
      assertLanded(await resultOf(session, path));
    }
  });
}
