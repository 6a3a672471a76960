/**
 * Paints a crowd of small shapes into one image, which the canvas then takes in a single call.
 *
 * A canvas spends microseconds on every path however small, and joining paths makes it slower still. Shapes are
 * painted here in order and anti-aliased, so the picture is the canvas's own but for rounding along edges.
 */
import { densityOf, scratchContext } from './canvas.js';

/** @typedef {import('./scene.js').Outline} Outline */

/** The largest radius of a shape that is painted here, in real pixels. */
const MAX_REACH = 32;
/** Shapes are never clipped: the image has a border that holds any shape touching the canvas. */
const BORDER = 2 * MAX_REACH + 16;
/** Handing the image over costs about as much as one shape for every so many pixels. */
const PIXELS_PER_SHAPE = 2500;
export const MIN_CROWD = 500;
const MAX_COLOURS = 20000;

/** @type {OffscreenCanvasRenderingContext2D} */
let layer;
/** @type {ImageData} */
let image;
/** Straight alpha, as 0xAABBGGRR. All zero between crowds. */
let pixels = new Int32Array(0);
let stride = 0;
/** From world coordinates to the image. */
const map = { scale: 1, x: 0, y: 0, width: 0, height: 0 };
/** For one polygon: how its coverage changes from each pixel to the next on the right. */
const slopes = new Float32Array(BORDER * BORDER);
/** @type {Map<unknown, number>} */
const colours = new Map();

/**
 * Prepares to paint for a context.
 * @param {CanvasRenderingContext2D} context
 * @returns {{ reach: number, crowd: number } | null} The largest radius of a shape in world px, and the fewest shapes
 *   worth painting. Null when the context has a state that the image would not reproduce.
 */
export function openRaster(context) {
  const matrix = globalThis.OffscreenCanvas && context.getTransform?.();
  if (!matrix || matrix.b || matrix.c || !(matrix.a > 0) || Math.abs(matrix.d / matrix.a - 1) > 1e-6) return null;
  const shadowed = context.shadowBlur || context.shadowOffsetX || context.shadowOffsetY;
  const filtered = (context.filter ?? 'none') !== 'none' || context.globalCompositeOperation !== 'source-over';
  if (shadowed || filtered || context.globalAlpha < 1 || context.getLineDash().length) return null;

  const density = densityOf(context.canvas);
  map.scale = matrix.a * density;
  map.x = matrix.e * density + BORDER;
  map.y = matrix.f * density + BORDER;
  map.width = Math.round(context.canvas.width * density);
  map.height = Math.round(context.canvas.height * density);
  if (map.scale > 4 || !map.width || !map.height) return null;
  layer ??= scratchContext(1, 1);
  return { reach: MAX_REACH / map.scale, crowd: Math.max(MIN_CROWD, (map.width * map.height) / PIXELS_PER_SHAPE) };
}

/** Makes room for the canvas given to `openRaster`. */
export function beginCrowd() {
  if (image && map.width <= layer.canvas.width && map.height <= layer.canvas.height) return;
  const { canvas } = layer;
  canvas.width = Math.max(canvas.width, map.width);
  canvas.height = Math.max(canvas.height, map.height);
  stride = canvas.width + 2 * BORDER;
  image = new ImageData(stride, canvas.height + 2 * BORDER);
  pixels = new Int32Array(image.data.buffer);
}

/**
 * Lays what has been painted over the canvas.
 * @param {CanvasRenderingContext2D} context
 */
