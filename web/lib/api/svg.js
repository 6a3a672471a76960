import { within } from './internal/check.js';
import { readPath } from './internal/svg-path.js';

/** Outlines from SVG. It needs no polyfill, and no DOM when it is given text. */
export const Svg = {
  /**
   * The points of a path: its corners, and samples along its curves. Holes and separate pieces are joined to the
   * first point by lines of no width, which `Bodies.fromVertices` leaves out.
   * @param {string | { getAttribute(name: string): string | null }} path A path or polygon element, or its data.
   * @param {number} [sampleLength] The distance between samples in px, 15 by default.
   * @returns {import('./vector.js').VectorType[]}
   */
  pathToVertices(path, sampleLength) {
    const caller = 'Svg.pathToVertices';
    const spacing = within(caller, 'sampleLength', sampleLength || 15, 0.001, Number.MAX_VALUE);
    const isElement = typeof path === 'object' && typeof path?.getAttribute === 'function';
    const text = isElement ? (path.getAttribute('d') ?? path.getAttribute('points') ?? '') : path;
    return readPath(caller, text, spacing).filter(
      ({ x, y }, i, points) => i === 0 || x !== points[i - 1].x || y !== points[i - 1].y,
    );
  },
};
