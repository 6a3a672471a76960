import { Bodies, Body, Composite, Events, Vector } from 'clatter';
import { bright, filled, ink } from '../kit/palette.js';
import { onBody, text } from '../kit/pen.js';
import { room, wall } from '../kit/walls.js';

const TURN_RATE = 0.003; // degrees a ms
const MAX_ANGLE = 36;

/** @param {number} radians */
const degrees = (radians) => (radians * 180) / Math.PI;

// The stage's engine is Engine.create({ frictionModel: 'coulomb' }), which makes friction the textbook μ.

/** @param {import('../shell/stage.js').Stage} stage */
export default function frictionAngle(stage) {
  const { engine } = stage;
  const ramp = wall(400, 330, 700, 20, { chamfer: { radius: 8 } });
  const slipped = stage.remember(/** @type {Record<number, number>} */ ({ 0.2: 0, 0.4: 0, 0.6: 0 }));
  const crates = [0.6, 0.4, 0.2].map((mu, index) => {
    const options = { friction: mu, frictionStatic: mu, frictionAir: 0, render: filled(bright(index)) };
    const crate = Bodies.rectangle(200 + index * 160, 298, 100, 44, options);
    const expected = `atan ${mu} = ${degrees(Math.atan(mu)).toFixed(1)}°`;
    stage.readout(expected, () => (slipped[mu] ? `slipped at ${slipped[mu].toFixed(1)}°` : 'holding'));
    return { crate, mu };
  });
  // A pair takes the lower friction but the higher frictionStatic, so this leaves both to the crates.
  ramp.frictionStatic = 0;
  Composite.add(stage.world, [...room(stage), ramp, ...crates.map(({ crate }) => crate)]);

  Events.on(engine, 'beforeUpdate', () => {
    const angle = Math.min(engine.timing.timestamp * TURN_RATE, MAX_ANGLE);
    Body.setAngle(ramp, (angle * Math.PI) / 180, true);
    for (const { crate, mu } of crates) {
      const slide = Vector.rotate(crate.velocity, -ramp.angle).x;
      if (!slipped[mu] && slide > 0.05) slipped[mu] = angle;
    }
  });

  stage.draw((context) => {
    text(context, `${degrees(ramp.angle).toFixed(1)}°`, 660, 90, undefined, 64);
    for (const { crate, mu } of crates) onBody(context, crate, () => text(context, `μ = ${mu}`, 0, 0, ink));
  });
}
