/** Makes bodies of the pieces that a cut leaves. */
import { settled } from '../../bridge/fields.js';
import { worldOutline } from '../../bridge/outline.js';
import { PROP_NAMES } from '../../bridge/props.js';
import { measureOutline } from '../../wasm/geometry.js';
import { appendSolid, sliceParts } from '../../wasm/parts.js';
import { cos, sin } from '../../wasm/trig.js';
import { Body } from '../body.js';
import { flagSharedEdges, piecesOf } from './bodies-compound.js';
import { movingMass } from './body-shape.js';
import { ofType, vector } from './check.js';

/** @typedef {import('clatter').Body} BodyType */
/** @typedef {import('clatter').Vector} VectorType */
/** @typedef {{ part: BodyType, vertices: VectorType[], isRound: boolean }} Outline */

/** px². A fragment that is smaller is left by rounding. */
const DUST = 1e-8;
/** How far a round part reaches beyond its vertices, at most, as a share of its radius. */
const BULGE = 0.05;

/** @type {(point: VectorType, angle: number) => VectorType} */
const turned = ({ x, y }, angle) => ({ x: x * cos(angle) - y * sin(angle), y: x * sin(angle) + y * cos(angle) });

/** @param {VectorType[]} vertices */
const flat = (vertices) => vertices.flatMap(({ x, y }) => [x, y]);

/**
 * The convex outlines of a body or a part.
 * @param {BodyType} part
 * @param {(point: VectorType) => VectorType} toLocal
 * @returns {Outline[]}
 */
function outlinesOf(part, toLocal) {
  const { points, count } = worldOutline(part);
  const vertices = Array.from({ length: count }, (_, i) => toLocal({ x: points[2 * i], y: points[2 * i + 1] }));
  if (settled(part).shape.radius > 0) return [{ part, vertices, isRound: true }];
  return piecesOf(vertices, 0, 0, true).map((piece) => ({ part, vertices: piece.vertices, isRound: false }));
}

/**
 * What a piece or its part keeps of a body or a part. A sprite would show the whole on each piece.
 * @param {BodyType} source
 * @returns {import('clatter').IBodyDefinition}
 */
function looksOf({ label, isSensor, render: { sprite, ...render } }) {
  return { label, isSensor, render };
}

/**
 * @param {BodyType} body
 * @param {Outline[]} outlines
 * @param {(part: BodyType) => number} densityOf
 * @returns {BodyType | null} In the body's own frame.
 */
function pieceOf(body, outlines, densityOf) {
  const { isStatic, collisionFilter, oneWay, slop } = body;
  const measured = outlines.map(({ part, vertices, isRound }) => {
    const { area, centreX, centreY } = measureOutline(flat(vertices));
    const { circleRadius, capsuleRadius } = part;
    const round = isRound && (circleRadius ? { circleRadius } : { capsuleRadius });
    return {
      ...looksOf(part),
      ...round,
      vertices,
      area,
      position: { x: centreX, y: centreY },
      density: densityOf(part),
    };
  });
  const parts = measured.filter(({ area, vertices }) => area > DUST || (isStatic && vertices.length === 2));
  if (parts.length === 0) return null;
  flagSharedEdges(parts);
  const { friction, restitution } = /** @type {BodyType} */ (movingMass(body));
  const shared = {
    ...Object.fromEntries(PROP_NAMES.map((name) => [name, settled(body).props[name]])),
    ...{ friction, restitution, slop, oneWay, isSleeping: false, collisionFilter: { ...collisionFilter } },
    ...(movingMass(body).inertia === Infinity && { inertia: Infinity }),
  };
  const piece = Body.create(
    parts.length === 1
      ? { ...shared, ...parts[0], label: body.label, isSensor: body.isSensor || parts[0].isSensor }
      : {
          ...shared,
          ...looksOf(body),
          parts: parts.map((part) => Body.create({ ...part, isStatic: part.area <= DUST })),
        },
  );
  return Object.assign(piece, { friction: body.friction, restitution: body.restitution, plugin: { ...body.plugin } });
}

/**
 * @param {BodyType} body
 * @param {VectorType} start
 * @param {VectorType} end
 * @returns {BodyType[]}
 */
export function slice(body, start, end) {
  ofType('Bodies.slice', 'body', body, 'body');
  const ends = [vector('Bodies.slice', 'start', start), vector('Bodies.slice', 'end', end)];
  const { x, y, angle, vx, vy, spin, layout } = settled(body);
  const [c, s] = [cos(angle), sin(angle)];
  /** @param {VectorType} point */
  const toLocal = (point) => ({ x: (point.x - x) * c + (point.y - y) * s, y: (point.y - y) * c - (point.x - x) * s });
  const parts = layout ? body.parts.slice(1) : [body];
  const outlines = parts.flatMap((part) => outlinesOf(part, toLocal));
  /** @type {number[]} */
  const list = [];
  for (const { part, vertices } of outlines)
    appendSolid(list, { points: flat(vertices), count: vertices.length, radius: BULGE * settled(part).shape.radius });

  // The body's mass may have been set apart from those of its parts.
  const total = parts.reduce((sum, part) => sum + movingMass(part).mass, 0);
  const { mass, density } = movingMass(body);
  /** @param {BodyType} part */
  const densityOf = (part) => ((mass / total) * movingMass(part).mass) / part.area || density;
  const pieces = sliceParts(list, toLocal(ends[0]), toLocal(ends[1])).flatMap((fragments) => {
    const kept = fragments.map(({ part, vertices, isWhole }) => {
      const outline = outlines[part];
      return { part: outline.part, vertices, isRound: isWhole && outline.isRound };
    });
    return pieceOf(body, kept, densityOf) ?? [];
  });
  for (const piece of pieces) {
    const arm = turned(piece.position, angle);
    Body.setAngle(piece, angle);
    Body.setPosition(piece, { x: x + arm.x, y: y + arm.y });
    Body.setVelocity(piece, { x: vx - spin * arm.y, y: vy + spin * arm.x });
    Body.setAngularVelocity(piece, spin);
  }
  return pieces.length > 1 ? pieces : [];
}
