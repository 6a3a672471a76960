import assert from 'node:assert/strict';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { scenes } from '../../web/demo/catalog.js';
import { measurePicture, startSite } from './demo-page.js';
import { projectRoot } from './harness.js';

const site = await startSite();
const scratch = mkdtempSync(join(tmpdir(), 'clatter-copies-'));
after(async () => {
  await site.close();
  rmSync(scratch, { recursive: true });
});

const pageOf = (name) => readFileSync(join(projectRoot, `dist/site/examples/${name}.html`), 'utf8');

/** The files that a page says it needs, found where it says they are. */
const needsOf = (html) =>
  [...html.matchAll(/<!-- Needs (\S+) in (?:Clatter's package|the npm package (\S+)@)/g)].map(([, path, name]) =>
    join(projectRoot, name ? `node_modules/${name}` : '', path),
  );

test('at least 30 examples need only clatter.min.js', () => {
  const plain = scenes.filter(
    ({ name }) => `${needsOf(pageOf(name)).map((path) => basename(path))}` === 'clatter.min.js',
  );
  assert.ok(plain.length >= 30, `${plain.length} do`);
});

test('every example runs from an empty folder, with the files that it names', async (t) => {
  const page = await site.open('/blank.html', { viewport: { width: 640, height: 480 } });
  page.on(
    'console',
    (message) => message.type() === 'warning' && /clatter/i.test(message.text()) && page.errors.push(message.text()),
  );
  for (const { name } of scenes) {
    await t.test(name, async () => {
      const [folder, html] = [join(scratch, name), pageOf(name)];
      mkdirSync(folder);
      writeFileSync(join(folder, 'mine.html'), html);
      for (const path of needsOf(html)) cpSync(path, join(folder, basename(path)));
      await page.goto(pathToFileURL(join(folder, 'mine.html')).href);

      let seen;
      for (let tries = 0; tries < 100 && !(seen?.painted > 0.01 && seen.colours > 8) && !page.errors.length; tries++) {
        await page.evaluate(() => new Promise(requestAnimationFrame));
        seen = await page.evaluate(measurePicture);
      }
      assert.deepEqual(page.errors.splice(0), []);
      assert.ok(seen.painted > 0.01 && seen.colours > 8, `${seen.painted} painted, in ${seen.colours} colours`);
    });
  }
});
