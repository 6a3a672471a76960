/**
 * What a body knows beyond its plain fields. It is complete without an engine; each engine compares it with its own
 * twin by `version`.
 */
import { cos, sin } from '../wasm/trig.js';
import { Row } from './ledger.js';
import { STEP } from './values.js';

/** @typedef {import('../api/body.js').BodyType} BodyType */
/** @typedef {import('./shape.js').Shape} Shape */
/** @typedef {import('./values.js').Point} Point */

/** The rarely written fields. A record is replaced, never changed, so twins and snapshots can keep one. */
export const defaultProps = () => ({
  isStatic: false,
  isSensor: false,
  isSleeping: false,
  isKinematic: false,
  isBullet: false,
  /** It fell asleep by itself. */
  dozed: false,
  sleepThreshold: 60,
  restitution: 0,
  friction: 0.1,
  frictionStatic: 0.5,
  frictionAir: 0.01,
  timeScale: 1,
  mass: 0,
  inverseMass: 0,
  inertia: 0,
  inverseInertia: 0,
  gravityScale: 1,
  maxSpeed: Infinity,
  surfaceSpeed: 0,
  oneWay: /** @type {Point | null} */ (null),
  /** The last good coordinates of `oneWay`. */
  oneWayX: 0,
  oneWayY: 0,
});

/** @typedef {ReturnType<typeof defaultProps>} Props */

/**
 * Where a part sits in the frame of its parent's shape.
 * @typedef {{ part: BodyState, x: number, y: number, turn: number }} Placement
 */

/**
 * The derived fields that the program has read, and which are kept current from then on.
 * @typedef {object} Views
 * @property {import('../api/vertices.js').VertexType[] | null} vertices
 * @property {Point[] | null} axes
 * @property {{ min: Point, max: Point } | null} bounds
 * @property {Point | null} positionPrev
 */

/** Shared by the bodies whose filter nobody has asked for. */
export const DEFAULT_FILTER = Object.freeze({ category: 1, mask: 0xffffffff, group: 0 });

/** Counts the changes to any body's place or shape, so that an index of them knows when it is stale. */
export const edits = { count: 0 };

export class BodyState extends Row {
  /**
   * @param {BodyType} body
   * @param {Shape} shape
   */
  constructor(body, shape) {
    super();
    this.x = body.position.x;
    this.y = body.position.y;
    this.angle = body.angle;
    this.props = defaultProps();
    this.shape = shape;
    /** The shape is turned by `angle + twist`. */
    this.twist = 0;
    /** @type {Views | null} */
    this.views = null;
    /** @type {Placement[] | null} Replaced, never changed. */
    this.layout = null;
    /** @type {BodyState | null} */
    this.parent = null;
    this.body = body;
    /**
     * Until the program has read one of these three it cannot have kept or written it, so no step need look at it.
     * @type {Point | null}
     */
    this.velocity = null;
    /** @type {Point | null} */
    this.force = null;
    this.showsFilter = false;
    /** @type {BodyType['collisionFilter']} */
    this.filter = DEFAULT_FILTER;
    /** @type {number[] | null} A static body's pose before a move that it is to make during the next update. */
    this.glideFrom = null;
    /** A static body's velocity only reports such a move, and does not drive its surface. */
    this.isSurfaceStill = false;
    this.deltaTime = STEP;

    /** Counts the requests to restart its wait for sleep. */
    this.wakes = 0;
    this.cachedTurn = 0;
    this.cos = 1;
    this.sin = 0;
  }

  /** Brings `cos` and `sin` to the shape's turn. */
  orient() {
    const turn = this.angle + this.twist;
    if (turn !== this.cachedTurn) {
      this.cachedTurn = turn;
      this.cos = cos(turn);
      this.sin = sin(turn);
    }
    return this;
  }

  /** @param {Partial<Props>} changes */
  change(changes) {
    if (this.parent?.layout && 'isSensor' in changes) this.parent.relayout(this.parent.layout.slice());
    this.props = { ...this.props, ...changes };
    this.version++;
  }

  /** @param {Placement[] | null} layout */
  relayout(layout) {
    this.layout = layout;
    this.isWatched ||= layout !== null;
    this.version++;
    edits.count++;
  }

  watch() {
    this.isWatched = true;
    return (this.views ??= { vertices: null, axes: null, bounds: null, positionPrev: null });
  }
}
