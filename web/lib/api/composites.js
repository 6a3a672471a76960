/** Implements `Matter.Composites`, which web/types/composite.d.ts declares and documents. */
import { worldBox } from '../bridge/outline.js';
import { Bodies } from './bodies.js';
import { Body } from './body.js';
import { ofType, within } from './internal/check.js';
import { ofFunction } from './internal/common-check.js';
import { typedAsPresent } from './internal/loose-types.js';
import { Common } from './common.js';
import { Composite } from './composite.js';
import { Constraint } from './constraint.js';
import { asNumber } from '../bridge/values.js';
import { numberOrWarn, optionsOf } from './internal/lenient.js';

/** @typedef {import('clatter').Body} BodyType */
/** @typedef {import('clatter').Composite} CompositeType */
/** @typedef {import('clatter').IConstraintDefinition} ConstraintOptions */

/** The most cells in a stack, pyramid or mesh. */
const MAX_CELLS = 1e6;

/**
 * @param {string} caller
 * @param {unknown} columns
 * @param {unknown} rows
 */
function gridSize(caller, columns, rows) {
  const size = [columns, rows].map((count) => Math.max(asNumber(count) || 0, 0));
  within(caller, 'columns * rows', Math.max(size[0], 1) * Math.max(size[1], 1), 1, MAX_CELLS);
  return size;
}

/**
 * Converts the numbers that lay out a grid. A gap that is left out is 0, and a bad place is the callback's to judge.
 * @param {string} caller
 * @param {unknown[]} layout
 */
function gridLayout(caller, ...layout) {
  const [x, y, columns, rows, columnGap, rowGap] = layout;
  return [
    asNumber(x),
    asNumber(y),
    ...gridSize(caller, columns, rows),
    ...coordinates(caller, { columnGap: columnGap ?? 0, rowGap: rowGap ?? 0 }),
  ];
}

/**
 * @param {string} caller
 * @param {Record<string, unknown>} named
 */
function coordinates(caller, named) {
  return Object.entries(named).map(([name, value]) => numberOrWarn(null, caller, name, value) ?? 0);
}

/** @param {BodyType} body */
function sizeOf(body) {
  const box = worldBox(body);
  return { width: box.maxX - box.minX, height: box.maxY - box.minY };
}

/**
 * @param {CompositeType} composite
 * @param {ConstraintOptions} ends
 * @param {unknown} [options]
 */
function link(composite, ends, options) {
  const given = Object.entries(optionsOf(/** @type {object} */ (options))).filter(([, value]) => value !== undefined);
  Composite.addConstraint(composite, Constraint.create(Common.extend(ends, Object.fromEntries(given))));
}

