import { Body, ICollisionFilter } from './body.js';
import { Pair } from './collision.js';
import { Options, UserData } from './common.js';
import { Constraint, IConstraintDefinition } from './constraint.js';
import { Engine } from './engine.js';
import { Bounds, Vector } from './geometry.js';

export interface Runner {
  enabled: boolean;
  delta: number;
  frameDelta: number;
  frameDeltaSmoothing: boolean;
  frameDeltaSnapping: boolean;
  maxFrameTime: number;
  maxUpdates: number | null;
  interpolate: boolean;
  isFixed: boolean;
  fps: number;
}

export interface IRunnerOptions extends Options<Runner> {}

export const Runner: {
  create(options?: IRunnerOptions): Runner;
  run(runner: Runner, engine: Engine): Runner;
  run(engine: Engine): Runner;
  start(runner: Runner, engine: Engine): void;
  tick(runner: Runner, engine: Engine, time?: number): void;
  stop(runner: Runner): void;
};

export interface IMousePoint extends Vector {}

export interface Mouse {
  /** Where it listens. */
  element: HTMLElement;
  absolute: IMousePoint;
  position: IMousePoint;
  /** Where the last press was, in the world. */
  mousedownPosition: IMousePoint;
  /** Where the last release was, in the world. */
  mouseupPosition: IMousePoint;
  /** Added after `scale` to give `position`. */
  offset: IMousePoint;
  /** World px for each px of `absolute`. */
  scale: IMousePoint;
  button: number;
  wheelDelta: number;
  pixelRatio: number;
  sourceEvents: Record<'mousemove' | 'mousedown' | 'mouseup' | 'mousewheel', Event | null>;
  mousemove: (event: Event) => void;
  mousedown: (event: Event) => void;
  mouseup: (event: Event) => void;
  mousewheel: (event: Event) => void;
}

export const Mouse: {
  create(element?: HTMLElement): Mouse;
  setElement(mouse: Mouse, element: HTMLElement): void;
  clearSourceEvents(mouse: Mouse): void;
  setOffset(mouse: Mouse, offset: Vector): void;
  setScale(mouse: Mouse, scale: Vector): void;
};

export interface MouseConstraint {
  /** Always `mouseConstraint`. */
  type: string;
  /** The pointer that it follows. */
  mouse: Mouse;
  /** The body being dragged; null when there is none, though typed as programs for Matter.js expect. */
  body: Body;
  constraint: Constraint;
  collisionFilter: ICollisionFilter;
}

export interface IMouseConstraintDefinition extends Options<Omit<MouseConstraint, 'constraint'>> {
  constraint?: IConstraintDefinition | undefined;
  element?: HTMLElement | undefined;
}

export const MouseConstraint: {
  create(engine: Engine, options?: IMouseConstraintDefinition): MouseConstraint;
  update(mouseConstraint: MouseConstraint, bodies: readonly Body[]): void;
};

/** The debug views: the option `showAxes` turns on `Axes`, and so on. */
export type Overlay =
  | 'AngleIndicator'
  | 'Axes'
  | 'Bounds'
  | 'Broadphase'
  | 'Collisions'
  | 'ConvexHulls'
  | 'Debug'
  | 'Ids'
  | 'InternalEdges'
  | 'MousePosition'
  | 'Performance'
  | 'Positions'
  | 'Separations'
  | 'Sleeping'
  | 'Stats'
  | 'Velocity'
  | 'VertexNumbers';

export interface IRendererOptions extends Options<Record<`show${Overlay}`, boolean>> {
  width?: number | undefined;
  height?: number | undefined;
  pixelRatio?: number | undefined;
  enabled?: boolean | undefined;
  /** Draws the part of the world in `render.bounds`. */
  hasBounds?: boolean | undefined;
  background?: string | undefined;
  wireframes?: boolean | undefined;
  wireframeBackground?: string | undefined;
  wireframeStrokeStyle?: string | undefined;
}

export interface Render {
  /** The engine whose world it draws. */
  engine: Engine;
  element: HTMLElement;
  /** What it draws on. */
  canvas: HTMLCanvasElement;
  /** The canvas's context. */
  context: CanvasRenderingContext2D;
  /** Size, colours and debug views. */
  options: IRendererOptions;
  bounds: Bounds;
  mouse: Mouse;
  textures: UserData;
  /** The `Render` module. */
  controller: UserData;
}

export interface IRenderDefinition extends Options<Omit<Render, 'options'>> {
  engine: Engine;
  options?: (Omit<IRendererOptions, 'pixelRatio'> & Options<{ pixelRatio: number | 'auto' }>) | undefined;
}

/** A body, a box, a point, or anything else with one of these fields. */
export interface IRenderLookAtObject extends Options<Bounds & Vector & { bounds: Bounds; position: Vector }> {}

export const Render: {
  create(definition: IRenderDefinition): Render;
  run(render: Render): void;
  stop(render: Render): void;
  world(render: Render, time?: number): void;
  setPixelRatio(render: Render, pixelRatio: number | 'auto'): void;
  setSize(render: Render, width: number, height: number): void;
  lookAt(
    render: Render,
    objects: IRenderLookAtObject | readonly IRenderLookAtObject[],
    padding?: Vector,
    center?: boolean,
  ): void;
  startViewTransform(render: Render): void;
  endViewTransform(render: Render): void;
  bodies(render: Render, bodies: readonly Body[], context: CanvasRenderingContext2D): void;
  bodyWireframes(render: Render, bodies: readonly Body[], context: CanvasRenderingContext2D): void;
  bodyConvexHulls(render: Render, bodies: readonly Body[], context: CanvasRenderingContext2D): void;
  bodyBounds(render: Render, bodies: readonly Body[], context: CanvasRenderingContext2D): void;
  bodyAxes(render: Render, bodies: readonly Body[], context: CanvasRenderingContext2D): void;
  bodyPositions(render: Render, bodies: readonly Body[], context: CanvasRenderingContext2D): void;
  bodyVelocity(render: Render, bodies: readonly Body[], context: CanvasRenderingContext2D): void;
  bodyIds(render: Render, bodies: readonly Body[], context: CanvasRenderingContext2D): void;
  vertexNumbers(render: Render, bodies: readonly Body[], context: CanvasRenderingContext2D): void;
  constraints(constraints: readonly Constraint[], context: CanvasRenderingContext2D): void;
  collisions(render: Render, pairs: readonly Pair[], context: CanvasRenderingContext2D): void;
  separations(render: Render, pairs: readonly Pair[], context: CanvasRenderingContext2D): void;
  mousePosition(render: Render, mouse: Mouse, context: CanvasRenderingContext2D): void;
  stats(render: Render, context: CanvasRenderingContext2D, time?: number): void;
  performance(render: Render, context: CanvasRenderingContext2D): void;
  status(
    context: CanvasRenderingContext2D,
    x: number,
    y: number,
    width: number,
    height: number,
    count: number,
    text: string,
    indicator: number,
    plotY: (index: number) => number,
  ): void;
  inspector(inspector: UserData, context: CanvasRenderingContext2D): void;
};
