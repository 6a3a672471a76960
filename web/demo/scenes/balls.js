import { Bodies, Composite } from 'clatter';
import { bright, cream, filled } from '../kit/palette.js';
import { room } from '../kit/walls.js';

const COUNT = 5000;
const COLUMNS = 100;

/** @param {import('../shell/stage.js').Stage} stage */
export default function balls(stage) {
  const pit = Array.from({ length: COUNT }, (_, index) => {
    const row = Math.floor(index / COLUMNS);
    const x = 12 + (index % COLUMNS) * 11.8 + (row % 2) * 5;
    const radius = 4.6 + ((index * 7) % 11) / 10;
    return Bodies.circle(x, 860 - row * 12, radius, { friction: 0.001, render: { fillStyle: bright(row / 10) } });
  });
  const bigBall = Bodies.circle(600, 90, 75, { label: 'big ball', density: 0.002, render: filled(cream) });
  Composite.add(stage.world, [...room(stage), ...pit, bigBall]);
}
