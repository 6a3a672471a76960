import P5 from 'p5';

/**
 * Runs a p5.js sketch in the view, in instance mode.
 * @param {(p: P5) => () => void} setup Gives the sketch's draw function.
 */
export function runSketch(setup) {
  const sketch = (/** @type {P5} */ p) => {
    let draw = () => {};
    p.setup = () => {
      p.createCanvas(800, 600);
      p.textFont('sans-serif');
      draw = setup(p);
    };
    p.draw = () => draw();
  };
  return new P5(sketch, document.querySelector('main') ?? undefined);
}
