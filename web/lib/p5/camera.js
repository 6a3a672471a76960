/** The 2D camera. Its public documentation is web/types/p5.d.ts. */
import { xOf, yOf } from './host.js';
import { numberOr } from './messages.js';

export class Camera {
  /**
   * @param {import('./stage.js').Stage} stage
   * @param {number} [x]
   * @param {number} [y]
   * @param {number} [zoom]
   */
  constructor(stage, x = 0, y = 0, zoom = 1) {
    this._stage = stage;
    this.position = stage.sketch.createVector(x, y);
    this.zoom = zoom;
    this.active = false;
    this._pushed = false;
    this._hasMoved = false;
    this.mouseX = stage.sketch.mouseX;
    this.mouseY = stage.sketch.mouseY;
    /**
     * The view as fixed when the camera last came on.
     * @type {{ x: number, y: number, zoom: number } | undefined}
     */
    this._view = undefined;
  }

  /** The classroom dialect's name for `position.x`. */
  get x() {
    return this.position.x;
  }

  set x(x) {
    this.position.x = x;
  }

  get y() {
    return this.position.y;
  }

  set y(y) {
    this.position.y = y;
  }

  on() {
    if (this.active) return;
    const { _stage: stage, position } = this;
    const { sketch } = stage;
    const good = this._view ?? { x: sketch.width / 2, y: sketch.height / 2, zoom: 1 };
    const unplaced = !this._view && xOf(position) === 0 && yOf(position) === 0;
    position.x = unplaced ? good.x : numberOr(stage, 'camera', 'position.x', xOf(position), good.x);
    position.y = unplaced ? good.y : numberOr(stage, 'camera', 'position.y', yOf(position), good.y);
    const zoom = (this.zoom = numberOr(stage, 'camera', 'zoom', this.zoom, good.zoom));
    this._view = { x: position.x, y: position.y, zoom };
    this._trackMouse();

    this.active = true;
    // Before setup() there is nothing to draw on.
    if (!sketch._renderer) return;
    this._hasMoved ||= zoom !== 1 || position.x !== good.x || position.y !== good.y;
    // A sketch with no sprites keeps its origin, and the styles that draw() sets.
    if (!stage.isUsed && !this._hasMoved) return;
    sketch.push();
    this._pushed = true;
    sketch.translate(sketch.width / 2 - position.x * zoom, sketch.height / 2 - position.y * zoom);
    sketch.scale(zoom);
  }

  off() {
    if (this._pushed) this._stage.sketch.pop();
    this.active = this._pushed = false;
  }

  /** Finds the world point under the mouse, in the view that is on screen. */
  _trackMouse() {
    const { _view: view } = this;
    const { mouseX, mouseY, width, height } = this._stage.sketch;
    if (!view?.zoom) return;
    this.mouseX = (mouseX - width / 2) / view.zoom + view.x;
    this.mouseY = (mouseY - height / 2) / view.zoom + view.y;
  }
}
