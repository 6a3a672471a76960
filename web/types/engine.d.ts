import { Body } from './body.js';
import { Vector } from './geometry.js';
import { Detector, Grid, Pairs, QueryFilter } from './collision.js';
import { Options, UserData } from './common.js';
import { Composite, World } from './composite.js';
import { Render, Runner } from './view.js';

/** The acceleration is (x, y) times scale, in px/ms². */
export interface Gravity {
  x: number;
  y: number;
  scale: number;
}

export interface ExplosionOptions {
  /** The blast's centre. */
  position: Vector;
  /** px. The impulse falls evenly to nothing at this distance from a body's surface. */
  radius: number;
  /** What a body at the centre gets, in mass × px a step. A negative one pulls. */
  impulse: number;
  /** Which bodies it strikes, as for a query. */
  filter?: QueryFilter;
}

export interface IEngineTimingOptions {
  /** Simulated time so far, in ms. */
  timestamp: number;
  timeScale: number;
  /** The length of the last update, in simulated ms. */
  lastDelta: number;
  /** What the last update took to compute, in ms. */
  lastElapsed: number;
  /** How many updates a Runner made in its last frame. */
  lastUpdatesPerFrame?: number | undefined;
}

export interface EngineSettings {
  /** Lets groups of bodies at rest fall asleep. */
  enableSleeping: boolean;
  /** What `friction` means: Matter.js's measure, or the textbook coefficient. */
  frictionModel: 'matter' | 'coulomb';
  /** Lets rigid constraints give under load as Matter.js's do, so that a taut bridge sags. */
  stretchyRods: boolean;
  /** Keeps impacts slower than `Resolver._restingThresh`, 2 px a step, from bouncing, as in Matter.js. */
  noSlowBounces: boolean;
  /** Has no effect. */
  positionIterations: number;
  /** Scales sliding friction, as in Matter.js. */
  velocityIterations: number;
  /** Scales the stiffness of springs, as in Matter.js. */
  constraintIterations: number;
  /** Lists the world's bodies, for `Detector.collisions`. */
  detector: Detector;
  /** @deprecated The engine ignores it. */
  grid: Grid;
  /** Room for plugins' data. */
  plugin: UserData;
}

export interface Engine extends EngineSettings {
  /** All that the engine simulates. */
  world: World;
  /** Its direction, and the acceleration in px/ms² for 1. */
  gravity: Gravity;
  /** Simulated time in ms, its rate, and figures of the last update. */
  timing: IEngineTimingOptions;
  /** What touches. Made when first read. */
  pairs: Pairs;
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

/** The engine: owns a world and advances it. */
export const Engine: {
  /** Makes an engine with an empty world. It needs no freeing. */
  create(options?: IEngineDefinition): Engine;
  /** @deprecated As up to Matter.js 0.16, also makes `engine.render` in the element, which a runner draws. Use `Render.create`. */
  create(element: HTMLElement, options?: IEngineDefinition): Engine;
  /**
   * Advances the world, and fires `beforeUpdate`, `beforeSolve`, `collisionStart`, `collisionImpact`, `collisionActive`,
   * `collisionEnd`, `jointBreak` and `afterUpdate` on the engine.
   * @param delta In ms; a sixtieth of a second by default, and a second at most.
   */
  update(engine: Engine, delta?: number, ...unused: (number | undefined)[]): Engine;
  /** Gives one engine the settings of another, and its world if it has one. */
  merge(engineA: Engine, engineB: Engine): void;
  /** Forgets all pairs and releases the engine's wasm memory. The world and the listeners stay, and it can go on. */
  clear(engine: Engine): void;
  /** The older name of `Runner.run(engine)`. */
  run(engine: Engine): Runner;
  /**
   * Strikes each moving body at its nearest point to a blast, away from it, and wakes it. Walls give no shelter.
   * @returns The bodies that it struck.
   */
  explode(engine: Engine, options: ExplosionOptions): Body[];
  /**
   * Gives every body, and its x, y and angle in one array, for a renderer. The result is reused by the next call. Under
   * a Runner with `interpolate`, the poses lie between the last two updates.
   */
  poses(engine: Engine): Poses;
  /**
   * Gives eight hex digits that sum up every body's pose, velocity and sleep. The same calls give the same digits on
   * every platform.
   */
  hash(engine: Engine): string;
  /**
   * Copies the engine's whole state, for `Engine.restore`. It needs no freeing.
   * @param spent One that you will not use again. Taking over its memory is two or three times as fast.
   */
  snapshot(engine: Engine, spent?: Snapshot): Snapshot;
  /** Goes back to a snapshot of this engine: the same objects, as they then were. The run continues bit for bit. */
  restore(engine: Engine, snapshot: Snapshot): void;
  /** Writes the whole world as JSON text. */
  serialize(engine: Engine): string;
  /** Makes a new engine from the text of `Engine.serialize`. */
  deserialize(text: string): Engine;
  /** Writes a running engine as bytes, for sending to a player who joins. To keep a world, use `Engine.serialize`. */
  toBytes(engine: Engine): Uint8Array;
  /**
   * Makes a new engine that continues bit for bit from where `Engine.toBytes` was called, in the same version of
   * Clatter. The bytes need not be trusted: bad ones give a `RangeError` or `TypeError` that names the cause.
   */
  fromBytes(bytes: Uint8Array | ArrayBuffer): Engine;
  /**
   * Gives a number for the `id` of a new body, constraint or composite. Its counter belongs to the engine, goes back
   * with `Engine.restore` and travels with `Engine.toBytes`, so that every peer of a network game gets the same ones.
   */
  nextId(engine: Engine): number;
};
