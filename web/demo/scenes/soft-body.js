import { Bodies, Body, Composite, Constraint, Engine, Events, Query, Render, Runner, Vector, Vertices } from 'clatter';
import { addDragging } from '../kit/input.js';
import { bright, ink } from '../kit/palette.js';
import { disc, line, polygon, ring } from '../kit/pen.js';
import { room, wall } from '../kit/walls.js';

const BEAD = 10; // radius
const JELLY = 2; // collision category
const hidden = { visible: false };

/**
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
function createJelly(x, y, radius) {
  const count = Math.round((4.5 * radius) / BEAD);
  const collisionFilter = { group: Body.nextGroup(true), category: JELLY };
  const options = { collisionFilter, inertia: Infinity, friction: 0.02, maxSpeed: 12 };
  const bodies = Array.from({ length: count }, (_, index) => {
    const arm = Vector.rotate({ x: radius, y: 0 }, (index / count) * 2 * Math.PI);
    return Bodies.circle(x + arm.x, y + arm.y, BEAD, options);
  });
  // Rods to the next bead make the skin; weak springs to a farther one keep it from creasing.
  const constraints = bodies.flatMap((bodyA, index) => [
    Constraint.create({ bodyA, bodyB: bodies[(index + 1) % count], render: hidden }),
    Constraint.create({ bodyA, bodyB: bodies[(index + 4) % count], stiffness: 0.02, damping: 0.02, render: hidden }),
  ]);
  const outline = bodies.map((bead) => bead.position);
  return { skin: Composite.create({ bodies, constraints }), outline, restArea: Vertices.area(outline, true) };
}

/**
 * Whether a point is inside an outline, dents and all: a line from it to the right crosses an odd number of edges.
 * @type {(outline: import('clatter').Vector[], point: import('clatter').Vector) => boolean}
 */
const encloses = (outline, { x, y }) =>
  outline.reduce((inside, a, index) => {
    const b = outline[(index + 1) % outline.length];
    const crosses = a.y > y !== b.y > y && x < a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y);
    return inside !== crosses;
  }, false);

const ui = document.forms[0];
const engine = Engine.create();
const render = Render.create({
  element: document.querySelector('main') ?? document.body,
  engine,
  options: { wireframes: false, background: 'transparent', pixelRatio: 'auto' },
});
const mouseConstraint = addDragging(render);

const jellies = [75, 55, 85, 50, 65].map((radius, index) =>
  createJelly(110 + index * 150, 105 + (index % 2) * 90, radius),
);
const bumps = [200, 570].map((x) => wall(x, 390, 90, 90, { angle: Math.PI / 4, chamfer: { radius: 24 } }));
Composite.add(engine.world, [...room(800, 600), ...bumps, ...jellies.map(({ skin }) => skin)]);

// The air inside pushes each bead outwards, harder the more the jelly is squashed.
Events.on(engine, 'beforeUpdate', () => {
  for (const { skin, outline, restArea } of jellies) {
    const pressure = ui.firmness.valueAsNumber * 1e-4 * Math.min(1.05 - Vertices.area(outline, true) / restArea, 0.5);
    skin.bodies.forEach((bead, index) => {
      const along = Vector.sub(outline[(index + 1) % outline.length], outline.at(index - 1) ?? bead.position);
      Body.applyForce(bead, bead.position, Vector.mult(Vector.perp(along, true), pressure));
    });
  }
});

// A hard tug can force one skin through another. Beads caught inside let go, and the two jellies ease apart.
Events.on(engine, 'beforeUpdate', () => {
  for (const jelly of jellies) {
    for (const bead of jelly.skin.bodies) {
      const host = jellies.find((other) => other !== jelly && encloses(other.outline, bead.position));
      bead.collisionFilter.mask = host ? ~JELLY : ~0;
      if (!host) continue;
      const away = Vector.normalise(Vector.sub(Vertices.mean(jelly.outline), Vertices.mean(host.outline)));
      Body.applyForce(bead, bead.position, Vector.mult(away, 0.01 * bead.mass));
    }
  }
});

// A jelly is hollow, so a press inside one takes hold of its nearest bead.
const { mouse } = mouseConstraint;
Events.on(mouseConstraint, 'mousedown', () => {
  const jelly = jellies.find(({ outline }) => encloses(outline, mouse.position));
  if (!jelly || Query.point(jelly.skin.bodies, mouse.position).length) return;
  const gap = (/** @type {import('clatter').Body} */ bead) =>
    Vector.magnitude(Vector.sub(bead.position, mouse.position));
  const bead = jelly.skin.bodies.reduce((best, other) => (gap(other) < gap(best) ? other : best));
  Object.assign(mouseConstraint.constraint, { pointA: mouse.position, bodyB: bead, pointB: { x: 0, y: 0 } });
  mouseConstraint.body = bead;
});

const { context } = render;
Events.on(render, 'afterRender', () => {
  jellies.forEach(({ outline }, index) => {
    polygon(context, outline, bright(index));
    line(context, [...outline, outline[0]], bright(index), 2 * BEAD + 1);
    const { x, y } = Vertices.mean(outline);
    for (const side of [-1, 1]) disc(context, x + side * 16, y - 8, 5, ink, 7);
    ring(context, x, y + 2, 11, ink, 3.5, 0.5, Math.PI - 0.5);
  });
});

Render.run(render);
Runner.run(Runner.create(), engine);
