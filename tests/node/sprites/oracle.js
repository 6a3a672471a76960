/**
 * The oracle: sprites as plain objects, and collisions as a loop over all pairs in group order.
 * It shares no code with the add-on, and offers enough of the same names for one script to drive both.
 */
import { crossing, findPush, holdBack, overlaps, rebound } from './oracle-rules.js';

const newBody = () => ({
  x: 0.5,
  y: 0.5,
  hx: 0.5,
  hy: 0.5,
  round: false,
  wall: false,
  sx: 0.5,
  sy: 0.5,
  tx: 0.5,
  ty: 0.5,
});
const [A, B, WALL] = [newBody(), newBody(), newBody()];

/** Fills a body from a sprite, allowing for whatever the script has done to its position. */
function read(body, sprite) {
  const { position, left, step, travel } = sprite;
  const round = sprite.radius !== undefined;
  body.x = position.x + sprite.offset.x;
  body.y = position.y + sprite.offset.y;
  body.hx = round ? sprite.radius : sprite.width / 2;
  body.hy = round ? sprite.radius : sprite.height / 2;
  body.round = round;
  body.wall = !round && isWall(sprite);
  const shiftX = position.x - left.x;
  const shiftY = position.y - left.y;
  const shift = shiftX * shiftX + shiftY * shiftY;
  const stride = step.x * step.x + step.y * step.y;
  const nudged = stride > 0 && (shift <= 0.25 || 4 * shift <= stride);
  body.sx = nudged || shiftX === 0 ? step.x : 0;
  body.sy = nudged || shiftY === 0 ? step.y : 0;
  body.tx = nudged || shiftX === 0 ? travel.x + shiftX : 0;
  body.ty = nudged || shiftY === 0 ? travel.y + shiftY : 0;
  return body;
}

function isWall({ radius, width, height }) {
  const thickness = Math.min(width, height);
  return radius === undefined && Math.max(width, height) >= (thickness <= 2 ? 4 : 8 * thickness);
}

const isFence = (sprite) => isWall(sprite) && (sprite.immovable || (sprite.step.x === 0 && sprite.step.y === 0));

/** Pushes a sprite, then holds it back behind the walls that it has already met. */
function shove(sprite, body, dx, dy, { swept, atRest, walls }) {
  const moved = { x: 0, y: 0 };
  const move = (by) => {
    [body.x, body.tx, moved.x] = [body.x + by.dx, body.tx + by.dx, moved.x + by.dx];
    [body.y, body.ty, moved.y] = [body.y + by.dy, body.ty + by.dy, moved.y + by.dy];
  };
  move({ dx, dy });
  if (atRest && !sprite.started) body.tx = body.ty = 0;
  const fences = [...sprite.fences.flat(), ...walls].filter((wall) => wall !== sprite && !wall.removed);
  for (let round = 0; round < 3; round++) {
    let held = false;
    for (const wall of fences) {
      const back = holdBack(body, read(WALL, wall), swept && round < 2, round === 2);
      if (back) move(back);
      held ||= back !== null;
    }
    if (!held) break;
  }
  sprite.left.x = sprite.position.x += moved.x;
  sprite.left.y = sprite.position.y += moved.y;
  Object.assign(sprite.step, { x: body.sx, y: body.sy });
  Object.assign(sprite.travel, { x: body.tx, y: body.ty });
}

function respond(method, a, b, push, walls) {
  const bounces = method === 'bounce' || method === 'bounceOff';
  const fixedB = b.immovable || method === 'bounceOff';
  const how = { swept: push.swept, atRest: !A.tx && !A.ty && !B.tx && !B.ty, walls };
  if (method === 'displace' || (bounces && a.immovable && A.wall && crossing(B, A))) {
    if (!fixedB) shove(b, B, -push.dx, -push.dy, { ...how, walls: [] });
  } else if (!a.immovable) {
    shove(a, A, push.dx, push.dy, how);
  }
  a.touching.left ||= push.nx > 0;
  a.touching.right ||= push.nx < 0;
  a.touching.top ||= push.ny > 0;
  a.touching.bottom ||= push.ny < 0;
  if (bounces) rebound(a, b, fixedB, push);
}

