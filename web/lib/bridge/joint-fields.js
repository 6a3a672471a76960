/** The kinds of joint, and the fields that only some of them have. */
import { CLT, JOINT_KIND_NUMBERS, JOINT_RANGES } from '../wasm/layouts.js';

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
 */
const number = (option, defaults) => ({ ...option, defaults });

/** Each line makes an option, a live field, a field of the record that is sent, and one of snapshots and files. */
export const KIND_FIELDS = {
  hertz: number(JOINT_RANGES.hertz, { wheel: 4 }),
  dampingRatio: number(JOINT_RANGES.dampingRatio, { wheel: 0.7 }),
};

/** @typedef {keyof typeof KIND_FIELDS} KindFieldName */

export const KIND_FIELD_NAMES = /** @type {KindFieldName[]} */ (Object.keys(KIND_FIELDS));

/**
 * An object with a value for each of `KIND_FIELDS`.
 * @template T
 * @param {(field: (typeof KIND_FIELDS)[KindFieldName]) => T} valueOf
 */
export const mapKindFields = (valueOf) =>
  /** @type {Record<KindFieldName, T>} */ (
    Object.fromEntries(KIND_FIELD_NAMES.map((name) => [name, valueOf(KIND_FIELDS[name])]))
  );
