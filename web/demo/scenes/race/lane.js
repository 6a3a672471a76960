/** @typedef {{ color: string, radius: number, width: number, height: number }} Look */
/**
 * @typedef {object} Progress
 * @property {number[]} times Of each step that was taken, in ms.
 * @property {Look[]} looks Of the bodies that are new.
 * @property {Float32Array} poses x, y and angle of every body.
 * @property {string} verdict
 */

/**
 * One side of the race. Asked for some steps, it takes those that fit in a frame, and one at least.
 * It goes to a worker as text, so it uses nothing from outside itself.
 * @param {import('./courses.js').Library} Matter
 * @param {Pick<MessagePort, 'onmessage' | 'postMessage'>} port
 * @param {typeof import('./courses.js').buildCourse} build
 * @param {string} course
 */
export function runLane(Matter, port, build, course) {
  const engine = Matter.Engine.create();
  const judge = build(Matter, engine, course);
  let known = 0;

  /** @param {number[]} times */
  function report(times) {
    const bodies = Matter.Composite.allBodies(engine.world);
    const looks = bodies.slice(known).map(({ render, circleRadius, bounds: { min, max } }) => ({
      color: render.fillStyle,
      radius: circleRadius,
      width: max.x - min.x,
      height: max.y - min.y,
    }));
    known = bodies.length;
    const poses = new Float32Array(3 * bodies.length);
    bodies.forEach(({ position, angle }, index) => poses.set([position.x, position.y, angle], 3 * index));
    port.postMessage({ times, looks, poses, verdict: judge() });
  }

  port.onmessage = ({ data: wanted }) => {
    const times = [];
    const deadline = performance.now() + 10;
    do {
      const began = performance.now();
      Matter.Engine.update(engine, 1000 / 60);
      times.push(performance.now() - began);
    } while (times.length < wanted && performance.now() < deadline);
    report(times);
  };
  report([]);
}
