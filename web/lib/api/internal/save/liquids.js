/** Liquids in files and bytes. A file lists their particles; in bytes they travel in the wasm world. */
import { LIQUID_NUMBERS, LiquidTwins, liquidsOf } from '../../../bridge/liquid-state.js';
import { CLT, LIQUID_RANGES } from '../../../wasm/layouts.js';
import { PARTICLE_FIELDS } from '../../../wasm/liquid.js';
import { MAX_COORDINATE } from '../check.js';
import { MEMBER, bag, filter, index, maybe, number, or, record } from './format.js';
import { misfit, withDefaults } from './values.js';
import { over } from './write.js';

/** @typedef {import('clatter').Liquid} LiquidType */
/** @typedef {import('./values.js').Bag} Bag */
/** @typedef {import('../../../wasm/world.js').WasmWorld} WasmWorld */

const FIELD_NAMES = /** @type {const} */ (['positions', 'velocities', 'strains']);

/** The defaults belong to the format. */
const USUAL = { spacing: 5, density: 0.001, viscosity: 0, damping: 0.01, stiffness: 1 };

function layoutOf() {
  const numbers = LIQUID_NUMBERS.map((name) => {
    const { least, greatest } = LIQUID_RANGES[name];
    return [name, or(number(least, greatest), USUAL[name])];
  });
  const fields = { ...MEMBER, collisionFilter: maybe(filter), render: maybe(bag), held: maybe(index) };
  return record(Object.assign(fields, Object.fromEntries(numbers)));
}

const builtIn = () =>
  new Set(['id', 'type', 'label', 'plugin', '_clatter', 'parent', 'collisionFilter', 'render', ...LIQUID_NUMBERS]);

/**
 * @param {import('../../../wasm/liquid.js').ParticleRecords} particles
 * @param {Bag} lists
 * @param {string} place
 */
function readParticles(particles, lists, place) {
  const { positions } = lists;
  if (positions === undefined || positions === null) return;
  if (!Array.isArray(positions) || positions.length % 2)
    throw misfit(`${place}.positions`, 'pairs of x and y', positions);
  const count = positions.length / 2;
  if (count > CLT.MAX_PARTICLES)
    throw new RangeError(`${place}.positions is too large: ${count} particles, of ${CLT.MAX_PARTICLES} at most`);
  particles.resize(count);
  // One that has just passed the limit is dropped by the next step.
  const check = number(-2 * MAX_COORDINATE, 2 * MAX_COORDINATE);
  for (const name of FIELD_NAMES) {
    const length = count * PARTICLE_FIELDS[name].length;
    const values = lists[name] ?? new Array(length).fill(0);
    if (!Array.isArray(values) || values.length !== length)
      throw misfit(`${place}.${name}`, `an array of ${length} numbers`, values);
    const isGood = (/** @type {unknown} */ value) => typeof value === 'number' && Math.abs(value) <= MAX_COORDINATE;
    particles.write(
      name,
      values.map((value, i) => (isGood(value) ? value : check(value, `${place}.${name}[${i}]`))),
    );
  }
}

/** What saving and loading need to know of liquids. */
export class LiquidCodec {
  /** @param {() => LiquidType} create */
  constructor(create) {
    this.create = create;
  }

  /**
   * @param {import('./write.js').Writer} writer
   * @param {LiquidType} liquid
   * @param {string} place
   */
  write(writer, liquid, place) {
    const state = liquid._clatter.settle(liquid);
    const at = writer.heldLiquids?.lent.indexOf(state) ?? -1;
    const data = writer.member(layoutOf(), place, liquid, builtIn(), over(liquid, { held: at < 0 ? undefined : at }));
    const { particles } = state;
    for (const name of at < 0 && particles.count > 0 ? FIELD_NAMES : [])
      data[name] = Array.from(particles.read(name, new Float64Array(particles.count * PARTICLE_FIELDS[name].length)));
    return data;
  }

  /**
   * @param {LiquidType} liquid A new one.
   * @param {Bag} entry
   * @param {string} place
   * @param {import('./read.js').Read} read
   * @param {typeof import('./read.js').readCommon} readCommon
   * @param {WasmWorld} [world] What came in the same bytes.
   */
  read(liquid, entry, place, read, readCommon, world) {
    const { positions, velocities, strains, ...rest } = entry;
    const saved = read(layoutOf(), rest, place);
    for (const name of LIQUID_NUMBERS) liquid[name] = saved[name];
    for (const name of /** @type {const} */ (['collisionFilter', 'render']))
      if (saved[name]) Reflect.set(liquid, name, withDefaults(saved[name], liquid[name]));
    readCommon(liquid, saved, builtIn());
    const { particles } = liquid._clatter.settle(liquid);
    if (saved.held === undefined) return readParticles(particles, { positions, velocities, strains }, place);
    if (!world || world.call.clt_liquid_count(world.address, saved.held) < 0)
      throw misfit(`${place}.held`, 'a liquid of the same bytes', saved.held);
    particles.fetch(world, saved.held);
    world.call.clt_liquid_resize(world.address, saved.held, 0);
    // As a step would.
    particles.removeWhere((x, y) => !Number.isFinite(x + y));
  }

  /**
   * Lends a world the particles of some composites, until `release`.
   * @param {WasmWorld} world
   * @param {import('clatter').Composite[]} composites
   */
  lend(world, composites) {
    const twins = new LiquidTwins(world);
    twins.lend(liquidsOf(composites));
    return twins;
  }
}
