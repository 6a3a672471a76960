/**
 * What a liquid knows beyond its plain fields. It holds its own particles, and lends them to an engine for each step,
 * which costs a hundredth of the step. So it is complete without an engine, and no edit can get out of step.
 */
import { CLT, LIQUID_RANGES } from '../wasm/layouts.js';
import { ParticleRecords } from '../wasm/liquid.js';
import { checked, defaultOptions } from '../wasm/world.js';
import { bitsOf, groupNumber } from './filter.js';
import { mixed } from './hash.js';
import { saveFields } from './snapshot-fields.js';
import { Hidden, nameOf, vetted, warnOnce } from './values.js';
import { liquidsIn } from './members.js';

/** @typedef {import('clatter').Liquid} LiquidType */
/** @typedef {import('../wasm/world.js').WasmWorld} WasmWorld */

export const LIQUID_NUMBERS = /** @type {const} */ (['spacing', 'density', 'viscosity', 'damping', 'stiffness']);

export class LiquidState extends Hidden {
  constructor() {
    super();
    this.particles = new ParticleRecords();
    /** A `clt_liquid_options` of its last good values. */
    this.options = defaultOptions(LIQUID_RANGES);
    /** @type {import('clatter').LiquidParticles | null} What `Liquid.particles` last gave. */
    this.shown = null;
  }

  /**
   * Takes in what was written to a liquid's fields.
   * @param {LiquidType} liquid
   */
  settle(liquid) {
    const { options } = this;
    for (const name of LIQUID_NUMBERS) {
      const { at, least, greatest } = LIQUID_RANGES[name];
      options[at] = vetted(liquid, name, liquid[name], least, greatest, options[at]);
      if (liquid[name] !== options[at]) Reflect.set(liquid, name, options[at]);
    }
    const { group = 0, category = 1, mask = -1 } = liquid.collisionFilter ?? {};
    options[LIQUID_RANGES.group.at] = groupNumber(group);
    options[LIQUID_RANGES.category.at] = bitsOf(category);
    options[LIQUID_RANGES.mask.at] = bitsOf(mask);
    return this;
  }

  /**
   * Copies a liquid, for a snapshot. The function returned puts it back.
   * @param {LiquidType} liquid
   */
  save(liquid) {
    const options = this.settle(liquid).options.slice();
    const numbers = this.particles.used().slice();
    const restoreFields = saveFields(liquid, [...LIQUID_NUMBERS, 'collisionFilter', 'parent']);
    return () => {
      restoreFields();
      this.options = options.slice();
      this.particles.replace(numbers);
    };
  }

  /**
   * Adds the particles' positions and velocities to a hash.
   * @param {number} hash
   */
  addTo(hash) {
    const numbers = new Float64Array(2 * this.particles.count);
    hash = mixed(hash, [this.particles.count]);
    for (const field of /** @type {const} */ (['positions', 'velocities'])) {
      // Adding 0 turns -0 into 0.
      this.particles.read(field, numbers);
      for (let i = 0; i < numbers.length; i++) numbers[i] += 0;
      hash = mixed(hash, new Int32Array(numbers.buffer));
    }
    return hash;
  }

  /**
   * An engine gets the code for liquids from the first that it meets, so a program with none does not carry it.
   * @param {WasmWorld} world
   */
  makeTwins(world) {
    return new LiquidTwins(world);
  }
}

/**
 * The liquids of some composites, each once.
 * @param {Iterable<import('clatter').Composite>} composites
 */
export function liquidsOf(composites) {
  /** @type {Map<LiquidState, LiquidType>} */
  const found = new Map();
  for (const composite of composites) {
    for (const liquid of liquidsIn(composite))
      if (liquid._clatter instanceof LiquidState) found.set(liquid._clatter, liquid);
  }
  return [...found.values()];
}

/** An engine's liquids in wasm. */
export class LiquidTwins {
  /** @param {WasmWorld} world */
  constructor(world) {
    this.world = world;
    /** @type {LiquidState[]} In the order of their numbers there. */
    this.lent = [];
  }

  /** @param {import('clatter').Composite[]} composites */
  push(composites) {
    const { call, address } = this.world;
    this.lend(liquidsOf(composites));
    while (call.clt_liquid_remove(address, this.lent.length) === CLT.OK);
  }

  /** @param {LiquidType[]} liquids */
  lend(liquids) {
    const { world, lent } = this;
    const { call, address } = world;
    this.release();
    let room = CLT.MAX_PARTICLES;
    for (const liquid of liquids) {
      const state = liquid._clatter.settle(liquid);
      if (lent.length === CLT.MAX_LIQUIDS || state.particles.count > room) {
        const limits = `${CLT.MAX_LIQUIDS} liquids and ${CLT.MAX_PARTICLES} particles`;
        warnOnce(
          liquid,
          'limit',
          `Engine.update: ${nameOf(liquid)} stands still, since a world moves at most ${limits}`,
        );
        continue;
      }
      room -= state.particles.count;
      checked(call.clt_liquid_configure(address, lent.length, world.record(state.options)));
      state.particles.send(world, lent.length);
      lent.push(state);
    }
  }

  pull() {
    this.lent.forEach((state, i) => state.particles.fetch(this.world, i));
  }

  /** Empties the liquids in wasm, so that a snapshot holds their particles only once. */
  release() {
    const { call, address } = this.world;
    for (let i = 0; call.clt_liquid_resize(address, i, 0) === CLT.OK; i++);
    this.lent.length = 0;
  }
}
