/** Runs the Matter physics of Phaser 3.90 and 4.x on Clatter. */
import type { Body, Engine } from './index.js';

/**
 * Puts Clatter in the place of Phaser's Matter.js. Call it before `new Phaser.Game`; a second call does nothing.
 * @throws A `RangeError` for a version of Phaser other than 3.90 or 4.x.
 */
export function install(Phaser: { readonly VERSION: string }): void;

/** The body of a game object or a tile body, or a body that Phaser made, with the type that Clatter's functions take. */
export function bodyOf(owner: { readonly body?: object | null } | { readonly id: number }): Body;

/** The engine of a scene with Matter physics, with the type that Clatter's functions take. */
export function engineOf(scene: { readonly matter: { readonly world: { readonly engine: object } } }): Engine;
