/** Keeps past states of a world in wasm. Each has its own copy of what moves, and they share the other pieces. */
import { CLT, PIECE_HEADER } from './layouts.js';
import { withBlock } from './saving.js';
import { SharedList } from './shared-list.js';
import { checked } from './world.js';

/** @typedef {{ own: Uint8Array, shared: (Uint8Array | undefined)[][] }} SavedPieces */

const WORD = Int32Array.BYTES_PER_ELEMENT;

export class PieceHistory {
  /** @param {import('./world.js').WasmWorld} world */
  constructor(world) {
    this.world = world;
    /** @type {SharedList<Uint8Array>} By number, each piece as it was last saved or loaded, unless it was awake. */
    this.shared = new SharedList();
    /** Memory ran out after changes were listed, so any piece may have changed. */
    this.isLost = false;
    /** The size of the last state's own pieces. */
    this.ownSize = 0;
  }

  /** The pieces that are awake, or changed since the last call. */
  changes() {
    const { call, heap, address } = this.world;
    const all = checked(call.clt_world_changes(address, 0, 0));
    return withBlock(this.world, WORD * all, (at) => {
      const count = call.clt_world_changes(address, at, all);
      return heap.i32.slice(at / WORD, at / WORD + count);
    });
  }

  /** The same, or every piece but the step's. Whoever calls it clears `isLost` once it has dealt with them. */
  takeChanges() {
    const { call, address } = this.world;
    const changes = this.changes();
    const { isLost } = this;
    this.isLost = true;
    return isLost ? Int32Array.from({ length: call.clt_world_changes(address, 0, 0) - 1 }, (_, i) => i + 1) : changes;
  }

  /**
   * Copies pieces out.
   * @param {ArrayLike<number>} pieces
   * @param {number} guess At their size.
   * @param {ArrayBufferLike} [room] To write over, if it is large enough.
   * @returns {Uint8Array}
   */
  copyOut(pieces, guess, room) {
    const { call, heap, address } = this.world;
    const copied = withBlock(this.world, WORD * pieces.length + guess, (listAt) => {
      const at = listAt + WORD * pieces.length;
      heap.i32.set(pieces, listAt / WORD);
      const size = checked(call.clt_world_save_pieces(address, listAt, pieces.length, at, guess));
      if (size > guess) return size;
      // Unlike `slice`, the constructor does not clear the memory first.
      if (!room) return new Uint8Array(heap.u8.subarray(at, at + size));
      const copy = new Uint8Array(room.byteLength < size ? new ArrayBuffer(size + (size >> 3)) : room, 0, size);
      copy.set(heap.u8.subarray(at, at + size));
      return copy;
    });
    return typeof copied === 'number' ? this.copyOut(pieces, copied, room) : copied;
  }

  /**
   * @param {SavedPieces} [spent] Gives up its memory.
   * @returns {SavedPieces}
   */
  save(spent) {
    const { shared } = this;
    const changed = this.takeChanges();
    const awake = this.changes();
    const resting = [];
    for (let i = 0, next = 0; i < changed.length; i++) {
      if (changed[i] === awake[next]) shared.set(awake[next++], undefined);
      else resting.push(changed[i]);
    }
    if (resting.length) this.share(this.copyOut(resting, 0));
    const moving = new Int32Array(1 + awake.length).fill(CLT.STEP_PIECE, 0, 1);
    moving.set(awake, 1);
    const own = this.copyOut(moving, this.ownSize + (this.ownSize >> 3), spent?.own.buffer);
    this.ownSize = own.length;
    this.isLost = false;
    return { own, shared: shared.keep() };
  }

  /** @param {Uint8Array} bytes Of pieces, one after the other. */
  share(bytes) {
    const words = new Int32Array(bytes.buffer);
    for (let at = 0, size = 0; at < bytes.length; at += size) {
      size = words[at / WORD + PIECE_HEADER.size];
      this.shared.set(words[at / WORD + PIECE_HEADER.piece], bytes.subarray(at, at + size));
    }
  }

  /** @param {SavedPieces} saved It may be of a world that this one replaced. */
  load({ own, shared }) {
    const { call, heap, address } = this.world;
    const changes = this.takeChanges();
    /** @type {Set<number>} */
    const changed = new Set();
    this.shared.revert(shared, changed);
    for (let i = 0; i < changes.length; i++) if (this.shared.get(changes[i])) changed.add(changes[i]);
    const pieces = [own, ...[...changed].flatMap((piece) => this.shared.get(piece) ?? [])];
    const size = pieces.reduce((sum, { length }) => sum + length, 0);
    withBlock(this.world, size, (start) => {
      let at = start;
      for (const piece of pieces) {
        heap.u8.set(piece, at);
        at += piece.length;
      }
      checked(call.clt_world_load_pieces(address, start, size));
    });
    this.isLost = false;
  }
}
