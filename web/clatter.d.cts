// The types of `require`, and of the script build's global.
export * from './types/index.js';
export as namespace Matter;
