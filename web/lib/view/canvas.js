/**
 * Makes a canvas sharp on a high-density screen without the program knowing.
 *
 * The canvas gets more pixels, while its `width`, `height`, size on the page, transforms and image data all go on
 * speaking of the size that the program asked for. A program that sets `pixelRatio` gets a plain canvas instead.
 */

/** @typedef {{ density: number, width: number, height: number }} Sharpened The size is the one the program sees. */

/** The largest canvas that every current browser allows. */
const MAX_PIXELS = 4096 * 4096;
const MAX_SIDE = 16384;
const SIDES = /** @type {const} */ (['width', 'height']);

/** @type {WeakMap<object, Sharpened>} */
const sharpened = new WeakMap();

/** The canvases that Render draws on, which Mouse looks for inside its element. */
export const renderCanvases = new WeakSet();

/**
 * Real pixels for each unit of `canvas.width`.
 * @param {object} canvas
 */
export function densityOf(canvas) {
  return sharpened.get(canvas)?.density ?? 1;
}

/** @type {(width: number, height: number) => OffscreenCanvasRenderingContext2D} */
export function scratchContext(width, height) {
  const context = new OffscreenCanvas(width || 1, height || 1).getContext('2d', { willReadFrequently: true });
  return /** @type {OffscreenCanvasRenderingContext2D} */ (context);
}

/** @param {{ width: number, height: number }} size */
function bestDensity({ width, height }) {
  const room = Math.min(Math.sqrt(MAX_PIXELS / (width * height)), MAX_SIDE / Math.max(width, height));
  return Math.max(1, Math.min(globalThis.devicePixelRatio || 1, room));
}

/** @type {(canvas: HTMLCanvasElement, side: 'width' | 'height') => number} */
const realSize = (canvas, side) => Reflect.get(Object.getPrototypeOf(canvas), side, canvas);

/**
 * Size containment sets the natural size alone, so the page's own CSS still has the last word.
 * @type {(canvas: HTMLCanvasElement, state: Sharpened) => void}
 */
function keepLayout({ style }, { width, height }) {
  style.contain = 'size';
  style.containIntrinsicSize = `${width}px ${height}px`;
}

/** @type {(canvas: HTMLCanvasElement, context: CanvasRenderingContext2D, state: Sharpened) => void} */
function resize(canvas, context, state) {
  state.density = bestDensity(state);
  for (const side of SIDES) canvas.setAttribute(side, String(Math.round(state[side] * state.density)));
  keepLayout(canvas, state);
  context.resetTransform();
}

/**
 * The context's methods that speak of real pixels, restated in the program's units.
 * @type {(context: CanvasRenderingContext2D, state: Sharpened) => object}
 */
function scaledMethods(context, state) {
  const native = /** @type {CanvasRenderingContext2D} */ (Object.getPrototypeOf(context));
  const resetTransform = () => {
    Reflect.apply(native.setTransform, context, [state.density, 0, 0, state.density, 0, 0]);
  };
  return {
    resetTransform,
    reset() {
      native.reset.call(context);
      resetTransform();
    },
    /** @param {[DOMMatrixInit?] | number[]} args */
    setTransform(...args) {
      Reflect.apply(native.setTransform, context, args);
      const { a, b, c, d, e, f } = native.getTransform.call(context);
      resetTransform();
      context.transform(a, b, c, d, e, f);
    },
    getTransform: () => new DOMMatrix().scale(1 / state.density).multiply(native.getTransform.call(context)),
    /** @param {Parameters<CanvasImageData['getImageData']>} args */
    getImageData(...args) {
      const copy = scratchContext(state.width, state.height);
      copy.drawImage(context.canvas, 0, 0, state.width, state.height);
      return copy.getImageData(...args);
    },
    /** @type {(image: ImageData, x: number, y: number, ...dirty: number[]) => void} */
    putImageData(image, x, y, ...dirty) {
      const { density } = state;
      const copy = scratchContext(image.width, image.height);
      const grown = scratchContext(image.width * density, image.height * density);
      copy.putImageData(image, 0, 0);
      grown.drawImage(copy.canvas, 0, 0, grown.canvas.width, grown.canvas.height);
      const pixels = grown.getImageData(0, 0, grown.canvas.width, grown.canvas.height);
      Reflect.apply(native.putImageData, context, [pixels, ...[x, y, ...dirty].map((value) => value * density)]);
    },
  };
}

/**
 * Gives the canvas as many pixels as the screen can show. Cheap when it has them already.
 * @param {HTMLCanvasElement} canvas
 * @param {CanvasRenderingContext2D} context
 */
export function sharpen(canvas, context) {
  const known = sharpened.get(canvas);
  if (known) {
    // Frameworks resize a canvas through its attributes, and may replace its whole style.
    const rewritten = SIDES.filter((side) => realSize(canvas, side) !== Math.round(known[side] * known.density));
    for (const side of rewritten) known[side] = realSize(canvas, side);
    if (rewritten.length || known.density !== bestDensity(known)) resize(canvas, context, known);
    else if (!canvas.style.contain) keepLayout(canvas, known);
    return;
  }
  const possible = globalThis.OffscreenCanvas && canvas.style && 'containIntrinsicSize' in canvas.style;
  if (!possible || !(bestDensity(canvas) > 1)) return;

  const state = { density: 1, width: canvas.width, height: canvas.height };
  sharpened.set(canvas, state);
  Object.assign(context, scaledMethods(context, state));
  for (const side of SIDES) {
    Object.defineProperty(canvas, side, {
      configurable: true,
      get: () => state[side],
      set(value) {
        Reflect.set(Object.getPrototypeOf(canvas), side, value, canvas);
        state[side] = realSize(canvas, side);
        resize(canvas, context, state);
      },
    });
  }
  resize(canvas, context, state);
}

/**
 * Undoes `sharpen`. The caller then sets the canvas's size.
 * @param {HTMLCanvasElement} canvas
 * @param {CanvasRenderingContext2D} context
 */
export function makePlain(canvas, context) {
  const state = sharpened.get(canvas);
  if (!state) return;
  sharpened.delete(canvas);
  for (const name of Object.keys(scaledMethods(context, state))) Reflect.deleteProperty(context, name);
  for (const side of SIDES) Reflect.deleteProperty(canvas, side);
  canvas.style.contain = canvas.style.containIntrinsicSize = '';
}
