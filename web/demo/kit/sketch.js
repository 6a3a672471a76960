import { Events } from 'clatter';
import P5 from 'p5';

/**
 * Runs a p5.js sketch on the stage, in instance mode. The page's clock calls for each frame in place of p5's own,
 * so that pause, single step and slow motion work.
 * @param {import('../shell/stage.js').Stage} stage
 * @param {(p: P5) => () => void} setup Gives the sketch's draw function.
 * @returns {Promise<void>} Settles once `setup` has run.
 */
export function runSketch(stage, setup) {
  stage.drawsBodies = false;
  return new Promise((resolve) => {
    const sketch = new P5((/** @type {P5} */ p) => {
      let draw = () => {};
      p.setup = () => {
        p.createCanvas(stage.width, stage.height);
        stage.onResize((pixelRatio) => {
          p.pixelDensity(pixelRatio);
          p.redraw();
        });
        p.noLoop();
        draw = setup(p);
        resolve();
      };
      p.draw = () => {
        p.textFont('Outfit');
        draw();
      };
    }, stage.layers);

    let framesDue = 0;
    Events.on(stage.engine, 'afterUpdate', () => {
      for (framesDue += stage.engine.timing.timeScale; framesDue >= 1; framesDue--) sketch.redraw();
    });
    stage.onEnd(() => sketch.remove());
  });
}
