/**
 * Paints a crowd of small shapes into one image, which the canvas then takes in a single call.
 *
 * A canvas spends microseconds on every path however small, and joining paths makes it slower still. Shapes are
 * painted in order and anti-aliased, so the picture is the canvas's own but for rounding along edges.
 */
import { PAINT_SHAPE } from '../wasm/layouts.js';
import { paintStrips } from '../wasm/paint.js';

/** @typedef {import('./scene.js').Outline} Outline */

/** The largest radius of a shape that is painted here, in canvas pixels. */
const MAX_REACH = 32;
/** Handing the image over costs about as much as one shape for every so many pixels. */
const PIXELS_PER_SHAPE = 2500;
export const MIN_CROWD = 500;
const MAX_COLOURS = 20000;

/** @type {OffscreenCanvasRenderingContext2D} */
let layer;
/** From world coordinates to the canvas's pixels. */
const map = { scale: 1, x: 0, y: 0, width: 0, height: 0 };
/** Two views of the list of shapes, and the number of words in it. */
let words = /* @__PURE__ */ new Int32Array(0);
let floats = /* @__PURE__ */ new Float32Array(0);
let length = 0;
/** @type {Map<unknown, number>} */
const colours = new Map();

/**
 * Prepares to paint for a context.
 * @param {CanvasRenderingContext2D} context
 * @returns {{ maxReach: number, crowd: number } | null} The largest radius of a shape in world px, and the fewest shapes
 *   worth painting. Null when the context has a state that the image would not reproduce.
 */
export function openRaster(context) {
  const matrix = globalThis.OffscreenCanvas && context.getTransform?.();
  if (!matrix || matrix.b || matrix.c || !(matrix.a > 0) || Math.abs(matrix.d / matrix.a - 1) > 1e-6) return null;
  const shadowed = context.shadowBlur || context.shadowOffsetX || context.shadowOffsetY;
  const filtered = (context.filter ?? 'none') !== 'none' || context.globalCompositeOperation !== 'source-over';
  if (shadowed || filtered || context.globalAlpha < 1 || context.getLineDash().length) return null;

  map.scale = matrix.a;
  map.x = matrix.e;
  map.y = matrix.f;
  map.width = context.canvas.width;
  map.height = context.canvas.height;
  if (map.scale > 4 || !map.width || !map.height) return null;
  length = 0;
  layer ??= /** @type {typeof layer} */ (new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true }));
  return { maxReach: MAX_REACH / map.scale, crowd: Math.max(MIN_CROWD, (map.width * map.height) / PIXELS_PER_SHAPE) };
}

/**
 * Paints the shapes listed so far, and lays them over the canvas.
 * @param {CanvasRenderingContext2D} context
 * @param {number} lineWidth In world px, or 0 to fill them.
 */
export function endCrowd(context, lineWidth) {
  const shapes = words.subarray(0, length);
  length = 0;
  const { width, height } = map;
  const { canvas } = layer;
  if (canvas.width < width) canvas.width = width;
  if (canvas.height < height) canvas.height = height;
  /** @type {[top: number, bottom: number][]} The runs of rows that have something on them. */
  const bands = [];
  paintStrips(shapes, lineWidth * map.scale, map, (image, x, y, left, top, columns, rows) => {
    layer.putImageData(image, x, y, left, top, columns, rows);
    const last = bands.at(-1);
    if (last?.[1] === y + top) last[1] += rows;
    else bands.push([y + top, y + top + rows]);
  });
  context.save();
  context.resetTransform();
  context.imageSmoothingEnabled = false;
  for (const [top, bottom] of bands)
    context.drawImage(canvas, 0, top, width, bottom - top, 0, top, width, bottom - top);
  context.restore();
}

/**
 * @param {unknown} style A fill or stroke style.
 * @returns {number} As 0xAABBGGRR, or 0 if it is not a plain sRGB colour.
 */
export function colourOf(style) {
  let colour = colours.get(style);
  if (colour !== undefined || typeof style !== 'string') return colour ?? 0;
  // The canvas reads any CSS colour, and writes it back in one of two forms.
  layer.fillStyle = '#0000';
  layer.fillStyle = style;
  const text = layer.fillStyle;
  const hex = /^#(..)(..)(..)$/.exec(text)?.map((digits) => parseInt(digits, 16));
  const [, red, green, blue, alpha = 1] = hex ?? /^rgba\((.+),(.+),(.+),(.+)\)$/.exec(text)?.map(Number) ?? [];
  colour = red === undefined ? 0 : (Math.round(255 * alpha) << 24) | (blue << 16) | (green << 8) | red;
  if (colours.size >= MAX_COLOURS) colours.clear();
  colours.set(style, colour);
  return colour;
}

/**
 * Starts a shape in the list.
 * @type {(count: number, colour: number, opacity: number) => number} Where its header is.
 */
function addShape(count, colour, opacity) {
  const at = length;
  length += PAINT_SHAPE.LENGTH + 2 * count;
  if (length > words.length) {
    const grown = new Int32Array(2 * length);
    grown.set(words);
    words = grown;
    floats = new Float32Array(grown.buffer);
  }
  words[at + PAINT_SHAPE.colour] =
    opacity < 1 ? (((colour >>> 24) * opacity + 0.5) << 24) | (colour & 0xffffff) : colour;
  words[at + PAINT_SHAPE.count] = count;
  return at;
}

/** @type {(centre: { x: number, y: number }, radius: number, colour: number, opacity: number) => void} */
export function paintDisc({ x, y }, radius, colour, opacity) {
  const at = addShape(1, colour, opacity);
  floats[at + PAINT_SHAPE.top] = (y - radius) * map.scale + map.y;
  floats[at + PAINT_SHAPE.bottom] = (y + radius) * map.scale + map.y;
  floats[at + PAINT_SHAPE.xy] = x * map.scale + map.x;
  floats[at + PAINT_SHAPE.xy + 1] = y * map.scale + map.y;
}

/** @type {(outline: Outline, colour: number, opacity: number) => void} */
export function paintOutline({ points, count }, colour, opacity) {
  const at = addShape(count, colour, opacity);
  const list = floats;
  const { scale, x, y } = map;
  let top = Infinity;
  let bottom = -Infinity;
  for (let i = 0; i < 2 * count; i += 2) {
    const row = points[i + 1] * scale + y;
    list[at + PAINT_SHAPE.xy + i] = points[i] * scale + x;
    list[at + PAINT_SHAPE.xy + i + 1] = row;
    top = Math.min(top, row);
    bottom = Math.max(bottom, row);
  }
  list[at + PAINT_SHAPE.top] = top;
  list[at + PAINT_SHAPE.bottom] = bottom;
}
