// The C examples in the docs, against the library that `make lib` builds.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { projectRoot as cwd } from '../browser/harness.js';
import { Project } from './project.js';

const [, code] = /^```c\n([^]*?)^```$/m.exec(readFileSync(`${cwd}/docs/wasm.md`, 'utf8'));
const [, promised] = /\/\/ prints: (.*)$/m.exec(code);
const project = new Project();

before(() => execFileSync('make', ['-s', 'lib'], { cwd }));
after(() => project.remove());

for (const [language, standard, compiler] of [
  ['c', 'c11', process.env.CC ?? 'cc'],
  ['c++', 'c++11', process.env.CXX ?? 'c++'],
]) {
  test(`the example in docs/wasm.md runs as ${language}`, () => {
    project.write({ 'drop.c': code });
    const source = ['-x', language, `-std=${standard}`, project.path('drop.c'), '-x', 'none'];
    const warnings = ['-Wall', '-Wextra', '-Werror'];
    execFileSync(compiler, ['-Isrc', ...warnings, ...source, 'build/libclatter.a', '-lm', '-o', project.path('drop')], {
      cwd,
    });
    assert.equal(execFileSync(project.path('drop'), { encoding: 'utf8' }), `${promised}\n`);
  });
}
