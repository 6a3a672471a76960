import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { readPins } from '../determinism/pins.js';
import { recordCalls } from '../determinism/record.js';
import { hashScenes } from '../determinism/scenes.js';

const cwd = fileURLToPath(new URL('../..', import.meta.url));
const PROGRAM = 'build/native/tests/replay';

const lines = recordCalls();
const { default: Matter } = await import('../../dist/clatter.mjs');
const hashes = hashScenes(Matter);
execFileSync('make', ['-s', 'test-engine', 'ONLY=none'], { cwd });
execFileSync('make', ['-s', PROGRAM], { cwd });
const replay = (calls) => spawnSync(PROGRAM, { cwd, input: calls.join('\n'), encoding: 'utf8' });

test('the native build gives the same hash as wasm after every step of the pinned scenes', () => {
  assert.ok(lines.filter((line) => line.startsWith('clt_world_hash')).length >= 1200);
  const { stdout, stderr } = replay(lines);
  assert.equal(stderr, '');
  assert.equal(stdout, `${lines.length} calls agree\n`);
  assert.deepEqual(hashes, readPins());
});

test('the replay notices a step that is a millionth longer', () => {
  const step = lines.findIndex((line) => /^clt_world_(step|collide)/.test(line));
  const longer = lines[step].replace(/\S+$/, (ticks) => String(Number(ticks) + 1e-6));
  assert.match(replay(lines.with(step, longer)).stderr, /clt_world_hash gave/);
});
