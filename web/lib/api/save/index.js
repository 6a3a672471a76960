/** Saving a world as JSON text, and loading it. docs/saving.md describes the format. */
export { deserialize } from './read.js';
export { serialize } from './write.js';
