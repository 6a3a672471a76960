/** The size of Render's canvas, and the part of the world that it shows. */
import { worldBox } from '../bridge/outline.js';
import { Mouse } from './mouse.js';
import { expectKind } from './options.js';
import { numberOrWarn, vectorOrWarn } from '../api/internal/lenient.js';

/** @typedef {import('clatter').Render} RenderType */
/** @typedef {import('clatter').IRenderLookAtObject} Sight */
/**
 * A renderer as `Render.create` makes it.
 * @typedef {RenderType & { options: Record<'width' | 'height' | 'pixelRatio', number> }} FullRender
 */

const MAX_SIZE = 65535;

/**
 * @param {string} caller
 * @param {RenderType} render
 * @returns {asserts render is FullRender}
 */
export function checkRender(caller, render) {
  expectKind(caller, 'render', render, 'canvas', 'a renderer');
}

/** @type {(owner: object, caller: string, name: string, value: unknown) => number | null} */
export const sizeOrWarn = (owner, caller, name, value) => numberOrWarn(owner, caller, name, value, 0, MAX_SIZE);

/** @type {(owner: object, caller: string, ratio: unknown) => number | null} */
export function ratioOrWarn(owner, caller, ratio) {
  if (ratio === 'auto') return globalThis.devicePixelRatio || 1;
  return numberOrWarn(owner, caller, 'pixelRatio', ratio, 0.01, 16);
}

/** @type {typeof import('clatter').Render.setPixelRatio} */
export function setPixelRatio(render, pixelRatio) {
  checkRender('Render.setPixelRatio', render);
  const { canvas, options } = render;
  const ratio = ratioOrWarn(render, 'Render.setPixelRatio', pixelRatio);
  if (ratio === null) return;
  options.pixelRatio = ratio;
  canvas.width = options.width * ratio;
  canvas.height = options.height * ratio;
  // An OffscreenCanvas has neither attributes nor style.
  canvas.setAttribute?.('data-pixel-ratio', String(ratio));
  Object.assign(canvas.style ?? {}, { width: `${options.width}px`, height: `${options.height}px` });
}

/** @type {typeof import('clatter').Render.setSize} */
export function setSize(render, width, height) {
  checkRender('Render.setSize', render);
  const { canvas, bounds, options } = render;
  const size = {
    width: sizeOrWarn(render, 'Render.setSize', 'width', width) ?? options.width,
    height: sizeOrWarn(render, 'Render.setSize', 'height', height) ?? options.height,
  };
  Object.assign(options, size);
  bounds.max.x = bounds.min.x + size.width;
  bounds.max.y = bounds.min.y + size.height;
  if (options.pixelRatio === 1) Object.assign(canvas, size);
  else /** @type {typeof import('clatter').Render} */ (render.controller).setPixelRatio(render, options.pixelRatio);
}

/**
 * Makes the renderer's mouse report positions in the view.
 * @param {FullRender} render
 */
export function alignMouse({ mouse, bounds: { min, max }, options }) {
  const scale = { x: (max.x - min.x) / options.width, y: (max.y - min.y) / options.height };
  if (!mouse || !Number.isFinite(scale.x + scale.y)) return;
  Mouse.setScale(mouse, scale);
  Mouse.setOffset(mouse, min);
}

/**
 * @param {Sight | undefined} sight
 * @returns {unknown[]} Points that span it.
 */
function cornersOf(sight) {
  if (typeof sight !== 'object' || sight === null) return [sight];
  if ('parts' in sight) {
    const { minX, minY, maxX, maxY } = worldBox(/** @type {import('clatter').Body} */ (sight));
    return [
      { x: minX, y: minY },
      { x: maxX, y: maxY },
    ];
  }
  if ('bounds' in sight) return cornersOf(sight.bounds);
  if ('min' in sight) return [sight.min, sight.max];
  if ('position' in sight) return [sight.position];
  // Lists of a composite's contents also hold things with no place, such as constraints.
  return 'x' in sight ? [sight] : [];
}

/** @type {typeof import('clatter').Render.lookAt} */
export function lookAt(render, objects, padding, center = true) {
  const caller = 'Render.lookAt';
  checkRender(caller, render);
  const room = (padding && vectorOrWarn(render, caller, 'padding', padding)) || { x: 0, y: 0 };
  const low = { x: Infinity, y: Infinity };
  const high = { x: -Infinity, y: -Infinity };
  for (const corner of [objects].flat().flatMap(cornersOf)) {
    const point = vectorOrWarn(render, caller, 'objects', /** @type {import('clatter').Vector} */ (corner));
    if (!point) continue;
    const { x, y } = point;
    low.x = Math.min(low.x, x - room.x);
    low.y = Math.min(low.y, y - room.y);
    high.x = Math.max(high.x, x + room.x);
    high.y = Math.max(high.y, y + room.y);
  }
  if (low.x === Infinity) return;

  const { bounds, canvas, options } = render;
  const aspect = canvas.width / canvas.height || 1;
  // A lone point has no size to fit, so it is shown at natural scale.
  const width = Math.max(high.x - low.x, (high.y - low.y) * aspect) || options.width;
  const height = width / aspect;
  bounds.min.x = center ? (low.x + high.x - width) / 2 : low.x;
  bounds.min.y = center ? (low.y + high.y - height) / 2 : low.y;
  bounds.max.x = bounds.min.x + width;
  bounds.max.y = bounds.min.y + height;
  options.hasBounds = true;
  alignMouse(render);
}

/** @type {typeof import('clatter').Render.startViewTransform} */
export function startViewTransform(render) {
  checkRender('Render.startViewTransform', render);
  const { min, max } = render.bounds;
  const { width, height, pixelRatio } = render.options;
  const scaleX = (pixelRatio * width) / (max.x - min.x);
  const scaleY = (pixelRatio * height) / (max.y - min.y);
  render.context.setTransform(scaleX, 0, 0, scaleY, -min.x * scaleX, -min.y * scaleY);
}

/** @type {typeof import('clatter').Render.endViewTransform} */
export function endViewTransform(render) {
  checkRender('Render.endViewTransform', render);
  const { pixelRatio } = render.options;
  render.context.setTransform(pixelRatio, 0, 0, pixelRatio, 0, 0);
}
