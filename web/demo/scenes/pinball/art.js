/** The pinball table's pictures. */
import { amber, bright, coral, cream, ink, mint, sky, steel, violet } from '../../kit/palette.js';
import { disc, line, onBody, points, polygon, ring, text } from '../../kit/pen.js';
import { LANE, MIDDLE } from './table.js';

/** @typedef {ReturnType<typeof import('./table.js').createTable>} Table */
/** @typedef {import('clatter').Body} Body */

const FLASH = 350; // ms

/**
 * A steel ball.
 * @param {CanvasRenderingContext2D} context
 * @param {Body} ball
 */
export function drawBall(context, { position: { x, y }, velocity, circleRadius: radius = 10 }) {
  line(context, points(x, y, x - velocity.x * 2, y - velocity.y * 2), '#ffffff28', radius * 1.7);
  const shine = context.createRadialGradient(x - radius / 3, y - radius / 3, 1, x, y, radius);
  shine.addColorStop(0, '#fff');
  shine.addColorStop(1, '#98a2c6');
  disc(context, x, y, radius, shine);
}

/**
 * What never changes.
 * @param {CanvasRenderingContext2D} context
 * @param {Table} table
 */
export function drawTable(context, { rails, gate }) {
  polygon(context, points(0, 0, 480, 0, 480, 760, 0, 760), '#14122b');
  const felt = context.createLinearGradient(0, 40, 0, 760);
  felt.addColorStop(0, '#3b2378');
  felt.addColorStop(1, '#171a45');
  const [outer, right] = rails;
  polygon(context, [...outer, ...[...right].reverse(), ...points(312, 760, 130, 760)], felt);

  context.save();
  context.clip();
  for (let ray = 0; ray < 24; ray += 2) {
    const edge = [ray, ray + 1].map((at) => ({
      x: MIDDLE + 700 * Math.cos((at * Math.PI) / 12),
      y: 295 + 700 * Math.sin((at * Math.PI) / 12),
    }));
    polygon(context, [{ x: MIDDLE, y: 295 }, ...edge], '#ffffff09');
  }
  for (let star = 0; star < 60; star++)
    disc(context, (star * 173) % 420, (star * star * 37) % 740, 0.8 + (star % 3) * 0.4, '#ffffff50');
  context.restore();
  ring(context, MIDDLE, 480, 44, `${violet}70`, 3);
  for (const y of [555, 575, 595])
    line(context, points(MIDDLE - 16, y + 10, MIDDLE, y, MIDDLE + 16, y + 10), `${amber}70`, 5);
  for (const y of [380, 440, 500])
    line(context, points(LANE.x - 8, y + 8, LANE.x, y, LANE.x + 8, y + 8), `${mint}90`, 3);

  Object.assign(context, { shadowColor: sky, shadowBlur: 14 });
  for (const rail of rails) line(context, rail, sky, 4);
  line(context, gate.vertices.slice(0, 2), mint, 3);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Table} table
 * @param {Body} ball
 * @param {{ now: number, waiting: boolean, charge: number, multiplier: number, savedUntil: number | null, lit: number[], hitAt: Record<number, number> }} game
 */
export function drawPlay(context, { bumpers, kickers, letters, flippers }, ball, game) {
  /** How brightly a part still shines from its last hit, from 1 to 0. @param {Body} part */
  const flash = ({ id }) => Math.max(0, 1 - (game.now - (game.hitAt[id] ?? -Infinity)) / FLASH);
  /** @param {Body} part */
  const ripple = (part) =>
    ring(context, part.position.x, part.position.y, 62 - 36 * flash(part), `rgb(255 244 224 / ${flash(part)})`, 3);

  text(context, `×${game.multiplier}`, MIDDLE, 482, game.multiplier > 1 ? amber : violet, 40);
  if (game.now < (game.savedUntil ?? 0)) text(context, 'BALL SAVE', MIDDLE, 735, mint, 15);
  if (game.waiting) text(context, 'Hold Space or the table, then let go', MIDDLE, 412, cream, 17);

  letters.forEach((letter, index) => {
    const [{ x, y }, lit] = [letter.position, game.lit.includes(letter.id)];
    if (lit) disc(context, x, y, 25, `${amber}40`);
    disc(context, x, y, 18, lit ? amber : '#241a52');
    ring(context, x, y, 18, lit ? cream : violet);
    text(context, 'CLATTER'[index], x, y + 1, lit ? ink : violet, 22);
    ripple(letter);
  });
  bumpers.forEach((bumper, index) => {
    const { x, y } = bumper.position;
    disc(context, x, y, 35, `${bright(index * 2)}30`);
    disc(context, x, y, 27 + 4 * flash(bumper), flash(bumper) > 0.5 ? '#fff' : bright(index * 2));
    disc(context, x, y, 19, cream);
    text(context, 100 * game.multiplier, x, y + 1, ink, 15);
    ripple(bumper);
  });
  for (const kicker of kickers) {
    polygon(context, kicker.vertices, flash(kicker) > 0.5 ? cream : '#5a2a66');
    line(context, [...kicker.vertices, kicker.vertices[0]], coral, 4);
    for (const { x, y } of kicker.vertices) disc(context, x, y, 4, cream);
  }
  for (const { body, point } of flippers) {
    onBody(context, body, () => {
      line(context, points(-32, 0, 32, 0), coral, 17);
      line(context, points(-32, 0, 32, 0), cream, 9);
    });
    disc(context, point.x, point.y, 3, ink);
  }

  const top = 706 + 30 * game.charge;
  const coil = Array.from({ length: 9 }, (_, at) => ({
    x: LANE.x + (at % 2 ? 8 : -8),
    y: top + (at / 8) * (756 - top),
  }));
  line(context, coil, steel, 2.5);
  line(context, points(LANE.x - 11, top, LANE.x + 11, top), game.charge === 1 ? coral : amber, 7);
  drawBall(context, ball);
}
