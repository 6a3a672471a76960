/** Implements `Matter.Body`, which web/types/body.d.ts declares and documents. */
import { restoreOriginal, settled, stateOf } from '../bridge/fields.js';
import { MAX_ANGLE, moveCentre } from '../bridge/reconcile.js';
import { STEP, FORCE_SCALE, vettedPoint } from '../bridge/values.js';
import { publishPose, publishVelocity } from '../bridge/views.js';
import { BODY_STATE } from '../wasm/layouts.js';
import { cos, sin } from '../wasm/trig.js';
import { advance } from '../wasm/world.js';
import { createBody, densityOf, inRange } from './internal/body-create.js';
import {
  INERTIA_SCALE,
  massProps,
  movingMass,
  readOutline,
  scale,
  setMassOfShape,
  setOutline,
  setParts,
} from './internal/body-shape.js';
import { coordinate, finite, ofType, show, vector, within } from './internal/check.js';
import { Sleeping } from './sleeping.js';

/** @typedef {import('../bridge/state.js').BodyState} BodyState */

/** @typedef {import('clatter').Body} BodyType */

/**
 * @param {string} caller
 * @param {BodyType} body
 */
function stateFor(caller, body) {
  if (body?._clatter === undefined) ofType(caller, 'body', body, 'body');
  return settled(body);
}

/**
 * Moves a body with its shape.
 *
 * A static body makes the move during the next update, hitting and carrying what it meets, when the move comes with
 * a velocity: given here, or set beforehand to about the same, as programs for older versions of Matter.js do.
 * @param {BodyType} body
 * @param {BodyState} state
 * @param {number} x
 * @param {number} y
 * @param {number} angle
 * @param {boolean} withVelocity
 */
function move(body, state, x, y, angle, withVelocity) {
  if (state.props.isStatic) {
    const steps = state.deltaTime / STEP;
    const [dx, dy, turn] = [x - state.x, y - state.y, angle - state.angle];
    const miss = Math.abs(dx - state.vx * steps) + Math.abs(dy - state.vy * steps);
    const isAnnounced = turn
      ? Math.abs(turn - state.spin * steps) < Math.abs(turn) / 2
      : miss < (Math.abs(dx) + Math.abs(dy)) / 2;
    const from = state.glideFrom;
    if (withVelocity || (isAnnounced && !state.isSurfaceStill))
      state.glideFrom = from ?? [state.x, state.y, state.angle];
    else if (from) state.glideFrom = [from[0] + dx, from[1] + dy, from[2] + turn];
    state.isSurfaceStill ||= withVelocity;
  }
  state.x = x;
  state.y = y;
  state.angle = angle;
  publishPose(body, state);
}

/**
 * @param {BodyType} body
 * @param {BodyState} state
 * @param {number} vx
 * @param {number} vy
 * @param {number} spin
 */
function drive(body, state, vx, vy, spin) {
  state.isSurfaceStill = false;
  publishVelocity(body, state, vx, vy, spin);
}

/**
 * Sets a mass or an inertia. A static body keeps it for when it is released.
 * @param {BodyType} body
 * @param {number} mass
 * @param {number} inertia
 */
function weigh(body, mass, inertia) {
  const density = body.area > 0 ? mass / body.area : movingMass(body).density;
  if (body.isStatic && body._original) {
    body._original = { ...body._original, ...massProps(mass, inertia), density };
  } else {
    stateOf(body).change(massProps(mass, inertia));
    body.density = density;
  }
}

/** The setters behind `Body.set`, by field. */
const SETTERS = /** @type {const} */ ({
  isStatic: 'setStatic',
  mass: 'setMass',
  density: 'setDensity',
  inertia: 'setInertia',
  vertices: 'setVertices',
  position: 'setPosition',
  angle: 'setAngle',
  velocity: 'setVelocity',
  angularVelocity: 'setAngularVelocity',
  speed: 'setSpeed',
  angularSpeed: 'setAngularSpeed',
  parts: 'setParts',
  centre: 'setCentre',
});

const STATIC_PROPS = { restitution: 0, friction: 1, ...massProps(Infinity, Infinity) };

/**
 * @type {typeof import('clatter').Body & { _timeCorrection: boolean }
 *   & Record<'_nextCollidingGroupId' | '_nextNonCollidingGroupId' | '_nextCategory' | '_inertiaScale' | '_baseDelta', number>}
 */
