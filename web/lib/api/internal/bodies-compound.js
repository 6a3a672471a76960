/** Bodies made of several parts: decomposed outlines and chains. */
import { MAX_VERTICES, decomposeOutline, measureOutline } from '../../wasm/geometry.js';
import { MAX_PARTS } from './body-shape.js';
import { Body } from '../body.js';
import { Common } from './common-core.js';
import { isConvex, sortClockwise, turnPoints } from './outlines.js';
import { array, flatten, tooManyVertices } from './vector-check.js';
import { optionsOf } from './lenient.js';

/** @typedef {import('clatter').Vector} VectorType */
/** @typedef {import('clatter').IBodyDefinition} BodiesOptions */
/** @typedef {{ vertices: (VectorType & { isInternal?: boolean })[], position: VectorType, area: number }} Piece */

/** poly-decomp takes seconds over an outline with more points than this, and then gives up. */
const MOST_TUNED = 1000;
/** In px²: a part smaller than this, and than a billionth of its outline, is left by rounding. */
const DUST = 1e-4;

/**
 * @param {string} caller
 * @param {string} name
 * @param {readonly VectorType[]} points
 */
function outlineOf(caller, name, points) {
  if (points?.length > MAX_VERTICES) throw tooManyVertices(caller, `${name} has ${points.length}, which is`);
  return flatten(caller, name, points);
}

/** @param {number[]} flat */
function pointsOf(flat) {
  const points = [];
  for (let i = 0; i < flat.length; i += 2) points.push({ x: flat[i], y: flat[i + 1] });
  return points;
}

/**
 * @param {Piece['vertices']} vertices
 * @returns {Piece}
 */
function pieceOf(vertices) {
  const { area, centreX, centreY } = measureOutline(flatten('Bodies.fromVertices', 'vertexSets', vertices));
  return { vertices, position: { x: centreX, y: centreY }, area: Math.abs(area) };
}

/**
 * A convex outline as one piece, with its vertices in Matter.js's order; otherwise null.
 * @param {number[]} flat
 */
function convexPieceOf(flat) {
  const points = pointsOf(flat);
  if (!isConvex(points)) return null;
  // A star's corners all turn one way too, but sorting them changes its area.
  const piece = pieceOf(sortClockwise(points));
  return Math.abs(Math.abs(measureOutline(flat).area) / piece.area - 1) < 1e-12 ? piece : null;
}

/**
 * The convex pieces of one or more outlines, where they were drawn.
 * @param {readonly VectorType[] | readonly (readonly VectorType[])[]} vertexSets
 * @param {number} minGap
 * @param {number} minTurn
 * @param {boolean} isStatic A static body may be a line or a point, as a short stroke of a pen is.
 * @returns {Piece[]}
 */
export function piecesOf(vertexSets, minGap, minTurn, isStatic) {
  const caller = 'Bodies.fromVertices';
  array(caller, 'vertexSets', vertexSets, 'points or of outlines');
  const isList = Array.isArray(vertexSets[0]);
  /** @type {Piece[]} */
  const pieces = [];
  for (const [i, outline] of /** @type {VectorType[][]} */ (isList ? vertexSets : [vertexSets]).entries()) {
    const name = isList ? `vertexSets[${i}]` : 'vertexSets';
    const flat = outlineOf(caller, name, outline);
    const whole = convexPieceOf(flat);
    const parts = whole ? [whole] : flat.length < 6 ? [] : decomposeOutline(flat, minGap, minTurn)?.map(pieceOf);
    if (!parts)
      throw new RangeError(`${caller}: ${name} is too intricate to cut into parts; does it keep crossing itself?`);
    const least = Math.min(DUST, 1e-9 * parts.reduce((sum, { area }) => sum + area, 1));
    for (const part of parts) if (part.area > least) pieces.push(part);
    if (pieces.length > MAX_PARTS) {
      throw new RangeError(`${caller}: vertexSets gives more than ${MAX_PARTS} parts, the limit for one body`);
    }
  }
  if (pieces.length) return pieces;
  const points = isStatic ? pointsOf(outlineOf(caller, 'vertexSets', vertexSets.flat())) : [];
  if (points.length) return [pieceOf(points)];
  throw new RangeError(`${caller}: vertexSets encloses no area; it needs three points that are not on one line`);
}

/**
 * Marks the edges that two pieces have in common, as where outlines were drawn side by side.
 * @param {Piece[]} pieces
 */
export function flagSharedEdges(pieces) {
  /** @type {Map<string, Piece['vertices'][number]>} */
  const starts = new Map();
  for (const { vertices } of pieces) {
    const keys = vertices.map(({ x, y }) => `${Math.round(100 * x)},${Math.round(100 * y)} `);
    vertices.forEach((vertex, i) => {
      const next = keys[(i + 1) % keys.length];
      const opposite = starts.get(next + keys[i]);
      if (opposite) opposite.isInternal = vertex.isInternal = true;
      starts.set(keys[i] + next, vertex);
    });
  }
}

