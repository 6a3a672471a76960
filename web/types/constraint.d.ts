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
  id: number;
  type: string;
  label: string;
  plugin: UserData;
  bodyA: Body | null;
  bodyB: Body | null;
  pointA: Vector;
  pointB: Vector;
  angleA: number;
  angleB: number;
  length: number;
  stiffness: number;
  damping: number;
  angularStiffness: number;
  breakForce: number;
  render: IConstraintRenderDefinition;
}

export interface IConstraintDefinition extends Options<Constraint> {}

export const Constraint: {
  create(options: IConstraintDefinition): Constraint;
  pointAWorld(constraint: Constraint): Vector;
  pointBWorld(constraint: Constraint): Vector;
  currentLength(constraint: Constraint): number;
  preSolveAll(...unused: unknown[]): never;
  solveAll(...unused: unknown[]): never;
  solve(...unused: unknown[]): never;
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
  kind: 'hinge' | 'slider' | 'wheel' | 'weld' | 'rope';
  axis: Vector;
  referenceAngle: number;
  limits: JointLimits | null;
  motor: JointMotor | null;
  hertz: number;
  dampingRatio: number;
  collideConnected: boolean;
}

/** What every joint takes, and the fields `Own` of one kind. Without `bodyA` it holds to the world. */
export type JointOptions<Own extends keyof Joint = never> = Options<
  Pick<Joint, Own | 'bodyA' | 'label' | 'plugin' | 'render' | 'breakForce' | 'collideConnected'>
> & { bodyB: Body };

/** Where a joint is, in world coordinates at creation. */
export interface JointPlace extends Options<{ point: Vector }> {}

export const Joint: {
  create(fields: Options<Joint> & Pick<Joint, 'kind'>): Joint;
  hinge(options: JointOptions<'limits' | 'motor'> & JointPlace): Joint;
  slider(options: JointOptions<'axis' | 'limits' | 'motor'> & JointPlace): Joint;
  wheel(options: JointOptions<'axis' | 'limits' | 'motor' | 'hertz' | 'dampingRatio'> & JointPlace): Joint;
  weld(options: JointOptions & JointPlace): Joint;
  rope(options: JointOptions<'pointA' | 'pointB' | 'length'>): Joint;
  getForce(joint: Constraint): Vector;
};
