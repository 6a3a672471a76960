// The script build shortens the names of private properties, so the tests that reach the most code run on it too.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

for (const name of ['idioms', 'saving', 'rollback', 'joints', 'direct-writes', 'engine-functions', 'body-functions']) {
  test(`${name}.test.js passes on clatter.min.js`, () => {
    const file = fileURLToPath(new URL(`${name}.test.js`, import.meta.url));
    const { status, stdout } = spawnSync(process.execPath, [file], { env: { SCRIPT_BUILD: '1' }, encoding: 'utf8' });
    assert.equal(status, 0, stdout);
    assert.match(stdout, /pass [1-9]/);
  });
}
