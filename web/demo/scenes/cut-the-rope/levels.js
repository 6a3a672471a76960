import { points } from '../../kit/pen.js';

/** A rope runs from each peg to the sweet. Pads are bouncy, and turned by `angle` radians. The mouth slides `roam` px each way. */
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
    sweet: { x: 60, y: 190 },
    pegs: points(50, 90, 220, 110),
    stars: points(230, 292, 385, 290, 440, 460),
    mouth: { x: 455, y: 620 },
    pads: [],
  },
  {
    tip: 'Bounce it, and mind your timing',
    sweet: { x: 110, y: 250 },
    pegs: points(110, 90, 340, 130, 30, 130),
    stars: points(110, 370, 250, 345, 375, 440),
    mouth: { x: 340, y: 620 },
    roam: 130,
    pads: [{ x: 105, y: 520, angle: 0.3 }],
  },
];
