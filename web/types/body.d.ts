import { Options, UserData } from './common.js';
import { Bounds, Vector } from './geometry.js';

/** Two bodies in one group collide if it is positive and not if it is negative; otherwise category and mask decide. */
export interface ICollisionFilter extends Options<{ category: number; mask: number; group: number }> {}

export interface IBodyRenderOptionsSprite {
  /** The image's URL. */
  texture: string;
  xScale: number;
  yScale: number;
  /** The point of the image that lies on the body's position, from 0 to 1. */
  xOffset?: number | undefined;
  yOffset?: number | undefined;
}

export interface IBodyRenderOptions {
  visible?: boolean | undefined;
  opacity?: number | undefined;
  fillStyle?: string | undefined;
  strokeStyle?: string | undefined;
  lineWidth?: number | undefined;
  sprite?: IBodyRenderOptionsSprite | undefined;
}

/** Rounds corners: one radius for all of them, or one each. */
export interface IChamfer extends Options<{
  radius: number | number[];
  quality: number;
  qualityMin: number;
  qualityMax: number;
}> {}

/** What a body is made from and keeps. */
export interface BodyFields {
  id: number;
  type: string;
  label: string;
  plugin: UserData;
  parts: Body[];
  parent: Body;

  position: Vector;
  angle: number;
  velocity: Vector;
  angularVelocity: number;
  speed: number;
  angularSpeed: number;
  force: Vector;
  torque: number;

  vertices: Vector[];
  axes: Vector[];
  bounds: Bounds;
  area: number;
  circleRadius?: number | undefined;
  capsuleRadius?: number | undefined;

  density: number;
  mass: number;
  inverseMass: number;
  inertia: number;
  inverseInertia: number;
  friction: number;
  frictionStatic: number;
  frictionAir: number;
  restitution: number;
  slop: number;
  timeScale: number;
  gravityScale: number;
  maxSpeed: number;
  surfaceSpeed: number;
  oneWay: Vector | null;

  isStatic: boolean;
  isKinematic: boolean;
  isBullet: boolean;
  isSensor: boolean;
  isSleeping: boolean;
  sleepThreshold: number;
  motion: number;
  collisionFilter: ICollisionFilter;
}

export interface Body extends BodyFields {
  positionPrev: Vector;
  anglePrev: number;
  deltaTime: number;
  render: IBodyRenderOptions;
}

export interface IBodyDefinition extends Options<BodyFields> {
  render?: IBodyRenderOptions | undefined;
  chamfer?: IChamfer | null | undefined;
}

export interface IChamferableBodyDefinition extends IBodyDefinition {
  chamfer?: IChamfer | undefined;
}

export const Body: {
  create(options?: IBodyDefinition): Body;
  nextGroup(isNonColliding?: boolean): number;
  nextCategory(): number;
  set(body: Body, settings: UserData, value?: unknown): void;
  setStatic(body: Body, isStatic: boolean): void;
  setMass(body: Body, mass: number): void;
  setDensity(body: Body, density: number): void;
  setInertia(body: Body, inertia: number): void;
  setVertices(body: Body, vertices: readonly Vector[]): void;
  setParts(body: Body, parts: readonly Body[], autoHull?: boolean): void;
  setCentre(body: Body, centre: Vector, relative?: boolean): void;
  setPosition(body: Body, position: Vector, updateVelocity?: boolean): void;
  setAngle(body: Body, angle: number, updateVelocity?: boolean): void;
  setVelocity(body: Body, velocity: Vector): void;
  getVelocity(body: Body): Vector;
  setSpeed(body: Body, speed: number): void;
  getSpeed(body: Body): number;
  setAngularVelocity(body: Body, velocity: number): void;
  getAngularVelocity(body: Body): number;
  setAngularSpeed(body: Body, speed: number): void;
  getAngularSpeed(body: Body): number;
  translate(body: Body, translation: Vector, updateVelocity?: boolean): void;
  rotate(body: Body, rotation: number, point?: Vector | null, updateVelocity?: boolean): void;
  scale(body: Body, scaleX: number, scaleY: number, point?: Vector): void;
  update(body: Body, deltaTime?: number, ...unused: number[]): void;
  updateVelocities(body: Body): void;
  applyForce(body: Body, position: Vector, force: Vector): void;
};

export const Bodies: {
  rectangle(x: number, y: number, width: number, height: number, options?: IBodyDefinition): Body;
  trapezoid(x: number, y: number, width: number, height: number, slope: number, options?: IBodyDefinition): Body;
  circle(x: number, y: number, radius: number, options?: IBodyDefinition, maxSides?: number): Body;
  polygon(x: number, y: number, sides: number, radius: number, options?: IBodyDefinition): Body;
  capsule(x: number, y: number, length: number, radius: number, options?: IBodyDefinition): Body;
  chain(points: readonly Vector[], options?: IBodyDefinition & Options<{ loop: boolean }>): Body;
  fromVertices(
    x: number,
    y: number,
    vertexSets: readonly Vector[] | readonly (readonly Vector[])[],
    options?: IBodyDefinition,
    flagInternal?: boolean,
    removeCollinear?: number,
    minimumArea?: number,
    removeDuplicatePoints?: number,
  ): Body;
};

export const Sleeping: {
  set(body: Body, isSleeping: boolean): void;
  /** @deprecated A stage of Matter.js's own solver: calling it throws an error that says what to use. */
  update(...unused: unknown[]): never;
  /** @deprecated A stage of Matter.js's own solver: calling it throws an error that says what to use. */
  afterCollisions(...unused: unknown[]): never;
};
