import { readFileSync } from 'node:fs';

export const PINS_FILE = new URL('pins.json', import.meta.url);
export const readPins = () => JSON.parse(readFileSync(PINS_FILE, 'utf8'));
