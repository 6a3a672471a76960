/**
 * A body's rarely written fields. A record of them is replaced, never changed, so bodies, twins and snapshots can
 * share one.
 */
import { BODY_OPTIONS, BODY_RANGES as OPTIONS, CLT } from '../wasm/layouts.js';

/** @typedef {{ at: number, least: number, greatest: number, usual: number }} Option A field of `clt_body_options`. */
/** @typedef {(this: { _clatter: { props: Partial<Record<string, unknown>> } }) => unknown} Getter */

/**
 * @param {Option} option
 * @param {Getter} get
 * @param {number} [least] If Matter.js takes less than C does. Such a value is kept, and C gets its own least.
 */
const number = (option, get, least = option.least) => ({
  option,
  get,
  usual: option.usual,
  range: [least, option.greatest],
});

/**
 * @param {Option | null} option Null if it reaches C in another way.
 * @param {Getter} get
 */
const flag = (option, get) => ({ option, get, usual: Boolean(option?.usual), range: null });

/**
 * Each line makes an option, a live property, a field of the record that is sent, and a field of saved files, which
 * have them in this order. Each getter is a function of its own, so that it sees one property and stays fast.
 */
// prettier-ignore
export const PROP_FIELDS = {
  friction: number(OPTIONS.friction, function () { return this._clatter.props.friction; }, -1e6),
  restitution: number(OPTIONS.restitution, function () { return this._clatter.props.restitution; }, -1e6),
  frictionStatic: number(OPTIONS.staticFriction, function () { return this._clatter.props.frictionStatic; }, -1e6),
  frictionAir: number(OPTIONS.drag, function () { return this._clatter.props.frictionAir; }),
  timeScale: number(OPTIONS.timeScale, function () { return this._clatter.props.timeScale; }),
  sleepThreshold: number(OPTIONS.sleepTicks, function () { return this._clatter.props.sleepThreshold; }, -Infinity),
  gravityScale: number(OPTIONS.gravityScale, function () { return this._clatter.props.gravityScale; }),
  maxSpeed: number(OPTIONS.maxSpeed, function () { return this._clatter.props.maxSpeed; }),
  surfaceSpeed: number(OPTIONS.surfaceSpeed, function () { return this._clatter.props.surfaceSpeed; }),
  isStatic: flag(null, function () { return this._clatter.props.isStatic; }),
  isSensor: flag(OPTIONS.isSensor, function () { return this._clatter.props.isSensor; }),
  isSleeping: flag(null, function () { return this._clatter.props.isSleeping; }),
  isKinematic: flag(null, function () { return this._clatter.props.isKinematic; }),
  isBullet: flag(OPTIONS.isBullet, function () { return this._clatter.props.isBullet; }),
};

/** @typedef {keyof typeof PROP_FIELDS} PropName */
/** @typedef {{ [Name in PropName]: (typeof PROP_FIELDS)[Name]['usual'] }} ListedProps */
/** @typedef {{ [Name in PropName]: ListedProps[Name] extends number ? Name : never }[PropName]} NumberName */
/** @typedef {ListedProps & OtherProps} Props */

export const PROP_NAMES = /** @type {PropName[]} */ (Object.keys(PROP_FIELDS));

class OtherProps {
  constructor() {
    /** It fell asleep by itself. */
    this.sleptByItself = false;
    /** @type {import('./values.js').Point | null} */
    this.oneWay = null;
    /** The last good coordinates of `oneWay`. */
    this.oneWayX = 0;
    this.oneWayY = 0;
  }
}

/**
 * An equal record that is not the same, which makes each engine describe the body again.
 * @param {ListedProps} props
 * @returns {Props}
 */
export const renewed = (props) => Object.assign(new OtherProps(), props);

export const DEFAULT_PROPS = renewed(
  /** @type {ListedProps} */ (Object.fromEntries(PROP_NAMES.map((name) => [name, PROP_FIELDS[name].usual]))),
);

const SENT = PROP_NAMES.flatMap((name) => {
  const { option } = PROP_FIELDS[name];
  return option ? [{ name, ...option }] : [];
});

/**
 * Writes props into a `clt_body_options`.
 * @param {Props} props
 * @param {number[]} options
 */
export function writeProps(props, options) {
  for (const { name, at, least } of SENT) options[at] = Math.max(least, Number(props[name]));
  options[BODY_OPTIONS.type] = props.isStatic ? CLT.STATIC : props.isKinematic ? CLT.KINEMATIC : CLT.DYNAMIC;
  options[BODY_OPTIONS.oneWayX] = props.oneWayX;
  options[BODY_OPTIONS.oneWayY] = props.oneWayY;
}

/** @type {Map<string, { from: Props, to: Props }>} */
const lastChanges = new Map();

/**
 * The record with one field changed. Bodies that are changed alike, one after the other, get the same one.
 * @template {keyof Props} Name
 * @param {Props} from
 * @param {Name} name
 * @param {Props[Name]} value
 */
export function withProp(from, name, value) {
  if (from[name] === value) return from;
  const last = lastChanges.get(name);
  if (last?.from === from && last.to[name] === value) return last.to;
  const to = renewed(from);
  to[name] = value;
  lastChanges.set(name, { from, to });
  return to;
}
