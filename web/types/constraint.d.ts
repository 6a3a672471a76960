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
  kind: 'hinge' | 'slider' | 'wheel' | 'weld' | 'rope' | 'gear' | 'pulley';
  /** Where it holds `bodyB`, in the world. Writing it moves both anchors there. */
  point?: Vector;
  /** The direction of travel of a slider or wheel, in world axes; it turns with `bodyA`. */
  axis?: Vector;
  /** B's angle less A's at creation, from which the joint's angle counts. */
  referenceAngle: number;
  /** On a hinge's angle, or the travel of a slider or wheel. */
  limits: JointLimits | null;
  /** In radians or px a step. With no maximum it is as strong as its joint and what it meets can bear. */
  motor: JointMotor | null;
  /**
   * How many times a second the spring of a hinge, slider or wheel bounces; 0 for no spring. It refers to the two bodies
   * alone, and for a wheel to about the lighter of them, so a further load bounces more slowly.
   */
  hertz?: number;
  /** Of that spring: 1 just stops it bouncing. */
  dampingRatio?: number;
  /** The angle or the travel at which that spring rests. */
  target?: number;
  /** Under a greater torque it leaves the world, and the engine fires `jointBreak`. Not for a rope or a pulley. */
  breakTorque?: number;
  /** How far a gear's `bodyB` turns when `bodyA` turns by 1; or how many times the rope on a pulley's B side counts. */
  ratio?: number;
  /** The world point at which a pulley's rope leaves for `bodyA`. */
  groundA?: Vector;
  /** The same for `bodyB`. */
  groundB?: Vector;
  /** Whether the two bodies collide with each other. */
  collideConnected: boolean;
}

/** What every joint takes, and the fields `Own` of one kind. Without `bodyA` it holds to the world. */
export type JointOptions<Own extends keyof Joint = never> = Options<
  Pick<Joint, Own | 'bodyA' | 'label' | 'plugin' | 'render' | 'breakForce' | 'collideConnected'>
> & { bodyB: Body };

/** The fields of the joints that may be limited, driven and sprung. */
export type JointDrive = 'point' | 'limits' | 'motor' | 'hertz' | 'dampingRatio' | 'target' | 'breakTorque';

/** A joint that was made with a motor, whose fields can be written with no test for null. */
export interface JointWithMotor extends Joint {
  get motor(): JointMotor;
  set motor(motor: JointMotor | null);
}

/** The same for limits. */
export interface JointWithLimits extends Joint {
  get limits(): JointLimits;
  set limits(limits: JointLimits | null);
}

/** Takes `JointOptions<Own>` and gives a `Joint`, whose type remembers whether it was given a motor and limits. */
export interface JointMaker<Own extends keyof Joint> {
  (options: JointOptions<Own> & { motor: JointMotor; limits: JointLimits }): JointWithMotor & JointWithLimits;
  (options: JointOptions<Own> & { motor: JointMotor }): JointWithMotor;
  (options: JointOptions<Own> & { limits: JointLimits }): JointWithLimits;
  (options: JointOptions<Own>): Joint;
}

/** Rigid joints. They are added to a composite like constraints, and all their fields may be written at any time. */
export const Joint: {
  /** Makes a joint of any kind from its fields. */
  create(options: Options<Joint> & Pick<Joint, 'kind'>): Joint;
  /** Pins two bodies together at `point`, about which they turn: freely, within `limits`, by a `motor` or on a spring. */
  hinge: JointMaker<JointDrive>;
  /** Lets `bodyB` travel along `axis` without turning: freely, within `limits`, by a `motor` or on a spring. */
  slider: JointMaker<JointDrive | 'axis'>;
  /** Lets `bodyB` turn, freely or by a `motor`, and ride on a spring along `axis`. */
  wheel: JointMaker<JointDrive | 'axis'>;
  /** Holds two bodies as they stand. */
  weld(options: JointOptions<'point' | 'breakTorque'>): Joint;
  /** Keeps two anchors, given as for a constraint, no more than `length` apart. */
  rope(options: JointOptions<'pointA' | 'pointB' | 'length'>): Joint;
  /** Makes `bodyB` turn `ratio` times as far as `bodyA`: negative for teeth, positive for a belt. It is no axle. */
  gear(options: JointOptions<'ratio' | 'breakTorque'> & { bodyA: Body }): Joint;
  /**
   * Hangs two anchors, given as for a constraint, from a rope over two world points. A's side and `ratio` times B's add
   * up to no more than `length`.
   */
  pulley(options: JointOptions<'pointA' | 'pointB' | 'length' | 'ratio'> & { groundA: Vector; groundB: Vector }): Joint;
  /**
   * Gives the size of the force that a joint or constraint carried in the last update, in the units of `body.force`.
   */
  getForce(joint: Constraint): number;
  /**
   * Gives the size of the torque that a joint put on `bodyB` in the last update, about its anchor and in the units of
   * `body.torque`. A motor's, a spring's and a limit's are added up.
   */
  getTorque(joint: Constraint): number;
  /** Gives how far `bodyB` has turned on `bodyA` since the joint was made, in radians that are never wrapped. */
  getAngle(joint: Joint): number;
  /** Gives how far a slider or wheel has gone along its axis, in px; for a rope or a pulley, the length in use. */
  getTravel(joint: Joint): number;
};
