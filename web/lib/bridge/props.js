/** A body's rarely written fields. A record is replaced, never changed, so bodies, twins and snapshots can share one. */

const defaultProps = () => ({
  isStatic: false,
  isSensor: false,
  isSleeping: false,
  isKinematic: false,
  isBullet: false,
  /** It fell asleep by itself. */
  sleptByItself: false,
  sleepThreshold: 60,
  restitution: 0,
  friction: 0.1,
  frictionStatic: 0.5,
  frictionAir: 0.01,
  timeScale: 1,
  gravityScale: 1,
  maxSpeed: Infinity,
  surfaceSpeed: 0,
  oneWay: /** @type {import('./values.js').Point | null} */ (null),
  /** The last good coordinates of `oneWay`. */
  oneWayX: 0,
  oneWayY: 0,
});

/** @typedef {ReturnType<typeof defaultProps>} Props */

export const DEFAULT_PROPS = defaultProps();

/**
 * An equal record that is not the same, which makes each engine describe the body again.
 * @param {Props} props
 * @returns {Props}
 */
export const renewed = (props) => Object.assign(defaultProps(), props);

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
