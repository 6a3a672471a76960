/** Finds the browser that the tests drive. */
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const MAC_APPS = ['Google Chrome', 'Chromium'].flatMap((name) =>
  ['/', homedir()].map((root) => join(root, `Applications/${name}.app/Contents/MacOS/${name}`)),
);

/** The path in `$CHROMIUM`, or else the first Chromium or Chrome on `$PATH` or among a Mac's applications; undefined if there is none. */
export function findChromium() {
  const { CHROMIUM, PATH = '' } = process.env;
  const onPath = COMMANDS.flatMap((command) => PATH.split(delimiter).map((folder) => join(folder, command)));
  return (CHROMIUM ? [CHROMIUM] : [...onPath, ...MAC_APPS]).find(existsSync);
}
