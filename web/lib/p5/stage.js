/** All that the add-on keeps for one sketch, and the steps of its frame. */
import { Camera } from './camera.js';
import { freeGrids } from './grid.js';
import { Group } from './group.js';
import { Input } from './input.js';
import { beginPath } from './motion.js';
import { Sprite } from './sprite.js';

export class Stage {
  /** @param {import('./host.js').Sketch} sketch */
  constructor(sketch) {
    this.sketch = sketch;
    /** Until the sketch uses one of the add-on's functions or classes, it runs as it would without the add-on. */
    this.isUsed = false;
    this.onFirstUse = () => {};
    this.allSprites = new Group();
    this.spriteUpdate = true;
    this.usesQuadTree = true;
    this.input = new Input(this);
    this.camera = new Camera(this);
    /** @type {Set<string>} */
    this.told = new Set();
    /**
     * The last sprite created, until any depth changes. While it ends `allSprites`, none is deeper.
     * @type {Sprite | undefined}
     */
    this.newest = undefined;
  }

  use() {
    if (this.isUsed) return this;
    this.isUsed = true;
    this.onFirstUse();
    return this;
  }

  /**
   * @param {number} [x]
   * @param {number} [y]
   * @param {number} [width]
   * @param {number} [height]
   */
  createSprite(x, y, width, height) {
    const { allSprites, newest } = this;
    const sprite = new Sprite(this, x, y, width, height);
    sprite.depth = (newest && newest === allSprites.at(-1) ? newest.depth : allSprites.maxDepth()) + 1;
    allSprites.push(sprite);
    sprite.groups.push(allSprites);
    return (this.newest = sprite);
  }

  updateSprites() {
    for (const sprite of this.allSprites.toArray()) sprite.update();
  }

  beginFrame() {
    this.camera.off();
    this.input.poll();
    this.camera._trackMouse();
    if (this.spriteUpdate) this.updateSprites();
    else for (const sprite of this.allSprites) beginPath(sprite, 0, 0);
    this.camera.on();
  }

  endFrame() {
    this.camera.off();
  }

  close() {
    this.input.listening.abort();
    freeGrids();
  }
}
