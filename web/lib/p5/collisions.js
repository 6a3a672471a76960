/** One call of overlap, collide, displace or bounce: each caller against each target, in group order. */
import { show } from '../api/internal/check.js';
import { Grid } from './grid.js';
import { isGroup, isSprite } from './kinds.js';
import { addFences, apply, isFence, load, test } from './meet.js';
import { warn, wrongArgument } from './messages.js';
import { Roster } from './roster.js';
import { CLT } from '../wasm/layouts.js';
import { Action, FIRST } from '../wasm/sprites.js';

/** @typedef {import('./sprite.js').Sprite} Sprite */
/** @typedef {import('./group.js').Group} Group */
/** @typedef {(this: Sprite, sprite: Sprite, other: Sprite) => unknown} Callback */
/** @typedef {keyof ACTIONS} Method */

const ACTIONS = { ...Action, isTouching: Action.overlap, bounceOff: Action.bounce };

/** A grid pays for itself from this many sprites on each side, and this many pairs. */
const GRID_SIDE = 6;
const GRID_PAIRS = 400;

class Pass {
  /**
   * @param {Method} method
   * @param {Sprite | Group} caller
   * @param {Sprite | Group} target
   * @param {Callback | undefined} callback
   */
  constructor(method, caller, target, callback) {
    this.action = ACTIONS[method];
    this.holdsTarget = method === 'bounceOff';
    this.callback = callback;
    this.callers = new Roster(caller);
    this.targets = target === caller ? this.callers : new Roster(target);
    /** @type {Grid | undefined} */
    this.grid = undefined;
    /** The walls among the targets, their slots, and how many targets have been looked through for them. */
    this.walls = /** @type {Sprite[]} */ ([]);
    this.wallSlots = /** @type {number[]} */ ([]);
    this.surveyed = 0;
    /** The walls among the callers that have begun their turn. */
    this.pushingWalls = /** @type {Sprite[]} */ ([]);
  }

  run() {
    const callers = this.callers.members;
    const targets = this.targets.members;
    this.findWalls();
    if (Math.min(callers.length, targets.length) >= GRID_SIDE && callers.length * targets.length >= GRID_PAIRS) {
      const watching = this.callback !== undefined || this.callers.mayShare || this.targets.mayShare;
      this.grid = new Grid(targets, watching);
    }
    let hit = false;
    try {
      for (let slot = 0; slot < callers.length; slot++) {
        if (this.callers.holds(slot) && this.takeTurn(callers[slot])) hit = true;
      }
    } finally {
      this.grid?.close();
    }
    return hit;
  }

  findWalls() {
    if (this.action !== Action.collide && this.action !== Action.bounce) return;
    const { members } = this.targets;
    for (; this.surveyed < members.length; this.surveyed++) {
      if (!isFence(members[this.surveyed])) continue;
      this.walls.push(members[this.surveyed]);
      this.wallSlots.push(this.surveyed);
    }
  }

  /**
   * A wall that does the pushing holds its targets back from then on, just as if they had collided with it.
   * @param {Sprite} a
   */
  offerAsWall(a) {
    const pushes = this.action === Action.displace || (this.action === Action.bounce && a.immovable);
    if (!pushes || !isFence(a) || this.pushingWalls.push(a) > 1) return;
    for (const target of this.targets.members) addFences(target, this.pushingWalls);
  }

  /** @param {Sprite} a */
  takeTurn(a) {
    const { action, grid, targets, wallSlots } = this;
    const { members } = targets;
    const { touching } = a;
    touching.left = touching.right = touching.top = touching.bottom = false;
    this.offerAsWall(a);

    let hit = false;
    let wallsPassed = 0;
    let able = !grid?.isClear(a, action) && load(FIRST, a);
    for (let slot = 0; able; slot++) {
      if (grid) slot = grid.next(a, slot, action);
      if (slot >= members.length) break;
      const b = members[slot];
      const result = b === a ? 0 : test(b, action, this.holdsTarget);
      if (result === 0) continue;
      if (this.callback === undefined || targets.holds(slot)) {
        hit = true;
        while (wallsPassed < wallSlots.length && wallSlots[wallsPassed] <= slot) wallsPassed++;
        apply(a, b, action, result, this.walls, wallsPassed);
        this.afterHit(a, b, result);
      }
      able = load(FIRST, a);
    }
    if (this.walls.length > 0) addFences(a, this.walls);
    return hit;
  }

  /**
   * @param {Sprite} a
   * @param {Sprite} b
   * @param {number} result
   */
  afterHit(a, b, result) {
    if (result & CLT.SPRITE_MOVED_A) this.grid?.follow(a);
    if (result & CLT.SPRITE_MOVED_B) this.grid?.follow(b);
    if (this.callback) {
      this.callback.call(a, a, b);
      this.callers.admit();
      this.targets.admit();
      this.findWalls();
    }
    if (this.grid?.watching) this.grid.catchUp();
  }
}

/**
 * @param {Method} method
 * @param {Sprite | Group} caller
 * @param {unknown} target
 * @param {unknown} [callback]
 * @returns {boolean} Whether any pair hit.
 */
export function runCollisions(method, caller, target, callback) {
  const first = isSprite(caller) ? caller : caller[0];
  // An empty group asks nothing of its target, which a sketch may not have made yet.
  if (first === undefined) return false;
  if (!(isSprite(target) || isGroup(target))) {
    throw wrongArgument(method, 'the target must be a sprite or a group', target);
  }
  if (callback && typeof callback !== 'function') {
    warn(first._stage, `${method}: the callback must be a function, not ${show(callback)}. Give its name without ().`);
  }
  if (isSprite(caller)) {
    const { touching } = caller;
    touching.left = touching.right = touching.top = touching.bottom = false;
  }
  const onHit = typeof callback === 'function' ? /** @type {Callback} */ (callback) : undefined;
  return new Pass(method, caller, target, onHit).run();
}
