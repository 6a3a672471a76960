/** The package's entry: the `Matter` namespace as the default export, and each of its members by name. */
import { Axes } from './api/axes.js';
import { Bodies } from './api/bodies.js';
import { Body } from './api/body.js';
import { Bounds } from './api/bounds.js';
import { Character } from './api/character.js';
import { Collision } from './api/collision.js';
import { Common } from './api/common.js';
import { Composite } from './api/composite.js';
import { Composites } from './api/composites.js';
import { Constraint } from './api/constraint.js';
import { Contact } from './api/contact.js';
import { Detector } from './api/detector.js';
import { Engine } from './api/engine.js';
import { Events } from './api/events.js';
import { Grid } from './api/grid.js';
import { Joint } from './api/joint.js';
import { Liquid } from './api/liquid.js';
import { Pair } from './api/pair.js';
import { Pairs } from './api/pairs.js';
import { Plugin } from './api/plugin.js';
import { Query } from './api/query.js';
import { Resolver } from './api/resolver.js';
import { SAT } from './api/sat.js';
import { Sleeping } from './api/sleeping.js';
import { Svg } from './api/svg.js';
import { Vector } from './api/vector.js';
import { Vertices } from './api/vertices.js';
import { World } from './api/world.js';
import { MouseConstraint } from './view/mouse-constraint.js';
import { Mouse } from './view/mouse.js';
import { Render } from './view/render.js';
import { Runner } from './view/runner.js';

export const name = 'matter-js';

export const version = '0.20.0';

export const clatterVersion = '0.1.0';

/** @type {typeof import('clatter').uses} */
export const uses = [];
/** @type {typeof import('clatter').used} */
export const used = [];

/** @type {typeof import('clatter').use} */
export function use(...plugins) {
  Plugin.use(Matter, plugins);
}

/** @type {typeof import('clatter').before} */
export function before(path, func) {
  return Common.chainPathBefore(Matter, withoutNamespace(path), func);
}

/** @type {typeof import('clatter').after} */
export function after(path, func) {
  return Common.chainPathAfter(Matter, withoutNamespace(path), func);
}

/** @param {string} path */
function withoutNamespace(path) {
  return typeof path === 'string' ? path.replace(/^(Matter|Clatter)\./, '') : path;
}

// Engine cannot import Runner, which knows the DOM, so its old name for Runner.run is attached here.
Object.assign(Engine, {
  /** @param {Parameters<typeof Runner.run>} args */
  run: function (...args) {
    return Runner.run(...args);
  },
});

const Matter = {
  name,
  version,
  clatterVersion,
  uses,
  used,
  use,
  before,
  after,
  Axes,
  Bodies,
  Body,
  Bounds,
  Character,
  Collision,
  Common,
  Composite,
  Composites,
  Constraint,
  Contact,
  Detector,
  Engine,
  Events,
  Grid,
  Joint,
  Liquid,
  Mouse,
  MouseConstraint,
  Pair,
  Pairs,
  Plugin,
  Query,
  Render,
  Resolver,
  Runner,
  SAT,
  Sleeping,
  Svg,
  Vector,
  Vertices,
  World,
};

export {
  Axes,
  Bodies,
  Body,
  Bounds,
  Character,
  Collision,
  Common,
  Composite,
  Composites,
  Constraint,
  Contact,
  Detector,
  Engine,
  Events,
  Grid,
  Joint,
  Liquid,
  Mouse,
  MouseConstraint,
  Pair,
  Pairs,
  Plugin,
  Query,
  Render,
  Resolver,
  Runner,
  SAT,
  Sleeping,
  Svg,
  Vector,
  Vertices,
  World,
};
export default Matter;
