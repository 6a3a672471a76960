/** What browser tests share: a static server on the loopback address, and headless Chromium. */
import { createServer } from 'node:http';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import sirv from 'sirv';
import { findChromium } from '../../tools/chromium.js';

export const projectRoot = fileURLToPath(new URL('../..', import.meta.url));

const BLANK_PAGE = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><body style="margin:0">';

/**
 * Serves a folder on a free port. `pages` maps further paths to their text, or to `{ body, headers }`;
 * it may be added to later. `/blank.html` is an empty page.
 */
export async function serve(root = projectRoot, pages = {}) {
  const files = sirv(root, { dev: true });
  const server = createServer((request, response) => {
    const path = request.url.split('?')[0];
    const page = pages[path] ?? { '/blank.html': BLANK_PAGE }[path];
    if (page === undefined) return files(request, response, path === '/favicon.ico' ? () => response.end() : undefined);
    const type = /\.m?js$/.test(path) ? 'text/javascript' : 'text/html';
    response.writeHead(200, { 'content-type': `${type}; charset=utf-8`, ...page.headers }).end(page.body ?? page);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

export function launch(args = []) {
  const executablePath = findChromium();
  if (!executablePath) throw new Error('Chromium was not found: run `npm test` to install it, or set CHROMIUM');
  // Software WebGL lets pages that need it run on machines with no GPU.
  return chromium.launch({ executablePath, args: ['--disable-quic', '--enable-unsafe-swiftshader', ...args] });
}

/**
 * Starts a server and a browser; `close` stops both.
 * `open(path, options)` gives a Playwright page, made with those context options, whose `errors` collects
 * uncaught exceptions and console errors.
 */
export async function startBrowser({ root, pages, args } = {}) {
  const browser = await launch(args);
  const server = await serve(root, pages);
  return {
    browser,
    url: server.url,
    async open(path = '/blank.html', options = {}) {
      const page = await browser.newPage(options);
      page.errors = [];
      page.on('pageerror', (error) => page.errors.push(error.message));
      page.on('console', (message) => message.type() === 'error' && page.errors.push(message.text()));
      await page.goto(new URL(path, server.url).href);
      return page;
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}
