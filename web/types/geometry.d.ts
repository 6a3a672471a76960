import { Body } from './body.js';

export interface Vector {
  x: number;
  y: number;
}

export const Vector: {
  create(x?: number, y?: number): Vector;
  clone(vector: Vector): Vector;
  magnitude(vector: Vector): number;
  magnitudeSquared(vector: Vector): number;
  rotate(vector: Vector, angle: number, output?: Vector): Vector;
  rotateAbout(vector: Vector, angle: number, point: Vector, output?: Vector): Vector;
  normalise(vector: Vector): Vector;
  dot(vectorA: Vector, vectorB: Vector): number;
  cross(vectorA: Vector, vectorB: Vector): number;
  cross3(vectorA: Vector, vectorB: Vector, vectorC: Vector): number;
  add(vectorA: Vector, vectorB: Vector, output?: Vector): Vector;
  sub(vectorA: Vector, vectorB: Vector, output?: Vector): Vector;
  mult(vector: Vector, scalar: number): Vector;
  div(vector: Vector, scalar: number): Vector;
  perp(vector: Vector, negate?: boolean): Vector;
  neg(vector: Vector): Vector;
  angle(vectorA: Vector, vectorB: Vector): number;
};

export interface Vertex extends Vector {
  index: number;
  body: Body;
  /** The edge that starts here lies between two parts of one body. */
  isInternal: boolean;
}

/** An outline: an array of points. Typed loosely, as programs for Matter.js expect. */
export interface Vertices {}

export const Vertices: {
  create(points: readonly Vector[], body?: Body): Vector[];
  fromPath(path: string, body?: Body): Vector[];
  centre(vertices: readonly Vector[]): Vector;
  mean(vertices: readonly Vector[]): Vector;
  area(vertices: readonly Vector[], signed?: boolean): number;
  inertia(vertices: readonly Vector[], mass: number): number;
  translate(vertices: Vector[], vector: Vector, scalar?: number): Vector[];
  rotate(vertices: Vector[], angle: number, point: Vector): Vector[];
  scale(vertices: Vector[], scaleX: number, scaleY: number, point?: Vector): Vector[];
  contains(vertices: readonly Vector[], point: Vector): boolean;
  chamfer(
    vertices: Vector[],
    radius?: number | number[],
    quality?: number,
    qualityMin?: number,
    qualityMax?: number,
  ): Vector[];
  clockwiseSort(vertices: Vector[]): Vector[];
  isConvex(vertices: readonly Vector[]): boolean;
  hull<Point extends Vector>(vertices: readonly Point[]): Point[];
};

export interface Bounds {
  min: Vector;
  max: Vector;
}

export const Bounds: {
  create(vertices?: Vertices): Bounds;
  update(bounds: Bounds, vertices: Vertices, velocity?: Vector): void;
  contains(bounds: Bounds, point: Vector): boolean;
  overlaps(boundsA: Bounds, boundsB: Bounds): boolean;
  translate(bounds: Bounds, vector: Vector): void;
  shift(bounds: Bounds, position: Vector): void;
};

export const Axes: {
  fromVertices(vertices: readonly Vector[]): Vector[];
  rotate(axes: Vector[], angle: number): void;
};

export const Svg: {
  pathToVertices(path: SVGPathElement | string, sampleLength?: number): Vector[];
};
