/** A body as it now is, in the draft of a wasm world, where queries find it and no step does. */
import { BODY_OPTIONS, BODY_RANGES, CLT } from '../wasm/layouts.js';
import { checked, defaultOptions } from '../wasm/world.js';
import { sendParts } from './body-twins.js';
import { bitsOf, groupNumber } from './filter.js';
import { writeProps } from './props.js';

/** @typedef {import('./state.js').BodyState} BodyState */
/** @typedef {import('../wasm/search.js').SearchedWorld} SearchedWorld */

const options = /* @__PURE__ */ defaultOptions(BODY_RANGES);

/** @type {(a: BodyState['filter'], b: BodyState['filter']) => boolean} */
export const isSameFilter = (a, b) =>
  Object.is(a.group, b.group) && Object.is(a.category, b.category) && Object.is(a.mask, b.mask);

export class StandIn {
  /** @param {SearchedWorld} draft */
  constructor(draft) {
    this.draft = draft;
    this.handle = 0;
    /** The rest are as last sent. */
    this.version = -1;
    /** @type {BodyState['props'] | null} */
    this.props = null;
    this.filter = { category: 0, mask: 0, group: 0 };
    /** @type {BodyState['shape'] | BodyState['layout']} */
    this.solid = null;
    this.twist = 0;
    this.x = this.y = this.angle = 0.5;
  }

  /** @param {BodyState} state */
  isLike(state) {
    // Another engine's steps do not change the version.
    const isInPlace = this.x === state.x && this.y === state.y && this.angle === state.angle;
    return isInPlace && this.version === state.version && isSameFilter(this.filter, state.filter);
  }

  /**
   * @param {BodyState} state
   * @param {BodyState['layout']} [layout] The parts that matter.
   */
  follow(state, layout = state.layout) {
    const { draft } = this;
    const { call, address } = draft;
    const { props, filter, shape, twist, x, y, angle, body } = state;
    if (props !== this.props || !isSameFilter(filter, this.filter)) {
      writeProps(props, options);
      options[BODY_OPTIONS.type] = CLT.STATIC;
      options[BODY_OPTIONS.group] = groupNumber(filter.group);
      options[BODY_OPTIONS.category] = bitsOf(filter.category);
      options[BODY_OPTIONS.mask] = bitsOf(filter.mask);
      if (this.handle) call.clt_body_configure_with(address, this.handle, draft.record(options));
      else this.handle = checked(call.clt_body_create_with(address, draft.record(options), 0, 0, 0));
      this.props = props;
      this.filter = { category: filter.category, mask: filter.mask, group: filter.group };
    }
    call.clt_body_place(address, this.handle, x, y, angle);
    if ((layout ?? shape) !== this.solid || twist !== this.twist)
      sendParts(draft, { state: { shape, layout, twist }, handle: this.handle, body });
    this.solid = layout ?? shape;
    this.twist = twist;
    this.x = x;
    this.y = y;
    this.angle = angle;
    this.version = state.version;
    return this;
  }

  remove() {
    this.draft.call.clt_body_remove(this.draft.address, this.handle);
  }
}
