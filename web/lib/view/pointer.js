/** Finds where on a canvas, or another element, a point of the browser's viewport lies. */
import { renderCanvases } from './canvas.js';

/** @typedef {{ x: number, y: number }} Point */

/**
 * The element whose coordinates count: a canvas of Render's inside the given element, or else that element.
 * @param {HTMLElement} element
 * @param {EventTarget | null} target Decides between several canvases.
 * @returns {HTMLElement}
 */
export function surfaceOf(element, target) {
  const inside = [...(element.querySelectorAll?.('canvas') ?? [])];
  const shown = inside.filter((canvas) => renderCanvases.has(canvas) && canvas.offsetWidth);
  return shown.find((canvas) => canvas === target) ?? shown[0] ?? element;
}

/**
 * The CSS transforms of an element and its ancestors, combined. Only the linear part is meaningful.
 * @param {Element} element
 */
function combinedTransform(element) {
  const matrix = new DOMMatrix();
  /** @type {Element | undefined} */
  let node = element;
  while (node) {
    const { rotate, scale, transform } = getComputedStyle(node);
    const turn = /^\S+deg$/.test(rotate) ? `rotate(${rotate})` : '';
    const stretch = /\d/.test(scale) ? `scale(${scale.split(' ', 2)})` : '';
    matrix.preMultiplySelf(new DOMMatrix(turn + stretch + (transform === 'none' ? '' : transform)));
    node = node.assignedSlot ?? node.parentElement ?? /** @type {ShadowRoot | null} */ (node.parentNode)?.host;
  }
  return matrix;
}

/**
 * @param {HTMLElement} element
 * @param {number} clientX
 * @param {number} clientY
 * @returns {Point} In units of `width` and `height` on a canvas, and elsewhere in CSS px from inside the border.
 */
export function locate(element, clientX, clientY) {
  const box = element.getBoundingClientRect?.() ?? { left: 0, top: 0 };
  const { width, height, offsetWidth, offsetHeight } = /** @type {HTMLCanvasElement} */ (element);
  if (!offsetWidth || !offsetHeight || !globalThis.DOMMatrix) {
    return {
      x: (clientX - box.left) * (width / element.clientWidth || 1),
      y: (clientY - box.top) * (height / element.clientHeight || 1),
    };
  }

  // An affine transform keeps the element's centre at the centre of its box on screen. Comparing the box's size with
  // what the transforms account for brings in CSS zoom, and the fraction that offsetWidth rounds away.
  const { a, b, c, d } = combinedTransform(element);
  const spanX = Math.abs(a) * offsetWidth + Math.abs(c) * offsetHeight;
  const spanY = Math.abs(b) * offsetWidth + Math.abs(d) * offsetHeight;
  const dx = ((clientX - box.left) / box.width - 0.5) * spanX;
  const dy = ((clientY - box.top) / box.height - 0.5) * spanY;
  const style = getComputedStyle(element);
  const isCanvas = element.localName === 'canvas';
  const [left, right, top, bottom] = ['left', 'right', 'top', 'bottom'].map((side) => {
    const padding = isCanvas ? parseFloat(style.getPropertyValue(`padding-${side}`)) : 0;
    return padding + parseFloat(style.getPropertyValue(`border-${side}-width`));
  });
  const x = (d * dx - c * dy) / (a * d - b * c) + offsetWidth / 2 - left;
  const y = (a * dy - b * dx) / (a * d - b * c) + offsetHeight / 2 - top;
  if (!isCanvas) return { x, y };

  const contentWidth = offsetWidth - left - right;
  const contentHeight = offsetHeight - top - bottom;
  let scaleX = width / contentWidth;
  let scaleY = height / contentHeight;
  if (style.objectFit === 'contain') scaleX = scaleY = Math.max(scaleX, scaleY);
  if (style.objectFit === 'cover') scaleX = scaleY = Math.min(scaleX, scaleY);
  return { x: (x - contentWidth / 2) * scaleX + width / 2, y: (y - contentHeight / 2) * scaleY + height / 2 };
}
