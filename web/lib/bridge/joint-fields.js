/** The kinds of joint, and the fields that only some of them have. */
import { CLT, JOINT_KIND_NUMBERS, JOINT_OPTIONS, JOINT_RANGES } from '../wasm/layouts.js';

/** @typedef {import('clatter').Joint['kind']} JointKind */

/** The `clt_joint_kind` of each value of `joint.kind`. A constraint, the mouse's included, has no such field. */
export const KIND_NUMBERS = new Map(
  Object.entries(JOINT_KIND_NUMBERS).filter(([, kind]) => kind !== CLT.CONSTRAINT && kind !== CLT.DRAG),
);
export const JOINT_KINDS = /** @type {JointKind[]} */ ([...KIND_NUMBERS.keys()]);

/** @type {Partial<Record<JointKind, import('./values.js').Point>>} The kinds that have an axis, with its default. */
export const AXES = { slider: { x: 1, y: 0 }, wheel: { x: 0, y: 1 } };

/**
 * @param {import('./props.js').Option} option
 * @param {Partial<Record<JointKind, number>>} defaults For each kind that has the number.
 * @param {Partial<Record<JointKind, number>>} [leastFor] The kinds for which its range starts higher.
 */
const number = (option, defaults, leastFor = {}) => ({ ...option, defaults, leastFor });

/**
 * Each line makes an option, a live field, a field of the record that is sent, and one of snapshots and files. On
 * other kinds, and on constraints, these names are the program's own.
 */
export const KIND_FIELDS = {
  hertz: number(JOINT_RANGES.hertz, { wheel: 4, hinge: 0, slider: 0 }),
  dampingRatio: number(JOINT_RANGES.dampingRatio, { wheel: 0.7, hinge: 0.7, slider: 0.7 }),
  target: number(JOINT_RANGES.target, { wheel: 0, hinge: 0, slider: 0 }),
  ratio: number(JOINT_RANGES.ratio, { gear: 1, pulley: 1 }, { pulley: CLT.LEAST_PULLEY_RATIO }),
  breakTorque: number(JOINT_RANGES.breakTorque, {
    hinge: Infinity,
    slider: Infinity,
    wheel: Infinity,
    weld: Infinity,
    gear: Infinity,
  }),
};

/** A pulley's world points, each with the place of its x in the record that is sent. Its y follows. */
export const GROUND_FIELDS = { groundA: JOINT_OPTIONS.groundAx, groundB: JOINT_OPTIONS.groundBx };

/** @typedef {keyof typeof KIND_FIELDS} KindFieldName */

export const KIND_FIELD_NAMES = /** @type {KindFieldName[]} */ (Object.keys(KIND_FIELDS));
export const GROUND_NAMES = /** @type {(keyof GROUND_FIELDS)[]} */ (Object.keys(GROUND_FIELDS));

/**
 * Whether a kind has one of `KIND_FIELDS` or `GROUND_FIELDS`.
 * @param {JointKind | undefined} kind
 * @param {KindFieldName | keyof GROUND_FIELDS} name
 */
export const hasField = (kind, name) =>
  name in GROUND_FIELDS ? kind === 'pulley' : String(kind) in KIND_FIELDS[/** @type {KindFieldName} */ (name)].defaults;

/**
 * An object with a value for each of `KIND_FIELDS`.
 * @template T
 * @param {(field: (typeof KIND_FIELDS)[KindFieldName]) => T} valueOf
 */
export const mapKindFields = (valueOf) =>
  /** @type {Record<KindFieldName, T>} */ (
    Object.fromEntries(KIND_FIELD_NAMES.map((name) => [name, valueOf(KIND_FIELDS[name])]))
  );
