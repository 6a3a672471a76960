// The package's public types. They use the names of @types/matter-js, so that typed programs move over unchanged.
// The package.json here makes them CommonJS, which the types of both `import` and `require` can load.
export * from './geometry.js';
export * from './body.js';
export * from './constraint.js';
export * from './composite.js';
export * from './liquid.js';
export * from './collision.js';
export * from './character.js';
export * from './engine.js';
export * from './events.js';
export * from './view.js';
export * from './common.js';
