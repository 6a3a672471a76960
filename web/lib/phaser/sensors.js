/** In the fork only a compound's parts can be sensors. Its own `isSensor` does nothing, and games leave it set. */

/** @typedef {import('clatter').Body} BodyType */

/** Holds a compound's `isSensor`. */
export const IDLE_SENSOR = Symbol('isSensor');

/** @typedef {BodyType & { [IDLE_SENSOR]?: boolean }} Sensing */

/** @type {{ get(this: BodyType): boolean, set(this: BodyType, isSensor: boolean): void }} Clatter's own accessor. */
let ownSensor;

/** @param {BodyType} sample One of Clatter's own bodies. */
export function borrowIsSensor(sample) {
  ownSensor = /** @type {typeof ownSensor} */ (Object.getOwnPropertyDescriptor(sample, 'isSensor'));
}

/** @type {PropertyDescriptor & ThisType<Sensing>} It is not configurable, so Clatter's own does not replace it. */
export const IS_SENSOR = {
  enumerable: true,
  get() {
    return this[IDLE_SENSOR] || ownSensor.get.call(this);
  },
  set(isSensor) {
    const isCompound = this.parts.length > 1;
    this[IDLE_SENSOR] = isCompound && Boolean(isSensor);
    ownSensor.set.call(this, !isCompound && isSensor);
  },
};
