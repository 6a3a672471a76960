/**
 * Checks the pinned hashes in Firefox: `./build.sh test-firefox`. It runs the program in $FIREFOX, or `firefox-esr`, or
 * `firefox`. Playwright cannot drive a stock Firefox, so the page reports back.
 */
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import path from 'node:path';
import sirv from 'sirv';
import { projectRoot } from '../browser/harness.js';
import { readPins } from './pins.js';

const PROGRAM = process.env.FIREFOX ?? (spawnSync('firefox-esr', ['--version']).error ? 'firefox' : 'firefox-esr');
const PATIENCE_MS = 120000;
const PAGE = `<!doctype html><script type="module">
  const report = { agent: navigator.userAgent };
  try {
    const { default: Matter } = await import('/dist/clatter.mjs');
    report.hashes = (await import('/tests/determinism/scenes.js')).hashScenes(Matter);
  } catch (error) {
    report.error = String(error);
  }
  fetch('/report?' + encodeURIComponent(JSON.stringify(report)));
</script>`;

const files = sirv(projectRoot, { dev: true });
const server = createServer((request, response) => {
  const [route, query] = request.url.split('?');
  if (route === '/') return response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(PAGE);
  if (route !== '/report') return files(request, response);
  response.end();
  server.emit('report', JSON.parse(decodeURIComponent(query)));
});
server.on('connect', (_request, socket) => socket.destroy());
await once(server.listen(0, '127.0.0.1'), 'listening');
const { port } = server.address();

// Naming our server as the proxy keeps a fresh profile's background requests off the network.
const profile = mkdtempSync(path.join(tmpdir(), 'clatter-firefox-'));
const preferences = {
  type: 1,
  http: '127.0.0.1',
  http_port: port,
  ssl: '127.0.0.1',
  ssl_port: port,
  failover_direct: false,
};
const lines = Object.entries(preferences).map(
  ([key, value]) => `user_pref("network.proxy.${key}", ${JSON.stringify(value)});`,
);
writeFileSync(path.join(profile, 'user.js'), lines.join('\n'));

const args = ['--headless', '--no-remote', '--profile', profile, `http://127.0.0.1:${port}/`];
const firefox = spawn(PROGRAM, args, { stdio: 'ignore' });
const closed = new Promise((resolve) => firefox.on('close', resolve));
const { agent, hashes, error } = await new Promise((resolve) => {
  server.on('report', resolve);
  firefox.on('error', () => resolve({ error: `${PROGRAM} did not start: install it, or set FIREFOX` }));
  firefox.on('exit', (code) => resolve({ error: `${PROGRAM} ended early with status ${code}` }));
  setTimeout(resolve, PATIENCE_MS, { error: `${PROGRAM} sent no report` }).unref();
});
firefox.kill();
await closed;
server.closeAllConnections();
server.close();
rmSync(profile, { recursive: true, force: true, maxRetries: 5 });

console.log(error ?? agent);
if (error) process.exit(1);
for (const [name, pinned] of Object.entries(readPins())) {
  console.log(`${name}: ${hashes[name]} ${hashes[name] === pinned ? 'matches' : `DIFFERS from ${pinned}`}`);
  if (hashes[name] !== pinned) process.exitCode = 1;
}
