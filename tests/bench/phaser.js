// Runs in Chromium: times a step of 2,000 sprites on one build of Phaser, with or without the add-on.
import { startGame } from '../browser/phaser-stage.js';

const [COLUMNS, ROWS] = [80, 25];
const SPACING = 14;
const [UNTIMED, TIMED] = [100, 200];

function loadScript(src) {
  return new Promise((onload, onerror) =>
    document.body.append(Object.assign(document.createElement('script'), { src, onload, onerror })),
  );
}

/** Boxes and balls fall into a bin. With `listens`, the game also counts the collisions that start. */
export async function measurePhaser({ engine, build, listens }) {
  await loadScript(`/node_modules/${build}/dist/phaser.min.js`);
  if (engine.name === 'clatter') await loadScript('/dist/clatter-phaser.min.js');
  const { add, matter, world, stop } = await startGame(globalThis.Phaser);
  const [width, height] = [SPACING * (COLUMNS + 1), 600];
  world.setBounds(0, 0, width, height);
  const sprites = Array.from({ length: COLUMNS * ROWS }, (_, i) => {
    const [column, row] = [i % COLUMNS, Math.floor(i / COLUMNS)];
    const x = SPACING * (column + 0.75 + (row % 2) / 2);
    return add.sprite(x, height - SPACING * (row + 2), 'speck', null, { shape: i % 3 ? 'rectangle' : 'circle' });
  });
  let collisions = 0;
  if (listens) world.on('collisionstart', ({ pairs }) => (collisions += pairs.length));
  for (let i = 0; i < UNTIMED; i++) matter.step();
  const start = performance.now();
  for (let i = 0; i < TIMED; i++) matter.step();
  const stepMs = (performance.now() - start) / TIMED;
  const inside = sprites.filter(({ x, y }) => x > 0 && x < width && y < height);
  const pile = (2 * inside.reduce((sum, { y }) => sum + height - y, 0)) / inside.length;
  stop();
  return { stepMs, inside: inside.length, pile, collisions };
}
