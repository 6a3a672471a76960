import { Bodies, Composite, Engine, Events, Render, Runner } from 'clatter';
import { addDragging, onPress } from '../kit/input.js';
import { amber, coral, cream, filled, sky } from '../kit/palette.js';
import { points, text } from '../kit/pen.js';
import { keepOpening } from '../kit/restart.js';
import { room, wall } from '../kit/walls.js';

const FOOT = 300; // Where the slopes end.
const ANGLE = 0.42;

const ui = document.forms[0];
const engine = Engine.create();
const render = Render.create({
  element: document.querySelector('main') ?? document.body,
  engine,
  options: { wireframes: false, background: 'transparent', pixelRatio: 'auto' },
});
addDragging(render);

// A pair takes the lower of its two frictions: none on the ice, and the crate's own on the level.
const lanes = [0.015, 0.08, 0].map((friction, lane) => {
  const [y, color] = [185 + lane * 195, [sky, coral, amber][lane]];
  const ice = Bodies.chain(points(0, y - 134, FOOT, y), { render: { strokeStyle: cream, lineWidth: 3 } });
  ice.friction = 0;
  const crate = Bodies.rectangle(55, y - 132, 56, 34, {
    label: 'crate',
    angle: ANGLE,
    friction,
    frictionAir: 0.002,
    chamfer: { radius: 8 },
    render: filled(color),
  });
  Composite.add(engine.world, [ice, wall(400, y + 10, 800, 20), crate]);
  return { crate, y, color };
});
Composite.add(engine.world, room(800, 600).slice(1));

const backToOpening = keepOpening(engine);
function slide() {
  backToOpening();
  lanes[2].crate.friction = ui.friction.valueAsNumber;
}
slide();
ui.friction.oninput = slide;
onPress(ui.again, ' ', slide);

Events.on(render, 'afterRender', () => {
  for (const { crate, y, color } of lanes) {
    const distance = Math.max(0, Math.round(crate.position.x - FOOT));
    text(render.context, `friction ${crate.friction}: slid ${distance} px`, 550, y - 80, color, 26);
  }
});

Render.run(render);
Runner.run(Runner.create(), engine);
