/** Tells sprites and groups from other values, for the modules that those two classes import. */
import { SpriteFields } from './sprite-fields.js';

/** @typedef {import('./sprite.js').Sprite} Sprite */

/**
 * The base of `Group`.
 * @extends {Array<Sprite>}
 */
export class SpriteArray extends Array {}

/**
 * @param {unknown} value
 * @returns {value is Sprite}
 */
export const isSprite = (value) => value instanceof SpriteFields;

/**
 * @param {unknown} value
 * @returns {value is import('./group.js').Group}
 */
export const isGroup = (value) => value instanceof SpriteArray;
