import { Bodies, Body, Composite, Engine, Events, Render, Runner, Vector } from 'clatter';
import { onPointer, onPress } from '../kit/input.js';
import { amber, bright, cream, filled, slate, steel } from '../kit/palette.js';
import { disc, line, onBody, points, text } from '../kit/pen.js';
import { room, wall } from '../kit/walls.js';

const GUN = { x: 60, y: 430 };
const PAPER_X = 680;
const MAX_BULLETS = 60;

const ui = document.forms[0];
const engine = Engine.create();
const render = Render.create({
  element: document.querySelector('main') ?? document.body,
  engine,
  options: { wireframes: false, background: 'transparent', pixelRatio: 'auto' },
});

const state = {
  fired: 0,
  nextShot: 600,
  aim: -0.05,
  tracers: /** @type {import('clatter').Vector[][]} */ ([]),
};
engine.plugin.state = state; // The site’s rewind slider restores what is kept here.

const magazine = Composite.create();
const paper = wall(PAPER_X, 290, 2, 582, { render: { fillStyle: cream } });
const cards = [0, 1, 2, 3, 4].map((index) =>
  Bodies.rectangle(330 + index * 50, 415, 10, 90, { density: 0.004, render: filled(bright(index)) }),
);
Composite.add(engine.world, [...room(800, 600), paper, wall(430, 470, 260, 20), ...cards, magazine]);

// Every body is swept against static ones. isBullet adds the moving ones, such as the cards.
function fire() {
  const muzzle = Vector.add(GUN, Vector.rotate({ x: 56, y: 0 }, state.aim));
  const bullet = Bodies.circle(muzzle.x, muzzle.y, 5, {
    isBullet: ui.swept.checked,
    restitution: 0.1,
    render: { fillStyle: amber },
  });
  Body.setVelocity(bullet, Vector.rotate({ x: ui.speed.valueAsNumber, y: 0 }, state.aim));
  if (magazine.bodies.length === MAX_BULLETS) Composite.remove(magazine, magazine.bodies[0]);
  Composite.add(magazine, bullet);
  state.fired++;
}
/** @param {import('clatter').Vector} point */
const aim = (point) => (state.aim = Math.max(-1.4, Math.min(1.2, Vector.angle(GUN, point))));
onPointer(render.canvas, 800, {
  move: aim,
  down(point) {
    aim(point);
    fire();
  },
});
onPress(ui.fire, ' ', fire);

Events.on(engine, 'beforeUpdate', () => {
  if (!ui.automatic.checked || engine.timing.timestamp < state.nextShot) return;
  state.nextShot = engine.timing.timestamp + 500;
  fire();
});

// A tracer joins where a fast bullet was before a step to where it is after.
/** @type {import('clatter').Vector[]} */
let before = [];
Events.on(engine, 'beforeUpdate', () => (before = magazine.bodies.map(({ position }) => ({ ...position }))));
Events.on(engine, 'afterUpdate', () => {
  const moves = magazine.bodies.map(({ position }, index) => [before[index], { ...position }]);
  state.tracers = [
    ...state.tracers,
    ...moves.filter(([from, to]) => Vector.magnitude(Vector.sub(to, from)) > 18),
  ].slice(-16);
});

const { context } = render;
Events.on(render, 'afterRender', () => {
  text(context, '← 2 px', PAPER_X + 48, 120);
  line(context, [GUN, { x: GUN.x, y: 580 }], slate, 16);
  state.tracers.forEach((tracer, age) =>
    line(context, tracer, `rgb(255 193 69 / ${(age + 1) / state.tracers.length / 2})`),
  );
  onBody(context, { position: GUN, angle: state.aim }, () => line(context, points(0, 0, 44, 0), steel, 18));
  disc(context, GUN.x, GUN.y, 22, steel);
  ui.fired.value = state.fired;
  ui.throughThePaper.value = magazine.bodies.filter(({ position }) => position.x > PAPER_X).length;
});

Render.run(render);
Runner.run(Runner.create(), engine);
