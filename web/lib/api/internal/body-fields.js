/** The fields of a body that are plain data, with their defaults. */
import { plainKind, point } from '../../bridge/values.js';
import { USUAL_DENSITY } from '../../bridge/masses.js';

/** @typedef {import('clatter').Body} BodyType */

const Empty = plainKind(/** @this {object} */ function () {});

const Sprite = plainKind(
  /** @this {import('clatter').IBodyRenderOptionsSprite} */ function () {
    this.xScale = 1;
    this.yScale = 1;
    this.xOffset = 0;
    this.yOffset = 0;
  },
);

/** Until the options have had their say. */
const NOT_CHOSEN = /** @type {never} */ (null);

const RenderStyle = plainKind(
  /** @this {BodyType['render']} */ function () {
    this.visible = true;
    this.opacity = 1;
    this.strokeStyle = NOT_CHOSEN;
    this.fillStyle = NOT_CHOSEN;
    this.lineWidth = NOT_CHOSEN;
    this.sprite = new Sprite();
  },
);

/** @type {unknown[]} */
const ONE_PART = [null];

export const PlainFields = plainKind(
  /**
   * @this {BodyType}
   * @param {number} id
   * @param {number} x
   * @param {number} y
   * @param {BodyType['render']} [render]
   */
  function Body(id, x, y, render = new RenderStyle()) {
    // What every update reads comes first. A field that has only held whole numbers is stored another way, and the
    // first fraction would make every body change.
    this.position = point(x, y);
    this.angle = 0.5;
    this.id = id;
    this.type = 'body';
    this.label = 'Body';
    this.parts = /** @type {BodyType[]} */ (ONE_PART.slice());
    this.parts[0] = this.parent = this;
    this.plugin = new Empty();

    this.totalContacts = 0;
    this.density = USUAL_DENSITY;
    this.area = 0.5;
    this.slop = 0.05;
    this.render = render;
    this.events = null;
    this.chamfer = null;
    this.circleRadius = 0;
    this._original = null;
  },
);

// A field that has held something else than a number points at a shared one, and needs no box of its own.
Object.assign(new PlainFields(0, 0, 0), { density: null, slop: null, circleRadius: null });
