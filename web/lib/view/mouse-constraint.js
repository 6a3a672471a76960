/** Implements `Matter.MouseConstraint`, which web/types/view.d.ts declares and documents. */
import { MAX_COORDINATE, ofType } from '../api/internal/check.js';
import { Composite } from '../api/composite.js';
import { Constraint } from '../api/constraint.js';
import { Detector } from '../api/detector.js';
import { Events } from '../api/events.js';
import { Query } from '../api/query.js';
import { Sleeping } from '../api/sleeping.js';
import { Mouse } from './mouse.js';
import { expectKind, isKind, override } from './options.js';
import { typedAsPresent } from '../api/internal/loose-types.js';
import { numberOrWarn } from '../api/internal/lenient.js';

/** @typedef {import('clatter').Body} BodyType */
/** @typedef {import('clatter').Mouse} MouseType */
/** @typedef {import('clatter').MouseConstraint} MouseConstraintType */
/** @typedef {import('clatter').IMouseConstraintDefinition} MouseConstraintOptions */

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
  const usual = { ...spring };
  const render = override(spring.render, options?.render);
  override(spring, { ...options, render, isMouse: true });
  for (const name of /** @type {const} */ (['length', 'stiffness', 'damping', 'angularStiffness'])) {
    const least = name === 'stiffness' ? 0 : -MAX_COORDINATE;
    spring[name] =
      numberOrWarn(spring, 'MouseConstraint.create', `constraint.${name}`, spring[name], least) ?? usual[name];
  }
  return spring;
}

/**
 * Of bodies that overlap under the pointer, each is announced and the last, which is drawn on top, is kept.
 * @param {MouseConstraintType} drag
 * @param {readonly BodyType[]} bodies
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

/** @type {typeof import('clatter').MouseConstraint} */
export const MouseConstraint = {
  create: function (engine, options) {
    // One that is no engine fires no updates, and the drag does nothing.
    isKind('MouseConstraint.create', 'engine', engine, 'world', 'an engine');
    const older = /** @type {{ mouse?: MouseType, render?: { canvas?: HTMLElement } | null }} */ (engine);
    const mouse = options?.mouse ?? older.mouse ?? Mouse.create(options?.element ?? older.render?.canvas);
    expectKind('MouseConstraint.create', 'options.mouse', mouse, 'position', 'a mouse');
    /** @type {MouseConstraintType} */
    const drag = {
      type: 'mouseConstraint',
      element: null,
      body: typedAsPresent(null),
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

  update(mouseConstraint, bodies) {
    ofType('MouseConstraint.update', 'mouseConstraint', mouseConstraint, 'mouseConstraint');
    const { mouse, constraint, body } = mouseConstraint;
    if (mouse.button !== 0) {
      mouseConstraint.body = typedAsPresent(null);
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
