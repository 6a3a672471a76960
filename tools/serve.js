/** Serves the built demo to this machine alone, on the port in `$PORT` or 8080. */
import { createServer } from 'node:http';
import sirv from 'sirv';

/** @param {string} message */
function stop(message) {
  console.error(message);
  process.exit(1);
}

const setting = process.env.PORT || '8080';
const port = Number(setting);
if (!/^\d+$/.test(setting) || port > 65535) stop(`PORT must be a number from 0 to 65535, not "${setting}".`);

// `dev` looks for files at each request, so a rebuild shows on reload.
const server = createServer(sirv('dist/site', { dev: true }));
server.on('error', (error) => stop(`Cannot serve on port ${port} (${error.message}). Try: PORT=${port + 1} npm start`));
server.listen(port, '127.0.0.1', () => {
  const address = /** @type {import('node:net').AddressInfo} */ (server.address());
  console.log(`The demo is at http://127.0.0.1:${address.port}/ (Ctrl+C stops it)`);
});
