/** The pictures of Cut the rope. Times are in ms. */
import { Vector } from 'clatter';
import { amber, coral, cream, ink, mint } from '../../kit/palette.js';
import { disc, line, onBody, points, polygon, ring } from '../../kit/pen.js';

/** @typedef {import('clatter').Vector} Point */
/** @typedef {CanvasRenderingContext2D} Context */

const FUR = '#ff9f45';
const DARK_FUR = '#e07426';

/** @param {Context} context */
export function drawWallpaper(context) {
  const light = context.createRadialGradient(270, 280, 40, 270, 320, 520);
  light.addColorStop(0, '#2f7f8c');
  light.addColorStop(1, '#173a55');
  polygon(context, points(0, 0, 540, 0, 540, 720, 0, 720), light);
  for (let x = 15; x < 540; x += 60) {
    polygon(context, points(x, 0, x + 30, 0, x + 30, 720, x, 720), '#ffffff09');
    for (let y = 30; y < 680; y += 60) disc(context, x + 45, y + (x % 120) / 2, 2.5, '#ffffff18');
  }
  polygon(context, points(0, 680, 540, 680, 540, 720, 0, 720), '#10263b');
  line(context, points(0, 680, 540, 680), '#2b5875', 4);
}

/** @param {Context} context @param {Point} peg @param {Point[][]} links */
export function drawRope(context, peg, links) {
  for (const link of links) line(context, link, '#6b4526', 7);
  links.forEach((link, index) => line(context, link, index % 2 ? '#f0cf94' : '#d5a865', 4));
  disc(context, peg.x, peg.y, 13, '#10263b');
  disc(context, peg.x, peg.y, 10, '#c9d6e8');
  disc(context, peg.x, peg.y, 4, '#62789a');
}

/** @param {Context} context @param {import('clatter').Body} sweet */
export function drawSweet(context, sweet) {
  onBody(context, sweet, () => {
    for (const side of [-1, 1])
      polygon(context, points(side * 14, 0, side * 37, -15, side * 33, 0, side * 37, 15), '#ffb3c7');
    disc(context, 0, 0, 21, '#fff');
    for (let stripe = 0; stripe < 5; stripe++) {
      context.rotate((2 * Math.PI) / 5);
      ring(context, 9, 0, 8.5, '#f2456b', 5, Math.PI, 2 * Math.PI - 0.2);
    }
    ring(context, 0, 0, 20.5, '#f2456b', 2.5);
  });
}

/** @param {Context} context @param {Point} position @param {number} time @param {number} sinceTaken Negative until then. */
export function drawStar(context, position, time, sinceTaken) {
  const gone = Math.max(0, sinceTaken / 400);
  if (gone >= 1) return;
  onBody(context, { position, angle: 0.15 * Math.sin(time / 400 + position.y) + gone * 2 }, () => {
    context.globalAlpha = 1 - gone;
    context.scale(1 + gone, 1 + gone);
    const tips = Array.from({ length: 11 }, (_, at) =>
      Vector.rotate({ x: 0, y: at % 2 ? -9 : -19 }, (at * Math.PI) / 5),
    );
    disc(context, 0, 0, 29, `${amber}22`);
    polygon(context, tips, amber);
    line(context, tips, amber, 5);
    disc(context, -4, -4, 3, cream);
  });
}

/** @param {Context} context @param {import('clatter').Body} pad */
export function drawPad(context, pad) {
  onBody(context, pad, () => {
    line(context, points(-54, 0, 54, 0), mint, 22);
    for (const x of [-32, 0, 32]) line(context, points(x - 7, 3, x, -4, x + 7, 3), '#17705a', 3.5);
  });
}

/**
 * A round cat that watches the sweet, gapes as it nears, and chews it.
 * @param {Context} context
 * @param {Point} position
 * @param {Point} sweet
 * @param {number} time
 * @param {number} sinceEaten Negative until then.
 */
export function drawMuncher(context, position, sweet, time, sinceEaten) {
  const [fed, toSweet] = [sinceEaten >= 0, Vector.sub(sweet, position)];
  const gape = fed
    ? 0.15 * (1 + Math.sin(sinceEaten / 60))
    : Math.max(0, Math.min(1, (300 - Vector.magnitude(toSweet)) / 170));
  const gaze = Vector.mult(Vector.normalise(toSweet), 4);
  disc(context, position.x, 682, 74, '#b8455a', 13);
  disc(context, position.x, 678, 70, '#e0607a', 11);
  onBody(context, { position: { x: position.x, y: position.y + 10 + 1.5 * Math.sin(time / 300) } }, () => {
    ring(context, 44, 12, 24, DARK_FUR, 11, -0.7 + 0.3 * Math.sin(time / 250), 1.6);
    for (const side of [-1, 1]) {
      polygon(context, points(side * 14, -38, side * 44, -64, side * 47, -14), FUR);
      polygon(context, points(side * 25, -38, side * 40, -52, side * 41, -28), '#ffd0b0');
    }
    disc(context, 0, 0, 52, FUR, 46);
    disc(context, 0, 18, 34, '#ffe3c2', 25);
    for (const x of [-10, 0, 10]) line(context, points(x, -43, x * 0.8, -35), DARK_FUR, 4);
    for (const side of [-1, 1]) {
      const [x, y] = [side * 21, -15 - gape * 8];
      disc(context, side * 26, 43, 14, DARK_FUR, 8);
      for (const tilt of [-5, 5]) line(context, points(side * 40, 6 + tilt / 2, side * 62, 5 + tilt * 1.5), cream, 1.5);
      if (fed || time % 3400 < 130) ring(context, x, y + 4, 8, ink, 3, Math.PI + 0.4, -0.4);
      else {
        disc(context, x, y, 11, '#fff');
        disc(context, x + gaze.x, y + gaze.y, 5.5, ink);
      }
    }
    disc(context, 0, -3 - gape * 11, 5, '#d9485f', 3.5);
    if (gape > 0.05) {
      disc(context, 0, 13, 11 + gape * 17, '#5a1630', 3 + gape * 20);
      disc(context, 0, 14 + gape * 13, 5 + gape * 10, coral, 1 + gape * 7);
    } else for (const side of [-1, 1]) ring(context, side * 7, 4, 7, ink, 2.5, 0.2, Math.PI - 0.2);
  });
}

/** @param {Context} context @param {Point[]} path Oldest first. */
export function drawSwipe(context, path) {
  for (let at = 1; at < path.length; at++)
    line(context, path.slice(at - 1, at + 1), '#fff', 1 + (6 * at) / path.length);
}
