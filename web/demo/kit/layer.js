/** Canvases for examples that draw without Render. */

/**
 * Adds a canvas to the view, over those that are there. It is painted now, and again when its size changes.
 * @param {number} width Of the view. `paint` draws in its px, however large the canvas is shown.
 * @param {(context: CanvasRenderingContext2D) => void} paint
 */
export function addLayer(width, paint) {
  const canvas = document.createElement('canvas');
  document.querySelector('main')?.append(canvas);
  function repaint() {
    const context = canvas.getContext('2d');
    if (!context) return;
    context.clearRect(0, 0, canvas.width, canvas.height);
    context.save();
    context.scale(canvas.width / width, canvas.width / width);
    paint(context);
    context.restore();
  }
  new ResizeObserver(() => {
    const density = Math.min(devicePixelRatio, 2);
    Object.assign(canvas, { width: canvas.clientWidth * density, height: canvas.clientHeight * density });
    repaint();
  }).observe(canvas);
  return { canvas, repaint };
}

/** @param {(time: number) => void} callback Called before each frame of the display, with the time in ms. */
export function everyFrame(callback) {
  requestAnimationFrame(function frame(time) {
    requestAnimationFrame(frame);
    callback(time);
  });
}
