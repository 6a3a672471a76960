/**
 * The examples in README.md and docs/.
 *
 * A `js` block runs as an ES module in Node, and an `html` block with a script as a page in Chromium. A line
 * `console.log(...); // prints: text` must print that text. A comment before the fence changes how a block runs:
 *   <!-- test: continue -->      as the rest of the `js` block before it
 *   <!-- test: browser -->       bundled, in a page
 *   <!-- test: workerd -->       as a Cloudflare Worker
 *   <!-- test: skip, reason -->  not at all
 * Every block that runs must also compile under `tsc --strict`, as JavaScript: give a parameter its type in JSDoc.
 */
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot } from '../browser/harness.js';

const BLOCK = /^(?:<!-- test: (\w+).*-->\s*\n)?```(js|javascript|html)\n([^]*?)^```$/gm;
const MARKS = [undefined, 'continue', 'browser', 'workerd', 'skip'];

function examplesIn(file) {
  const text = readFileSync(join(projectRoot, file), 'utf8');
  const found = [];
  for (const { 1: mark, 2: language, 3: code, index } of text.matchAll(BLOCK)) {
    const name = `${file}:${text.slice(0, index).split('\n').length}`;
    assert.ok(MARKS.includes(mark), `${name} has the unknown mark "${mark}"`);
    if (mark === 'skip' || (language === 'html' && !code.includes('<script'))) continue;
    if (mark === 'continue') found.findLast(({ kind }) => kind !== 'html').code += code;
    else found.push({ name, code, kind: language === 'html' ? 'html' : (mark ?? 'node') });
  }
  return found;
}

const pages = readdirSync(join(projectRoot, 'docs')).filter((name) => name.endsWith('.md'));

export const examples = ['README.md', ...pages.map((name) => `docs/${name}`)].flatMap(examplesIn);
