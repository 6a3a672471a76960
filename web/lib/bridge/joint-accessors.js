/**
 * A joint's fields are accessors that mark its twin, so an update need not visit it. Only once the program holds one of
 * its objects, such as `motor` or `pointA`, is that compared in each update, and turned if it is an anchor.
 */
import { INSPECT, inspector } from './inspection.js';
import { GROUND_NAMES, KIND_FIELD_NAMES } from './joint-fields.js';
import { Hidden } from './values.js';

/** @typedef {import('clatter').Joint} JointType */

const ANCHORS = ['pointA', 'pointB', 'point', '_point', 'axis'];
const OBJECTS = [...ANCHORS, 'limits', 'motor', ...GROUND_NAMES];
const TURNING = [...ANCHORS, 'angleA', 'angleB'];
const KIND_NAMES = [...KIND_FIELD_NAMES, ...GROUND_NAMES];
// prettier-ignore
const NAMES = [...new Set(['kind', 'bodyA', 'bodyB', ...TURNING, ...OBJECTS, 'referenceAngle', 'length', 'stiffness',
  'damping', 'angularStiffness', 'collideConnected', 'breakForce', ...KIND_FIELD_NAMES])];

/** The values behind a joint's accessors, under the same names. */
export class JointFields extends Hidden {
  /**
   * @param {JointType} joint
   * @param {JointType} values
   */
  constructor(joint, values) {
    super();
    this.joint = joint;
    /** The joint still has an accessor for every field that counts. */
    this.isWhole = true;
    /** The program may hold one of its objects; and one of those that turn. */
    this.showsObjects = false;
    this.showsAnchors = false;
    // Copied in a loop, so many fields would turn it into a hash table.
    this.kind = values.kind;
    this.bodyA = values.bodyA;
    this.bodyB = values.bodyB;
    this.pointA = values.pointA;
    this.pointB = values.pointB;
    this.point = values.point;
    this._point = values._point;
    this.axis = values.axis;
    this.angleA = values.angleA;
    this.angleB = values.angleB;
    this.limits = values.limits;
    this.motor = values.motor;
    this.referenceAngle = values.referenceAngle;
    this.length = values.length;
    this.stiffness = values.stiffness;
    this.damping = values.damping;
    this.angularStiffness = values.angularStiffness;
    this.collideConnected = values.collideConnected;
    this.breakForce = values.breakForce;
    for (const name of KIND_NAMES) Object(this)[name] = values[name];
  }

  // For warnings.
  get type() {
    return this.joint.type;
  }
  get id() {
    return this.joint.id;
  }
  get label() {
    return this.joint.label;
  }

  /** @param {boolean} isAnchor */
  show(isAnchor) {
    if (isAnchor ? this.showsAnchors : this.showsObjects) return;
    this.showsObjects = true;
    this.showsAnchors ||= isAnchor;
    const twin = this.joint._clatter;
    if (twin && twin.worldTwin.joints[twin.index] === twin) twin.worldTwin.lastSeenJoints?.noteShown(twin);
  }
}

/** @type {(name: string) => PropertyDescriptor} */
function accessorOf(name) {
  const [isAnchor, isObject, turns] = [ANCHORS, OBJECTS, TURNING].map((names) => names.includes(name));
  return {
    /** @this {Required<JointType>} */
    get() {
      const fields = this._fields;
      if (turns) fields.joint._clatter?.catchUp();
      const value = Reflect.get(fields, name);
      if (isObject && value) fields.show(isAnchor);
      return value;
    },
    /**
     * @this {Required<JointType>}
     * @param {unknown} value
     */
    set(value) {
      const fields = this._fields;
      const twin = fields.joint._clatter;
      twin?.catchUp();
      twin?.mark();
      // Another kind has other fields.
      if (name === 'kind' && value !== fields.kind) fields.isWhole = false;
      if (isObject && value) fields.show(isAnchor);
      Reflect.set(fields, name, value);
    },
    enumerable: true,
    configurable: true,
  };
}

const NAME_SET = /* @__PURE__ */ new Set(NAMES);
const ACCESSORS = /* @__PURE__ */ NAMES.map(accessorOf);
const inspect = /* @__PURE__ */ inspector((/** @type {JointType} */ joint) => ({ ...joint }));
const INSPECTION = { get: () => inspect, configurable: true };

/**
 * Makes a joint.
 * @param {JointType} values All its fields, checked.
 * @param {boolean} showsAnchors The program gave an anchor, and may have kept it.
 */
export function withAccessors(values, showsAnchors) {
  const joint = /** @type {JointType} */ ({});
  const fields = new JointFields(joint, values);
  Reflect.defineProperty(joint, '_fields', { value: fields });
  Reflect.defineProperty(joint, INSPECT, INSPECTION);
  const [from, plain] = /** @type {Record<string | symbol, unknown>[]} */ (/** @type {unknown} */ ([values, joint]));
  for (let i = 0; i < NAMES.length; i++)
    if (from[NAMES[i]] !== undefined) Reflect.defineProperty(joint, NAMES[i], ACCESSORS[i]);
  for (const name in from) if (!NAME_SET.has(name) && name !== '__proto__') plain[name] = from[name];
  for (const symbol of Object.getOwnPropertySymbols(from)) plain[symbol] = from[symbol];
  if (showsAnchors) fields.show(true);
  return joint;
}

/**
 * Where a constraint's values can be read without it counting as the program's holding them.
 * @param {import('./joint-twins.js').AnyConstraint} constraint
 */
export const valuesOf = (constraint) =>
  constraint._fields?.isWhole && constraint._fields.joint === constraint ? constraint._fields : constraint;
