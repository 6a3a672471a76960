import { Bodies, Body, Composite, Engine, Events } from 'clatter';
import { bright, steel } from '../kit/palette.js';
import { room, wall } from '../kit/walls.js';

const RUN_STEPS = 360;

/** @param {import('../shell/stage.js').Stage} stage */
export default function rollback(stage) {
  const { engine } = stage;
  Composite.add(stage.world, room(stage));
  for (let row = 0; row < 7; row++) {
    for (let x = 25 + (row % 2) * 25; x < 790; x += 50) {
      Composite.add(stage.world, Bodies.circle(x, 190 + row * 38, 5, { isStatic: true, render: { fillStyle: steel } }));
    }
  }
  for (let x = 50; x < 800; x += 50) Composite.add(stage.world, wall(x, 520, 4, 120));
  const balls = Array.from({ length: 160 }, (_, index) =>
    Bodies.circle(255 + (index % 16) * 19.3, 12 + Math.floor(index / 16) * 16, 7.5, {
      restitution: 0.5,
      friction: 0,
      render: { fillStyle: bright((index % 16) / 3.2) },
    }),
  );
  Composite.add(stage.world, balls);

  // A snapshot can be restored any number of times, and needs no freeing.
  const start = Engine.snapshot(engine);
  const run = stage.remember({ steps: 0, hashes: /** @type {string[]} */ ([]) });
  function replay() {
    Engine.restore(engine, start);
    run.steps = 0;
  }
  Events.on(engine, 'afterUpdate', () => {
    if (++run.steps === RUN_STEPS) run.hashes = [...run.hashes, Engine.hash(engine)];
  });

  stage.button('Replay', replay, ' ');
  stage.button('Replay, one ball 0.001 px off', () => {
    replay();
    Body.translate(balls[150], { x: 0.001, y: 0 });
  });
  stage.readout('Step', () => `${Math.min(run.steps, RUN_STEPS)} of ${RUN_STEPS}`);
  stage.log(8, () =>
    run.hashes
      .map((hash, index) => ({ text: `Run ${index + 1}  ${hash}`, color: bright(2 + run.hashes.indexOf(hash)) }))
      .reverse(),
  );
}
