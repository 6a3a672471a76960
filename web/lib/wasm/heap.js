/** One instance of the engine's wasm module, with views of its memory. */
import { isWorkerd, moduleOf } from './compile.js';
import wasmBytes from '#engine-wasm';

/** @typedef {Record<`clt_${string}`, (...args: number[]) => number>} Exports */

/** Elsewhere, compiling waits for the first use. */
function compileOnWorkerd() {
  try {
    return isWorkerd() ? moduleOf(wasmBytes) : undefined;
  } catch {
    // The program may yet supply a module. If it does not, the first use says so.
    return undefined;
  }
}

let compiled = /* @__PURE__ */ compileOnWorkerd();

/** @param {WebAssembly.Module} module The engine, for the instances to come. */
export function useModule(module) {
  compiled = module;
}

export class Heap {
  constructor() {
    compiled ??= moduleOf(wasmBytes);
    const env = { emscripten_notify_memory_growth: () => this.refreshViews() };
    const { exports } = new WebAssembly.Instance(compiled, { env });
    /** The functions of `src/clatter.h`. */
    this.call = /** @type {Exports} */ (/** @type {unknown} */ (exports));
    this.memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    /** Any call that allocates may replace the views, so read them after the call. */
    this.f64 = new Float64Array(this.memory.buffer);
    this.i32 = new Int32Array(this.memory.buffer);
    this.u8 = new Uint8Array(this.memory.buffer);
    this.scratchAddress = 0;
    this.scratchLength = 0;
  }

  refreshViews() {
    this.f64 = new Float64Array(this.memory.buffer);
    this.i32 = new Int32Array(this.memory.buffer);
    this.u8 = new Uint8Array(this.memory.buffer);
  }

  /**
   * Space for arguments and results, valid until the next request.
   * @param {number} length In doubles.
   * @returns {number} An index into `f64`; the byte address is 8 times that.
   */
  scratch(length) {
    if (length > this.scratchLength) {
      const grown = Math.max(256, Math.ceil(1.5 * length));
      const address = this.call.clt_alloc(8 * grown);
      if (!address) throw new RangeError('Clatter is out of memory');
      this.call.clt_free(this.scratchAddress);
      this.scratchAddress = address;
      this.scratchLength = grown;
    }
    return this.scratchAddress >>> 3;
  }
}

/** @type {Heap | undefined} */
let shared;

/** The instance that serves calls which keep no state, such as geometry. */
export function toolHeap() {
  return (shared ??= new Heap());
}