/**
 * The options that the parts of a compound share with it. The rest describe the whole alone.
 * @param {BodiesOptions} options
 */
function forParts({ id, position, angle, mass, inertia, velocity, angularVelocity, force, torque, ...shared }) {
  return shared;
}

/** @param {Piece[]} pieces */
function centreOf(pieces) {
  const total = pieces.reduce((sum, { area }) => sum + area, 0);
  /** @param {'x' | 'y'} axis */
  const along = (axis) => pieces.reduce((sum, piece) => sum + piece.area * piece.position[axis], 0) / total;
  return { x: along('x'), y: along('y') };
}

/**
 * One body of the pieces, with the centre of their area at a position.
 * @param {Piece[]} pieces
 * @param {VectorType} position
 * @param {BodiesOptions} options
 */
export function bodyOfPieces(pieces, position, options) {
  position = { ...position, ...optionsOf(options.position) };
  if (pieces.length === 1) return Body.create({ ...options, position, vertices: pieces[0].vertices });

  const { x: centreX, y: centreY } = centreOf(pieces);
  const shared = forParts(options);
  const parts = pieces.map(({ vertices, position: { x, y } }) =>
    Body.create({ ...shared, vertices, position: { x: x - centreX + +position.x, y: y - centreY + +position.y } }),
  );
  // Static parts would all weigh the same when the centre is found. The whole makes them static again.
  if (options.isStatic) for (const part of parts) Body.setStatic(part, false);
  return Body.create({ ...options, parts });
}

/**
 * @typedef {object} PolyDecomp
 * @property {(ring: number[][]) => void} makeCCW
 * @property {(ring: number[][], angle: number) => void} removeCollinearPoints
 * @property {(ring: number[][], gap: number) => void} [removeDuplicatePoints]
 * @property {(ring: number[][]) => number[][][]} [quickDecomp]
 */

/**
 * Matter.js centres a static body on the plain mean of the chunks that poly-decomp cuts, which can be a hundred px from
 * its centre of area, and levels are laid out by eye to suit. So a program's own poly-decomp is asked for that point.
 * @param {import('clatter').Body} body Made of the pieces. Its shape moves, and its position stays.
 * @param {Piece[]} pieces
 * @param {readonly VectorType[] | readonly (readonly VectorType[])[]} vertexSets
 * @param {number | boolean} [minTurn] This and the next two are as given to `Bodies.fromVertices`, with Matter.js's defaults.
 * @param {number} [minArea]
 * @param {number | boolean} [minGap]
 */
export function placeAsTuned(body, pieces, vertexSets, minTurn = 0.01, minArea = 10, minGap = 0.01) {
  const decomp = /** @type {PolyDecomp | undefined} */ (Common.getDecomp());
  const outlines = /** @type {VectorType[][]} */ (Array.isArray(vertexSets[0]) ? vertexSets : [vertexSets]);
  if (!decomp?.quickDecomp || outlines.some((outline) => outline.length > MOST_TUNED || isConvex(outline))) return;
  const chunks = [];
  for (const outline of outlines) {
    const ring = outline.map(({ x, y }) => [+x, +y]);
    if (ring.length < 3) continue;
    decomp.makeCCW(ring);
    if (minTurn) decomp.removeCollinearPoints(ring, +minTurn);
    if (minGap) decomp.removeDuplicatePoints?.(ring, +minGap);
    for (const chunk of decomp.quickDecomp(ring)) {
      const piece = pieceOf(pointsOf(chunk.flat()));
      if (piece.area > 0 && piece.area >= minArea) chunks.push({ ...piece, area: 1 });
    }
  }
  if (chunks.length === 0) return;
  const position = { ...body.position };
  const [ours, theirs] = [centreOf(pieces), centreOf(chunks)];
  const shift = { x: ours.x - theirs.x, y: ours.y - theirs.y };
  turnPoints('Bodies.fromVertices', 'vertexSets', [shift], body.angle, { x: 0, y: 0 });
  Body.translate(body, shift);
  Body.setCentre(body, position);
}

/**
 * A static body of one segment for each pair of neighbouring points.
 * @param {readonly VectorType[]} points
 * @param {boolean} loop
 * @param {BodiesOptions} options
 */
export function bodyOfSegments(points, loop, options) {
  const caller = 'Bodies.chain';
  const corners = pointsOf(outlineOf(caller, 'points', points));
  if (loop && corners.length > 2) corners.push(corners[0]);
  const segments = corners.slice(1).flatMap((to, i) => {
    const from = corners[i];
    const position = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
    // A closing point that was computed, not copied, misses the first by rounding.
    return Math.abs(to.x - from.x) + Math.abs(to.y - from.y) > 1e-6 ? [{ position, vertices: [from, to] }] : [];
  });
  if (segments.length === 0) throw new RangeError(`${caller}: points must hold at least two different points`);
  const shared = forParts(options);
  return Body.create({ ...options, parts: segments.map((segment) => Body.create({ ...shared, ...segment })) });
}
