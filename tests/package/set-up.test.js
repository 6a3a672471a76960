/** build.sh on machines that lack tools, played by a PATH of stand-ins; and the server behind `npm start`. */
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, cpSync, existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { projectRoot } from '../browser/harness.js';
import { Project } from './project.js';

const BASICS = ['bash', 'node', 'dirname', 'sort', 'head', 'chmod'];
const EMCC = 'echo 3.1.6';

/** Runs build.sh with no terminal. `tools` maps commands to their shell code; each call is added to `calls`. */
function buildWith(t, tools, { targets = [], settings = {} } = {}) {
  const machine = new Project();
  t.after(() => machine.remove());
  mkdirSync(machine.path('bin'));
  cpSync(join(projectRoot, 'build.sh'), machine.path('build.sh'));
  for (const name of BASICS) {
    symlinkSync(
      execFileSync('bash', ['-c', `command -v ${name}`], { encoding: 'utf8' }).trim(),
      machine.path('bin', name),
    );
  }
  for (const [name, code] of Object.entries({ id: 'echo 1000', npm: '', make: '', ...tools })) {
    machine.write({ [`bin/${name}`]: `#!/bin/sh\necho ${name} "$@" >> calls\n${code}\n` });
    chmodSync(machine.path('bin', name), 0o755);
  }
  const env = { PATH: machine.path('bin'), EMCC: machine.path('bin/emcc'), ...settings };
  const { status, stderr } = spawnSync(machine.path('build.sh'), targets, { env, encoding: 'utf8' });
  return {
    status,
    stderr,
    calls: existsSync(machine.path('calls')) ? readFileSync(machine.path('calls'), 'utf8') : '',
  };
}

describe('build.sh', () => {
  it('installs nothing when everything is there', (t) => {
    const { status, stderr, calls } = buildWith(t, { emcc: EMCC, 'apt-get': '' });
    assert.deepEqual([status, stderr], [0, '']);
    assert.match(calls, /^make/m);
    assert.doesNotMatch(calls, /install/);
  });

  it('installs Emscripten as root, saying so, and the npm packages', (t) => {
    const { status, stderr, calls } = buildWith(t, {
      id: 'echo 0',
      npm: '[ $1 = install ]',
      'apt-get': `[ $1 = update ] || { printf '#!/bin/sh\\n${EMCC}' > bin/emcc; chmod +x bin/emcc; }`,
    });
    assert.equal(status, 0);
    assert.match(stderr, /cannot find them: emscripten\. Installing/);
    assert.match(calls, /^apt-get install -y emscripten$[^]*^npm install [^]*^make/m);
  });

  it('gives the command, and runs nothing, when sudo has no terminal to ask on', (t) => {
    const { status, stderr, calls } = buildWith(t, { 'apt-get': '', sudo: '' });
    assert.equal(status, 1);
    assert.deepEqual(stderr.split('\n').slice(1), ['  sudo apt-get update && sudo apt-get install -y emscripten', '']);
    assert.doesNotMatch(calls, /sudo|apt-get|make/);
  });

  it('gives the command when the installation fails', (t) => {
    const { status, stderr } = buildWith(t, { brew: 'exit 1' });
    assert.equal(status, 1);
    assert.match(stderr, /That failed.*\n {2}brew install emscripten\n$/);
  });

  it('asks for Chrome on a Mac, and leaves Homebrew alone', (t) => {
    const { status, stderr, calls } = buildWith(t, { emcc: EMCC, brew: '' }, { targets: ['test-browser'] });
    assert.equal(status, 1);
    assert.match(stderr, /chromium\. Install Google Chrome, or set CHROMIUM/);
    assert.doesNotMatch(calls, /brew/);
  });

  it('sends Git Bash on Windows to WSL', (t) => {
    const { status, stderr } = buildWith(t, { emcc: EMCC }, { settings: { OSTYPE: 'msys' } });
    assert.equal(status, 1);
    assert.match(stderr, /in WSL/);
  });

  it('points to the Emscripten SDK where no package, or only an old one, is to be had', (t) => {
    for (const tools of [{}, { dnf: '' }, { emcc: 'echo 3.1.5' }]) {
      const { status, stderr } = buildWith(t, tools);
      assert.equal(status, 1);
      assert.match(stderr, /^Clatter needs .*\n {2}git clone .*emsdk install latest.*\n$/);
    }
  });
});

describe('the demo server', () => {
  const script = 'tools/serve.js';
  const options = (PORT) => ({ cwd: projectRoot, env: { ...process.env, PORT }, encoding: 'utf8', timeout: 60_000 });

  it('serves the demo on the port given, and says what to do when that port is taken', async (t) => {
    const server = spawn(process.execPath, [script], options('0'));
    t.after(() => server.kill());
    const [url, port] = String(await once(server.stdout, 'data')).match(/http:\/\/127\.0\.0\.1:(\d+)\//);
    assert.equal(await (await fetch(url)).text(), readFileSync(join(projectRoot, 'dist/site/index.html'), 'utf8'));
    assert.equal((await fetch(`${url}package.json`)).status, 404);

    const second = spawnSync(process.execPath, [script], options(port));
    assert.equal(second.status, 1);
    assert.match(second.stderr, /Try: PORT=\d+ npm start/);
  });

  it('refuses a port that is not one', () => {
    const { status, stderr } = spawnSync(process.execPath, [script], options('eighty'));
    assert.equal(status, 1);
    assert.match(stderr, /PORT must be .* not "eighty"/);
  });
});

it('package-lock.json ties no package to a registry', () => {
  assert.doesNotMatch(readFileSync(join(projectRoot, 'package-lock.json'), 'utf8'), /"resolved"/);
});
