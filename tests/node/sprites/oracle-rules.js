/**
 * The pair rules in plain JavaScript, for the oracle. A body is { x, y, hx, hy, round, wall, sx, sy, tx, ty }:
 * centre, half size, shape, the last update's step, and the path travelled. A push is { dx, dy, nx, ny, swept }.
 */
const SLOP = 1e-9;
const { abs, sqrt, max, min } = Math;
const signed = (size, like) => (like < 0 || Object.is(like, -0) ? -size : size);

const radiusOf = (a, b) => (a.round ? a.hx : 0) + (b.round ? b.hx : 0);
const coreX = (a, b) => (a.round ? 0 : a.hx) + (b.round ? 0 : b.hx);
const coreY = (a, b) => (a.round ? 0 : a.hy) + (b.round ? 0 : b.hy);

/** The same body with x and y exchanged, so that a rule is written for one axis only. */
const flip = (s) => ({ ...s, x: s.y, y: s.x, hx: s.hy, hy: s.hx, sx: s.sy, sy: s.sx, tx: s.ty, ty: s.tx });
const flipPush = (push) => push && { dx: push.dy, dy: push.dx, nx: push.ny, ny: push.nx, swept: push.swept };

export function overlaps(a, b) {
  const gapX = max(0, abs(a.x - b.x) - coreX(a, b));
  const gapY = max(0, abs(a.y - b.y) - coreY(a, b));
  if (!a.round && !b.round) return gapX === 0 && gapY === 0;
  return gapX * gapX + gapY * gapY < radiusOf(a, b) * radiusOf(a, b);
}

/** The ordinary push, with A's centre at (x, y) from B's. */
function pushAt(a, b, x, y) {
  const radius = radiusOf(a, b);
  const gapX = abs(x) - coreX(a, b);
  const gapY = abs(y) - coreY(a, b);
  if (gapX > radius || gapY > radius) return null;
  const outX = gapX > 0 ? signed(gapX, x) : 0;
  const outY = gapY > 0 ? signed(gapY, y) : 0;
  const distance = sqrt(outX * outX + outY * outY);
  let [nx, ny, depth] = [outX / distance, outY / distance, radius - distance];
  if (distance === 0)
    [nx, ny, depth] = gapX >= gapY ? [x <= 0 ? -1 : 1, 0, radius - gapX] : [0, y >= 0 ? 1 : -1, radius - gapY];
  return depth > SLOP ? { dx: nx * depth, dy: ny * depth, nx, ny, swept: false } : null;
}

function enterCircle(x, y, mx, my, radius) {
  const approach = -(x * mx + y * my);
  const excess = x * x + y * y - radius * radius;
  const discriminant = approach * approach - (mx * mx + my * my) * excess;
  if (approach <= 0 || discriminant <= 0) return null;
  const time = excess > 0 ? (approach - sqrt(discriminant)) / (mx * mx + my * my) : 0;
  return time < 1 ? { nx: (x + time * mx) / radius, ny: (y + time * my) / radius } : null;
}

function timeIn(from, move, reach) {
  if (move === 0) return abs(from) >= reach - SLOP ? Infinity : -Infinity;
  return (-signed(reach, move) - from) / move;
}

const timeOut = (from, move, reach) =>
  move === 0 ? Infinity : (signed(reach, move) - signed(SLOP, move) - from) / move;

/** The normal where A's path, relative to B, enters B. */
function entry(a, b, mx, my) {
  const x = a.x - b.x - mx;
  const y = a.y - b.y - my;
  const start = pushAt(a, b, x, y);
  if (start) {
    const half = abs(start.ny) > abs(start.nx) ? max(a.hy, b.hy) : max(a.hx, b.hx);
    return mx * start.nx + my * start.ny < 0 && start.dx * start.nx + start.dy * start.ny < half ? start : null;
  }
  const radius = radiusOf(a, b);
  const inX = timeIn(x, mx, coreX(a, b) + radius);
  const inY = timeIn(y, my, coreY(a, b) + radius);
  const out = min(timeOut(x, mx, coreX(a, b) + radius), timeOut(y, my, coreY(a, b) + radius));
  if (max(inX, inY) >= min(out, 1) || out <= 0) return null;
  const atX = x + max(inX, inY, 0) * mx;
  const atY = y + max(inX, inY, 0) * my;
  if (radius > 0 && abs(atX) >= coreX(a, b) && abs(atY) >= coreY(a, b)) {
    return enterCircle(x - signed(coreX(a, b), atX), y - signed(coreY(a, b), atY), mx, my, radius);
  }
  return inY > inX ? { nx: 0, ny: -Math.sign(my) } : { nx: -Math.sign(mx), ny: 0 };
}

function ordinaryAgrees(a, b, normal) {
  const push = pushAt(a, b, a.x - b.x, a.y - b.y);
  return push !== null && push.nx * normal.nx + push.ny * normal.ny > 0;
}

const isFastX = (a, b) => abs(a.sx - b.sx) >= (b.round ? b.hx : 2 * b.hx);
const depthX = (a, b, side) => coreX(a, b) + radiusOf(a, b) - side * (a.x - b.x);

function besideX(a, b, side) {
  const depth = depthX(a, b, side);
  return depth > SLOP ? { dx: side * (isFastX(a, b) ? depth + 1 : depth), dy: 0, nx: side, ny: 0, swept: true } : null;
}

