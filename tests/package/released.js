/** The installed package against fixtures/released.json, which lists what has been released. The list only grows. */
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { it } from 'node:test';
import ts from 'typescript';

const released = JSON.parse(readFileSync(new URL('fixtures/released.json', import.meta.url), 'utf8'));

function assertHasAll(present, wanted, where) {
  const missing = wanted.filter((name) => !present.includes(name));
  assert.deepEqual(missing, [], `${where} lacks ${missing}`);
}

/** Runs as text. Lists the names in an object, and as `Body.create` those in its modules. */
function namesIn(exported) {
  return Object.entries(exported).flatMap(([name, value]) =>
    /^[A-Z]/.test(name) ? [name, ...Object.keys(value).map((member) => `${name}.${member}`)] : [name],
  );
}

export function testReleased(project) {
  const dist = (name) => project.path('node_modules/clatter/dist', name);
  const namesOf = async (expression) => {
    const load = `Promise.resolve(${expression}).then((found) => console.log(JSON.stringify((${namesIn})(found))))`;
    return JSON.parse(await project.node('-e', load));
  };

  it('keeps every released file, at its path in the package', () => {
    const { resolve } = createRequire(project.path('index.js'));
    for (const name of released.files) assert.ok(existsSync(resolve(`clatter/dist/${name}`)), name);
  });

  it('keeps every released path, for Node and for TypeScript', () => {
    const from = project.path('index.ts');
    const { resolve } = createRequire(from);
    for (const path of released.paths) assert.ok(existsSync(resolve(path)), path);
    const options = { module: ts.ModuleKind.Node16, moduleResolution: ts.ModuleResolutionKind.Node16 };
    for (const path of released.typedPaths) {
      for (const mode of [ts.ModuleKind.ESNext, ts.ModuleKind.CommonJS]) {
        const { resolvedModule } = ts.resolveModuleName(path, from, options, ts.sys, undefined, undefined, mode);
        assert.match(resolvedModule?.extension ?? 'nothing', /^\.d\./, path);
      }
    }
  });

  it('keeps every released name, in each build', async () => {
    const { library, p5 } = released.names;
    const loaded = {
      "import('clatter')": [...library, 'default'],
      "import('clatter').then((module) => module.default)": library,
      "require('clatter')": library,
      "require('clatter/dist/clatter.cjs')": library,
      "import('clatter/dist/clatter.min.js').then(() => Matter)": library,
      "import('clatter/dist/clatter.min.js').then(() => Clatter)": library,
      "import('clatter/p5')": p5,
      "require('clatter/p5')": p5,
    };
    for (const [expression, names] of Object.entries(loaded))
      assertHasAll(await namesOf(expression), names, expression);
  });

  it('keeps every released type, with its doc comments', () => {
    const files = ['clatter.d.mts', 'clatter.d.cts'].map(dist);
    const program = ts.createProgram(files, { types: [], module: ts.ModuleKind.Node16 });
    const checker = program.getTypeChecker();
    for (const file of files) {
      const symbols = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)));
      const names = symbols.map(({ name }) => name);
      assertHasAll(names, released.types, file);
      const setMass = checker.getTypeOfSymbol(symbols[names.indexOf('Body')]).getProperty('setMass');
      assert.match(ts.displayPartsToString(setMass.getDocumentationComment(checker)), /^Sets the mass/);
    }
  });

  it('keeps every released export of the bare engine', () => {
    const exported = WebAssembly.Module.exports(new WebAssembly.Module(readFileSync(dist('clatter.wasm'))));
    assertHasAll(
      exported.map(({ name }) => name),
      released.wasm,
      'clatter.wasm',
    );
  });
}
