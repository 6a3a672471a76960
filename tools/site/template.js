import { readFileSync } from 'node:fs';

const { name, version } = JSON.parse(readFileSync('package.json', 'utf8'));

/** @param {string} text */
export const escape = (text) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

/**
 * Gives a file's text with each `{{name}}` replaced. `{{tarball}}` is the file that `npm pack` writes.
 * @param {string} path
 * @param {Record<string, string>} [parts] HTML, by name.
 */
export function fill(path, parts = {}) {
  /** @type {Record<string, string>} */
  const known = { tarball: `${name}-${version}.tgz`, ...parts };
  return readFileSync(path, 'utf8').replace(/\{\{(\w+)\}\}/g, (_, key) => known[key]);
}
