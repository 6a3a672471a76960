/**
 * What a liquid knows beyond its plain fields. It holds its own particles, and lends them to an engine for each step,
 * which costs a hundredth of the step. So it is complete without an engine, and no edit can get out of step.
 */
import { CLT, LIQUID_RANGES } from '../wasm/layouts.js';
import { ParticleRecords } from '../wasm/liquid.js';
import { checked, defaultOptions } from '../wasm/world.js';
import { bitsOf, groupNumber } from './filter.js';
import { Hidden, nameOf, vetted, warnOnce } from './values.js';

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
  for (const { liquids } of composites) {
    for (const liquid of liquids ?? []) if (liquid?._clatter instanceof LiquidState) found.set(liquid._clatter, liquid);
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
    const { world, lent } = this;
    const { call, address } = world;
    for (let i = call.clt_liquid_count(address, 0) < 0 ? 0 : CLT.MAX_LIQUIDS; i-- > 0;)
      call.clt_liquid_resize(address, i, 0);
    lent.length = 0;
    let room = CLT.MAX_PARTICLES;
    for (const liquid of liquidsOf(composites)) {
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
    while (call.clt_liquid_remove(address, lent.length) === CLT.OK);
  }

  pull() {
    this.lent.forEach((state, i) => state.particles.fetch(this.world, i));
  }
}
