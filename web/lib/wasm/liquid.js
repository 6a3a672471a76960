/** Particles as `clt_particle` records, and their way into and out of wasm. */
import { succeeded } from './geometry.js';
import { toolHeap } from './heap.js';
import { CLT, PARTICLE } from './layouts.js';
import { checked } from './world.js';

/** @typedef {import('./world.js').WasmWorld} WasmWorld */

/** The runs of a record that are read and written together. */
export const PARTICLE_FIELDS = {
  positions: { at: PARTICLE.x, length: 2 },
  velocities: { at: PARTICLE.vx, length: 2 },
  strains: { at: PARTICLE.compression, length: 3 },
};

export class ParticleRecords {
  constructor() {
    this.count = 0;
    /** It may have room for more. */
    this.numbers = new Float64Array(0);
  }

  /** The numbers that are in use. */
  used() {
    return this.numbers.subarray(0, this.count * PARTICLE.LENGTH);
  }

  /**
   * Keeps as many of the particles as fit. What it adds is left to be written.
   * @param {number} count
   */
  resize(count) {
    const length = count * PARTICLE.LENGTH;
    const room = this.numbers.length;
    if (length > room || 8 * length + 4096 < room) {
      const numbers = new Float64Array(length + (room && length >> 2));
      numbers.set(this.used().subarray(0, length));
      this.numbers = numbers;
    }
    this.count = count;
  }

  /** @param {ArrayLike<number>} numbers As from `used`. */
  replace(numbers) {
    this.resize(numbers.length / PARTICLE.LENGTH);
    this.numbers.set(numbers);
  }

  /**
   * @param {ArrayLike<number>} points x0, y0, x1, y1...
   * @param {number} vx
   * @param {number} vy
   * @param {number} compression
   */
  append(points, vx, vy, compression) {
    let at = this.count * PARTICLE.LENGTH;
    this.resize(this.count + points.length / 2);
    const { numbers } = this;
    numbers.fill(0, at, this.count * PARTICLE.LENGTH);
    for (let i = 0; i < points.length; i += 2, at += PARTICLE.LENGTH) {
      numbers[at + PARTICLE.x] = points[i];
      numbers[at + PARTICLE.y] = points[i + 1];
      numbers[at + PARTICLE.vx] = vx;
      numbers[at + PARTICLE.vy] = vy;
      numbers[at + PARTICLE.compression] = compression;
    }
  }

  /**
   * Keeps the others in their order.
   * @param {(x: number, y: number) => boolean} isToGo
   */
  removeWhere(isToGo) {
    const { numbers } = this;
    let kept = 0;
    for (let i = 0, at = 0; i < this.count; i++, at += PARTICLE.LENGTH) {
      if (isToGo(numbers[at + PARTICLE.x], numbers[at + PARTICLE.y])) continue;
      for (let n = 0; kept < i && n < PARTICLE.LENGTH; n++) numbers[kept * PARTICLE.LENGTH + n] = numbers[at + n];
      kept++;
    }
    this.resize(kept);
  }

  /**
   * Copies out a field of each particle in turn.
   * @template {Float64Array} T
   * @param {keyof PARTICLE_FIELDS} field
   * @param {T} to
   */
  read(field, to) {
    const { numbers, count } = this;
    const { at, length } = PARTICLE_FIELDS[field];
    for (let i = 0; i < count; i++)
      for (let n = 0; n < length; n++) to[i * length + n] = numbers[i * PARTICLE.LENGTH + at + n];
    return to;
  }

  /**
   * @param {keyof PARTICLE_FIELDS} field
   * @param {ArrayLike<number>} from
   */
  write(field, from) {
    const { numbers, count } = this;
    const { at, length } = PARTICLE_FIELDS[field];
    for (let i = 0; i < count; i++)
      for (let n = 0; n < length; n++) numbers[i * PARTICLE.LENGTH + at + n] = from[i * length + n];
  }

  /**
   * @param {WasmWorld} world
   * @param {number} liquid
   */
  send({ call, address, heap }, liquid) {
    checked(call.clt_liquid_resize(address, liquid, this.count));
    heap.f64.set(this.used(), call.clt_liquid_particles(address, liquid) >>> 3);
  }

  /**
   * @param {WasmWorld} world
   * @param {number} liquid
   */
  fetch({ call, address, heap }, liquid) {
    const at = call.clt_liquid_particles(address, liquid) >>> 3;
    this.replace(heap.f64.subarray(at, at + checked(call.clt_liquid_count(address, liquid)) * PARTICLE.LENGTH));
  }
}

/**
 * How many points of a lattice are inside an outline; Infinity if that is past the limit.
 * @param {number[]} outline
 * @param {number} spacing
 */
export function countInside(outline, spacing) {
  const heap = toolHeap();
  const at = heap.scratch(outline.length);
  heap.f64.set(outline, at);
  const count = heap.call.clt_outline_fill(8 * at, outline.length / 2, spacing, 0, 0);
  return count === CLT.OVER_LIMIT ? Infinity : succeeded(count);
}

/**
 * Those points, less the ones in the obstacles. The result is valid until the next call into wasm.
 * @param {number[]} outline
 * @param {number} spacing
 * @param {number} count From `countInside`.
 * @param {number[]} obstacles For each: a `clt_part_header`, and then its points.
 */
export function pointsInside(outline, spacing, count, obstacles) {
  const heap = toolHeap();
  const at = heap.scratch(2 * count + Math.max(outline.length, obstacles.length));
  const input = at + 2 * count;
  heap.f64.set(outline, input);
  succeeded(heap.call.clt_outline_fill(8 * input, outline.length / 2, spacing, 8 * at, count));
  heap.f64.set(obstacles, input);
  const kept = succeeded(heap.call.clt_fill_leave_out(8 * at, count, 8 * input, obstacles.length));
  return heap.f64.subarray(at, at + 2 * kept);
}