/** @type {typeof import('clatter').Composites} */
export const Composites = {
  stack: function (x, y, columns, rows, columnGap, rowGap, callback) {
    const caller = 'Composites.stack';
    [x, y, columns, rows, columnGap, rowGap] = gridLayout(caller, x, y, columns, rows, columnGap, rowGap);
    ofFunction(caller, 'callback', callback);
    const stack = Composite.create({ label: 'Stack' });
    /** @type {BodyType | undefined} */
    let lastBody;
    for (let row = 0, top = y; row < rows; row++) {
      let tallest = 0;
      for (let column = 0, left = x; column < columns; column++) {
        /** @type {BodyType | null | undefined | void} */
        const body = callback(left, top, column, row, typedAsPresent(lastBody), stack.bodies.length);
        if (body) {
          ofType(caller, "the callback's result", body, 'body');
          const { width, height } = sizeOf(body);
          Body.translate(body, { x: width / 2, y: height / 2 });
          Composite.addBody(stack, body);
          tallest = Math.max(tallest, height);
          if (Number.isFinite(left)) left = worldBox(body).maxX;
          lastBody = body;
        }
        left += columnGap;
      }
      top += tallest + rowGap;
    }
    return stack;
  },

  chain: function (composite, xOffsetA, yOffsetA, xOffsetB, yOffsetB, options) {
    ofType('Composites.chain', 'composite', composite, 'composite');
    const [ax, ay, bx, by] = coordinates('Composites.chain', { xOffsetA, yOffsetA, xOffsetB, yOffsetB });
    const { bodies } = composite;
    for (let i = 1; i < bodies.length; i++) {
      const [bodyA, bodyB] = [bodies[i - 1], bodies[i]];
      const [a, b] = [sizeOf(bodyA), sizeOf(bodyB)];
      const pointA = { x: a.width * ax, y: a.height * ay };
      const pointB = { x: b.width * bx, y: b.height * by };
      link(composite, { bodyA, pointA, bodyB, pointB }, options);
    }
    composite.label += ' Chain';
    return composite;
  },

  mesh: function (composite, columns, rows, crossBrace, options) {
    ofType('Composites.mesh', 'composite', composite, 'composite');
    [columns, rows] = gridSize('Composites.mesh', columns, rows).map((count) => Math.max(Math.ceil(count), 0));
    const { bodies } = composite;
    if (columns * rows > bodies.length) {
      throw new RangeError(
        `Composites.mesh: ${columns} columns of ${rows} rows need more than ${bodies.length} bodies`,
      );
    }
    /** @type {(from: number, to: number) => void} */
    const join = (from, to) => link(composite, { bodyA: bodies[from], bodyB: bodies[to] }, options);
    for (let first = 0; first < columns * rows; first += columns) {
      const last = first + columns - 1;
      for (let at = first; at < last; at++) join(at, at + 1);
      for (let at = first; first > 0 && at <= last; at++) {
        join(at - columns, at);
        if (crossBrace && at > first) join(at - columns - 1, at);
        if (crossBrace && at < last) join(at - columns + 1, at);
      }
    }
    composite.label += ' Mesh';
    return composite;
  },

  pyramid: function (x, y, columns, rows, columnGap, rowGap, callback) {
    const caller = 'Composites.pyramid';
    [x, y, columns, rows, columnGap, rowGap] = gridLayout(caller, x, y, columns, rows, columnGap, rowGap);
    ofFunction(caller, 'callback', callback);
    const height = Math.min(rows, Math.ceil(columns / 2));
    return Composites.stack(x, y, columns, rows, columnGap, rowGap, (_, top, column, row, lastBody, index) => {
      const level = height - row;
      if (level < 0 || column < level || column > columns - 1 - level) return undefined;
      const width = lastBody ? sizeOf(lastBody).width : 0;
      // The first body was placed before any width was known.
      if (lastBody && index === 1)
        Body.translate(lastBody, { x: (column + (columns % 2 === 1 ? 1 : -1)) * width, y: 0 });
      return callback(x + column * width + column * columnGap, top, column, level, lastBody, index);
    });
  },

  newtonsCradle: function (x, y, number, size, length) {
    const caller = 'Composites.newtonsCradle';
    [x, y, size, length] = coordinates(caller, { x, y, size, length });
    const count = within(caller, 'number', Math.max(asNumber(number) || 0, 0), 0, MAX_CELLS);
    const cradle = Composite.create({ label: 'Newtons Cradle' });
    const options = { inertia: Infinity, restitution: 1, friction: 0, frictionAir: 0.0001, slop: 1 };
    for (let i = 0; i < count; i++) {
      const pointA = { x: x + i * (size * 1.9), y };
      const bodyB = Bodies.circle(pointA.x, y + length, size, options);
      Composite.addBody(cradle, bodyB);
      link(cradle, { pointA, bodyB });
    }
    return cradle;
  },

  car: function (x, y, width, height, wheelSize) {
    [x, y, width, height, wheelSize] = coordinates('Composites.car', { x, y, width, height, wheelSize });
    const collisionFilter = { group: Body.nextGroup(true) };
    const car = Composite.create({ label: 'Car' });
    const chamfer = { radius: height / 2 };
    const chassis = Bodies.rectangle(x, y, width, height, { collisionFilter, chamfer, density: 0.0002 });
    const axles = [20 - width / 2, width / 2 - 20];
    const wheels = axles.map((axle) => Bodies.circle(x + axle, y, wheelSize, { collisionFilter, friction: 0.8 }));
    for (const body of [chassis, ...wheels]) Composite.addBody(car, body);
    wheels.forEach((bodyA, i) => {
      link(car, { bodyA, bodyB: chassis, pointB: { x: axles[i], y: 0 }, stiffness: 1, length: 0 });
    });
    return car;
  },

  softBody: function (
    x,
    y,
    columns,
    rows,
    columnGap,
    rowGap,
    crossBrace,
    particleRadius,
    particleOptions,
    constraintOptions,
  ) {
    /** @type {import('clatter').IBodyDefinition} */
    const particle = Common.extend({ inertia: Infinity }, particleOptions);
    /** @type {ConstraintOptions} */
    const spring = Common.extend({ stiffness: 0.2, render: { type: 'line', anchors: false } }, constraintOptions);
    const softBody = Composites.stack(x, y, columns, rows, columnGap, rowGap, (left, top) =>
      Bodies.circle(left, top, particleRadius, particle),
    );
    Composites.mesh(softBody, columns, rows, crossBrace, spring);
    softBody.label = 'Soft Body';
    return softBody;
  },
};
