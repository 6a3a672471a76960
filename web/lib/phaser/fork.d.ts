// What the add-on uses of Phaser and of its fork of Matter.js. Phaser's own types leave most of it out.
import type * as Matter from 'clatter';
import type { Body, Composite, Engine, Vector } from 'clatter';

export type Library = typeof import('../index.js').default;

export interface Emitter {
  listenerCount?(name: string): number;
}

/** What the fork adds to a body. */
export interface ForkFields {
  gameObject: Emitter | null;
  attractors: unknown[] | null;
  wrapBounds: Matter.Bounds | null;
  onCollideCallback: unknown;
  onCollideActiveCallback: unknown;
  onCollideEndCallback: unknown;
  onCollideWith: Record<number, unknown>;
  setOnCollideWith(other: Body, callback?: unknown): unknown;
  ignoreGravity: boolean;
  ignorePointer: boolean;
  scale: Vector;
  centerOfMass: Vector;
  centerOffset: Vector;
}

export type ForkBody = Body & ForkFields;
export type ForkComposite = Composite & { wrapBounds?: Matter.Bounds | null };

/** `Phaser.Physics.Matter.Matter`. */
export interface Fork extends Omit<Library, 'Body' | 'Engine'> {
  Body: Library['Body'] & {
    _totalProperties(body: Body): { inertia: number };
    wrap(body: Body, bounds: Matter.Bounds): void;
  };
  Engine: Library['Engine'] & {
    wrap(bodies: Body[], composites: Composite[]): void;
    attractors(bodies: Body[]): void;
  };
}

/** `Phaser.Physics.Matter.World`. */
export interface ForkWorld extends Required<Emitter> {
  engine: Engine;
  setEventsProxy(): void;
  renderConstraint(constraint: Matter.Constraint, ...style: unknown[]): unknown;
}

/** `Phaser.Physics.Matter.PointerConstraint`. */
export interface ForkPointer {
  constraint: Matter.Constraint;
  hitTestBody(body: Body, position: Vector): boolean;
}

export interface PhaserModule {
  VERSION?: string;
  default?: PhaserModule;
  Physics?: {
    Matter?: { Matter: Fork; World: { prototype: ForkWorld }; PointerConstraint: { prototype: ForkPointer } };
  };
}
