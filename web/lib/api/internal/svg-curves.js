/** The curves of SVG paths, each as a function from 0..1 to a point. */
import { atan2, cos, sin } from '../../wasm/trig.js';

/** @typedef {import('clatter').Vector} VectorType */
/** @typedef {(t: number) => VectorType} Curve */

/**
 * A quadratic or cubic Bézier curve.
 * @param {VectorType[]} controls Three or four points, both ends included.
 * @returns {Curve}
 */
export function bezier(controls) {
  return (t) => {
    const u = 1 - t;
    const weights =
      controls.length === 3 ? [u * u, 2 * u * t, t * t] : [u * u * u, 3 * u * u * t, 3 * u * t * t, t * t * t];
    const point = { x: 0, y: 0 };
    controls.forEach(({ x, y }, i) => {
      point.x += weights[i] * x;
      point.y += weights[i] * y;
    });
    return point;
  };
}

/**
 * An elliptical arc, or nothing where SVG asks for a straight line.
 * @param {VectorType} from
 * @param {VectorType} to
 * @param {number[]} settings Two radii, the ellipse's tilt in degrees, and the large-arc and sweep flags.
 * @returns {Curve | undefined}
 */
export function arc(from, to, [width, height, degrees, isLarge, isClockwise]) {
  const cosine = cos((degrees * Math.PI) / 180);
  const sine = sin((degrees * Math.PI) / 180);
  const [radiusX, radiusY] = [Math.abs(width), Math.abs(height)];
  // In the frame where the ellipse is a unit circle: from the middle of the chord to its start.
  const halfX = (cosine * (from.x - to.x) + sine * (from.y - to.y)) / (2 * radiusX);
  const halfY = (cosine * (from.y - to.y) - sine * (from.x - to.x)) / (2 * radiusY);
  const half = Math.sqrt(halfX * halfX + halfY * halfY);
  if (!(half > 0 && half < Infinity)) return undefined;

  // An ellipse too small to span the chord grows until it does.
  const radius = Math.max(1, half);
  const rise = Math.sqrt(radius * radius - half * half);
  const way = isClockwise ? 1 : -1;
  const halfSweep = atan2(half, isLarge ? -rise : rise);
  return (t) => {
    const angle = (2 * t - 1) * halfSweep;
    const along = (-radius * sin(angle)) / half;
    const out = (way * radius * (cos(angle) - cos(halfSweep))) / half;
    const x = radiusX * (along * halfX - out * halfY);
    const y = radiusY * (along * halfY + out * halfX);
    return { x: (from.x + to.x) / 2 + cosine * x - sine * y, y: (from.y + to.y) / 2 + sine * x + cosine * y };
  };
}