export const Body = {
  _timeCorrection: true,
  _inertiaScale: INERTIA_SCALE,
  _nextCollidingGroupId: 1,
  _nextNonCollidingGroupId: -1,
  _nextCategory: 1,
  _baseDelta: STEP,

  create: (options) => createBody(Body, options),

  nextGroup: (isNonColliding) => (isNonColliding ? Body._nextNonCollidingGroupId-- : Body._nextCollidingGroupId++),

  nextCategory: () => (Body._nextCategory <<= 1),

  set(body, settings, value) {
    stateFor('Body.set', body);
    if (typeof settings !== 'string' && (typeof settings !== 'object' || settings === null)) {
      throw new TypeError(`Body.set: settings must be a name or an object, not ${show(settings)}`);
    }
    for (const [key, given] of typeof settings === 'string' ? [[settings, value]] : Object.entries(settings)) {
      const name = /** @type {keyof SETTERS} */ (key);
      if (given === undefined && typeof settings !== 'string') continue;
      if (key === 'isSleeping') Sleeping.set(body, Boolean(given));
      else if (Object.hasOwn(SETTERS, name)) Body[SETTERS[name]](body, /** @type {never} */ (given));
      else if (key !== '__proto__') Reflect.set(body, name, given);
    }
  },

  setStatic(body, isStatic) {
    const root = stateFor('Body.setStatic', body);
    if (!isStatic && body.isStatic && !(body.area > 0))
      throw new RangeError('Body.setStatic: a body with no area cannot move');
    for (const state of [root, ...(root.layout?.map(({ part }) => part) ?? [])]) {
      const part = state === root ? body : state.body;
      if (isStatic) {
        const { restitution, friction, mass, inertia, density, inverseMass, inverseInertia } = part;
        if (!part.isStatic || mass < Infinity)
          part._original = { restitution, friction, mass, inertia, density, inverseMass, inverseInertia };
        state.change(STATIC_PROPS);
        part.density = Infinity;
        state.motion = 0;
        drive(part, state, 0, 0, 0);
      } else {
        restoreOriginal(part, state);
      }
      state.glideFrom = null;
      state.change({ isStatic: Boolean(isStatic) });
    }
  },

  setMass(body, mass) {
    stateFor('Body.setMass', body);
    const wanted = inRange('Body.setMass', 'mass', mass);
    const old = movingMass(body);
    weigh(body, wanted, old.mass < Infinity ? (old.inertia / old.mass) * wanted : old.inertia);
  },

  setDensity(body, density) {
    stateFor('Body.setDensity', body);
    const wanted = densityOf('Body.setDensity', density);
    Body.setMass(body, massProps(wanted * body.area || 0, 1).mass);
    if (movingMass(body) === body) body.density = wanted;
  },

  setInertia(body, inertia) {
    const state = stateFor('Body.setInertia', body);
    const wanted = inRange('Body.setInertia', 'inertia', inertia);
    const props = { inertia: wanted, inverseInertia: 1 / wanted };
    state.change(props);
    body._original &&= { ...body._original, ...props };
  },

  setVertices(body, vertices) {
    const state = stateFor('Body.setVertices', body);
    const { points, internal, area, inertiaPerMass } = readOutline('Body.setVertices', vertices, body.isStatic);
    if (state.views && vertices !== state.views.vertices) state.views.vertices = null;
    setOutline(body, state, points, internal);
    const mass = movingMass(body).density * area || 0;
    setMassOfShape(body, area, mass, INERTIA_SCALE * mass * inertiaPerMass || 0);
  },

  setParts(body, parts, autoHull = true) {
    stateFor('Body.setParts', body);
    setParts('Body.setParts', body, parts, autoHull);
  },

  setCentre(body, centre, relative) {
    const state = stateFor('Body.setCentre', body);
    const { x, y } = vector('Body.setCentre', 'centre', centre);
    const to = vector('Body.setCentre', 'centre', relative ? { x: state.x + x, y: state.y + y } : { x, y });
    moveCentre(body, state, to.x, to.y);
    publishPose(body, state);
  },

  setPosition(body, position, updateVelocity) {
    // The argument may be the body's own position, edited: that is a move of the whole body.
    const { x, y } = vector('Body.setPosition', 'position', position);
    if (position === body?.position && body._clatter)
      Object.assign(position, { x: body._clatter.x, y: body._clatter.y });
    const state = stateFor('Body.setPosition', body);
    const perStep = STEP / state.deltaTime;
    if (updateVelocity) publishVelocity(body, state, (x - state.x) * perStep, (y - state.y) * perStep, state.spin);
    move(body, state, x, y, state.angle, Boolean(updateVelocity));
  },

  setAngle(body, angle, updateVelocity) {
    const state = stateFor('Body.setAngle', body);
    const to = within('Body.setAngle', 'angle', angle, -MAX_ANGLE, MAX_ANGLE);
    if (updateVelocity) publishVelocity(body, state, state.vx, state.vy, (to - state.angle) * (STEP / state.deltaTime));
    // As in Matter.js, this call turns the parts' own angles too, although an update does not.
    for (const { part } of state.layout ?? []) part.body.angle = part.angle += to - state.angle;
    move(body, state, state.x, state.y, to, Boolean(updateVelocity));
  },

  setVelocity(body, velocity) {
    const state = stateFor('Body.setVelocity', body);
    const { x, y } = vector('Body.setVelocity', 'velocity', velocity);
    drive(body, state, x, y, state.spin);
  },

  getVelocity(body) {
    const { vx, vy } = stateFor('Body.getVelocity', body);
    return { x: vx, y: vy };
  },

  getSpeed(body) {
    stateFor('Body.getSpeed', body);
    return body.speed;
  },

  setSpeed(body, speed) {
    const { vx, vy } = stateFor('Body.setSpeed', body);
    const wanted = coordinate('Body.setSpeed', 'speed', speed);
    const now = body.speed || 1;
    Body.setVelocity(body, { x: (vx / now) * wanted, y: (vy / now) * wanted });
  },

  setAngularVelocity(body, velocity) {
    const state = stateFor('Body.setAngularVelocity', body);
    drive(body, state, state.vx, state.vy, coordinate('Body.setAngularVelocity', 'velocity', velocity));
  },

  getAngularVelocity: (body) => stateFor('Body.getAngularVelocity', body).spin,

  getAngularSpeed: (body) => Math.abs(stateFor('Body.getAngularSpeed', body).spin),

  setAngularSpeed(body, speed) {
    const { spin } = stateFor('Body.setAngularSpeed', body);
    Body.setAngularVelocity(body, (spin < 0 ? -1 : 1) * coordinate('Body.setAngularSpeed', 'speed', speed));
  },

  translate(body, translation, updateVelocity) {
    const state = stateFor('Body.translate', body);
    const { x, y } = vector('Body.translate', 'translation', translation);
    Body.setPosition(body, { x: state.x + x, y: state.y + y }, updateVelocity);
  },

  rotate(body, rotation, point, updateVelocity) {
    const state = stateFor('Body.rotate', body);
    const turn = finite('Body.rotate', 'rotation', rotation);
    if (point) {
      const { x, y } = vector('Body.rotate', 'point', point);
      const [dx, dy, c, s] = [state.x - x, state.y - y, cos(turn), sin(turn)];
      Body.setPosition(body, { x: x + (dx * c - dy * s), y: y + (dx * s + dy * c) }, updateVelocity);
    }
    Body.setAngle(body, state.angle + turn, updateVelocity);
  },

  scale(body, scaleX, scaleY, point) {
    stateFor('Body.scale', body);
    const [x, y] = [finite('Body.scale', 'scaleX', scaleX), finite('Body.scale', 'scaleY', scaleY)];
    if (x * y === 0) throw new RangeError(`Body.scale: scaleX and scaleY must not be 0, and are ${x} and ${y}`);
    scale(body, x, y, { ...vector('Body.scale', 'point', point ?? body.position) });
  },

  update(body, deltaTime = STEP) {
    const state = stateFor('Body.update', body);
    const delta = within('Body.update', 'deltaTime', deltaTime, 0, 1e6) * body.timeScale;
    const force = vettedPoint(body, 'force', 0, 0, 1e15);
    const pushes = [
      force.x / body.mass,
      force.y / body.mass,
      finite('Body.update', 'body.torque', body.torque) / body.inertia,
    ];
    const motion = [
      state.x,
      state.y,
      state.angle,
      state.vx,
      state.vy,
      state.spin,
      ...pushes.map((push) => push * FORCE_SCALE),
    ];
    advance(motion, body.frictionAir, delta / STEP);
    state.deltaTime = delta || state.deltaTime;
    publishVelocity(body, state, motion[BODY_STATE.vx], motion[BODY_STATE.vy], motion[BODY_STATE.spin]);
    move(body, state, motion[BODY_STATE.x], motion[BODY_STATE.y], motion[BODY_STATE.angle], false);
  },

  updateVelocities(body) {
    const state = stateFor('Body.updateVelocities', body);
    publishVelocity(body, state, state.vx, state.vy, state.spin);
  },

  applyForce(body, position, force) {
    ofType('Body.applyForce', 'body', body, 'body');
    // Loops over all bodies scale a force by the mass, which for a static one gives Infinity or NaN.
    if (body.mass === Infinity && !Number.isFinite(force?.x + force?.y)) return;
    const at = vector('Body.applyForce', 'position', position);
    const { x, y } = vector('Body.applyForce', 'force', force);
    body.force.x += x;
    body.force.y += y;
    body.torque += (at.x - body.position.x) * y - (at.y - body.position.y) * x;
  },
};
