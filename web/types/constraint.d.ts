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
  breakForce?: number | undefined;
  render: IConstraintRenderDefinition;
}

export interface IConstraintDefinition extends Options<Constraint> {}

export const Constraint: {
  create(options: IConstraintDefinition): Constraint;
  pointAWorld(constraint: Constraint): Vector;
  pointBWorld(constraint: Constraint): Vector;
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
  kind: 'hinge' | 'slider' | 'wheel' | 'weld' | 'rope';
  point?: Vector;
  axis?: Vector;
  referenceAngle: number;
  limits: JointLimits | null;
  motor: JointMotor | null;
  hertz?: number;
  dampingRatio?: number;
  collideConnected: boolean;
}

/** What every joint takes, and the fields `Own` of one kind. Without `bodyA` it holds to the world. */
export type JointOptions<Own extends keyof Joint = never> = Options<
  Pick<Joint, Own | 'bodyA' | 'label' | 'plugin' | 'render' | 'breakForce' | 'collideConnected'>
> & { bodyB: Body };

export const Joint: {
  create(options: Options<Joint> & Pick<Joint, 'kind'>): Joint;
  hinge(options: JointOptions<'point' | 'limits' | 'motor'>): Joint;
  slider(options: JointOptions<'point' | 'axis' | 'limits' | 'motor'>): Joint;
  wheel(options: JointOptions<'point' | 'axis' | 'limits' | 'motor' | 'hertz' | 'dampingRatio'>): Joint;
  weld(options: JointOptions<'point'>): Joint;
  rope(options: JointOptions<'pointA' | 'pointB' | 'length'>): Joint;
  getForce(joint: Constraint): number;
};
