// A quick sample of the generated scenes. `node tests/scenes/run.js` plays thousands.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { KINDS, faultOf } from '../scenes/kinds.js';

const SEEDS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

for (const kind of Object.keys(KINDS)) {
  test(kind, () => assert.deepEqual(SEEDS.map((seed) => faultOf(kind, seed)).filter(Boolean), []));
}
