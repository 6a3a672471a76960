import { Body } from './body.js';
import { Detector, Grid } from './collision.js';
import { Options, UserData } from './common.js';
import { Composite, World } from './composite.js';
import { Render, Runner } from './view.js';

/** The acceleration is (x, y) times scale, in px/ms². */
export interface Gravity {
  x: number;
  y: number;
  scale: number;
}

export interface IEngineTimingOptions {
  /** Simulated time so far, in ms. */
  timestamp: number;
  timeScale: number;
  /** The length of the last update, in simulated ms. */
  lastDelta: number;
  /** What the last update took to compute, in ms. */
  lastElapsed: number;
}

export interface EngineSettings {
  enableSleeping: boolean;
  frictionModel: 'matter' | 'coulomb';
  positionIterations: number;
  velocityIterations: number;
  constraintIterations: number;
  detector: Detector;
  /** @deprecated The engine ignores it. */
  grid: Grid;
  plugin: UserData;
}

export interface Engine extends EngineSettings {
  world: World;
  gravity: Gravity;
  timing: IEngineTimingOptions;
  /** A `Pairs`; typed loosely, as programs for Matter.js expect. */
  pairs: UserData;
  /** @deprecated The same as `grid`. */
  broadphase: Grid;
  /** @deprecated The engine ignores it: set `runner.enabled`. */
  enabled: boolean;
  /** @deprecated The engine ignores it, and it is only there if a program puts it there. */
  render: Render;
}

export interface IEngineDefinition extends Options<EngineSettings> {
  world?: Composite | undefined;
  gravity?: Options<Gravity> | undefined;
  timing?: Options<IEngineTimingOptions> | undefined;
}

/** An engine's state at one moment, for `Engine.restore`. */
export interface Snapshot {
  /** Only marks the type: nothing in a snapshot is public. */
  readonly __snapshot: never;
}

export interface Poses {
  bodies: Body[];
  /** x, y and angle of each of `bodies`. The next call reuses it. */
  data: Float64Array;
}

export const Engine: {
  create(options?: IEngineDefinition): Engine;
  update(engine: Engine, delta?: number, ...unused: (number | undefined)[]): Engine;
  merge(engineA: Engine, engineB: Engine): void;
  clear(engine: Engine): void;
  /** The older name of `Runner.run(engine)`. */
  run(engine: Engine): Runner;
  poses(engine: Engine): Poses;
  hash(engine: Engine): string;
  snapshot(engine: Engine, spent?: Snapshot): Snapshot;
  restore(engine: Engine, snapshot: Snapshot): void;
  serialize(engine: Engine): string;
  deserialize(text: string): Engine;
};
