/** The parts of p5 that the add-on relies on, across 1.x and 2.x, and helpers for where the two differ. */

/** @typedef {{ x: number, y: number, values?: number[] }} Vector In 2.x the components live in `values`. */

/**
 * @typedef {object} Picture A p5.Image or p5.Graphics.
 * @property {number} width
 * @property {number} height
 * @property {(x: number, y: number) => number[]} get
 * @property {boolean} [modified] Set by p5 when a load ends.
 * @property {boolean} [_modified] Set by p5 when pixels are written.
 */

/** @typedef {'push' | 'pop' | 'noStroke' | 'noFill' | 'stroke' | 'strokeWeight' | 'fill' | 'colorMode'} StyleCall */
/** @typedef {'rectMode' | 'ellipseMode' | 'imageMode' | 'textAlign' | 'textSize'} ModeCall */
/** @typedef {'translate' | 'scale' | 'rotate' | 'rect' | 'ellipse' | 'line' | 'text' | 'image'} PaintCall */

/**
 * @typedef {object} SketchState
 * @property {number} width
 * @property {number} height
 * @property {number} mouseX
 * @property {number} mouseY
 * @property {boolean} mouseIsPressed
 * @property {string | number | Record<string, boolean>} mouseButton
 * @property {unknown[]} [touches]
 * @property {(key: number | string) => boolean} keyIsDown
 * @property {(high: number) => number} random
 * @property {(css: string) => unknown} color
 * @property {(x: number, y: number) => Vector} createVector
 * @property {(path: string, loaded?: (image: Picture) => void) => Picture} loadImage
 * @property {string} DEGREES
 * @property {string} _angleMode
 * @property {boolean} _isGlobal
 * @property {unknown} [_renderer]
 */

/** @typedef {SketchState & Record<StyleCall | ModeCall | PaintCall, (...args: unknown[]) => void>} Sketch */
/** @typedef {(this: Sketch) => unknown} Hook */

/**
 * @typedef {object} P5 The p5 constructor.
 * @property {Record<string, unknown> & { registerMethod?: (name: string, hook: Hook) => void }} prototype
 * @property {Sketch | null} instance The sketch in global mode.
 * @property {new (width: number, height: number) => Picture} Image
 * @property {{ prototype: Record<string, unknown> }} [Graphics]
 * @property {(addon: (p5: P5, fn: object, lifecycles: Record<string, Hook>) => void) => void} [registerAddon]
 * @property {() => boolean} [isPreloadSupported]
 */

/**
 * A vector's x as stored. The getters of 2.x would report a NaN as 0.
 * @param {Vector} vector
 */
export const xOf = (vector) => (vector.values === undefined ? vector.x : vector.values[0]);

/** @param {Vector} vector */
export const yOf = (vector) => (vector.values === undefined ? vector.y : vector.values[1]);

/**
 * @param {unknown} value
 * @returns {value is Vector}
 */
export const isVector = (value) => typeof value === 'object' && value !== null && 'x' in value && 'y' in value;

/**
 * @param {unknown} value
 * @returns {value is Picture}
 */
export const isPicture = (value) =>
  typeof value === 'object' && value !== null && 'width' in value && 'loadPixels' in value;

/**
 * p5 hands out a blank 1 x 1 image until the file has arrived.
 * @param {Picture} picture
 */
export const isLoading = (picture) =>
  picture.width === 1 && picture.height === 1 && !picture.modified && !picture._modified;

/**
 * Rotates by degrees, whatever the sketch's angle mode.
 * @param {Sketch} sketch
 * @param {number} degrees
 */
export function turn(sketch, degrees) {
  if (degrees) sketch.rotate(sketch._angleMode === sketch.DEGREES ? degrees : (degrees * Math.PI) / 180);
}

/**
 * Sets a plain property, even over one that is read-only or an accessor.
 * @param {object} target
 * @param {string} name
 * @param {unknown} value
 */
export function define(target, name, value) {
  Reflect.defineProperty(target, name, { value, writable: true, configurable: true });
}

/**
 * Any object, as a table of its properties.
 * @param {object} target
 */
export const fieldsOf = (target) => /** @type {Record<string, unknown>} */ (target);
