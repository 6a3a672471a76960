/** Fetches the examples' pages, and the files beside them. */

export const EXAMPLES = new URL('examples/', document.baseURI);

const FILE_BESIDE = /(<script\b[^>]*?\bsrc=)(["'])([\w.-]+\.js)\2/g;

/** @param {string} name */
async function fetchFile(name) {
  const response = await fetch(new URL(name, EXAMPLES));
  if (!response.ok) throw new Error(`The server answered ${response.status} for ${name}.`);
  return response;
}

/** @param {string} name */
export const download = async (name) => (await fetchFile(name)).text();

/** @param {string} name @returns {Promise<string>} */
async function asDataUrl(name) {
  const blob = await (await fetchFile(name)).blob();
  const isScript = name.endsWith('.js');
  const named = isScript
    ? new Blob([blob, `\n//# sourceURL=${name}`], { type: 'text/javascript;charset=utf-8' })
    : blob;
  const reader = new FileReader();
  reader.readAsDataURL(named);
  return new Promise((resolve) => (reader.onload = () => resolve(`${reader.result}`)));
}

/** @param {string} page The names of the files that it needs beside it. */
export const filesBeside = (page) =>
  [...page.matchAll(/\b(?:src|href)="([\w.-]+\.(?:js|css))"/g)].map(([, name]) => name);

/**
 * To a sandbox the site is foreign: it may not load the font, and errors from the site's scripts lose their message and
 * stack. So it gets them as data. A script that the site lacks is left for the frame to report.
 * @param {string} page
 */
export async function embedFiles(page) {
  const names = [...page.matchAll(FILE_BESIDE)].map((match) => match[3]);
  const [probe, font, ...scripts] = await Promise.all([
    asDataUrl('probe.js'),
    asDataUrl('outfit.woff2'),
    ...names.map((name) => asDataUrl(name).catch(() => name)),
  ]);
  return { html: page.replace(FILE_BESIDE, (_, opening) => `${opening}"${scripts.shift()}"`), probe, font };
}
