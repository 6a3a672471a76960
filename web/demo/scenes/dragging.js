import { Bodies, Composite, Events, Query } from 'clatter';
import { amber, coral, cream, filled, mint, sky } from '../kit/palette.js';
import { line } from '../kit/pen.js';
import { room, wall } from '../kit/walls.js';

/** @param {import('../shell/stage.js').Stage} stage */
export default function dragging(stage) {
  const { mouse, mouseConstraint } = stage;
  const shapes = [
    Bodies.rectangle(190, 180, 110, 110, { label: 'box', chamfer: { radius: 10 }, render: filled(coral) }),
    Bodies.circle(400, 150, 58, { label: 'ball', restitution: 0.7, render: filled(amber) }),
    Bodies.polygon(610, 130, 3, 72, { label: 'triangle', angle: Math.PI / 2, render: filled(mint) }),
    Bodies.polygon(620, 490, 6, 62, { label: 'hexagon', render: filled(sky) }),
  ];
  Composite.add(stage.world, [...room(stage), wall(190, 380, 220, 20), wall(610, 290, 220, 20), ...shapes]);

  let lastEvent = 'none yet';
  Events.on(mouseConstraint, 'startdrag', () => (lastEvent = 'startdrag'));
  Events.on(mouseConstraint, 'enddrag', () => (lastEvent = 'enddrag'));

  const underPointer = () => Query.point(shapes, mouse.position).at(0);
  stage.readout('Pointer', () => `${Math.round(mouse.position.x)}, ${Math.round(mouse.position.y)}`);
  stage.readout('Over', () => underPointer()?.label ?? 'nothing');
  stage.readout('Holding', () => mouseConstraint.body?.label ?? 'nothing');
  stage.readout('Last event', () => lastEvent);

  stage.draw((context) => {
    const body = mouseConstraint.body ?? underPointer();
    if (body) line(context, [...body.vertices, body.vertices[0]], cream, 4);
  });
}
