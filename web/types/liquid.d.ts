import { ICollisionFilter } from './body.js';
import { UserData } from './common.js';
import { Composite } from './composite.js';
import { Bounds, Vector } from './geometry.js';

/** How `Render` draws a liquid. */
export interface ILiquidRenderOptions {
  /** Whether it is drawn. */
  visible: boolean;
  /** From 0 to 1. It is drawn behind the bodies. */
  opacity: number;
  /** The colour of its body. */
  fillStyle: string;
  /** The colour of its surface. */
  strokeStyle: string;
  /** The width of its surface, in px. */
  lineWidth: number;
}

/** A body of particles that pours, splashes and carries bodies. Its fields may be changed at any time. */
export interface Liquid {
  /** Unique among bodies, constraints, composites and liquids. */
  id: number;
  /** Tells it from bodies, constraints and composites. */
  type: 'liquid';
  /** A name of your choosing. */
  label: string;
  /** A place for plugins' data. */
  plugin: UserData;
  /** The composite that it is in. */
  parent: Composite | null;
  /** The px between particles at rest, from 0.5 to 200; 5 by default. Half the spacing takes four times the particles. */
  spacing: number;
  /** Mass for each px², as for a body; 0.001 by default. Whatever is less dense floats in it. */
  density: number;
  /** From 0 for water, the default, to 1 for honey. */
  viscosity: number;
  /** The share of its speed that it loses in 1/60 s, except in free flight; 0.01 by default. It calms waves. */
  damping: number;
  /** From 0.25 to 16; 1 by default. Twice the stiffness halves its compression, and takes 1.4 times as long. */
  stiffness: number;
  /** Which bodies and other liquids it meets, by the rule for bodies. */
  collisionFilter: Required<ICollisionFilter>;
  /** How it is drawn. */
  render: ILiquidRenderOptions;
}

export interface ILiquidDefinition extends Partial<Omit<Liquid, 'type' | 'parent' | 'collisionFilter' | 'render'>> {
  collisionFilter?: ICollisionFilter;
  render?: Partial<ILiquidRenderOptions>;
}

/** A copy of a liquid's particles, oldest first. */
export interface LiquidParticles {
  /** How many there are. */
  count: number;
  /** x and y of each in turn, in px. */
  positions: Float64Array;
  /** x and y of each in turn, in px for each 1/60 s. */
  velocities: Float64Array;
}

/** Liquids. Add one to a world with `Composite.add`. A bad argument throws, and changes nothing. */
export const Liquid: {
  /**
   * Makes a liquid with no particles.
   * @param options Any of its fields, and fields of your own.
   */
  create(options?: ILiquidDefinition): Liquid;
  /**
   * Fills an outline with particles at rest, leaving out the bodies and the liquid that are in it already.
   * A world holds at most 1,000,000 particles.
   * @param vertices In the world. The outline may be concave, and may cross itself.
   * @returns How many it added.
   */
  fill(liquid: Liquid, vertices: readonly Vector[]): number;
  /**
   * Adds one particle.
   * @param velocity In px for each 1/60 s, as for a body. At rest by default.
   */
  emit(liquid: Liquid, position: Vector, velocity?: Vector): void;
  /**
   * Removes the particles within some bounds, which may be infinite.
   * @returns How many it removed.
   */
  drain(liquid: Liquid, bounds: Bounds): number;
  /** Copies out its particles. The result and its arrays are reused by the next call for the same liquid. */
  particles(liquid: Liquid): LiquidParticles;
};
