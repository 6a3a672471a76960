/** Rigid bodies. A body is plain, live data that is complete without an engine. */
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

/** @typedef {import('./vector.js').VectorType} VectorType */
/** @typedef {import('../bridge/state.js').BodyState} BodyState */

/**
 * @typedef {object} BodyRender
 * @property {boolean} visible Whether Render draws the body.
 * @property {number} opacity From 0 to 1.
 * @property {string} fillStyle A canvas colour.
 * @property {string} strokeStyle A canvas colour.
 * @property {number} lineWidth In px; 0 for no outline.
 * @property {{ texture?: string, xScale: number, yScale: number, xOffset: number, yOffset: number }} sprite An image to draw instead.
 */

/**
 * @typedef {object} BodyType
 * @property {number} id Unique among bodies, constraints and composites.
 * @property {'body'} type Always `'body'`.
 * @property {string} label A name for the program's own use.
 * @property {BodyType[]} parts The body itself, followed by its parts if it is a compound.
 * @property {BodyType} parent The compound that this is a part of, or the body itself.
 * @property {Record<string, unknown>} plugin Room for plugins' data.
 * @property {VectorType} position The centre of mass, px.
 * @property {number} angle Radians, clockwise, never wrapped.
 * @property {VectorType} velocity In px a step. Writing it does nothing; use `Body.setVelocity`.
 * @property {number} angularVelocity In radians a step.
 * @property {number} speed The size of `velocity`.
 * @property {number} angularSpeed The size of `angularVelocity`.
 * @property {VectorType} force Acts for the next update only.
 * @property {number} torque Acts for the next update only.
 * @property {import('./vertices.js').VertexType[]} vertices The outline in the world. Made when first read.
 * @property {VectorType[]} axes The edges' normals. Made when first read.
 * @property {import('./bounds.js').BoundsType} bounds The box around the outline and one step's travel. Made when first read.
 * @property {VectorType} positionPrev Where the present velocity would have brought it from in the last update.
 * @property {number} anglePrev The same for the angle.
 * @property {number} deltaTime The length of its last update, ms.
 * @property {boolean} isStatic It never moves by itself.
 * @property {boolean} isSensor It reports touches and does not push.
 * @property {boolean} isSleeping It is at rest and costs next to nothing.
 * @property {boolean} isKinematic It moves by its velocity, pushes, and is not pushed.
 * @property {boolean} isBullet It cannot pass through moving bodies either, however it is deflected.
 * @property {number} motion Smoothed squared speed, while sleeping is on.
 * @property {number} sleepCounter Steps spent at rest.
 * @property {number} sleepThreshold Steps of rest after which it may sleep.
 * @property {number} density Mass for each px² of area.
 * @property {number} area In px².
 * @property {number} mass Its resistance to forces.
 * @property {number} inverseMass Its answer to contacts and constraints.
 * @property {number} inertia Its resistance to torques; `Infinity` keeps it upright.
 * @property {number} inverseInertia Its turning answer to contacts and constraints.
 * @property {number} restitution Bounciness; a pair takes the greater.
 * @property {number} friction A pair takes the lesser.
 * @property {number} frictionStatic Counts only in the Coulomb friction model.
 * @property {number} frictionAir The share of its velocity lost in a step.
 * @property {number} slop Kept for programs that read it; it has no effect.
 * @property {number} timeScale How fast its own time runs.
 * @property {number} gravityScale Multiplies gravity for this body.
 * @property {number} maxSpeed In px a step.
 * @property {number} surfaceSpeed Runs its surface clockwise like a conveyor, px a step.
 * @property {VectorType | null} oneWay It is solid only from the side that this points to.
 * @property {{ category: number, mask: number, group: number }} collisionFilter What it collides with.
 * @property {BodyRender} render How Render draws it.
 * @property {import('./events.js').ListenerTable | null} events Its listeners: `sleepStart` and `sleepEnd`.
 * @property {{ radius?: number | number[], quality?: number, qualityMin?: number, qualityMax?: number } | null} chamfer As an option of `Bodies`, rounds the corners.
 * @property {number | null} circleRadius Its radius if it is a circle.
 * @property {number} [capsuleRadius] Its radius if it is a capsule.
 * @property {VectorType} positionImpulse Always zero.
 * @property {VectorType & { angle: number }} constraintImpulse Always zero.
 * @property {number} totalContacts Always zero.
 * @property {Pick<BodyType, 'restitution' | 'friction' | 'mass' | 'inertia' | 'density' | 'inverseMass' | 'inverseInertia'> | null} _original
 * @property {BodyState} _clatter
 */

/**
 * @typedef {Partial<Omit<BodyType, 'vertices' | 'render' | 'collisionFilter'>> & {
 *   vertices?: (VectorType & { isInternal?: boolean })[],
 *   render?: Partial<Omit<BodyRender, 'sprite'>> & { sprite?: Partial<BodyRender['sprite']> },
 *   collisionFilter?: Partial<BodyType['collisionFilter']>,
 * }} BodyOptions
 */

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