export function endCrowd(context) {
  const { width, height } = map;
  const density = densityOf(context.canvas);
  layer.putImageData(image, -BORDER, -BORDER, BORDER, BORDER, width, height);
  pixels.fill(0, 0, stride * (height + 2 * BORDER));
  context.save();
  context.setTransform(1 / density, 0, 0, 1 / density, 0, 0);
  context.drawImage(layer.canvas, 0, 0, width, height, 0, 0, width, height);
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
 * @param {number} under A pixel.
 * @param {number} rgb
 * @param {number} alpha From 1 to 255.
 */
function over(under, rgb, alpha) {
  if (under === 0 || alpha === 255) return (alpha << 24) | rgb;
  const total = alpha + (((under >>> 24) * (255 - alpha) * 257 + 32896) >> 16);
  const share = ((alpha << 8) / total) | 0;
  const redBlue = (Math.imul(rgb & 0xff00ff, share) + Math.imul(under & 0xff00ff, 256 - share) + 0x800080) >>> 8;
  const green = ((rgb & 0xff00) * share + (under & 0xff00) * (256 - share) + 0x8000) >> 8;
  return (total << 24) | (redBlue & 0xff00ff) | (green & 0xff00);
}

/** @type {(centre: { x: number, y: number }, radius: number, colour: number, opacity: number) => void} */
export function paintDisc(centre, radius, colour, opacity) {
  const target = pixels;
  const x = centre.x * map.scale + map.x - 0.5;
  const y = centre.y * map.scale + map.y - 0.5;
  const real = radius * map.scale;
  const outer = real + 0.5;
  const solid = real > 0.5 ? (real - 0.5) * (real - 0.5) : -1;
  const rgb = colour & 0xffffff;
  // A disc narrower than a pixel covers less than the distance to its rim suggests.
  const strength = (colour >>> 24) * opacity * Math.min(1, 2 * real);
  const full = (strength + 0.5) | 0;
  for (let row = Math.ceil(y - outer) | 0; row < y + outer; row++) {
    const dy2 = (row - y) * (row - y);
    const half = Math.sqrt(outer * outer - dy2);
    const first = (x - half + 1) | 0;
    const end = row * stride + ((x + half) | 0);
    for (let at = row * stride + first, dx = first - x; at <= end; at++, dx++) {
      const distance2 = dx * dx + dy2;
      const alpha = distance2 <= solid ? full : ((outer - Math.sqrt(distance2)) * strength + 0.5) | 0;
      if (alpha >= 255) target[at] = 0xff000000 | rgb;
      else if (alpha > 0) target[at] = over(target[at], rgb, alpha);
    }
  }
}

/**
 * Records the exact area that an edge puts to its right, row by row.
 * @type {(x0: number, y0: number, x1: number, y1: number, columns: number) => void}
 */
function accumulateEdge(x0, y0, x1, y1, columns) {
  if (y0 === y1) return;
  const sign = y0 < y1 ? 1 : -1;
  const lean = (x1 - x0) / (y1 - y0);
  const bottom = sign > 0 ? y1 : y0;
  let x = sign > 0 ? x0 : x1;
  for (let y = sign > 0 ? y0 : y1, row = y | 0; y < bottom; y = ++row) {
    const drop = (row + 1 < bottom ? row + 1 : bottom) - y;
    const next = x + lean * drop;
    const right = x < next ? next : x;
    let left = x < next ? x : next;
    let column = left | 0;
    let at = row * columns + column;
    let rest = sign * drop;
    while (right > column + 1) {
      const piece = (rest * (column + 1 - left)) / (right - left);
      const near = (piece * (column + 1 - left)) / 2;
      slopes[at++] += near;
      slopes[at] += piece - near;
      rest -= piece;
      left = ++column;
    }
    const far = rest * ((left + right) / 2 - column);
    slopes[at] += rest - far;
    slopes[at + 1] += far;
    x = next;
  }
}

/** @type {(outline: Outline, colour: number, opacity: number) => void} */
export function paintPolygon({ points, count }, colour, opacity) {
  const target = pixels;
  const { scale } = map;
  let minX = Infinity;
  let minY = Infinity;
  let maxX = -Infinity;
  let maxY = -Infinity;
  for (let at = 0; at < 2 * count; at += 2) {
    if (points[at] < minX) minX = points[at];
    if (points[at] > maxX) maxX = points[at];
    if (points[at + 1] < minY) minY = points[at + 1];
    if (points[at + 1] > maxY) maxY = points[at + 1];
  }
  const left = (minX * scale + map.x) | 0;
  const top = (minY * scale + map.y) | 0;
  const columns = ((maxX * scale + map.x) | 0) - left + 2;
  const rows = ((maxY * scale + map.y) | 0) - top + 1;
  const originX = map.x - left;
  const originY = map.y - top;
  let x0 = points[2 * count - 2] * scale + originX;
  let y0 = points[2 * count - 1] * scale + originY;
  for (let at = 0; at < 2 * count; at += 2) {
    const x1 = points[at] * scale + originX;
    const y1 = points[at + 1] * scale + originY;
    accumulateEdge(x0, y0, x1, y1, columns);
    x0 = x1;
    y0 = y1;
  }

  const rgb = colour & 0xffffff;
  const strength = (colour >>> 24) * opacity;
  for (let row = 0, cell = 0; row < rows; row++) {
    let coverage = 0;
    let alpha = 0;
    for (let at = (top + row) * stride + left, end = at + columns; at < end; at++, cell++) {
      if (slopes[cell] !== 0) {
        coverage += slopes[cell];
        slopes[cell] = 0;
        alpha = (Math.abs(coverage) * strength + 0.5) | 0;
      }
      if (alpha >= 255) target[at] = 0xff000000 | rgb;
      else if (alpha > 0) target[at] = over(target[at], rgb, alpha);
    }
  }
}

/**
 * Paints a line by stepping along its longer axis, u, and sharing each step between the pixels across it, v.
 * The whole crowd has one colour, so only alpha is blended.
 * @type {(u0: number, v0: number, u1: number, v1: number, uStep: number, vStep: number, rgb: number) => void}
 */
function paintLine(u0, v0, u1, v1, uStep, vStep, rgb) {
  const target = pixels;
  const width = map.scale;
  const slope = (v1 - v0) / (u1 - u0);
  // Up to a pixel wide, a canvas draws a hairline, fainter as it gets thinner. Wider lines get square ends.
  const stretch = width > 1 ? Math.sqrt(1 + slope * slope) : 0;
  const thickness = width > 1 ? width * stretch : 1;
  const cap = width > 1 ? width / stretch / 2 : 0;
  const start = (u0 < u1 ? u0 : u1) - cap;
  const end = (u0 < u1 ? u1 : u0) + cap;
  const strength = width > 1 ? 256 : 256 * width;
  let u = start | 0;
  for (let near = v0 + slope * (u + 0.5 - u0) - thickness / 2; u < end; u++, near += slope) {
    const weight = ((u + 1 < end ? u + 1 : end) - (u > start ? u : start)) * strength;
    const far = near + thickness;
    let v = near | 0;
    for (let at = u * uStep + v * vStep, from = near; from < far; from = ++v, at += vStep) {
      const share = (((v + 1 < far ? v + 1 : far) - from) * weight) | 0;
      const under = target[at] >>> 24;
      target[at] = ((under + (((255 - under) * share) >> 8)) << 24) | rgb;
    }
  }
}

/**
 * Paints an outline's edges, one world px wide, in an opaque colour.
 * @type {(outline: Outline, hidden: boolean[] | null, colour: number) => void}
 */
export function paintEdges({ points, count }, hidden, colour) {
  const { scale, x, y } = map;
  const rgb = colour & 0xffffff;
  let x0 = points[0] * scale + x;
  let y0 = points[1] * scale + y;
  for (let i = 1; i <= (count > 2 ? count : 1); i++) {
    const at = i < count ? 2 * i : 0;
    const x1 = points[at] * scale + x;
    const y1 = points[at + 1] * scale + y;
    if (!hidden?.[i - 1]) {
      if (Math.abs(x1 - x0) > Math.abs(y1 - y0)) paintLine(x0, y0, x1, y1, 1, stride, rgb);
      else if (y0 !== y1) paintLine(y0, x0, y1, x1, stride, 1, rgb);
    }
    x0 = x1;
    y0 = y1;
  }
}
