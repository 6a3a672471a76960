import { Bodies, Body, Query, Vector } from 'clatter';
import { onPointer } from '../kit/input.js';
import { amber, coral, cream, sky, steel } from '../kit/palette.js';
import { runSketch } from '../kit/sketch.js';

const ui = document.forms[0];

// Query needs no engine and no world, only bodies.
const fixed = Bodies.circle(470, 330, 120);
const moving = Bodies.circle(170, 200, 70);

runSketch((p) => {
  // Nothing moves by itself, so the picture is drawn again only when the pointer moves.
  p.noLoop();
  /** @param {import('clatter').Vector} point */
  function follow(point) {
    Body.setPosition(moving, point);
    p.redraw();
  }
  onPointer(p.drawingContext.canvas, 800, { down: follow, move: follow });
  return () => draw(p);
});

/** @param {import('p5')} p */
function draw(p) {
  const { distance, pointA, pointB } = Query.distance(fixed, moving);
  const touching = distance <= 0;
  ui.centres.value = `${Vector.magnitude(Vector.sub(moving.position, fixed.position)).toFixed(1)} px`;
  ui.edges.value = `${distance.toFixed(1)} px`;
  ui.touching.value = touching ? 'yes' : 'no';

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
  p.text(touching ? `Touching, ${(-distance).toFixed(1)} px deep` : `${distance.toFixed(1)} px apart`, 400, 550);
}
