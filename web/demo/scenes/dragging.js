import { Bodies, Composite, Engine, Events, Query, Render, Runner } from 'clatter';
import { addDragging } from '../kit/input.js';
import { amber, coral, cream, filled, mint, sky } from '../kit/palette.js';
import { line } from '../kit/pen.js';
import { room, wall } from '../kit/walls.js';

const ui = document.forms[0];
const engine = Engine.create();
const render = Render.create({
  element: document.querySelector('main') ?? document.body,
  engine,
  options: { wireframes: false, background: 'transparent', pixelRatio: 'auto' },
});
const mouseConstraint = addDragging(render);

const { mouse } = mouseConstraint;
const shapes = [
  Bodies.rectangle(190, 180, 110, 110, { label: 'box', chamfer: { radius: 10 }, render: filled(coral) }),
  Bodies.circle(400, 150, 58, { label: 'ball', restitution: 0.7, render: filled(amber) }),
  Bodies.polygon(610, 130, 3, 72, { label: 'triangle', angle: Math.PI / 2, render: filled(mint) }),
  Bodies.polygon(620, 490, 6, 62, { label: 'hexagon', render: filled(sky) }),
];
Composite.add(engine.world, [...room(800, 600), wall(190, 380, 220, 20), wall(610, 290, 220, 20), ...shapes]);

let lastEvent = 'none yet';
Events.on(mouseConstraint, 'startdrag', () => (lastEvent = 'startdrag'));
Events.on(mouseConstraint, 'enddrag', () => (lastEvent = 'enddrag'));

const underPointer = () => Query.point(shapes, mouse.position).at(0);

const { context } = render;
Events.on(render, 'afterRender', () => {
  const body = mouseConstraint.body ?? underPointer();
  if (body) line(context, [...body.vertices, body.vertices[0]], cream, 4);
  ui.pointer.value = `${Math.round(mouse.position.x)}, ${Math.round(mouse.position.y)}`;
  ui.over.value = underPointer()?.label ?? 'nothing';
  ui.holding.value = mouseConstraint.body?.label ?? 'nothing';
  ui.lastEvent.value = lastEvent;
});

Render.run(render);
Runner.run(Runner.create(), engine);
