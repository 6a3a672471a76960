/** Many frames in one image. Its public documentation is web/types/p5.d.ts. */
import { show } from '../api/internal/check.js';
import { isPicture } from './host.js';
import { misuse, numberOr, warn, wrongArgument } from './messages.js';

/** @import * as Public from 'clatter/p5' */
/** @typedef {import('./host.js').Picture} Picture */
/** @typedef {{ name: string | number, frame: { x: number, y: number, width: number, height: number } }} FrameRecord */

/** Frames in one sheet or numbered range. */
export const MOST_FRAMES = 10000;

export class SpriteSheet {
  /**
   * @param {import('./stage.js').Stage} stage
   * @param {Picture | string} [source]
   * @param {number | FrameRecord[]} [widthOrFrames]
   * @param {number} [height]
   * @param {number} [count]
   */
  constructor(stage, source, widthOrFrames, height, count) {
    this._stage = stage;
    /** @type {Picture | null} */
    this.image = null;
    /** @type {FrameRecord[]} */
    this._frames = [];
    this.frame_width = this.frame_height = this.num_frames = 0;
    /** For a sheet of equal cells, the image size that they were last cut from. */
    this._cutFrom = /** @type {{ width: number, height: number } | undefined} */ (undefined);
    if (source === undefined && widthOrFrames === undefined) return;
    if (typeof source !== 'string' && !isPicture(source)) {
      throw wrongArgument('loadSpriteSheet', 'the first argument must be an image or a path', source);
    }

    if (typeof widthOrFrames === 'object' && widthOrFrames !== null) {
      // loadJSON gives a list as an object with numbered keys.
      this._frames = Array.isArray(widthOrFrames) ? widthOrFrames : Object.values(widthOrFrames);
      if (!this._frames.every((record) => record?.frame)) {
        throw misuse('loadSpriteSheet: each frame must look like { name, frame: { x, y, width, height } }.');
      }
      this.num_frames = this._frames.length;
    } else {
      this.frame_width = numberOr(stage, 'loadSpriteSheet', 'the frame width', widthOrFrames, 0);
      this.frame_height = numberOr(stage, 'loadSpriteSheet', 'the frame height', height, 0);
      this.num_frames = numberOr(stage, 'loadSpriteSheet', 'the number of frames', count, 0);
      if (this.num_frames > MOST_FRAMES) {
        throw new RangeError(`loadSpriteSheet: the number of frames must be at most ${MOST_FRAMES}, not ${count}.`);
      }
      this._cutFrom = typeof source === 'string' ? { width: 1, height: 1 } : { width: 0, height: 0 };
    }
    this.image = typeof source === 'string' ? stage.sketch.loadImage(source, (image) => this._cut(image)) : source;
  }

  /** The cells are cut again when the image changes size, as it does on loading. */
  get frames() {
    const { image, _cutFrom: size } = this;
    if (image && size && (image.width !== size.width || image.height !== size.height)) this._cut(image);
    return this._frames;
  }

  set frames(records) {
    this._frames = records;
    this._cutFrom = undefined;
  }

  /**
   * Fills the list in place, since animations hold it.
   * @param {Picture} image
   */
  _cut(image) {
    if (!this._cutFrom) return;
    const { frame_width: width, frame_height: height } = this;
    this._cutFrom = { width: image.width, height: image.height };
    this._frames.length = 0;
    for (let name = 0, x = 0, y = 0; name < this.num_frames; name++) {
      this._frames.push({ name, frame: { x, y, width, height } });
      x += width;
      if (x < image.width) continue;
      x = 0;
      y = y + height < image.height ? y + height : 0;
    }
  }

  /** @type {Public.SpriteSheet['drawFrame']} */
  drawFrame(indexOrName, x, y, width, height) {
    const { frames } = this;
    const record =
      typeof indexOrName === 'number' ? frames[indexOrName] : frames.find(({ name }) => String(name) === indexOrName);
    if (record) this._paint(record, x, y, width, height);
    else if (frames.length > 0) warn(this._stage, `drawFrame: this sheet has no frame ${show(indexOrName)}.`);
  }

  /**
   * @param {FrameRecord} record
   * @param {number} x
   * @param {number} y
   * @param {number} [width]
   * @param {number} [height]
   */
  _paint({ frame }, x, y, width = frame.width, height = frame.height) {
    this._stage.sketch.image(this.image, x, y, width, height, frame.x, frame.y, frame.width, frame.height);
  }

  clone() {
    const copy = new SpriteSheet(this._stage);
    copy._frames = this.frames.map((record) => ({ ...record, frame: { ...record.frame } }));
    copy._cutFrom = this._cutFrom;
    copy.image = this.image;
    copy.frame_width = this.frame_width;
    copy.frame_height = this.frame_height;
    copy.num_frames = this.num_frames;
    return copy;
  }
}