/** A cheap first test, as any all-pairs loop would make. It allows for the whole of both paths. */
function isFar(body, { position, offset, left, travel, radius, width, height }) {
  const reachX =
    body.hx + Math.abs(body.tx) + (radius ?? width / 2) + Math.abs(travel.x) + Math.abs(position.x - left.x);
  if (Math.abs(body.x - position.x - offset.x) > reachX + 1) return true;
  const reachY =
    body.hy + Math.abs(body.ty) + (radius ?? height / 2) + Math.abs(travel.y) + Math.abs(position.y - left.y);
  return Math.abs(body.y - position.y - offset.y) > reachY + 1;
}

function scan(method, caller, target, callback) {
  const sides = [caller, target].map((source) => (Array.isArray(source) ? source : [source]));
  // Each side keeps its order for the whole call; sprites that a callback adds join the end.
  const [callers, targets] = sides.map((side) => [...side]);
  const solid = method !== 'overlap' && method !== 'displace';
  const walls = solid ? targets.filter(isFence) : [];
  const pushingWalls = [];
  let hit = false;
  for (const a of callers) {
    if (a.removed || !sides[0].includes(a)) continue;
    a.touching = { left: false, right: false, top: false, bottom: false };
    const pushes = method === 'displace' || (method.startsWith('bounce') && a.immovable);
    if (pushes && isFence(a) && pushingWalls.push(a) === 1) for (const b of targets) b.fences.push(pushingWalls);

    read(A, a);
    for (let slot = 0; slot < targets.length && !a.removed; slot++) {
      const b = targets[slot];
      if (b === a || b.removed) continue;
      if (isFar(A, b)) continue;
      read(B, b);
      const push = method === 'overlap' ? overlaps(A, B) : findPush(A, B);
      if (!push || (callback && !sides[1].includes(b))) continue;
      hit = true;
      const wallsPassed = walls.filter((wall) => targets.indexOf(wall) <= slot);
      if (push !== true) respond(method, a, b, push, wallsPassed);
      if (callback) {
        callback.call(a, a, b);
        callers.push(...sides[0].filter((sprite) => !callers.includes(sprite)));
        const newcomers = sides[1].filter((sprite) => !targets.includes(sprite));
        targets.push(...newcomers);
        if (solid) walls.push(...newcomers.filter(isFence));
      }
      read(A, a);
    }
    if (walls.length > 0) a.fences.push(walls);
  }
  return hit;
}

class PlainSprite {
  constructor(x, y, width, height) {
    this.position = { x, y };
    this.left = { x, y };
    this.velocity = { x: 0, y: 0 };
    this.step = { x: 0, y: 0 };
    this.travel = { x: 0, y: 0 };
    this.offset = { x: 0, y: 0 };
    this.width = width;
    this.height = height;
    this.radius = undefined;
    this.mass = this.restitution = 1;
    this.immovable = this.started = this.removed = false;
    this.touching = { left: false, right: false, top: false, bottom: false };
    this.fences = [];
    this.groups = [];
  }

  get collider() {
    return this;
  }

  setCollider(type, x, y, width, height) {
    this.offset = { x, y };
    if (type === 'circle') this.radius = width;
    else Object.assign(this, { radius: undefined, width, height });
  }

  update() {
    for (const axis of 'xy') {
      this.left[axis] = this.position[axis] += this.velocity[axis];
      this.step[axis] = this.travel[axis] = this.velocity[axis];
    }
    this.started = true;
    this.fences = [];
  }

  remove() {
    this.removed = true;
    for (const group of this.groups) group.remove(this);
  }
}

class PlainGroup extends Array {
  static [Symbol.species] = Array;

  add(sprite) {
    if (this.includes(sprite)) return;
    this.push(sprite);
    sprite.groups.push(this);
  }

  remove(sprite) {
    if (this.includes(sprite)) this.splice(this.indexOf(sprite), 1);
  }
}

for (const method of ['overlap', 'collide', 'displace', 'bounce', 'bounceOff']) {
  PlainSprite.prototype[method] = PlainGroup.prototype[method] = function (target, callback) {
    return scan(method, this, target, callback);
  };
}

export function newOracle() {
  const sprites = [];
  return {
    createVector: (x, y) => ({ x, y }),
    createGroup: () => new PlainGroup(),
    createSprite: (x, y, width, height) => sprites[sprites.push(new PlainSprite(x, y, width, height)) - 1],
    updateSprites: () => sprites.forEach((sprite) => sprite.removed || sprite.update()),
  };
}
