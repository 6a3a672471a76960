import { Body } from './body.js';

export interface Vector {
  /** To the right. */
  x: number;
  /** Downwards. */
  y: number;
}

/** Arithmetic on `{ x, y }` objects. Results are new objects, unless a function is given an `output`. */
export const Vector: {
  /** Makes a vector. A missing coordinate is 0. */
  create(x?: number, y?: number): Vector;
  /** Copies x and y to a new vector. */
  clone(vector: Vector): Vector;
  /** The length. */
  magnitude(vector: Vector): number;
  /** The square of the length. */
  magnitudeSquared(vector: Vector): number;
  /**
   * The vector turned about the origin.
   * @param angle In radians, clockwise on screen.
   */
  rotate(vector: Vector, angle: number, output?: Vector): Vector;
  /**
   * The vector turned about a point.
   * @param angle In radians, clockwise on screen.
   */
  rotateAbout(vector: Vector, angle: number, point: Vector, output?: Vector): Vector;
  /** The vector scaled to length 1. A zero vector stays zero. */
  normalise(vector: Vector): Vector;
  /** The dot product. */
  dot(vectorA: Vector, vectorB: Vector): number;
  /** The cross product: positive when B is clockwise of A on screen. */
  cross(vectorA: Vector, vectorB: Vector): number;
  /** The cross product of B - A and C - A: twice the signed area of their triangle. */
  cross3(vectorA: Vector, vectorB: Vector, vectorC: Vector): number;
  /** A + B. */
  add(vectorA: Vector, vectorB: Vector, output?: Vector): Vector;
  /** A - B. */
  sub(vectorA: Vector, vectorB: Vector, output?: Vector): Vector;
  /** The vector times a number. */
  mult(vector: Vector, scalar: number): Vector;
  /** The vector divided by a number. */
  div(vector: Vector, scalar: number): Vector;
  /**
   * The vector turned a quarter turn clockwise on screen.
   * @param negate Turns it the other way.
   */
  perp(vector: Vector, negate?: boolean): Vector;
  /** The vector reversed. */
  neg(vector: Vector): Vector;
  /** The direction from A to B, in radians from the x axis. */
  angle(vectorA: Vector, vectorB: Vector): number;
};

export interface Vertex extends Vector {
  /** Its place in the outline. */
  index: number;
  /** The body or part that it belongs to. */
  body: Body;
  /** The edge that starts here lies between two parts of one body. */
  isInternal: boolean;
}

/** An outline: an array of points. Typed loosely, as programs for Matter.js expect. */
export interface Vertices {}

/** Outlines: arrays of points in order. Clockwise on screen is the usual winding, and either one works. */
export const Vertices: {
  /**
   * Copies points as vertices.
   * @param body The body that they belong to.
   */
  create(points: readonly Vector[], body?: Body): Vector[];
  /**
   * Reads vertices from a list of coordinates, such as `'0 0 40 0 20 30'`, or from SVG path data.
   * @param body The body that they belong to.
   */
  fromPath(path: string, body?: Body): Vector[];
  /** The centre of the area, or the mean of the points if there is no area. */
  centre(vertices: readonly Vector[]): Vector;
  /** The average of the points. */
  mean(vertices: readonly Vector[]): Vector;
  /**
   * The area in px².
   * @param signed Makes it negative for an outline that is anticlockwise on screen.
   */
  area(vertices: readonly Vector[], signed?: boolean): number;
  /** The moment of inertia about the origin. */
  inertia(vertices: readonly Vector[], mass: number): number;
  /**
   * Moves points in place, and returns them.
   * @param scalar Multiplies the vector.
   */
  translate(vertices: Vector[], vector: Vector, scalar?: number): Vector[];
  /**
   * Turns points in place, and returns them.
   * @param angle In radians.
   * @param point What they turn about.
   */
  rotate(vertices: Vector[], angle: number, point: Vector): Vector[];
  /**
   * Scales points in place, and returns them.
   * @param point What stays put; by default the outline's centre.
   */
  scale(vertices: Vector[], scaleX: number, scaleY: number, point?: Vector): Vector[];
  /** Whether a point is inside an outline, convex or not, or on its edge. */
  contains(vertices: readonly Vector[], point: Vector): boolean;
  /**
   * A new outline with rounded corners.
   * @param radius In px, 8 by default. An array gives one for each corner, and its last repeats.
   * @param quality Points to a corner. The default, -1, chooses by the radius.
   * @param qualityMin 2 by default.
   * @param qualityMax 14 by default.
   */
  chamfer(
    vertices: Vector[],
    radius?: number | number[],
    quality?: number,
    qualityMin?: number,
    qualityMax?: number,
  ): Vector[];
  /** Sorts points in place, clockwise on screen about their mean, and returns them. */
  clockwiseSort(vertices: Vector[]): Vector[];
  /**
   * Whether all the corners of an outline turn the same way.
   * @returns Null when none of them turns at all.
   */
  isConvex(vertices: readonly Vector[]): boolean;
  /** The points that make the convex hull, clockwise on screen from the rightmost. */
  hull<Point extends Vector>(vertices: readonly Point[]): Point[];
};

export interface Bounds {
  /** The top left corner. */
  min: Vector;
  /** The bottom right corner. */
  max: Vector;
}

/** Boxes aligned with the axes, as `{ min, max }`. Their edges count as inside. */
export const Bounds: {
  /** The box around some points, or an empty one at the origin. */
  create(vertices?: Vertices): Bounds;
  /**
   * Fits a box around some points.
   * @param velocity Stretches the box to cover this move too.
   */
  update(bounds: Bounds, vertices: Vertices, velocity?: Vector): void;
  /** Whether a point is in the box. */
  contains(bounds: Bounds, point: Vector): boolean;
  /** Whether two boxes share a point. */
  overlaps(boundsA: Bounds, boundsB: Bounds): boolean;
  /** Moves the box by a vector. */
  translate(bounds: Bounds, vector: Vector): void;
  /** Moves the box so that its top left corner is at a position. */
  shift(bounds: Bounds, position: Vector): void;
};

/** The directions that a polygon's edges face. */
export const Axes: {
  /** The unit normals of an outline's edges, with one for each set of parallel edges. */
  fromVertices(vertices: readonly Vector[]): Vector[];
  /**
   * Turns axes in place.
   * @param angle In radians.
   */
  rotate(axes: Vector[], angle: number): void;
};

/** Outlines from SVG. It needs no polyfill, and no DOM when it is given text. */
export const Svg: {
  /**
   * The points of a path: its corners, and samples along its curves. A path element gives Matter.js's points, in
   * which subpaths run into each other. In text, holes and separate pieces are joined to the first point by lines of no
   * width, which `Bodies.fromVertices` leaves out.
   * @param path A path or polygon element, or its data.
   * @param sampleLength The distance between samples in px. By default it is 15, or less for the text of a small path.
   */
  pathToVertices(path: SVGPathElement | string, sampleLength?: number): Vector[];
};
