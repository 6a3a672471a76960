/** The platformer's pictures, besides the plain shapes that Render draws. */
import { amber, coral, cream, ink } from '../../kit/palette.js';
import { disc, line, onBody, points, polygon, text } from '../../kit/pen.js';
import { BOTTOM, SKYLINES } from './level.js';

/** @typedef {CanvasRenderingContext2D} Context */

/** Far hills move more slowly than the camera. @param {Context} context @param {import('clatter').Vector} camera */
export function drawSky(context, camera) {
  const air = context.createLinearGradient(0, 0, 0, 540);
  air.addColorStop(0, '#4aa8e8');
  air.addColorStop(1, '#d5f0f7');
  polygon(context, points(0, 0, 960, 0, 960, 540, 0, 540), air);
  for (let cloud = 0; cloud < 6; cloud++) {
    const [x, y] = [cloud * 290 + 90 - camera.x / 6, 90 + (cloud % 3) * 45 - camera.y / 10];
    line(context, points(x - 45, y, x + 45, y), '#f4fbff', 28);
    disc(context, x - 6, y - 13, 24, '#f4fbff');
  }
  ['#a5cfdc', '#8fcdb0'].forEach((color, layer) => {
    const pace = 0.2 + layer * 0.2;
    const ridge = Array.from({ length: 49 }, (_, at) => ({
      x: at * 20,
      y: 340 + layer * 70 - camera.y * pace + 45 * Math.sin((at * 20 + camera.x * pace) / (150 - layer * 40) + layer),
    }));
    polygon(context, [...ridge, ...points(960, 900, 0, 900)], color);
  });
}

/** @param {Context} context */
export function drawGround(context) {
  for (const skyline of SKYLINES)
    line(
      context,
      skyline.map(({ x, y }) => ({ x, y: y + 4 })),
      '#48a85c',
      8,
    );
  for (const [from, to] of [
    [1350, 1750],
    [2600, 2740],
  ])
    polygon(context, points(from, 510, to, 510, to, BOTTOM, from, BOTTOM), '#2582d6c0');
  text(context, 'Too high? Push the crate.', 2090, 495, cream, 18);
}

/** @param {Context} context @param {import('clatter').Body} crate */
export const drawCrate = (context, crate) =>
  onBody(context, crate, () =>
    line(context, points(-20, -20, 20, -20, 20, 20, -20, 20, -20, -20, 20, 20), '#9a5f2a', 3),
  );

/** @param {Context} context @param {import('clatter').Body} coin @param {number} time In ms. */
export function drawCoin(context, { position: { x, y } }, time) {
  const turn = 0.2 + 0.8 * Math.abs(Math.cos(time / 300 + x));
  disc(context, x, y, 13 * turn, '#c98a12', 13);
  disc(context, x, y, 10 * turn, amber, 10);
}

/** @param {Context} context @param {import('clatter').Body} flag @param {number} time */
export function drawFlag(context, { position: { x, y } }, time) {
  polygon(context, points(x, y - 60, x + 70, y - 36 + 5 * Math.sin(time / 200), x, y - 12), coral);
  line(context, points(x, y + 100, x, y - 64), cream, 6);
}

/** @param {Context} context @param {import('clatter').Body} hero @param {number} facing 1 is to the right. */
export function drawHero(context, { position: { x, y } }, facing) {
  for (const side of [-1, 1]) {
    disc(context, x + side * 9 * Math.cos(x / 12), y + 22, 8, ink, 4.5);
    disc(context, x + side * 6 + facing * 4, y - 10, 5, '#fff', 6);
    disc(context, x + side * 6 + facing * 5.5, y - 10, 2.5, ink);
  }
}
