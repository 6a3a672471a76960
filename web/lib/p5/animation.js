/** A sequence of frames. Its public documentation is web/types/p5.d.ts. */
import { show } from '../api/internal/check.js';
import { isLoading, isPicture, turn } from './host.js';
import { numberOr, tell, wrongArgument } from './messages.js';
import { MOST_FRAMES, SpriteSheet } from './sprite-sheet.js';

/** @import * as Public from 'clatter/p5' */
/** @typedef {import('./host.js').Picture} Picture */
/** @typedef {import('./sprite-sheet.js').FrameRecord} FrameRecord */
/** @typedef {import('./stage.js').Stage} Stage */

const NO_TARGET = -1;

/**
 * The files that two paths stand for.
 * @param {Stage} stage
 * @param {string} from
 * @param {string} to
 */
function expandRange(stage, from, to) {
  if (!from.endsWith('.png') || !to.endsWith('.png')) {
    tell(stage, `loadAnimation: two paths mean a numbered range, so ${show(from)} and ${show(to)} must end in .png.`);
    return [];
  }
  const [first, last] = [from, to].map((path) => /^(.*?)(\d{1,15})\.png$/.exec(path));
  if (!first || !last || first[1] !== last[1]) return [from, to];
  const low = Math.min(Number(first[2]), Number(last[2]));
  const length = Math.max(Number(first[2]), Number(last[2])) - low + 1;
  if (length > MOST_FRAMES) {
    tell(stage, `loadAnimation: ${show(from)} to ${show(to)} is over ${MOST_FRAMES} frames, so only those two load.`);
    return [from, to];
  }
  const digits = first[2].length === last[2].length ? first[2].length : 0;
  return Array.from({ length }, (_, index) => `${first[1]}${String(low + index).padStart(digits, '0')}.png`);
}

/**
 * @param {Stage} stage
 * @param {unknown[]} sources
 */
function loadFrames(stage, sources) {
  const [from, to] = sources;
  const isRange = sources.length === 2 && typeof from === 'string' && typeof to === 'string';
  return (isRange ? expandRange(stage, from, to) : sources.flat()).map((source) => {
    if (typeof source === 'string') return stage.sketch.loadImage(source);
    if (isPicture(source)) return source;
    throw wrongArgument('loadAnimation', 'each frame must be an image or a path', source);
  });
}

export class Animation {
  /**
   * @param {Stage} stage
   * @param {unknown[]} sources One sheet, or images and paths.
   */
  constructor(stage, ...sources) {
    this._stage = stage;
    this.spriteSheet = sources[0] instanceof SpriteSheet ? sources[0] : undefined;
    /**
     * Unset while the frames are the sheet's.
     * @type {(Picture | FrameRecord)[] | undefined}
     */
    this._images = this.spriteSheet ? undefined : loadFrames(stage, sources);
    this.frameDelay = 4;
    this.playing = this.looping = this.visible = true;
    this.offX = this.offY = 0;
    this.frameChanged = false;
    this._frame = 0;
    this._target = NO_TARGET;
    this._ticks = 0;
    this._wasOnLastFrame = false;
    /** False for a sprite's animation, which ticks in the sprite's update. */
    this._ticksWhenDrawn = true;
  }

  get images() {
    return this._images ?? this.spriteSheet?.frames ?? [];
  }

  set images(images) {
    this._images = images;
  }

  /** Called once on each arrival at the last frame. Sketches replace it. */
  onComplete() {}

  update() {
    const before = this._frame;
    const last = this.getLastFrame();
    this._ticks++;
    if (last === 0) this.playing = false;
    if (this.playing && last > 0 && this._ticks % this.frameDelay === 0) this._step(last);
    this.frameChanged = this._frame !== before;

    const arrived = this._frame === last && (this.frameChanged || !this._wasOnLastFrame);
    this._wasOnLastFrame = this._frame === last;
    if (arrived && typeof this.onComplete === 'function') this.onComplete();
  }

  /** @param {number} last */
  _step(last) {
    if (this._target === this._frame) this.playing = false;
    else if (this._target !== NO_TARGET) this._frame += Math.sign(this._target - this._frame);
    else if (this._frame < last) this._frame++;
    else if (this.looping) this._frame = 0;
  }

  /** @type {Public.Animation['draw']} */
  draw(x = 0, y = 0, angle = 0) {
    if (!this.visible) return;
    if (this._ticksWhenDrawn) this.update();
    const frame = this.getFrameImage();
    if (!frame) return;
    const { sketch } = this._stage;
    sketch.push();
    sketch.imageMode('center');
    sketch.translate(x, y);
    turn(sketch, angle);
    if ('frame' in frame) this.spriteSheet?._paint(frame, this.offX, this.offY);
    else sketch.image(frame, this.offX, this.offY);
    sketch.pop();
  }

  play() {
    this.playing = true;
    this._target = NO_TARGET;
  }

  stop() {
    this.playing = false;
  }

  rewind() {
    this._frame = 0;
  }

  /** @type {Public.Animation['changeFrame']} */
  changeFrame(index) {
    const frame = Math.floor(numberOr(this._stage, 'changeFrame', 'the frame', index, this._frame));
    this._frame = Math.max(0, Math.min(frame, this.getLastFrame()));
    this._target = NO_TARGET;
  }

  nextFrame() {
    this.changeFrame(this.looping && this._frame >= this.getLastFrame() ? 0 : this._frame + 1);
    this.playing = false;
  }

  previousFrame() {
    this.changeFrame(this.looping && this._frame === 0 ? this.getLastFrame() : this._frame - 1);
    this.playing = false;
  }

  /** @type {Public.Animation['goToFrame']} */
  goToFrame(index) {
    const frame = Math.floor(numberOr(this._stage, 'goToFrame', 'the frame', index, NO_TARGET));
    if (frame < 0 || frame > this.getLastFrame()) return;
    this._target = frame;
    if (frame !== this._frame) this.playing = true;
  }

  getFrame() {
    return this._frame;
  }

  getLastFrame() {
    return this.images.length - 1;
  }

  getFrameImage() {
    return this.images[this._frame];
  }

  /** @param {number} index */
  getImageAt(index) {
    return this.images[index];
  }

  getWidth() {
    const frame = this.getFrameImage();
    return frame ? ('frame' in frame ? frame.frame : frame).width : 1;
  }

  getHeight() {
    const frame = this.getFrameImage();
    return frame ? ('frame' in frame ? frame.frame : frame).height : 1;
  }

  clone() {
    const copy = new Animation(this._stage);
    copy.spriteSheet = this.spriteSheet;
    copy._images = this._images?.slice();
    copy.offX = this.offX;
    copy.offY = this.offY;
    copy.frameDelay = this.frameDelay;
    copy.playing = this.playing;
    copy.looping = this.looping;
    return copy;
  }

  _isLoading() {
    const frame = this.getFrameImage();
    return !frame || (!('frame' in frame) && isLoading(frame));
  }

  /**
   * @param {number} column Within the current frame.
   * @param {number} row
   */
  _alphaAt(column, row) {
    const frame = this.getFrameImage();
    if (!frame || !('frame' in frame)) return frame?.get(column, row)[3];
    return this.spriteSheet?.image?.get(frame.frame.x + column, frame.frame.y + row)[3];
  }
}
