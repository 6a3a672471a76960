/** The installed package on Cloudflare Workers. `workerd test` calls a Worker with no server. */
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { build } from 'esbuild';
import workerd from 'workerd';
import { DROP, assertLanded } from './usage.js';

const [OLD_DATE, NEW_DATE] = ['2024-01-01', '2025-06-01'];

/** Bundles a Worker as Wrangler does, and gives its answer to a request, or its error. */
export async function answerOf(project, source, date = OLD_DATE) {
  await build({
    stdin: { contents: source, resolveDir: project.root },
    outfile: project.path('worker.mjs'),
    bundle: true,
    format: 'esm',
    conditions: ['workerd', 'worker', 'browser'],
    external: ['clatter/clatter.wasm'],
  });
  project.write({
    'caller.mjs': `import worker from './worker.mjs';
      const ask = async () => (await worker.fetch(new Request('http://localhost/'))).text();
      export default { test: async () => console.log('answer:', await ask().catch((error) => error.message)) };`,
    'workerd.capnp': `using Workerd = import "/workerd/workerd.capnp";
      const config :Workerd.Config = (services = [(name = "main", worker = (compatibilityDate = "${date}", modules = [
        (name = "caller.mjs", esModule = embed "caller.mjs"),
        (name = "worker.mjs", esModule = embed "worker.mjs"),
        (name = "clatter/clatter.wasm", wasm = embed "node_modules/clatter/dist/clatter.wasm"),
      ]))]);`,
  });
  const printed = await project.run(workerd.default, 'test', 'workerd.capnp');
  return /^answer: (.*)/m.exec(printed)[1];
}

export function testWorkerd(project) {
  const dropper = (start = '') => `import Matter from 'clatter';
    ${start}
    export default { fetch: () => new Response(${DROP}(Matter)) };`;

  it('runs in a request on Cloudflare Workers, with no more than the import', async () => {
    assertLanded(await answerOf(project, dropper(), NEW_DATE));
  });

  it('takes a ready module where a Worker may not compile at all, and asks for one', async () => {
    assert.match(await answerOf(project, dropper()), /^Clatter could not compile.*2025-06-01.*Common\.setWasm/);
    const supply = "import wasm from 'clatter/clatter.wasm'; Matter.Common.setWasm(wasm);";
    const joint = 'Matter.Joint.hinge({ bodyB: Matter.Bodies.circle(0, 0, 5) });';
    assertLanded(await answerOf(project, dropper(supply + joint)));
  });

  it('refuses a ready module that is not the engine', async () => {
    for (const given of ["'clatter.wasm'", "new WebAssembly.Module(Buffer.from('0061736d01000000', 'hex'))"])
      await assert.rejects(
        project.node('-e', `require('clatter').Common.setWasm(${given})`),
        /TypeError: Common.setWasm/,
      );
  });
}
