import { install } from 'clatter/p5';
import P5 from 'p5';
import { amber, cream } from '../kit/palette.js';
import { runSketch } from '../kit/sketch.js';

install(P5);

const ui = document.forms[0];

runSketch((p) => {
  const walls = new p.Group();
  for (const [x, y, width, height] of [
    [400, 70, 642, 2],
    [400, 530, 642, 2],
    [80, 300, 2, 462],
    [720, 300, 2, 462],
    [400, 300, 2, 170],
  ]) {
    const wall = p.createSprite(x, y, width, height);
    wall.immovable = true;
    wall.shapeColor = cream;
    walls.add(wall);
  }

  const ball = p.createSprite(200, 200, 32, 32);
  ball.setCollider('circle', 0, 0, 16);
  ball.setSpeed(ui.speed.valueAsNumber, 33);
  ball.draw = () => void p.fill(amber).circle(0, 0, 32);

  let bounces = 0;
  /** @type {{ x: number, y: number }[]} */
  let trail = [];

  return () => {
    ball.bounce(walls, () => bounces++);
    ball.setSpeed(ui.speed.valueAsNumber);

    p.clear().noStroke();
    trail = [...trail.slice(-30), { x: ball.x, y: ball.y }];
    trail.forEach(({ x, y }, age) => p.fill(255, 107, 94, age * 5).circle(x, y, age));
    p.drawSprites();
    ui.bounces.value = bounces;
    ui.place.value = Math.abs(ball.x - 400) < 320 && Math.abs(ball.y - 300) < 230 ? 'inside' : 'outside';
  };
});
