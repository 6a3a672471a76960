import { Bodies, Body, Query } from 'clatter';
import { amber, coral, cream, sky, steel } from '../kit/palette.js';
import { runSketch } from '../kit/sketch.js';

/** @param {import('../shell/stage.js').Stage} stage */
export default function twoCircles(stage) {
  // Query needs no engine and no world, only bodies.
  const fixed = Bodies.circle(470, 330, 120);
  const moving = Bodies.circle(170, 200, 70);
  const gap = () => Query.distance(fixed, moving);

  /** @param {import('clatter').Vector} point */
  const follow = (point) => Body.setPosition(moving, point);
  stage.onPointer({ down: follow, move: follow });
  stage.countBodies = () => 2;
  stage.readout(
    'Between centres',
    () => `${Math.hypot(moving.position.x - 470, moving.position.y - 330).toFixed(1)} px`,
  );
  stage.readout('Between edges', () => `${gap().distance.toFixed(1)} px`);
  stage.readout('Touching', () => (gap().distance <= 0 ? 'yes' : 'no'));

  return runSketch(stage, (p) => () => {
    const { distance, pointA, pointB } = gap();
    const touching = distance <= 0;
    p.clear().noStroke();
    p.fill(touching ? coral : sky).circle(fixed.position.x, fixed.position.y, 240);
    p.fill(`${amber}d0`).circle(moving.position.x, moving.position.y, 140);

    p.stroke(steel).strokeWeight(1).line(fixed.position.x, fixed.position.y, moving.position.x, moving.position.y);
    p.stroke(cream).strokeWeight(4).line(pointA.x, pointA.y, pointB.x, pointB.y);
    p.strokeWeight(12).point(pointA.x, pointA.y).point(pointB.x, pointB.y);

    p.noStroke()
      .fill(touching ? coral : cream)
      .textSize(34)
      .textAlign(p.CENTER);
    p.text(touching ? `Touching, ${(-distance).toFixed(0)} px deep` : `${distance.toFixed(0)} px apart`, 400, 550);
  });
}
