/** Writes down the calls that the library makes to wasm, in the form that tests/engine/replay.c reads. */
import { BODY_EXTRA, CLT, PARTICLE, VERDICT } from '../../web/lib/wasm/layouts.js';

/** Which argument of a call points to a record. */
const RECORD_AT = {
  clt_world_configure_with: 1,
  clt_body_create_with: 1,
  clt_body_configure_with: 2,
  clt_body_set_parts: 2,
  clt_world_overrule: 1,
  clt_joint_create_with: 1,
  clt_joint_configure_with: 2,
  clt_character_move: 4,
  clt_liquid_configure: 2,
};
const TAKES_WORLD = /^clt_(world|body|joint|pair|character|liquid)_/;
const ONLY_READS =
  /^clt_(world_(list|motions|extras|save|foresee|hits|seen|is_paused)|body_read|character_survey|liquid_(count|particles))$/;
const TRIGONOMETRY = /^clt_(sin|cos|atan2)$/;

/** Records from now on, in instances made from now on. Gives the lines, to which calls go on being added. */
export function recordCalls() {
  const lines = [];
  const write = (name, values) => {
    lines.push(`${name} ${values.length} ${values.map((value) => (Object.is(value, -0) ? '-0' : +value)).join(' ')}`);
  };
  let worldCount = 0;

  function watch(exports) {
    const worlds = new Map();
    const doubles = (address, count) => new Float64Array(exports.memory.buffer, address, count);
    const extrasOf = (address) =>
      doubles(exports.clt_world_extras(address), worlds.get(address).slots * BODY_EXTRA.LENGTH);

    function recordOf(name, args) {
      const address = args[RECORD_AT[name]];
      // An options record starts with its size, and a list is followed by its length.
      if (/_(with|move|configure)$/.test(name))
        return [...doubles(address, doubles(address, 1)[0] / Float64Array.BYTES_PER_ELEMENT)];
      return [...doubles(address, args.at(-1) * (name === 'clt_world_overrule' ? VERDICT.LENGTH : 1))];
    }

    function worldCall(name, args) {
      const [address] = args;
      const world = worlds.get(address);
      // The library writes forces straight into the bodies' extras.
      extrasOf(address).forEach((value, at) => {
        if (!Object.is(value, world.extras[at])) write('extra', [0, world.index, at, value]);
      });
      // And particles into the liquids.
      for (
        let liquid = 0, count;
        name === 'clt_world_collide' && (count = exports.clt_liquid_count(address, liquid)) >= 0;
        liquid++
      ) {
        const particles = doubles(exports.clt_liquid_particles(address, liquid), count * PARTICLE.LENGTH);
        write('particles', [0, world.index, liquid, ...particles]);
      }
      const record = name in RECORD_AT ? recordOf(name, args) : [];
      const result = exports[name](...args);
      write(name, [result ?? 0, world.index, ...args.filter((_, i) => i > 0 && i !== RECORD_AT[name]), ...record]);
      if (name === 'clt_world_destroy') return result;
      if (name === 'clt_body_create_with') world.slots = Math.max(world.slots, (result & CLT.SLOT_MASK) + 1);
      // A hash after every step shows where two builds part.
      if (/_(solve|step)$/.test(name)) write('clt_world_hash', [exports.clt_world_hash(address), world.index]);
      world.extras = extrasOf(address).slice();
      return result;
    }

    function call(name, args) {
      if (TAKES_WORLD.test(name) && name !== 'clt_world_create' && !ONLY_READS.test(name)) return worldCall(name, args);
      const result = exports[name](...args);
      if (TRIGONOMETRY.test(name)) write(name, [result, 0, ...args]);
      if (name === 'clt_world_create') {
        worlds.set(result, { index: worldCount, slots: 0, extras: [] });
        write(name, [0, worldCount++]);
      }
      return result;
    }

    const wrap = ([name, value]) => [name, name.startsWith('clt_') ? (...args) => call(name, args) : value];
    return Object.fromEntries(Object.entries(exports).map(wrap));
  }

  const { Instance } = WebAssembly;
  WebAssembly.Instance = class {
    constructor(module, imports) {
      this.exports = watch(new Instance(module, imports).exports);
    }
  };
  return lines;
}
