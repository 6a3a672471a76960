import * as Clatter from 'clatter';
import MatterJs from 'matter-js';
import { amber, cream, mint } from '../kit/palette.js';
import { text } from '../kit/pen.js';
import { courses, HEIGHT, WIDTH } from './race/courses.js';

const HEADER = 120;
const WINDOW = 60; // Steps in the mean.

// The two libraries have the same API, though each declares its own types for it.
const Matter = /** @type {import('./race/courses.js').Library} */ (/** @type {unknown} */ (MatterJs));

/** @param {import('../shell/stage.js').Stage} stage */
export default function race(stage) {
  const course = courses[stage.choice('Course', Object.keys(courses))];

  const lanes = [
    { name: 'Matter.js', library: Matter, color: amber },
    { name: 'Clatter', library: Clatter, color: mint },
  ].map(({ name, library, color }, index) => {
    const { Composite, Engine, Render } = library;
    const engine = Engine.create();
    const verdict = course(library, engine);
    const render = Render.create({
      canvas: document.createElement('canvas'),
      engine,
      options: { width: WIDTH, height: HEIGHT, wireframes: false, background: 'transparent' },
    });
    stage.onResize((pixelRatio) => Render.setPixelRatio(render, pixelRatio));

    // Both take one step for each of the page's, and only Engine.update is timed.
    /** @type {number[]} */
    const times = [];
    const stepTime = () => times.reduce((sum, time) => sum + time, 0) / (times.length || 1);
    Clatter.Events.on(stage.engine, 'afterUpdate', () => {
      const began = performance.now();
      Engine.update(engine, stage.engine.timing.lastDelta);
      times.push(performance.now() - began);
      if (times.length > WINDOW) times.shift();
    });

    stage.readout(name, () => `${stepTime().toFixed(2)} ms`);

    stage.draw((context) => {
      const left = index * WIDTH;
      Render.world(render);
      context.drawImage(render.canvas, left, HEADER, WIDTH, HEIGHT);
      text(context, `${name}  ${stepTime().toFixed(2)} ms`, left + WIDTH / 2, 46, color, 40);
      text(context, verdict(), left + WIDTH / 2, 92, cream, 26);
    });
    return { name, color, verdict, stepTime, count: () => Composite.allBodies(engine.world).length };
  });

  const [theirs, ours] = lanes;
  stage.readout('Matter.js ÷ Clatter', () =>
    ours.stepTime() ? `${(theirs.stepTime() / ours.stepTime()).toFixed(1)}×` : '…',
  );
  stage.log(2, () => lanes.map(({ name, verdict, color }) => ({ text: `${name}\n${verdict()}`, color })));
  stage.countBodies = ours.count;
  stage.stepTime = ours.stepTime;
}
