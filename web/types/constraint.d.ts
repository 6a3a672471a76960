import { Body } from './body.js';
import { Options, UserData } from './common.js';
import { Vector } from './geometry.js';

export interface IConstraintRenderDefinition extends Options<{
  visible: boolean;
  type: 'line' | 'pin' | 'spring';
  anchors: boolean;
  strokeStyle: string;
  lineWidth: number;
}> {}

export interface Constraint {
  /** Unique among bodies, constraints and composites. */
  id: number;
  /** Always `'constraint'`. */
  type: string;
  /** A name for the program's own use. */
  label: string;
  /** Room for plugins' data. */
  plugin: UserData;
  /** The first body, if that end is on one. */
  bodyA: Body | null;
  /** The second. */
  bodyB: Body | null;
  /** An offset from `bodyA` in world axes, which turns with it; or a world point. */
  pointA: Vector;
  /** The same for `bodyB`. */
  pointB: Vector;
  /** The angle of `bodyA` for which `pointA` holds. */
  angleA: number;
  /** The same for `bodyB`. */
  angleB: number;
  /** The distance that it keeps, px. */
  length: number;
  /** From 0 to 1; 0.5 and above is rigid. */
  stiffness: number;
  /** From 0 to 1. */
  damping: number;
  /** From 0 to 1: how little it turns its bodies. */
  angularStiffness: number;
  /** Under a greater load it leaves the world, and the engine fires `jointBreak`. */
  breakForce?: number | undefined;
  /** How Render draws it. */
  render: IConstraintRenderDefinition;
}

export interface IConstraintDefinition extends Options<Constraint> {}

/** Rods, springs and pins between two bodies, or between a body and a point. */
export const Constraint: {
  /** Makes a constraint out of its options object. Its length is by default the present distance. */
  create(options: IConstraintDefinition): Constraint;
  /** Gives the first end's place in the world. */
  pointAWorld(constraint: Constraint): Vector;
  /** Gives the second end's place in the world. */
  pointBWorld(constraint: Constraint): Vector;
  /** Gives the distance between the two ends. */
  currentLength(constraint: Constraint): number;
  /** @deprecated A stage of Matter.js's own solver: calling it throws an error that says what to use. */
  preSolveAll(...unused: unknown[]): never;
  /** @deprecated A stage of Matter.js's own solver: calling it throws an error that says what to use. */
  solveAll(...unused: unknown[]): never;
  /** @deprecated A stage of Matter.js's own solver: calling it throws an error that says what to use. */
  solve(...unused: unknown[]): never;
  /** @deprecated A stage of Matter.js's own solver: calling it throws an error that says what to use. */
  postSolveAll(...unused: unknown[]): never;
};

/** In radians for a hinge and px for a slider, counted from the pose at creation. */
export interface JointLimits extends Options<{ min: number; max: number }> {}

export interface JointMotor {
  /** In radians or px a step. */
  speed: number;
  /** For a hinge or a wheel; unlimited if left out. */
  maxTorque?: number | undefined;
  /** For a slider; unlimited if left out. */
  maxForce?: number | undefined;
}

export interface Joint extends Constraint {
  /** Which joint it is. */
  kind: 'hinge' | 'slider' | 'wheel' | 'weld' | 'rope';
  /** Where it holds `bodyB`, in the world. Writing it moves both anchors there. */
  point?: Vector;
  /** The direction of travel of a slider or wheel, in world axes; it turns with `bodyA`. */
  axis?: Vector;
  /** B's angle less A's at creation, from which the joint's angle counts. */
  referenceAngle: number;
  /** On a hinge's angle, or the travel of a slider or wheel. */
  limits: JointLimits | null;
  /** In radians or px a step. With no maximum it is as strong as it needs to be. */
  motor: JointMotor | null;
  /** How many times a second a wheel's spring bounces; 0 for no spring. */
  hertz?: number;
  /** Of that spring: 1 just stops it bouncing. */
  dampingRatio?: number;
  /** Whether the two bodies collide with each other. */
  collideConnected: boolean;
}

/** What every joint takes, and the fields `Own` of one kind. Without `bodyA` it holds to the world. */
export type JointOptions<Own extends keyof Joint = never> = Options<
  Pick<Joint, Own | 'bodyA' | 'label' | 'plugin' | 'render' | 'breakForce' | 'collideConnected'>
> & { bodyB: Body };

/** Rigid joints. They are added to a composite like constraints, and all their fields may be written at any time. */
export const Joint: {
  /** Makes a joint of any kind from its fields. */
  create(options: Options<Joint> & Pick<Joint, 'kind'>): Joint;
  /** Pins two bodies together at `point`, about which they turn freely, within `limits` or by a `motor`. */
  hinge(options: JointOptions<'point' | 'limits' | 'motor'>): Joint;
  /** Lets `bodyB` travel along `axis` without turning, within `limits` or by a `motor`. */
  slider(options: JointOptions<'point' | 'axis' | 'limits' | 'motor'>): Joint;
  /** Lets `bodyB` turn, freely or by a `motor`, and ride on a spring along `axis`. */
  wheel(options: JointOptions<'point' | 'axis' | 'limits' | 'motor' | 'hertz' | 'dampingRatio'>): Joint;
  /** Holds two bodies as they stand. */
  weld(options: JointOptions<'point'>): Joint;
  /** Keeps two anchors, given as for a constraint, no more than `length` apart. */
  rope(options: JointOptions<'pointA' | 'pointB' | 'length'>): Joint;
  /**
   * Gives the size of the force that a joint or constraint carried in the last update, in the units of `body.force`.
   */
  getForce(joint: Constraint): number;
};
