/** Phaser's `Body` and `Composite` functions, on Clatter's bodies. Its `Bodies` stays, so shapes are cut and placed exactly as they were. */
import { bodyStyle, measureCentre, naturalise, prepareBody } from './fields.js';

/** @typedef {import('clatter').Body} BodyType */
/** @typedef {import('./fork.js').ForkBody} ForkBody */
/** @typedef {import('./fork.js').Fork} Fork */
/** @typedef {import('./fork.js').Library} Library */

/** The option through which `Body.create` lets an add-on give a body its fields. */
const PREPARE = Symbol.for('clatter.prepareBody');
/** The option that makes a body which touches nothing, as one with no area does in the fork. Games use them as anchors. */
const IS_VOID = Symbol.for('clatter.isVoid');

/** Phaser undoes a sprite's scale by its inverse, so a sprite that shrinks to nothing keeps a speck of a body. */
const [LEAST_SCALE, GREATEST_SCALE] = [1e-6, 1e6];

/** @param {number} factor */
const undoable = (factor) =>
  Math.abs(factor) < LEAST_SCALE || Math.abs(factor) > GREATEST_SCALE
    ? Math.min(Math.max(Math.abs(factor), LEAST_SCALE), GREATEST_SCALE) * (factor < 0 ? -1 : 1)
    : factor;

/**
 * What `isSensor` does depends on whether the body has parts.
 * @param {BodyType} body
 */
function renewSensor(body) {
  if (body.isSensor) body.isSensor = true;
}

/**
 * Clatter draws a colour for each new body from `Common.random`, whose sequence belongs to the page's own programs.
 * @template Result
 * @param {Library} clatter
 * @param {() => Result} make
 */
export function keepingRandom({ Common }, make) {
  const { _seed } = Common;
  try {
    return make();
  } finally {
    Common._seed = _seed;
  }
}

/**
 * @param {Library} clatter
 * @param {Fork} fork
 */
export function bodyFunctions(clatter, fork) {
  /**
   * Phaser's versions differ from each other and from Clatter in a compound's inertia, and games are tuned on theirs.
   * @param {BodyType} body
   * @param {import('clatter').Vector[]} [arms] Where its parts lay before it was scaled. The fork measures each about there.
   */
  function takeInertia(body, arms = []) {
    const { isStatic, parts, position } = body;
    if (isStatic || body.inertia === Infinity || parts.length === 1) return;
    let { inertia } = fork.Body._totalProperties(body);
    for (let i = 1; i < arms.length; i++) {
      const { vertices, mass } = parts[i];
      const centre = clatter.Vector.add(position, arms[i]);
      const corners = vertices.map((vertex) => clatter.Vector.sub(vertex, centre));
      inertia += fork.Body._inertiaScale * fork.Vertices.inertia(corners, mass) - parts[i].inertia;
    }
    if (inertia > 0) clatter.Body.setInertia(body, inertia);
  }

  /** @param {BodyType} body */
  function forkBody(body) {
    naturalise(clatter, body);
    return /** @type {ForkBody} */ (body);
  }

  /**
   * Scales bodies in Clatter's way, and then gives them what the fork would.
   * @param {BodyType[]} bodies
   * @param {import('clatter').Vector} factors
   * @param {(x: number, y: number) => void} scale
   */
  function scaleAsFork(bodies, factors, scale) {
    const arms = bodies.map(({ parts, position }) => parts.map((part) => clatter.Vector.sub(part.position, position)));
    // A static body is released with the mass that it had before, and forces are tuned on that.
    const originals = bodies.flatMap(({ parts }) => parts.map((part) => ({ part, original: part._original })));
    scale(undoable(factors.x), undoable(factors.y));
    for (const { part, original } of originals) part._original = original;
    bodies.forEach((body, i) => {
      for (const part of /** @type {ForkBody[]} */ (forkBody(body).parts)) Object.assign(part.scale, factors);
      takeInertia(body, arms[i]);
    });
  }

  /** @type {Pick<Fork['Body'], 'create' | 'setParts' | 'scale'>} */
  const Body = {
    create: function (given) {
      const { render, gravityScale, ...options } = { ...given, [PREPARE]: prepareBody };
      const { vertices, parts } = options;
      if (Array.isArray(vertices)) {
        const isVoid = !parts && clatter.Vertices.area(vertices) === 0;
        options.position ||= isVoid ? vertices[0] : clatter.Vertices.centre(vertices);
        if (isVoid) Reflect.set(options, IS_VOID, true);
      }
      const body = keepingRandom(clatter, () => clatter.Body.create(options));
      body.render = clatter.Common.extend(bodyStyle(), render);
      if (gravityScale !== undefined) clatter.Common.extend(body, { gravityScale });
      measureCentre(clatter, forkBody(body));
      renewSensor(body);
      if (!options.inertia) takeInertia(body);
      return body;
    },

    setParts(body, parts, autoHull) {
      clatter.Body.setParts(body, parts, autoHull);
      if (body.parts.length > 1) measureCentre(clatter, forkBody(body));
      renewSensor(body);
      takeInertia(body);
    },

    scale(body, scaleX, scaleY, point) {
      scaleAsFork([body], { x: scaleX, y: scaleY }, (x, y) => clatter.Body.scale(body, x, y, point));
    },
  };

  // The first three notice lists that a restored snapshot has changed, and the rest move joints too.
  const { allBodies, allConstraints, allComposites, translate, rotate } = clatter.Composite;
  /** @type {Partial<Fork['Composite']>} */
  const Composite = {
    ...{ allBodies, allConstraints, allComposites, translate, rotate },
    scale(composite, scaleX, scaleY, point, recursive) {
      const bodies = (recursive ?? true) ? allBodies(composite) : composite.bodies;
      scaleAsFork(bodies, { x: scaleX, y: scaleY }, (x, y) =>
        clatter.Composite.scale(composite, x, y, point, recursive),
      );
      return composite;
    },
  };
  return { Body, Composite };
}
