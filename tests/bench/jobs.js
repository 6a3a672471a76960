// Runs measurements, each in a process of its own.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const CHILD = fileURLToPath(new URL('measure.js', import.meta.url));
const TIMEOUT_MARGIN_SECONDS = 120;

/** A failure comes back as { error } and sets the exit code. */
export function runJob(job) {
  const child = spawnSync(process.execPath, ['--expose-gc', CHILD, JSON.stringify(job)], {
    stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
    encoding: 'utf8',
    timeout: Math.ceil(1000 * (4 * (job.limit ?? 0) + TIMEOUT_MARGIN_SECONDS)),
  });
  if (child.status === 0 && child.output[3]) return JSON.parse(child.output[3]);
  process.exitCode = 1;
  const thrown = child.stderr?.match(/^\w*Error\b.*/m)?.[0];
  return { error: child.error?.message ?? thrown ?? `ended with ${child.signal ?? child.status}` };
}

/** Engines take turns, so a slow spell of the machine is shared out. Keeps each one's run with the least `key`. */
export async function takeTurns(engines, repeat, run, key = 'frameMs') {
  const runs = engines.map(() => []);
  for (let round = 0; round < repeat; round++) {
    for (const [i, engine] of engines.entries()) runs[i].push(await run(engine));
  }
  return engines.map((engine, i) => {
    const all = runs[i].map((result) => result[key]);
    const best = runs[i].find((result) => result.error) ?? runs[i].sort((a, b) => a[key] - b[key])[0];
    return { engine: engine.name, ...best, all };
  });
}
