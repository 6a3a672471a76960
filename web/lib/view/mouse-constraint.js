/** Dragging bodies with a Mouse. */
import { ofType, within } from '../api/internal/check.js';
import { Composite } from '../api/composite.js';
import { Constraint } from '../api/constraint.js';
import { Detector } from '../api/detector.js';
import { Events } from '../api/events.js';
import { Query } from '../api/query.js';
import { Sleeping } from '../api/sleeping.js';
import { Mouse } from './mouse.js';
import { expectKind, override } from './options.js';

/** @typedef {import('../api/body.js').BodyType} BodyType */
/** @typedef {import('../api/constraint.js').ConstraintType} ConstraintType */
/** @typedef {import('./mouse.js').MouseType} MouseType */

/**
 * @typedef {object} MouseConstraintType
 * @property {'mouseConstraint'} type
 * @property {MouseType} mouse
 * @property {HTMLElement | null} element
 * @property {BodyType | null} body The body that is held.
 * @property {ConstraintType} constraint The spring from the pointer to that body.
 * @property {{ category: number, mask: number, group: number }} collisionFilter Decides which bodies can be held.
 */

/**
 * @typedef {object} MouseConstraintOptions
 * @property {MouseType} [mouse]
 * @property {HTMLElement} [element] Where a new mouse listens, when none is given.
 * @property {Partial<Omit<ConstraintType, 'render'>> & { render?: Partial<ConstraintType['render']> }} [constraint]
 * @property {Partial<MouseConstraintType['collisionFilter']>} [collisionFilter]
 */

/**
 * @param {MouseType} mouse
 * @param {MouseConstraintOptions['constraint']} options
 */
function createSpring(mouse, options) {
  const spring = Constraint.create({
    label: 'Mouse Constraint',
    pointA: mouse.position,
    pointB: { x: 0, y: 0 },
    length: 0.01,
    stiffness: 0.1,
    angularStiffness: 1,
    render: { strokeStyle: '#90EE90', lineWidth: 3 },
  });
  const render = override(spring.render, options?.render);
  override(spring, { ...options, render, isMouse: true });
  for (const name of /** @type {const} */ (['length', 'stiffness', 'damping', 'angularStiffness'])) {
    spring[name] = within('MouseConstraint.create', `constraint.${name}`, spring[name], 0, Number.MAX_VALUE);
  }
  return spring;
}

/**
 * Of bodies that overlap under the pointer, each is announced and the last, which is drawn on top, is kept.
 * @param {MouseConstraintType} drag
 * @param {BodyType[]} bodies
 */
function grab(drag, bodies) {
  const { mouse, constraint } = drag;
  for (const body of Query.point(bodies, mouse.position)) {
    if (!Detector.canCollide(body.collisionFilter, drag.collisionFilter)) continue;
    constraint.pointA = mouse.position;
    constraint.bodyB = drag.body = body;
    constraint.pointB = { x: mouse.position.x - body.position.x, y: mouse.position.y - body.position.y };
    constraint.angleB = body.angle;
    Sleeping.set(body, false);
    Events.trigger(drag, 'startdrag', { mouse, body });
  }
}

/** Lets the user drag bodies. Fires mousemove, mousedown, mouseup, startdrag and enddrag, before each update. */
export const MouseConstraint = {
  /**
   * Makes a mouse constraint. It reports events at once, and drags bodies once it is added to the world.
   * @param {import('../api/engine.js').EngineType} engine
   * @param {MouseConstraintOptions} [options]
   * @returns {MouseConstraintType}
   */
  create(engine, options) {
    expectKind('MouseConstraint.create', 'engine', engine, 'world', 'an engine');
    const older = /** @type {{ mouse?: MouseType, render?: { canvas?: HTMLElement } | null }} */ (engine);
    const mouse = options?.mouse ?? older.mouse ?? Mouse.create(options?.element ?? older.render?.canvas);
    expectKind('MouseConstraint.create', 'options.mouse', mouse, 'position', 'a mouse');
    /** @type {MouseConstraintType} */
    const drag = {
      type: 'mouseConstraint',
      element: null,
      body: null,
      ...override({}, options),
      mouse,
      constraint: createSpring(mouse, options?.constraint),
      collisionFilter: override({ category: 1, mask: 0xffffffff, group: 0 }, options?.collisionFilter),
    };
    Events.on(engine, 'beforeUpdate', () => {
      const searching = drag.mouse.button === 0 && !drag.constraint.bodyB;
      MouseConstraint.update(drag, searching ? Composite.allBodies(engine.world) : []);
      if (!drag.mouse.sourceEvents) return;
      for (const name of /** @type {const} */ (['mousemove', 'mousedown', 'mouseup'])) {
        if (drag.mouse.sourceEvents[name]) Events.trigger(drag, name, { mouse: drag.mouse });
      }
      Mouse.clearSourceEvents(drag.mouse);
    });
    return drag;
  },

  /**
   * Takes hold of a body, keeps it or lets it go, as the button says. Called for you before each update.
   * @param {MouseConstraintType} mouseConstraint
   * @param {BodyType[]} bodies Those that may be taken.
   */
  update(mouseConstraint, bodies) {
    ofType('MouseConstraint.update', 'mouseConstraint', mouseConstraint, 'mouseConstraint');
    const { mouse, constraint, body } = mouseConstraint;
    if (mouse.button !== 0) {
      mouseConstraint.body = null;
      Object.assign(constraint, { bodyB: null, pointB: null });
      if (body) Events.trigger(mouseConstraint, 'enddrag', { mouse, body });
    } else if (constraint.bodyB) {
      Sleeping.set(constraint.bodyB, false);
      constraint.pointA = mouse.position;
    } else {
      grab(mouseConstraint, bodies);
    }
  },
};
