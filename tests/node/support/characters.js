// A figure and a level for it, as a game would drive them.
import assert from 'node:assert/strict';
import { Clatter } from './libraries.js';

const { Bodies, Character, Composite, Engine } = Clatter;

export const UP = { x: 0, y: -1 };
export const GRAVITY = 0.3;
export const HALF_WIDTH = 12;

/** Each is made with its feet at a point. */
export const SHAPES = {
  box: (x, y, options) => Bodies.rectangle(x, y - 20, 24, 40, { isKinematic: true, ...options }),
  capsule: (x, y, options) => Bodies.capsule(x, y - 20, 40, 12, { isKinematic: true, angle: Math.PI / 2, ...options }),
  circle: (x, y, options) => Bodies.circle(x, y - 12, 12, { isKinematic: true, ...options }),
};

export const near = (actual, expected, tolerance, note = '') =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected} ${note}`);
export const range = (count, make) => Array.from({ length: count }, (_, i) => make(i));
export const radians = (degrees) => (degrees * Math.PI) / 180;

/** A static block, by its edges. */
export const block = (left, top, right, bottom, options) =>
  Bodies.rectangle((left + right) / 2, (top + bottom) / 2, right - left, bottom - top, { isStatic: true, ...options });

export const floor = () => block(-5000, 0, 5000, 40);

/** A static convex outline, where it is drawn. */
export function outline(...numbers) {
  const vertices = range(numbers.length / 2, (i) => ({ x: numbers[2 * i], y: numbers[2 * i + 1] }));
  const { x, y } = Clatter.Vertices.centre(vertices);
  return Bodies.fromVertices(x, y, vertices, { isStatic: true });
}

/** Rises to the right from the origin. */
export const ramp = (degrees, width = 1000) => outline(0, 0, width, -width * Math.tan(radians(degrees)), width, 0);

export class Game {
  constructor(shape, x, y, level, options = {}) {
    this.engine = Engine.create();
    this.body = SHAPES[shape](x, y);
    this.halfHeight = y - this.body.position.y;
    this.options = options;
    this.fall = 0;
    Composite.add(this.engine.world, [...level, this.body]);
  }

  get x() {
    return this.body.position.x;
  }

  get feet() {
    return this.body.position.y + this.halfHeight;
  }

  move(speed, options) {
    this.fall += GRAVITY;
    const result = Character.move(this.engine, this.body, { x: speed, y: this.fall }, { ...this.options, ...options });
    if (result.grounded || (this.fall < 0 && result.hits.some(({ normal }) => normal.y > 0.7))) this.fall = 0;
    return result;
  }

  /** Gives each frame's result, with the place after its update. */
  play(frames, speed = 0, before = () => {}) {
    return range(frames, (i) => {
      before(i);
      const result = this.move(speed);
      Engine.update(this.engine);
      return { ...result, x: this.x, feet: this.feet };
    });
  }
}

/** A seeded function that gives a number between two others. */
export function randomOf(seed) {
  let state = (seed * 2654435761) % 2147483647;
  return (low, high) => low + ((high - low) * (state = (state * 48271) % 2147483647)) / 2147483647;
}
