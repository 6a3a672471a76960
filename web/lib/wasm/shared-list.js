/** A list with many versions, which share the pages that they have in common. */

const PAGE_BITS = 6;
const PAGE_LENGTH = 1 << PAGE_BITS;

/** @template T */
export class SharedList {
  constructor() {
    /** @type {(T | undefined)[][]} The version that was last kept or gone back to. It is never changed. */
    this.kept = [];
    /** The same, or a copy with changes. */
    this.pages = this.kept;
  }

  /** @param {number} index */
  get(index) {
    return this.pages[index >> PAGE_BITS]?.[index % PAGE_LENGTH];
  }

  /**
   * @param {number} index
   * @param {T | undefined} item
   */
  set(index, item) {
    if (this.get(index) === item) return;
    if (this.pages === this.kept) this.pages = this.kept.slice();
    const { pages, kept } = this;
    const at = index >> PAGE_BITS;
    if (pages[at] === kept[at]) pages[at] = kept[at]?.slice() ?? Array(PAGE_LENGTH).fill(undefined);
    pages[at][index % PAGE_LENGTH] = item;
  }

  /** The present version, for `revert`. */
  keep() {
    return (this.kept = this.pages);
  }

  /**
   * Goes back to a version, which may be another list's, and adds the indices at which that differs to `changed`.
   * @param {(T | undefined)[][]} version
   * @param {Set<number>} changed
   */
  revert(version, changed) {
    const { pages } = this;
    for (let at = 0; pages !== version && at < Math.max(pages.length, version.length); at++) {
      for (let i = 0; pages[at] !== version[at] && i < PAGE_LENGTH; i++)
        if (pages[at]?.[i] !== version[at]?.[i]) changed.add(PAGE_LENGTH * at + i);
    }
    this.pages = this.kept = version;
  }
}