function sweepX(a, b, side, agrees) {
  const speed = abs(a.sx - b.sx);
  const deep = speed > b.hx && depthX(a, b, side) > b.hx;
  return speed > 0 && (isFastX(a, b) || deep) && !(a.sx === 0 && agrees) ? besideX(a, b, side) : null;
}

/** A body's path as seen from an upright wall. */
function approach(body, wall) {
  const toX = body.x - wall.x;
  const toY = body.y - wall.y;
  const fromX = toX - (body.tx - wall.tx);
  const fromY = toY - (body.ty - wall.ty);
  const side = fromX > 0 ? 1 : -1;
  const [from, to] = [side * fromX, side * toX];
  const reaches = (line) =>
    to <= line && from > to && abs(fromY + ((from - line) / (from - to)) * (toY - fromY)) < wall.hy + body.hy - SLOP;
  return { side, from, to, reaches, crosses: from > 0 && reaches(0) };
}

/** The side from which the body crossed the wall's middle line, or 0. */
export function crossing(body, wall) {
  const path = wall.hy < wall.hx ? approach(flip(body), flip(wall)) : approach(body, wall);
  return path.crosses ? path.side : 0;
}

function sweepCircles(a, b, mx, my) {
  const speedSquared = (a.sx - b.sx) * (a.sx - b.sx) + (a.sy - b.sy) * (a.sy - b.sy);
  const normal = speedSquared > 0 && speedSquared >= b.hx * b.hx && entry(a, b, mx, my);
  if (!normal || (a.sx === 0 && a.sy === 0 && ordinaryAgrees(a, b, normal))) return null;
  const { nx, ny } = normal;
  const radius = radiusOf(a, b);
  if (radius - ((a.x - b.x) * nx + (a.y - b.y) * ny) <= SLOP) return null;
  return { dx: nx * (radius + 1) - (a.x - b.x), dy: ny * (radius + 1) - (a.y - b.y), nx, ny, swept: true };
}

function sweep(a, b) {
  const mx = a.tx - b.tx;
  const my = a.ty - b.ty;
  if (mx === 0 && my === 0) return null;
  if (a.round && b.round) return sweepCircles(a, b, mx, my);
  const normal = entry(a, b, mx, my);
  if (normal) {
    const agrees = ordinaryAgrees(a, b, normal);
    const push =
      normal.ny * my < normal.nx * mx
        ? flipPush(sweepX(flip(a), flip(b), normal.ny > 0 ? 1 : -1, agrees))
        : sweepX(a, b, normal.nx > 0 ? 1 : -1, agrees);
    if (push) return push;
  }
  const overB = b.wall ? crossing(a, b) : 0;
  const side = overB || (a.wall ? -crossing(b, a) : 0);
  if (!side) return null;
  const wall = overB ? b : a;
  return wall.hy < wall.hx ? flipPush(besideX(flip(a), flip(b), side)) : besideX(a, b, side);
}

export const findPush = (a, b) => sweep(a, b) ?? pushAt(a, b, a.x - b.x, a.y - b.y);

/** The move that keeps a pushed body on its own side of a wall, or null. */
export function holdBack(body, wall, tight, retrace) {
  if (wall.hy < wall.hx) return flipPush(holdBack(flip(body), flip(wall), tight, retrace));
  const { side, from, to, reaches, crosses } = approach(body, wall);
  const clearance = wall.hx + body.hx;
  if (!crosses && !(tight && from > clearance - SLOP && reaches(clearance - SLOP))) return null;
  if (!retrace) return { dx: side * (clearance - to), dy: 0 };
  const share = (min(from, clearance) - to) / (from - to);
  return { dx: -share * (body.tx - wall.tx), dy: -share * (body.ty - wall.ty) };
}

/** Changes the velocities of two sprites; `fixedB` stands in for B's `immovable`. */
export function rebound(a, b, fixedB, { nx, ny }) {
  const total = a.mass + b.mass;
  if (a.radius !== undefined && b.radius !== undefined) {
    const parting = (a.velocity.x - b.velocity.x) * nx + (a.velocity.y - b.velocity.y) * ny;
    if (parting >= 0) return;
    const changeA = a.restitution * (a.immovable ? 0 : fixedB ? 2 : (2 * b.mass) / total) * parting;
    const changeB = b.restitution * (fixedB ? 0 : a.immovable ? 2 : (2 * a.mass) / total) * parting;
    a.velocity.x -= changeA * nx;
    a.velocity.y -= changeA * ny;
    b.velocity.x += changeB * nx;
    b.velocity.y += changeB * ny;
    return;
  }
  const axis = abs(nx) > abs(ny) ? 'x' : 'y';
  const [va, vb] = [a.velocity[axis], b.velocity[axis]];
  if (abs(nx) === abs(ny) || (va - vb) * (axis === 'x' ? nx : ny) > 0) return;
  if (!a.immovable)
    a.velocity[axis] = a.restitution * (fixedB ? vb - va : ((a.mass - b.mass) * va + 2 * b.mass * vb) / total);
  if (!fixedB)
    b.velocity[axis] = b.restitution * (a.immovable ? va - vb : ((b.mass - a.mass) * vb + 2 * a.mass * va) / total);
}
