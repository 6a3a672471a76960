import { Body, ICollisionFilter } from './body.js';
import { Options } from './common.js';
import { Engine } from './engine.js';
import { Bounds, Vector, Vertex } from './geometry.js';

export interface Collision {
  collided: boolean;
  pair: Pair | null;
  bodyA: Body;
  bodyB: Body;
  parentA: Body;
  parentB: Body;
  depth: number;
  normal: Vector;
  tangent: Vector;
  penetration: Vector;
  supports: Vector[];
  supportCount: number;
}

export const Collision: {
  create(bodyA: Body, bodyB: Body): Collision;
  collides(bodyA: Body, bodyB: Body, pairs?: Pairs | null): Collision | null;
};

export interface Contact {
  vertex: Vertex;
  normalImpulse: number;
  tangentImpulse: number;
}

export const Contact: {
  create(vertex: Vertex): Contact;
};

export interface Pair {
  id: string;
  bodyA: Body;
  bodyB: Body;
  collision: Collision;
  contacts: Contact[];
  contactCount: number;
  activeContacts: Contact[];
  separation: number;
  isActive: boolean;
  /** @deprecated Read `isActive`. */
  confirmedActive: boolean;
  isSensor: boolean;
  timeCreated: number;
  timeUpdated: number;
  inverseMass: number;
  friction: number;
  frictionStatic: number;
  restitution: number;
  slop: number;
}

export const Pair: {
  create(collision: Collision, timestamp: number): Pair;
  setActive(pair: Pair, isActive: boolean, timestamp?: number): void;
  id(bodyA: Body, bodyB: Body): string;
  /** @deprecated A stage of Matter.js's own solver: calling it throws an error that says what to use. */
  update(...unused: unknown[]): never;
};

export interface Pairs {
  list: Pair[];
  table: Record<string, Pair>;
  collisionStart: Pair[];
  collisionActive: Pair[];
  collisionEnd: Pair[];
}

export const Pairs: {
  create(options?: unknown): Pairs;
  clear(pairs: Pairs): Pairs;
  /** @deprecated A stage of Matter.js's own solver: calling it throws an error that says what to use. */
  update(...unused: unknown[]): never;
};

export interface Detector {
  bodies: Body[];
  pairs: Pairs | null;
}

export interface IDetectorOptions extends Options<Detector> {}

export const Detector: {
  create(options?: IDetectorOptions): Detector;
  setBodies(detector: Detector, bodies: readonly Body[]): void;
  clear(detector: Detector): void;
  collisions(detector: Detector): Collision[];
  canCollide(filterA: ICollisionFilter, filterB: ICollisionFilter): boolean;
};

export interface Grid {
  bucketWidth: number;
  bucketHeight: number;
}

export interface IGridDefinition {}

export const Grid: {
  create(options?: IGridDefinition): Grid;
  update(grid: Grid, bodies: readonly Body[], engine?: Engine, forceUpdate?: boolean): void;
  clear(grid: Grid): void;
};

export const SAT: {
  collides(bodyA: Body, bodyB: Body, unused?: Collision): Collision;
};

export const Resolver: {
  /** @deprecated A stage of Matter.js's own solver: calling it throws an error that says what to use. */
  preSolvePosition(...unused: unknown[]): never;
  /** @deprecated A stage of Matter.js's own solver: calling it throws an error that says what to use. */
  solvePosition(...unused: unknown[]): never;
  /** @deprecated A stage of Matter.js's own solver: calling it throws an error that says what to use. */
  postSolvePosition(...unused: unknown[]): never;
  /** @deprecated A stage of Matter.js's own solver: calling it throws an error that says what to use. */
  preSolveVelocity(...unused: unknown[]): never;
  /** @deprecated A stage of Matter.js's own solver: calling it throws an error that says what to use. */
  solveVelocity(...unused: unknown[]): never;
};

/** Where a ray or a moving shape first meets a body. */
export interface Hit {
  body: Body;
  part: Body;
  point: Vector;
  /** Of the surface that was hit, pointing out of it. */
  normal: Vector;
  /** In px, along the ray or the offset. */
  distance: number;
}

/** The nearest points of two surfaces. */
export interface Gap {
  /** In px; negative when the bodies overlap. */
  distance: number;
  pointA: Vector;
  pointB: Vector;
}

/** Bodies to search, or an engine, whose broad phase makes the search quicker. */
export type Searchable = readonly Body[] | Engine;

export const Query: {
  collides(body: Body, bodies: Searchable): Collision[];
  ray(bodies: Searchable, startPoint: Vector, endPoint: Vector, rayWidth?: number): (Collision & { body: Body })[];
  region(bodies: Searchable, bounds: Bounds, outside?: boolean): Body[];
  point(bodies: Searchable, point: Vector): Body[];
  raycast(where: Searchable, start: Vector, end: Vector, filter?: ICollisionFilter): Hit | null;
  raycastAll(where: Searchable, start: Vector, end: Vector, filter?: ICollisionFilter): Hit[];
  sweep(where: Searchable, body: Body, offset: Vector, filter?: ICollisionFilter): Hit | null;
  distance(bodyA: Body, bodyB: Body): Gap;
};
