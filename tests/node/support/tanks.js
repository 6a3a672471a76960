// Tanks of liquid, and ways to measure what is in them.
import { Clatter } from './libraries.js';

const { Bodies, Composite, Engine, Liquid } = Clatter;

/** px a step, in each step. */
export const GRAVITY = 1000 / 3600;

export const rectangle = (left, top, width, height) => [
  { x: left, y: top },
  { x: left + width, y: top },
  { x: left + width, y: top + height },
  { x: left, y: top + height },
];

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

export function particlesOf(liquid) {
  const { count, positions, velocities } = Liquid.particles(liquid);
  return Array.from({ length: count }, (_, i) => {
    const [vx, vy] = [velocities[2 * i], velocities[2 * i + 1]];
    return { x: positions[2 * i], y: positions[2 * i + 1], vx, vy, speed: Math.hypot(vx, vy) };
  });
}

/** An engine with one liquid, and nothing else. */
export class Pool {
  constructor(options, engineOptions) {
    this.engine = Engine.create(engineOptions);
    this.liquid = this.add(Liquid.create(options));
  }

  add(member) {
    Composite.add(this.engine.world, member);
    return member;
  }

  run(steps, before = () => {}, delta) {
    for (let step = 0; step < steps; step++) {
      before(step);
      Engine.update(this.engine, delta);
    }
    return this;
  }

  count(isCounted) {
    return particlesOf(this.liquid).filter(isCounted).length;
  }

  rmsSpeed() {
    return Math.sqrt(mean(particlesOf(this.liquid).map(({ speed }) => speed ** 2)));
  }
}

/** Closed, with walls 2 px thick, and its inside from 0, 0. */
export class Tank extends Pool {
  constructor(width, height, options, engineOptions) {
    super(options, engineOptions);
    Object.assign(this, { width, height });
    for (const y of [-1, height + 1]) this.add(Bodies.rectangle(width / 2, y, width + 4, 2, { isStatic: true }));
    for (const x of [-1, width + 1]) this.add(Bodies.rectangle(x, height / 2, 2, height + 4, { isStatic: true }));
  }

  fill(depth, width = this.width) {
    Liquid.fill(this.liquid, rectangle(0, this.height - depth, width, depth));
    return this;
  }

  /** The surface's y in each strip of two spacings that has liquid, and that `isOpen` accepts. */
  surface(isOpen = () => true) {
    const { spacing } = this.liquid;
    const tops = [];
    for (const { x, y } of particlesOf(this.liquid).filter((particle) => isOpen(particle.x))) {
      const strip = Math.floor(x / (2 * spacing));
      tops[strip] = Math.min(tops[strip] ?? Infinity, y - spacing / 2);
    }
    return tops.flat();
  }

  /** The mean height of a liquid above the floor. */
  centre(liquid = this.liquid) {
    return this.height - mean(particlesOf(liquid).map(({ y }) => y));
  }

  escaped() {
    return this.count(({ x, y }) => !(x > 0 && x < this.width && y > 0 && y < this.height));
  }
}
