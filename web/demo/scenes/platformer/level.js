/** The level, from left to right: a hill, ledges, stairs, a ferry, a crate to climb, a lift, and ledges up to the flag. */
import { Bodies, Vertices } from 'clatter';
import { cream, filled, violet } from '../../kit/palette.js';
import { points } from '../../kit/pen.js';
import { wall } from '../../kit/walls.js';

export const LEVEL_WIDTH = 3900;
export const BOTTOM = 640;

/** Where the hero comes back after a fall: the last one that it has passed. */
export const CHECKPOINTS = points(120, 430, 1280, 340, 1820, 430, 2500, 280, 2860, 30);

/** The top edges of the islands. */
export const SKYLINES = [
  points(0, 460, 350, 460, 550, 380, 650, 380, 800, 460, 1000, 460).concat(
    [0, 1, 2, 3, 4, 5].flatMap((stair) =>
      points(1000 + stair * 36, 446 - stair * 14, 1036 + stair * 36, 446 - stair * 14),
    ),
    points(1350, 376),
  ),
  points(1750, 460, 2300, 460, 2300, 310, 2600, 310),
  points(2740, 60, 3000, 60, 3000, 460, 3520, 460, 3520, 60, LEVEL_WIDTH, 60),
];

/** Each edge of a skyline is the top of one block. @param {import('clatter').Vector[]} skyline */
const blocksUnder = (skyline) =>
  skyline.slice(1).flatMap((to, index) => {
    const from = skyline[index];
    if (from.x === to.x) return [];
    const outline = [from, to, { x: to.x, y: BOTTOM }, { x: from.x, y: BOTTOM }];
    const { x, y } = Vertices.centre(outline);
    return Bodies.fromVertices(x, y, [outline], {
      label: 'ground',
      isStatic: true,
      render: { fillStyle: '#6b4a3a', strokeStyle: '#6b4a3a', lineWidth: 1.5 },
    });
  });

export function createLevel() {
  const ends = [-50, LEVEL_WIDTH + 50].map((x) => wall(x, 0, 100, 2000));
  // oneWay points out of the solid side: here, upwards.
  const ledges = points(900, 360, 900, 262, 3400, 360, 3290, 260, 3420, 160).map(({ x, y }) =>
    wall(x, y + 6, 150, 12, { label: 'ledge', oneWay: { x: 0, y: -1 }, chamfer: { radius: 4 }, render: filled(cream) }),
  );
  const lifts = [
    { label: 'ferry', from: { x: 1418, y: 385 }, to: { x: 1682, y: 385 } },
    { label: 'lift', from: { x: 2670, y: 319 }, to: { x: 2670, y: 69 } },
  ].map(({ label, from, to }) => ({
    from,
    to,
    body: Bodies.rectangle(from.x, from.y, 130, 18, {
      label,
      isKinematic: true,
      chamfer: { radius: 4 },
      render: filled(violet),
    }),
  }));
  const crates = points(2040, 432, 3130, 432, 3130, 376).map((home) => ({
    home,
    body: Bodies.rectangle(home.x, home.y, 56, 56, {
      label: 'crate',
      chamfer: { radius: 3 },
      render: filled('#e9a95b'),
    }),
  }));
  const sensor = { isStatic: true, isSensor: true, render: { visible: false } };
  const coins = points(
    280,
    425,
    450,
    385,
    600,
    345,
    900,
    325,
    900,
    227,
    1110,
    365,
    1500,
    340,
    1600,
    340,
    1920,
    425,
    2450,
    275,
    2670,
    160,
    2870,
    25,
    3060,
    425,
    3290,
    225,
    3420,
    125,
  ).map(({ x, y }) => Bodies.circle(x, y, 13, { ...sensor, label: 'coin' }));
  const flag = Bodies.rectangle(3780, -40, 20, 200, { ...sensor, label: 'flag' });

  const moving = [...lifts, ...crates].map(({ body }) => body);
  return {
    bodies: [...SKYLINES.flatMap(blocksUnder), ...ends, ...ledges, ...moving, ...coins, flag],
    lifts,
    crates,
    coins,
    flag,
  };
}
