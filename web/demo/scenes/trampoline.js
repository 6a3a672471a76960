import { install } from 'clatter/p5';
import P5 from 'p5';
import { chart } from '../kit/chart.js';
import { amber, coral, ink, mint, sky, slate, steel } from '../kit/palette.js';
import { runSketch } from '../kit/sketch.js';

const GRAVITY = 0.4; // px a frame, each frame
const BED = 480;
const RADIUS = 36;

install(P5);

/** @param {import('../shell/stage.js').Stage} stage */
export default function trampoline(stage) {
  const restitution = stage.slider('Restitution', { min: 0, max: 1, step: 0.05, value: 0.9 });

  return runSketch(stage, (p) => {
    const bed = p.createSprite(400, BED + 20, 300, 40);
    bed.immovable = true;
    bed.visible = false;

    const jumper = p.createSprite(400, 80, 2 * RADIUS, 2 * RADIUS);
    jumper.draw = () => {
      const stretch = Math.abs(jumper.velocity.y) * 0.6;
      p.fill(amber).ellipse(0, 0, 2 * RADIUS - stretch, 2 * RADIUS + stretch);
      p.fill(ink)
        .ellipse(-11, -7, 7, 10)
        .ellipse(11, -7, 7, 10)
        .arc(0, 7, 26, 14 + stretch * 1.5, 0, p.PI);
    };

    stage.countBodies = () => p.allSprites.length;
    stage.button('Drop again', () => Object.assign(jumper, { y: 80, velocityY: 0 }), ' ');
    chart(stage, 'Height, px', [{ label: 'height', color: sky, read: () => BED - RADIUS - jumper.y }]);
    chart(stage, 'Upward speed, px a frame', [{ label: 'speed', color: coral, read: () => -jumper.velocity.y }]);

    let wobble = 0;
    return () => {
      // A slow landing is not worth a bounce; without this the jumper would tremble for ever.
      jumper.restitution = jumper.velocity.y > 2 ? restitution.value : 0;
      if (jumper.bounce(bed)) wobble = Math.max(wobble, -jumper.velocity.y * 2);
      jumper.addSpeed(GRAVITY, 90);
      wobble *= 0.9;

      p.clear().noStroke().fill(slate).rect(0, 580, 800, 20);
      p.stroke(steel)
        .strokeWeight(10)
        .line(250, BED + 4, 230, 576)
        .line(550, BED + 4, 570, 576);
      const sag = BED + 4 + wobble * Math.cos(4 * Math.log(wobble / 30 + 1e-9));
      p.noFill()
        .stroke(mint)
        .bezier(250, BED + 4, 380, sag, 420, sag, 550, BED + 4);
      p.drawSprites();
    };
  });
}
