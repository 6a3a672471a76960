// Nothing is ever freed by hand.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { near, scene } from './support/idiom-helpers.js';
import { Clatter } from './support/libraries.js';

function measure(name) {
  const script = fileURLToPath(new URL('support/memory-scenes.js', import.meta.url));
  return JSON.parse(execFileSync(process.execPath, ['--expose-gc', script, name], { encoding: 'utf8' }));
}

test('10,000 engines of 50 bodies, stepped and dropped in one loop, stay under 500 MB', () => {
  const { peak } = measure('droppedEngines');
  assert.ok(peak < 500, `${peak} MB`);
});

test('a million bodies added and removed leave memory flat', () => {
  const { growth } = measure('churn');
  assert.ok(growth < 3, `grew by ${growth} MB`);
});

test('2,000 balls on one point take under a second a step and 300 MB, and spread out', () => {
  const { slowest, peak, cells } = measure('onePoint');
  assert.ok(slowest < 1000 && peak < 300 && cells > 1900, `${slowest} ms, ${peak} MB, ${cells} places`);
});

test('one world holds 250,000 bodies', () => {
  assert.equal(measure('manyBodies').fallen, 250000);
});

test('1,000 engines are alive at once', () => {
  const scenes = Array.from({ length: 1000 }, () => scene(Clatter));
  const boxes = scenes.map((s, i) => s.floor() && s.box(i, 470));
  for (let i = 0; i < 20; i++) for (const s of scenes) s.step();
  boxes.forEach((box, i) => near(Math.hypot(box.position.x - i, box.position.y - 480), 0, 0.5, `box ${i}`));
});
