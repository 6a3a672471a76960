/** Compiles the examples in README.md and docs/ under `--strict`, against the declarations in dist/. */
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import ts from 'typescript';
import { projectRoot } from '../browser/harness.js';
import { examples } from './examples.js';

const at = (path) => join(projectRoot, path);

/** What a page's script tags define. */
const GLOBALS = `
  import 'clatter/p5/global';
  import 'p5/global';
  declare global {
    const Matter: typeof import('clatter');
    const Clatter: typeof import('clatter');
  }`;

const scriptOf = (html) => [...html.matchAll(/<script[^>]*>([^]*?)<\/script>/g)].map(([, code]) => code).join('');
const pathOf = (name) => at(`tests/package/${name.replace(/\W/g, '-')}.js`);

const sources = new Map([
  [at('tests/package/globals.d.ts'), GLOBALS],
  [
    at('tests/package/wasm.d.ts'),
    "declare module '*.wasm' { const module: WebAssembly.Module; export default module; }",
  ],
  ...examples.map(({ name, kind, code }) => [pathOf(name), kind === 'html' ? scriptOf(code) : code]),
]);

const options = {
  strict: true,
  allowJs: true,
  checkJs: true,
  skipLibCheck: true,
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.Preserve,
  moduleDetection: ts.ModuleDetectionKind.Force,
  types: ['node'],
};
const host = ts.createCompilerHost(options);
host.readFile = (path) => sources.get(path) ?? ts.sys.readFile(path);
const program = ts.createProgram([...sources.keys()], options, host);

describe('examples in the docs compile under --strict', () => {
  for (const { name } of examples) {
    it(name, () => {
      const file = program.getSourceFile(pathOf(name));
      const faults = [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)];
      assert.ok(faults.length === 0, ts.formatDiagnosticsWithColorAndContext(faults, host));
    });
  }
});
