/** The painter of `src/raster/raster.h`. */
import { toolHeap } from './heap.js';
import { CLT } from './layouts.js';

const MARGIN = CLT.PAINT_MARGIN;
/** Taller strips take more memory, and shorter ones paint more shapes twice. */
const STRIP_ROWS = 160;

/**
 * Paints a list of shapes over the whole of a picture, a strip at a time.
 * @param {Int32Array} shapes Laid out as `clt_paint_shape`.
 * @param {number} lineWidth In pixels, or 0 to fill.
 * @param {{ width: number, height: number }} size
 * @param {(image: ImageData, x: number, y: number, left: number, top: number, width: number, rows: number) => void} put
 *   Takes each strip that has something on it, with the arguments of `putImageData`.
 */
export function paintStrips(shapes, lineWidth, { width, height }, put) {
  const heap = toolHeap();
  const stride = width + 2 * MARGIN;
  const pixelCount = stride * (STRIP_ROWS + 2 * MARGIN);
  const pixelsAt = 8 * heap.scratch(Math.ceil((pixelCount + shapes.length) / 2));
  const shapesAt = pixelsAt + 4 * pixelCount;
  heap.i32.set(shapes, shapesAt / 4);
  const image = new ImageData(new Uint8ClampedArray(heap.memory.buffer, pixelsAt, 4 * pixelCount), stride);
  for (let top = 0; top < height; top += STRIP_ROWS) {
    const rows = Math.min(STRIP_ROWS, height - top);
    const painted = heap.call.clt_paint_strip(shapesAt, shapes.length, lineWidth, top, width, rows, pixelsAt);
    if (painted > 0) put(image, -MARGIN, top - MARGIN, MARGIN, MARGIN, width, rows);
  }
}
