// Clatter, Matter.js as its oracle, and ways to compare the two.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import Reference from 'matter-js';
import Clatter from '../../../dist/clatter.mjs';

export { Clatter, Reference };

// Compares nested results. Numbers agree within abs + rel * |reference|, and everything else exactly.
export function assertAgrees(ours, theirs, { abs = 0, rel = 0 } = {}, path = 'result') {
  if (typeof theirs === 'object' && theirs !== null && typeof ours === 'object' && ours !== null) {
    assert.deepEqual(Object.keys(ours).sort(), Object.keys(theirs).sort(), `the keys of ${path} differ`);
    for (const key of Object.keys(theirs)) assertAgrees(ours[key], theirs[key], { abs, rel }, `${path}.${key}`);
    return;
  }
  const isClose =
    typeof ours === 'number' && Number.isFinite(theirs) && Math.abs(ours - theirs) <= abs + rel * Math.abs(theirs);
  assert.ok(isClose || Object.is(ours, theirs), `${path} is ${ours}, in Matter.js ${theirs}`);
}

// Runs an action and returns what it passed to console.warn.
export function warningsOf(action) {
  const { warn, info } = console;
  const warnings = [];
  console.warn = (...words) => warnings.push(words.join(' '));
  console.info = () => {};
  try {
    action();
  } finally {
    Object.assign(console, { warn, info });
  }
  return warnings;
}

export function assertWarnsOnce(action, pattern) {
  const warnings = warningsOf(action);
  assert.equal(warnings.length, 1, warnings.join('\n'));
  assert.match(warnings[0], pattern);
}

// Tests that check(Matter) passes on both libraries.
export function testOnBoth(name, check) {
  test(name, () => [Reference, Clatter].forEach((Matter) => check(Matter)));
}

// Tests that measure(Matter) gives the same on both libraries.
export function testAgainstMatter(name, measure, tolerance = { abs: 1e-9, rel: 1e-9 }) {
  test(name, () => {
    let theirs;
    warningsOf(() => (theirs = measure(Reference)));
    assertAgrees(measure(Clatter), theirs, tolerance);
  });
}

// A case is a function of the library that throws when it is wrong, or { measure, abs, rel } to compare with Matter.js.
export function testCases(cases) {
  for (const [name, check] of Object.entries(cases)) {
    if (typeof check === 'function') test(name, () => void check(Clatter));
    else testAgainstMatter(name, check.measure, check);
  }
}
