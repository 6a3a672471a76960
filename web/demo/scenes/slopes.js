import { Bodies, Body, Composite, Events } from 'clatter';
import { amber, coral, filled, sky } from '../kit/palette.js';
import { onBody, text } from '../kit/pen.js';
import { room, wall } from '../kit/walls.js';

const ANGLE = 0.33;

/** @param {import('../shell/stage.js').Stage} stage */
export default function slopes(stage) {
  const chosen = stage.slider('Friction', { min: 0, max: 0.002, step: 0.0001, value: 0.0005, restarts: true });
  const crates = [0, 0.1, chosen.value].map((friction, lane) => {
    const y = 140 + lane * 155;
    const color = [sky, coral, amber][lane];
    const render = filled(color);
    const crate = Bodies.rectangle(115, y - 101, 64, 40, { angle: ANGLE, friction, frictionAir: 0.002, render });
    const slope = wall(310, y, 540, 18, { angle: ANGLE, chamfer: { radius: 8 } });
    Composite.add(stage.world, [slope, crate]);
    return { crate, slope, color, start: { ...crate.position } };
  });
  Composite.add(stage.world, room(stage));

  // A pair takes the lower of its two frictions, so the crates alone decide how they slide.
  stage.backdrop((context) => {
    for (const { crate, slope, color } of crates)
      onBody(context, slope, () => text(context, `friction ${crate.friction}`, 0, 30, color, 24));
  });

  // A crate that has come to rest at the bottom goes back to the top.
  Events.on(stage.engine, 'afterUpdate', () => {
    for (const { crate, start } of crates) {
      if (crate.position.y < 540 || (crate.friction > 0 && crate.speed > 0.1) || stage.mouseConstraint.body) continue;
      Body.setPosition(crate, start);
      Body.setAngle(crate, ANGLE);
      Body.setVelocity(crate, { x: 0, y: 0 });
      Body.setAngularVelocity(crate, 0);
    }
  });
}
