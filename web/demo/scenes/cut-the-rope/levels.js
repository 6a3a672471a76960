import { points } from '../../kit/pen.js';

/** A rope runs from each peg to the sweet. Pads are bouncy, and turned by `angle` radians. */
export const levels = [
  {
    tip: 'Cut one rope, then the other',
    sweet: { x: 240, y: 250 },
    pegs: points(110, 110, 340, 100),
    stars: points(420, 265, 340, 400, 340, 500),
    mouth: { x: 340, y: 620 },
    pads: [],
  },
  {
    tip: 'Let go on the upswing',
    sweet: { x: 80, y: 210 },
    pegs: points(60, 90, 230, 110, 50, 350),
    stars: points(230, 292, 385, 290, 440, 460),
    mouth: { x: 455, y: 620 },
    pads: [],
  },
  {
    tip: 'Bounce it across',
    sweet: { x: 250, y: 210 },
    pegs: points(110, 100, 420, 110, 300, 80),
    stars: points(110, 370, 270, 410, 385, 480),
    mouth: { x: 440, y: 620 },
    pads: [{ x: 105, y: 520, angle: 0.3 }],
  },
];
