/** The pinball table's bodies and joints. */
import { Bodies, Composite, Joint, Vector, Vertices } from 'clatter';
import { points } from '../../kit/pen.js';

export const LANE = { x: 441, y: 690 }; // Where the ball waits for the plunger.
export const MIDDLE = 221;
const FLIPPER_LENGTH = 80;
const FLIPPER_DROOP = 0.5; // radians

/** @param {{ x: number, y: number }[]} path */
const mirrored = (path) => path.map(({ x, y }) => ({ x: 2 * MIDDLE - x, y }));

/** @param {number} side -1 for the left one, 1 for the right. */
function createFlipper(side) {
  const point = { x: MIDDLE + side * 90, y: 660 };
  const angle = -side * FLIPPER_DROOP;
  const { x, y } = Vector.add(point, Vector.rotate({ x: -side * (FLIPPER_LENGTH / 2 - 8), y: 0 }, angle));
  const body = Bodies.capsule(x, y, FLIPPER_LENGTH, 8, {
    label: 'flipper',
    angle,
    density: 0.02,
    collisionFilter: { group: -1 },
  });
  const limits = { min: Math.min(0, side), max: Math.max(0, side) };
  return { body, point, upwards: side, hinge: Joint.hinge({ bodyB: body, point, limits }) };
}

export function createTable() {
  const dome = Array.from({ length: 49 }, (_, at) =>
    Vector.add({ x: 240, y: 265 }, Vector.rotate({ x: -220, y: 0 }, (at / 48) * Math.PI)),
  );
  const leftSide = points(130, 652, 20, 576, 20, 400, 78, 336, 52, 328, 33, 313, 23, 293, 20, 275);
  const rails = [[...leftSide, ...dome, ...points(460, 700, 422, 700, 422, 275)], mirrored(leftSide)];
  const kickerOutline = points(58, 512, 122, 603, 58, 561);

  const fixed = { isStatic: true, collisionFilter: { group: -1 } };
  // The ball passes up through the gate, and cannot come back down the lane.
  const gate = Bodies.rectangle(441, 260, 48, 4, {
    ...fixed,
    angle: -0.7,
    oneWay: Vector.rotate({ x: 0, y: -1 }, -0.7),
  });
  const bumpers = points(162, 262, 280, 262, MIDDLE, 352).map(({ x, y }) =>
    Bodies.circle(x, y, 27, { ...fixed, label: 'bumper' }),
  );
  const kickers = [kickerOutline, mirrored(kickerOutline)].map((outline) => {
    const { x, y } = Vertices.centre(outline);
    return Bodies.fromVertices(x, y, [outline], { ...fixed, label: 'kicker' });
  });
  const letters = Array.from({ length: 7 }, (_, index) => {
    const { x, y } = Vector.add({ x: MIDDLE + 4, y: 300 }, Vector.rotate({ x: 0, y: -152 }, (index - 3) * 0.46));
    return Bodies.circle(x, y, 18, { ...fixed, label: 'letter', isSensor: true });
  });
  const flippers = [-1, 1].map(createFlipper);

  const composite = Composite.create({ label: 'table' });
  Composite.add(composite, [
    ...rails.map((rail) => Bodies.chain(rail, fixed)),
    gate,
    ...bumpers,
    ...kickers,
    ...letters,
  ]);
  for (const { body, hinge } of flippers) Composite.add(composite, [body, hinge]);
  return { composite, rails, gate, bumpers, kickers, letters, flippers };
}
