/** The slingshot game's pictures. The sprite sheets are painted here, so there are no images to load. */
import { ink } from '../../kit/palette.js';
import { disc, line, points, polygon, ring } from '../../kit/pen.js';
import { GROUND, SLING } from './levels.js';

export const SHEET_DENSITY = 3; // Pixels of a sheet to a px of the world.
export const CELL = 64 * SHEET_DENSITY;
const BLINK = 6; // Earlier frames breathe; later ones are alarmed.

/**
 * Paints frames side by side, each drawn about the origin.
 * @param {(context: CanvasRenderingContext2D, frame: number) => void} draw
 * @param {number} frames
 */
export function paintSheet(draw, frames) {
  const canvas = Object.assign(document.createElement('canvas'), { width: CELL * frames, height: CELL });
  const context = canvas.getContext('2d');
  for (let frame = 0; context && frame < frames; frame++) {
    const breath = 0.04 * Math.sin((frame / BLINK) * 2 * Math.PI);
    context.setTransform(
      SHEET_DENSITY * (1 + breath),
      0,
      0,
      SHEET_DENSITY * (1 - breath),
      (frame + 0.5) * CELL,
      CELL / 2 + breath * 20 * SHEET_DENSITY,
    );
    draw(context, frame);
  }
  return canvas;
}

/** @param {CanvasRenderingContext2D} context @param {number} frame */
export function drawHedgehog(context, frame) {
  const bristle = frame > BLINK ? 27 + (frame % 2) * 2 : 25;
  /** @param {number} tip @param {number} turn */
  const spines = (tip, turn) =>
    Array.from({ length: 32 }, (_, at) => {
      const [angle, reach] = [(at / 16) * Math.PI + turn, at % 2 ? tip - 8 : tip];
      return { x: reach * Math.cos(angle), y: Math.min(reach * Math.sin(angle), 21) };
    });
  polygon(context, spines(bristle, 0), '#5b3423');
  polygon(context, spines(bristle - 5, 0.2), '#8f5532');
  disc(context, 6, 4, 14, '#ffe0b5');
  polygon(context, points(10, -2, 25, 4, 12, 13), '#ffe0b5');
  disc(context, 24, 3.5, 3.4, ink);
  disc(context, -3, -7, 4, '#f2b48c');
  disc(context, 3, 8, 3.5, '#ff9d8a');
  if (frame === BLINK) line(context, points(6, 0, 12, 0), ink, 1.8);
  else {
    disc(context, 9, -0.5, 2.8, ink, 3.4);
    disc(context, 10, -1.8, 1, '#fff');
  }
  if (frame > BLINK) line(context, points(5, -7, 14, -3.5), ink, 2);
  ring(context, 13, 6, 4.5, ink, 1.4, 0.7, 2.4);
}

/** @param {CanvasRenderingContext2D} context @param {number} frame */
export function drawGrump(context, frame) {
  const alarmed = frame > BLINK;
  for (const side of [-1, 1]) polygon(context, points(side * 8, -18, side * 19, -29, side * 19, -10), '#ffe9a8');
  disc(context, 0, 0, 23, '#5d3bb0');
  disc(context, 0, -1, 21, '#9b6df2');
  disc(context, 0, 10, 14, '#b794ff', 9);
  for (const side of [-1, 1]) {
    if (frame === BLINK) line(context, points(side * 4, -3, side * 13, -3), ink, 2);
    else {
      disc(context, side * 8.5, -4, alarmed ? 7 : 6, '#fff');
      disc(context, side * 8.5 - (alarmed ? frame % 2 : 2), -3.5, alarmed ? 2 : 2.8, ink);
    }
    line(context, points(side * 3, alarmed ? -16 : -8, side * 15, -13), '#38206f', 3.2);
  }
  if (alarmed) disc(context, 0, 11, 5, ink, 5 + (frame % 2));
  else {
    ring(context, 0, 21, 12, ink, 2.2, -2.3, -0.84);
    polygon(context, points(2, 9, 5, 4, 7, 10.5), '#fff');
  }
}

/** @param {CanvasRenderingContext2D} context */
export function drawScenery(context) {
  const sky = context.createLinearGradient(0, 0, 0, GROUND);
  sky.addColorStop(0, '#4aa8e8');
  sky.addColorStop(0.65, '#a8dcf0');
  sky.addColorStop(1, '#ffe9c4');
  polygon(context, points(0, 0, 1000, 0, 1000, 620, 0, 620), sky);
  disc(context, 330, 150, 70, '#fff6d540');
  disc(context, 330, 150, 46, '#fff6d5');
  for (const { x, y } of points(110, 170, 560, 110, 860, 170, 400, 200)) {
    line(context, points(x - 50, y, x + 55, y), '#f4fbff', 30);
    disc(context, x - 14, y - 14, 25, '#f4fbff');
    disc(context, x + 22, y - 10, 19, '#f4fbff');
  }

  ['#a5cfdc', '#8fcdb0', '#6dbd8b'].forEach((color, layer) => {
    /** @param {number} x */
    const ridge = (x) =>
      385 +
      layer * 62 +
      (42 - layer * 11) * Math.sin(x / (105 + layer * 30) + layer * 2) +
      9 * Math.sin(x / 47 + layer);
    const outline = Array.from({ length: 101 }, (_, at) => ({ x: at * 10, y: ridge(at * 10) }));
    polygon(context, [...outline, ...points(1000, 620, 0, 620)], color);
    for (let tree = 0; layer && tree < 7; tree++) {
      const [x, size] = [(tree * 263 + layer * 310) % 1000, 7 + layer * 4 + (tree % 3) * 2];
      polygon(context, points(x - size, ridge(x) + 8, x, ridge(x) - size * 3, x + size, ridge(x) + 8), color);
    }
  });

  const { x, y } = SLING;
  for (const [color, width] of /** @type {const} */ ([
    ['#6b4023', 15],
    ['#a86a38', 9],
  ])) {
    line(context, points(x, GROUND + 5, x, y + 58, x - 17, y + 30, x - 20, y - 10), color, width);
    line(context, points(x, y + 58, x + 17, y + 30, x + 20, y - 10), color, width);
  }
  polygon(context, points(0, GROUND, 1000, GROUND, 1000, 620, 0, 620), '#7b5238');
  for (let at = 0; at < 40; at++)
    disc(context, (at * 137) % 1000, GROUND + 30 + ((at * 7) % 24), 4 + (at % 4), '#69432d', 3);
  polygon(context, points(0, GROUND, 1000, GROUND, 1000, GROUND + 12, 0, GROUND + 12), '#48a85c');
  for (let at = 0; at <= 1000; at += 20) disc(context, at, GROUND + 11, 11, '#48a85c', 7);
}
