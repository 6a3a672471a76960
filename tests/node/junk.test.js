// Junk in every argument, option and writable field that Matter.js has, on both libraries. docs/limits.md has the rules.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { CHANGERS, FIELDS, HELPERS, MAKERS, OPTIONS, UNTRIED } from './support/junk-calls.js';
import { DELIBERATE, ENDLESS } from './support/junk-differences.js';
import { JUNK, judgeChange, judgeHelper, judgeMaking, stage } from './support/junk.js';
import { Clatter, Reference, warningsOf } from './support/libraries.js';

const KINDS = Object.keys(JUNK);
const SEED = 20;
const PAIRS_PER_FUNCTION = 25;

/** The places in an argument list where junk can go: each argument, and inside those that are plain data. */
function placesIn(value, path = []) {
  const isData = Array.isArray(value) || (value?.constructor === Object && Object.keys(value).length < 6);
  if (!isData || value.type || value.addEventListener || value.buckets || value.table) return [path];
  const keys = Array.isArray(value) && path.length ? Object.keys(value).slice(0, 1) : Object.keys(value);
  return [...(path.length ? [path] : []), ...keys.flatMap((key) => placesIn(value[key], [...path, key]))];
}

function spoil(root, place, kind, read) {
  const owner = place.slice(0, -1).reduce((inner, key) => (inner[key] ??= {}), root);
  owner[place.at(-1)] = read(JUNK[kind](owner[place.at(-1)]));
  return root;
}

function mistakeInCall(path, makeArguments, choices) {
  return {
    what: `${path} ${choices.map(([place, kind]) => `${place.join('.')} = ${kind}`).join(', ')}`,
    count: choices.length,
    alone: choices.length > 1 ? choices.map((one) => mistakeInCall(path, makeArguments, [one])) : [],
    commit(s, read) {
      const given = choices.reduce((list, [place, kind]) => spoil(list, place, kind, read), makeArguments(s));
      return { returned: s.M.Common.get(s.M, path)(...given), given };
    },
  };
}

function assertAllHandled(mistakes, judge) {
  const faults = mistakes.flatMap((mistake) => {
    if (ENDLESS.test(mistake.what)) return [];
    const fault = judge(mistake);
    const line = `${mistake.what}: ${fault}`;
    return fault && !DELIBERATE.some((pattern) => pattern.test(line)) ? line : [];
  });
  assert.ok(faults.length === 0, faults.join('\n'));
}

for (const [calls, judge] of [
  [HELPERS, judgeHelper],
  [CHANGERS, judgeChange],
  [MAKERS, judgeMaking],
]) {
  for (const [path, makeArguments] of Object.entries(calls)) {
    test(`${path} takes junk in each place, and in two at once`, () => {
      let places;
      warningsOf(() => (places = placesIn(makeArguments(stage(Clatter)))));
      const singles = places.flatMap((place) => KINDS.map((kind) => [place, kind]));
      const single = fc.constantFrom(...singles);
      const pairs = fc
        .sample(fc.tuple(single, single), { seed: SEED, numRuns: PAIRS_PER_FUNCTION })
        .filter(([[a], [b]]) => a[0] < b[0]);
      const choices = [...singles.map((one) => [one]), ...pairs];
      assertAllHandled(
        choices.map((each) => mistakeInCall(path, makeArguments, each)),
        judge,
      );
    });
  }
}

/** Every kind of junk in every field. */
const mistakesIn = (name, fields, commit) =>
  fields.flatMap((field) =>
    KINDS.map((kind) => ({
      what: `${name}.${field} = ${kind}`,
      count: 1,
      commit: (s, read) => ({ returned: commit(s, (root) => spoil(root, field.split('.'), kind, read)) }),
    })),
  );

for (const [name, [fields, find]] of Object.entries(FIELDS)) {
  test(`junk can be written to each field of the ${name}`, () => {
    assertAllHandled(
      mistakesIn(name, fields, (s, write) => write(find(s))),
      judgeChange,
    );
  });
}

for (const [name, [fields, make]] of Object.entries(OPTIONS)) {
  test(`junk can be given as each option of a new ${name}`, () => {
    assertAllHandled(
      mistakesIn(`new ${name}`, fields, (s, write) => make(s, write({}))),
      judgeMaking,
    );
  });
}

test('every public function of Matter.js is tried, or has a reason not to be', () => {
  const listed = [
    ...Object.keys({ ...HELPERS, ...CHANGERS, ...MAKERS }),
    ...Object.values(UNTRIED).join(' ').split(/\s+/),
  ];
  const functions = Object.entries(Reference)
    .filter(([module]) => /^[A-Z]/.test(module))
    .flatMap(([module, members]) =>
      Object.keys(members)
        .filter((name) => !name.startsWith('_') && typeof members[name] === 'function')
        .map((name) => `${module}.${name}`),
    );
  assert.deepEqual(functions.sort(), listed.sort());
});
