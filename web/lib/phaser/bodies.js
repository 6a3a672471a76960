/** Phaser's `Body` module, on Clatter's bodies. Its `Bodies` stays, so shapes are cut and placed exactly as they were. */
import { bodyStyle, measureCentre, naturalise, prepareBody } from './fields.js';

/** @typedef {import('clatter').Body} BodyType */
/** @typedef {import('./fork.js').ForkBody} ForkBody */
/** @typedef {import('./fork.js').Fork} Fork */
/** @typedef {import('./fork.js').Library} Library */

/** The option through which `Body.create` lets an add-on give a body its fields. */
const PREPARE = Symbol.for('clatter.prepareBody');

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
   */
  function takeInertia(body) {
    if (body.isStatic || body.inertia === Infinity || body.parts.length === 1) return;
    const { inertia } = fork.Body._totalProperties(body);
    if (inertia > 0) clatter.Body.setInertia(body, inertia);
  }

  /** @param {BodyType} body */
  function forkBody(body) {
    naturalise(clatter, body);
    return /** @type {ForkBody} */ (body);
  }

  /** @type {Pick<Fork['Body'], 'create' | 'setParts' | 'scale'>} */
  const functions = {
    create: function (given) {
      const { render, gravityScale, ...options } = { ...given, [PREPARE]: prepareBody };
      if (!options.position && Array.isArray(options.vertices))
        options.position = clatter.Vertices.centre(options.vertices);
      const body = keepingRandom(clatter, () => clatter.Body.create(options));
      body.render = clatter.Common.extend(bodyStyle(), render);
      if (gravityScale !== undefined) clatter.Common.extend(body, { gravityScale });
      measureCentre(clatter, forkBody(body));
      if (!options.inertia) takeInertia(body);
      return body;
    },

    setParts(body, parts, autoHull) {
      clatter.Body.setParts(body, parts, autoHull);
      if (body.parts.length > 1) measureCentre(clatter, forkBody(body));
      takeInertia(body);
    },

    scale(body, scaleX, scaleY, point) {
      clatter.Body.scale(body, scaleX, scaleY, point);
      for (const part of /** @type {ForkBody[]} */ (forkBody(body).parts)) {
        part.scale.x = scaleX;
        part.scale.y = scaleY;
      }
      takeInertia(body);
    },
  };
  return functions;
}
