import { install } from 'clatter/p5';
import P5 from 'p5';
import { createChart } from '../kit/chart.js';
import { onPress } from '../kit/input.js';
import { amber, coral, ink, mint, sky, slate, steel } from '../kit/palette.js';
import { runSketch } from '../kit/sketch.js';

const GRAVITY = 0.4; // px a frame, each frame
const BED = 480;
const RADIUS = 36;
const DROP = 364; // px above the bed

install(P5);

const ui = document.forms[0];
const heights = createChart('heights', { height: sky });
const speeds = createChart('speeds', { speed: coral });

runSketch((p) => {
  const bed = p.createSprite(400, BED + 20, 300, 40);
  bed.immovable = true;
  bed.visible = false;

  const jumper = p.createSprite(400, 80, 2 * RADIUS, 2 * RADIUS);
  jumper.draw = () => {
    const stretch = Math.abs(speed) * 0.6;
    p.fill(amber).ellipse(0, 0, 2 * RADIUS - stretch, 2 * RADIUS + stretch);
    p.fill(ink)
      .ellipse(-11, -7, 7, 10)
      .ellipse(11, -7, 7, 10)
      .arc(0, 7, 26, 14 + stretch * 1.5, 0, p.PI);
  };

  const height = () => BED - RADIUS - jumper.y;
  let bounce = { count: 0, reached: DROP, expected: DROP }; // The drop is number 0.
  let [frames, wobble, speed] = [0, 0, 0];

  function drop() {
    Object.assign(jumper, { y: BED - RADIUS - DROP, velocityY: GRAVITY / 2 });
    bounce = { count: 0, reached: DROP, expected: DROP };
    frames = wobble = speed = 0;
    show();
  }

  // A sprite moves by its velocity between two draws. Half of gravity on each side of that makes the fall exact.
  function move() {
    jumper.velocity.y += GRAVITY / 2;
    if (height() < 0) {
      // The frame carried it into the bed. What bounces is the speed with which it arrived there.
      const arrival = Math.sqrt(Math.max(0, jumper.velocity.y ** 2 + 2 * GRAVITY * height()));
      const restitution = ui.restitution.valueAsNumber;
      Object.assign(jumper, { velocityY: arrival, restitution });
      jumper.bounce(bed);
      wobble = Math.max(wobble, 2 * arrival);
      const expected = bounce.expected * restitution ** 2;
      if (expected > 1) bounce = { count: bounce.count + 1, reached: 0, expected };
      else jumper.velocity.y = 0;
    }
    speed = -jumper.velocity.y || 0;
    jumper.velocity.y += GRAVITY / 2;
    bounce.reached = Math.max(bounce.reached, height());
    wobble *= 0.9;
    frames++;
  }

  function show() {
    heights.add(frames / 60, [height()]);
    speeds.add(frames / 60, [speed]);
    for (const chart of [heights, speeds]) chart.show(frames / 60);
    ui.speed.value = `${speed.toFixed(1)} px a frame`;
    ui.bounce.value = bounce.count;
    ui.reached.value = `${bounce.reached.toFixed(0)} px`;
    ui.expected.value = `${bounce.expected.toFixed(0)} px`;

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
  }

  drop();
  onPress(ui.drop, ' ', drop);
  return () => {
    move();
    show();
  };
});
