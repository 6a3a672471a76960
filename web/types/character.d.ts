import { Body } from './body.js';
import { Hit, QueryFilter } from './collision.js';
import { Engine } from './engine.js';
import { Vector } from './geometry.js';

export interface CharacterOptions {
  /** Against gravity; `{ x: 0, y: -1 }` by default. Null is for a view from above, in which nothing is ground. */
  up?: Vector | null;
  /** The steepest slope that it walks up and stands on, in radians; π/4 by default. */
  maxSlope?: number;
  /** The highest step that it walks up and down, in px; 0 by default. */
  stepHeight?: number;
  /** How far it drops to keep to the ground that it walks on, in px; 0 by default. A move upward always leaves it. */
  snap?: number;
  /** The mass of the heaviest body that it pushes; 0 by default. */
  pushMass?: number;
  /** The mass with which it lands and weighs on a dynamic body, such as a seesaw or a raft; 0 by default. */
  mass?: number;
  /** Passes every one-way body in this move. */
  dropThrough?: boolean;
  /** What stops it. The body's own `collisionFilter` gives what this leaves out, and sensors never stop it. */
  filter?: QueryFilter;
}

/** What became of a move. */
export interface CharacterMove {
  /** How far the body went, in px. */
  moved: Vector;
  /** Whether it now stands on something. Never after a move upward. */
  grounded: boolean;
  /** What it stands on, or null. */
  ground: Body | null;
  /** Out of the ground where it stands, or null. */
  normal: Vector | null;
  /** The surfaces that stopped or turned it, in order. */
  hits: Hit[];
}

/** Figures that go where a game tells them, as far as the world allows. */
export const Character: {
  /**
   * Moves a kinematic box, capsule or circle at once, as far as it can, sliding along what it meets. Gravity is yours to
   * add to the offset. Updates then carry the body with what it stands on.
   * @param offset In px.
   */
  move(engine: Engine, body: Body, offset: Vector, options?: CharacterOptions): CharacterMove;
};
