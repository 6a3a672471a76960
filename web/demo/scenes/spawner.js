import { Bodies, Common, Composite, Events } from 'clatter';
import { bright, filled } from '../kit/palette.js';
import { wall } from '../kit/walls.js';

/** @param {import('../shell/stage.js').Stage} stage */
export default function spawner(stage) {
  const shapes = Composite.create({ label: 'shapes' });
  const tally = stage.remember({ lost: 0 });
  const ramps = [wall(150, 470, 400, 24, { angle: 0.3 }), wall(650, 470, 400, 24, { angle: -0.3 })];
  const pegs = [200, 400, 600].map((x) => wall(x, 270, 44, 44, { angle: Math.PI / 4, chamfer: { radius: 8 } }));
  Composite.add(stage.world, [...ramps, ...pegs, shapes]);

  /** @param {{ x: number, y: number }} point */
  function spawn({ x, y }) {
    const options = { friction: 0.0002, restitution: 0.4, render: filled(bright(Common.random(0, 5))) };
    const [sides, radius] = [Common.choose([0, 4, 5, 6]), Common.random(16, 30)];
    Composite.add(shapes, sides ? Bodies.polygon(x, y, sides, radius, options) : Bodies.circle(x, y, radius, options));
  }
  const shower = () => {
    for (let index = 0; index < 12; index++) spawn({ x: 60 + index * 62, y: Common.random(30, 150) });
  };
  shower();

  // A body that has left the view goes on falling, and costing time, until it is removed.
  Events.on(stage.engine, 'afterUpdate', () => {
    const fallen = shapes.bodies.filter((body) => body.position.y > stage.height + 50);
    Composite.remove(shapes, fallen);
    tally.lost += fallen.length;
  });

  stage.onPointer({ down: spawn });
  stage.readout('In play', () => shapes.bodies.length);
  stage.readout('Down the pit', () => tally.lost);
  stage.button('Add twelve', shower);
  stage.button('Clear', () => Composite.clear(shapes, false));
}
