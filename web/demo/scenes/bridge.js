import { Bodies, Common, Composite, Engine, Events, Joint, Render, Runner, Vector } from 'clatter';
import { addDragging, onPress } from '../kit/input.js';
import { amber, bright, filled, steel } from '../kit/palette.js';
import { disc } from '../kit/pen.js';
import { room, wall } from '../kit/walls.js';

const PLANKS = 14;
const BREAK_FORCE = 0.22; // As in body.force: a body's weight is its mass times 0.001.

/** @param {number} index Hinges lie on a shallow curve; a level deck would need endless tension. */
const hingePoint = (index) => ({ x: 120 + index * 40, y: 310 + 70 * (1 - (2 * (index / PLANKS) - 1) ** 2) });

const ui = document.forms[0];
const engine = Engine.create();
const render = Render.create({
  element: document.querySelector('main') ?? document.body,
  engine,
  options: { wireframes: false, background: 'transparent', pixelRatio: 'auto' },
});
addDragging(render);

const planks = Array.from({ length: PLANKS }, (_, index) => {
  const [from, to] = [hingePoint(index), hingePoint(index + 1)];
  const length = Vector.magnitude(Vector.sub(to, from));
  const options = { angle: Vector.angle(from, to), density: 0.002, chamfer: { radius: 4 }, render: filled(amber) };
  return Bodies.rectangle((from.x + to.x) / 2, (from.y + to.y) / 2, length, 16, options);
});
const [leftCliff, rightCliff] = [wall(55, 455, 130, 306), wall(745, 455, 130, 306)];
const span = [leftCliff, ...planks, rightCliff];
const hinges = span.slice(1).map((bodyB, index) =>
  Joint.hinge({
    bodyA: span[index],
    bodyB,
    point: hingePoint(index),
    breakForce: BREAK_FORCE * (1 + (index - PLANKS / 2) ** 2), // Weakest in the middle.
    render: { visible: false },
  }),
);
Composite.add(engine.world, [...room(800, 600), ...span, ...hinges]);

// A joint that breaks leaves its composite, and the engine fires jointBreak.
const whole = () => hinges.filter((hinge) => engine.world.constraints.includes(hinge));

function dropCrate(x = Common.random(250, 550), y = 250) {
  Composite.add(engine.world, Bodies.rectangle(x, y, 46, 46, { density: 0.002, render: filled(bright(x / 70)) }));
}
for (const x of [330, 400, 470]) dropCrate(x, 335);
onPress(ui.crate, ' ', dropCrate);
ui.boulder.onclick = () => {
  Composite.add(engine.world, Bodies.polygon(400, 170, 7, 55, { density: 0.01, render: filled(steel) }));
};

/** @param {(typeof hinges)[number]} hinge */
const strain = (hinge) => Math.min(Joint.getForce(hinge) / (hinge.breakForce ?? Infinity), 1);

const { context } = render;
Events.on(render, 'afterRender', () => {
  for (const hinge of whole()) {
    const { x, y } = Vector.add(span[hinges.indexOf(hinge) + 1].position, hinge.pointB);
    disc(context, x, y, 5 + 3 * strain(hinge), `hsl(${150 * (1 - strain(hinge))} 85% 55%)`);
  }
  ui.greatestLoad.value = `${Math.round(100 * Math.max(0, ...whole().map(strain)))}%`;
  ui.brokenHinges.value = hinges.length - whole().length;
});

Render.run(render);
Runner.run(Runner.create(), engine);
