// What the generated scenes share: seeded choices, a tilted frame to build in, and the invariants of every step.
import assert from 'node:assert/strict';
import Clatter from '../../dist/clatter.mjs';

export const { Bodies, Body, Composite, Constraint, Engine, Joint, Query, Vector } = Clatter;

/** Default gravity, in px a step squared. */
export const G = 1000 / 3600;
const REPLAYED_STEPS = 12;

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
export const fastest = (bodies) => Math.max(...bodies.map((body) => body.speed));

export const SHAPES = {
  box: (w, h, options) => Bodies.rectangle(0, 0, w, h, options),
  ball: (w, h, options) => Bodies.circle(0, 0, Math.min(w, h) / 2, options),
  capsule: (w, h, options) => Bodies.rectangle(0, 0, w, h, { chamfer: { radius: Math.min(w, h) / 2.1 }, ...options }),
  hexagon: (w, h, options) => Bodies.polygon(0, 0, 6, Math.min(w, h) / 2, options),
  wedge: (w, h, options) => Bodies.trapezoid(0, 0, w, h, 0.9, options),
  figure: (w, h, options) => compound([Bodies.circle(0, -h / 2, w / 2), Bodies.rectangle(0, w / 2, w, h)], options),
  table: (w, h, options) =>
    compound(
      [Bodies.rectangle(0, 0, 2 * w, 8), ...[-w, w].map((x) => Bodies.rectangle(0.8 * x, h / 2, 6, h))],
      options,
    ),
  cup(w, h, options) {
    const outline = [
      [0, 0],
      [1, 0],
      [1, 4],
      [4, 4],
      [4, 0],
      [5, 0],
      [5, 5],
      [0, 5],
    ];
    return Bodies.fromVertices(
      0,
      0,
      outline.map(([x, y]) => ({ x: (x * w) / 5, y: (y * h) / 5 })),
      options,
    );
  },
  cross: (w, h, options) => compound([Bodies.rectangle(0, 0, w, h / 4), Bodies.rectangle(0, 0, w / 4, h)], options),
  ell: (w, h, options) =>
    compound([Bodies.rectangle(w / 2, 0, w, h / 4), Bodies.rectangle(w / 8, -h / 2, w / 4, h)], options),
};

function compound(parts, { inertia, ...options } = {}) {
  const body = Body.create({ parts, ...options });
  if (inertia) Body.setInertia(body, inertia);
  return body;
}

/** A scene is built with y down and the floor at 0, and the stage tilts all of it, gravity included. */
export class Stage {
  constructor(seed) {
    this.state = Math.imul(seed, 0x9e3779b1);
    /** The choices that have names, for the report of a failure. */
    this.choices = {};
    this.tilt = this.pick([0, 0, Math.PI / 2, Math.PI, this.between(-3, 3)], 'tilt');
    this.engine = Engine.create({ gravity: this.at(0, 1) });
    this.bodies = [];
  }

  random() {
    this.state = (this.state + 0x9e3779b9) | 0;
    const mixed = Math.imul(this.state ^ (this.state >>> 16), 0x21f0aaad);
    const again = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((again ^ (again >>> 15)) >>> 0) / 2 ** 32;
  }

  note(name, value) {
    if (name) this.choices[name] = typeof value === 'number' ? +value.toPrecision(3) : value;
    return value;
  }

  between(low, high, name) {
    return this.note(name, low + (high - low) * this.random());
  }

  /** As likely in each decade. */
  spread(low, high, name) {
    return this.note(name, low * (high / low) ** this.random());
  }

  pick(choices, name) {
    return this.note(name, choices[Math.floor(choices.length * this.random())]);
  }

  /** A point or vector of the scene, in the world. */
  at(x, y) {
    return Vector.rotate({ x, y }, this.tilt);
  }

  /** The reverse. */
  seen(point) {
    return Vector.rotate(point, -this.tilt);
  }

  /** The y of a body's lowest point. */
  soleOf(body) {
    const parts = body.parts.length > 1 ? body.parts.slice(1) : [body];
    const sole = ({ circleRadius, position, vertices }) =>
      circleRadius ? this.seen(position).y + circleRadius : Math.max(...vertices.map((vertex) => this.seen(vertex).y));
    return Math.max(...parts.map(sole));
  }

  add(thing) {
    Composite.add(this.engine.world, thing);
    if (thing.type === 'body' && !thing.isStatic) this.bodies.push(thing);
    return thing;
  }

  put(body, x, y, angle = 0) {
    Body.setAngle(body, this.tilt + angle);
    Body.setPosition(body, this.at(x, y));
    return this.add(body);
  }

  /** Puts a body with its lowest point at y. */
  stand(body, x, y, angle = 0) {
    this.put(body, x, 0, angle);
    Body.translate(body, this.at(0, y - this.soleOf(body)));
    return body;
  }

  /** A static box, by its left, top, right and bottom. */
  wall(left, top, right, bottom, options) {
    const body = Bodies.rectangle(0, 0, right - left, bottom - top, { isStatic: !options?.isKinematic, ...options });
    return this.put(body, (left + right) / 2, (top + bottom) / 2);
  }

  floor() {
    return this.wall(-2e4, 0, 2e4, 60);
  }

  /** Sets a body's speed along the floor, and leaves its fall alone. */
  steer(body, speed) {
    Body.setVelocity(body, this.at(speed, this.seen(body.velocity).y));
  }

  /**
   * Calls `control`, which must keep no state, before each update, and `watch` after it. No body may lose its numbers,
   * and a stretch that is rolled back must come out the same.
   */
  play(steps, { control, watch } = {}) {
    const { engine } = this;
    const advance = (step) => {
      control?.(step);
      Engine.update(engine);
    };
    const first = Math.floor(this.between(0, steps - REPLAYED_STEPS));
    let foreseen;
    for (let step = 0; step < steps; step++) {
      if (step === first) {
        const snapshot = Engine.snapshot(engine);
        for (let i = 0; i < REPLAYED_STEPS; i++) advance(step + i);
        foreseen = Engine.hash(engine);
        Engine.restore(engine, snapshot);
      }
      advance(step);
      if (step === first + REPLAYED_STEPS - 1 && foreseen)
        assert.equal(Engine.hash(engine), foreseen, 'a replay differs');
      for (const { position, angle } of this.bodies) check(Number.isFinite(position.x + position.y + angle), 'NaN');
      watch?.(step);
    }
  }
}

/** Numbers in the message are rounded. */
export function check(holds, ...words) {
  if (!holds) assert.fail(words.map((word) => (typeof word === 'number' ? +word.toPrecision(3) : word)).join(' '));
}
