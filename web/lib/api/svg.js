/** Implements `Matter.Svg`, which web/types/geometry.d.ts declares and documents. */
import { within } from './internal/check.js';
import { readPath, readPathAsMatter, spacingFor } from './internal/svg-path.js';

/** @type {typeof import('clatter').Svg} */
export const Svg = {
  pathToVertices(path, sampleLength) {
    const caller = 'Svg.pathToVertices';
    const spacing = within(caller, 'sampleLength', sampleLength || 15, 0.001, Number.MAX_VALUE);
    const isElement = typeof path === 'object' && typeof path?.getAttribute === 'function';
    const data = isElement && path.getAttribute('d');
    if (data) return readPathAsMatter(caller, data, spacing);
    const text = isElement ? (path.getAttribute('points') ?? '') : path;
    return readPath(caller, text, sampleLength ? spacing : spacingFor(caller, text, spacing)).filter(
      ({ x, y }, i, points) => i === 0 || x !== points[i - 1].x || y !== points[i - 1].y,
    );
  },
};