export const Body = {
  _timeCorrection: true,
  _inertiaScale: INERTIA_SCALE,
  _nextCollidingGroupId: 1,
  _nextNonCollidingGroupId: -1,
  _nextCategory: 1,
  _baseDelta: STEP,

  /**
   * Makes a body. Any field may be an option, and options that are no field are copied onto the body.
   * @param {BodyOptions} [options]
   * @returns {BodyType}
   */
  create: (options) => createBody(Body, options),

  /**
   * Gives a new group for `collisionFilter.group`.
   * @param {boolean} [isNonColliding] Its members pass through each other; otherwise they always collide.
   * @returns {number}
   */
  nextGroup: (isNonColliding) => (isNonColliding ? Body._nextNonCollidingGroupId-- : Body._nextCollidingGroupId++),

  /**
   * Gives the next of the 32 bits for `collisionFilter.category`.
   * @returns {number}
   */
  nextCategory: () => (Body._nextCategory <<= 1),

  /**
   * Sets one field or several, through their setters where they have one.
   * @param {BodyType} body
   * @param {string | Record<string, unknown>} settings A field's name, or an object of fields.
   * @param {unknown} [value]
   */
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

  /**
   * Fixes a body in place, with infinite mass, friction 1 and restitution 0; or releases it with its own values.
   * @param {BodyType} body
   * @param {boolean} isStatic
   */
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

  /**
   * Sets the mass, and scales the density and inertia with it.
   * @param {BodyType} body
   * @param {number} mass
   */
  setMass(body, mass) {
    stateFor('Body.setMass', body);
    const wanted = inRange('Body.setMass', 'mass', mass);
    const old = movingMass(body);
    weigh(body, wanted, old.mass < Infinity ? (old.inertia / old.mass) * wanted : old.inertia);
  },

  /**
   * Sets the density, and with it the mass and inertia.
   * @param {BodyType} body
   * @param {number} density
   */
  setDensity(body, density) {
    stateFor('Body.setDensity', body);
    const wanted = densityOf('Body.setDensity', density);
    Body.setMass(body, massProps(wanted * body.area || 0, 1).mass);
    if (movingMass(body) === body) body.density = wanted;
  },

  /**
   * Sets the inertia. `Infinity` keeps the body from turning.
   * @param {BodyType} body
   * @param {number} inertia
   */
  setInertia(body, inertia) {
    const state = stateFor('Body.setInertia', body);
    const wanted = inRange('Body.setInertia', 'inertia', inertia);
    const props = { inertia: wanted, inverseInertia: 1 / wanted };
    state.change(props);
    body._original &&= { ...body._original, ...props };
  },

  /**
   * Gives a body a new outline, centred on its position, and the area, mass and inertia of that.
   * A concave outline collides as its hull; `Bodies.fromVertices` splits one into parts.
   * @param {BodyType} body
   * @param {VectorType[]} vertices
   */
  setVertices(body, vertices) {
    const state = stateFor('Body.setVertices', body);
    const { points, internal, area, inertiaPerMass } = readOutline('Body.setVertices', vertices, body.isStatic);
    if (state.views && vertices !== state.views.vertices) state.views.vertices = null;
    setOutline(body, state, points, internal);
    const mass = movingMass(body).density * area || 0;
    setMassOfShape(body, area, mass, INERTIA_SCALE * mass * inertiaPerMass || 0);
  },

  /**
   * Makes a body a compound of parts, which stay where they are; its position becomes their centre of mass.
   * @param {BodyType} body
   * @param {BodyType[]} parts
   * @param {boolean} [autoHull] Unless `false`, the body's own vertices become the hull of its parts.
   */
  setParts(body, parts, autoHull = true) {
    stateFor('Body.setParts', body);
    setParts('Body.setParts', body, parts, autoHull);
  },

  /**
   * Moves the centre of mass within the shape, which stays where it is.
   * @param {BodyType} body
   * @param {VectorType} centre
   * @param {boolean} [relative] `centre` is an offset from the present one.
   */
  setCentre(body, centre, relative) {
    const state = stateFor('Body.setCentre', body);
    const { x, y } = vector('Body.setCentre', 'centre', centre);
    const to = vector('Body.setCentre', 'centre', relative ? { x: state.x + x, y: state.y + y } : { x, y });
    moveCentre(body, state, to.x, to.y);
    publishPose(body, state);
  },

  /**
   * Moves a body at once.
   * @param {BodyType} body
   * @param {VectorType} position
   * @param {boolean} [updateVelocity] The move becomes its velocity, and a static body hits what lies on the way.
   */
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

  /**
   * Turns a body at once.
   * @param {BodyType} body
   * @param {number} angle
   * @param {boolean} [updateVelocity] The turn becomes its angular velocity, and a static body hits what lies on the way.
   */
  setAngle(body, angle, updateVelocity) {
    const state = stateFor('Body.setAngle', body);
    const to = within('Body.setAngle', 'angle', angle, -MAX_ANGLE, MAX_ANGLE);
    if (updateVelocity) publishVelocity(body, state, state.vx, state.vy, (to - state.angle) * (STEP / state.deltaTime));
    // As in Matter.js, this call turns the parts' own angles too, although an update does not.
    for (const { part } of state.layout ?? []) part.body.angle = part.angle += to - state.angle;
    move(body, state, state.x, state.y, to, Boolean(updateVelocity));
  },

  /**
   * Sets the velocity. On a static body it drives the surface, like a conveyor.
   * @param {BodyType} body
   * @param {VectorType} velocity In px a step.
   */
  setVelocity(body, velocity) {
    const state = stateFor('Body.setVelocity', body);
    const { x, y } = vector('Body.setVelocity', 'velocity', velocity);
    drive(body, state, x, y, state.spin);
  },

  /**
   * Gives a copy of the velocity, in px a step.
   * @param {BodyType} body
   * @returns {VectorType}
   */
  getVelocity(body) {
    const { vx, vy } = stateFor('Body.getVelocity', body);
    return { x: vx, y: vy };
  },

  /**
   * Gives the speed, in px a step.
   * @param {BodyType} body
   * @returns {number}
   */
  getSpeed(body) {
    stateFor('Body.getSpeed', body);
    return body.speed;
  },

  /**
   * Sets the speed and keeps the direction. A body at rest stays so.
   * @param {BodyType} body
   * @param {number} speed
   */
  setSpeed(body, speed) {
    const { vx, vy } = stateFor('Body.setSpeed', body);
    const wanted = coordinate('Body.setSpeed', 'speed', speed);
    const now = body.speed || 1;
    Body.setVelocity(body, { x: (vx / now) * wanted, y: (vy / now) * wanted });
  },

  /**
   * Sets the angular velocity.
   * @param {BodyType} body
   * @param {number} velocity In radians a step.
   */
  setAngularVelocity(body, velocity) {
    const state = stateFor('Body.setAngularVelocity', body);
    drive(body, state, state.vx, state.vy, coordinate('Body.setAngularVelocity', 'velocity', velocity));
  },

  /**
   * Gives the angular velocity, in radians a step.
   * @param {BodyType} body
   * @returns {number}
   */
  getAngularVelocity: (body) => stateFor('Body.getAngularVelocity', body).spin,

  /**
   * Gives the size of the angular velocity.
   * @param {BodyType} body
   * @returns {number}
   */
  getAngularSpeed: (body) => Math.abs(stateFor('Body.getAngularSpeed', body).spin),

  /**
   * Sets the size of the angular velocity and keeps its direction.
   * @param {BodyType} body
   * @param {number} speed
   */
  setAngularSpeed(body, speed) {
    const { spin } = stateFor('Body.setAngularSpeed', body);
    Body.setAngularVelocity(body, (spin < 0 ? -1 : 1) * coordinate('Body.setAngularSpeed', 'speed', speed));
  },

  /**
   * Moves a body by an offset.
   * @param {BodyType} body
   * @param {VectorType} translation
   * @param {boolean} [updateVelocity] As in `Body.setPosition`.
   */
  translate(body, translation, updateVelocity) {
    const state = stateFor('Body.translate', body);
    const { x, y } = vector('Body.translate', 'translation', translation);
    Body.setPosition(body, { x: state.x + x, y: state.y + y }, updateVelocity);
  },

  /**
   * Turns a body by an angle, about its position or a point.
   * @param {BodyType} body
   * @param {number} rotation
   * @param {VectorType | null} [point]
   * @param {boolean} [updateVelocity] As in `Body.setAngle`.
   */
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

  /**
   * Stretches a body along the world's axes, and gives it the mass of its new size. A circle stays one if both
   * factors are the same.
   * @param {BodyType} body
   * @param {number} scaleX
   * @param {number} scaleY
   * @param {VectorType} [point] What stays in place; by default its position.
   */
  scale(body, scaleX, scaleY, point) {
    stateFor('Body.scale', body);
    const [x, y] = [finite('Body.scale', 'scaleX', scaleX), finite('Body.scale', 'scaleY', scaleY)];
    if (x * y === 0) throw new RangeError(`Body.scale: scaleX and scaleY must not be 0, and are ${x} and ${y}`);
    scale(body, x, y, { ...vector('Body.scale', 'point', point ?? body.position) });
  },

  /**
   * Advances a body that is in no world by its velocity, force and torque, which are not cleared.
   * @param {BodyType} body
   * @param {number} [deltaTime] In ms; one step by default.
   */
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

  /**
   * Makes `velocity` and `angularVelocity` show the true velocity again, after a program wrote to them.
   * @param {BodyType} body
   */
  updateVelocities(body) {
    const state = stateFor('Body.updateVelocities', body);
    publishVelocity(body, state, state.vx, state.vy, state.spin);
  },

  /**
   * Adds a force for the next update. Off the centre, it turns the body too.
   * @param {BodyType} body
   * @param {VectorType} position A point in the world.
   * @param {VectorType} force
   */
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
