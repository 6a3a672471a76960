import { Bodies, Body, Composite, Engine, Events, Render, Runner, Vector } from 'clatter';
import { onPointer, onPress } from '../kit/input.js';
import { amber, coral, cream, mint, sky, violet } from '../kit/palette.js';
import { disc, line, points } from '../kit/pen.js';
import { room } from '../kit/walls.js';

const BLAST_RADIUS = 220;
const CRUMB = 25; // px². A smaller piece is swept away.

const ui = document.forms[0];
const engine = Engine.create();
const render = Render.create({
  element: document.querySelector('main') ?? document.body,
  engine,
  options: { wireframes: false, background: 'transparent', pixelRatio: 'auto' },
});

const shapes = Composite.create({ label: 'shapes' });
Composite.add(engine.world, [...room(800, 600), shapes]);

const star = Array.from({ length: 10 }, (_, tip) =>
  Vector.rotate({ x: 0, y: tip % 2 ? -48 : -105 }, (tip * Math.PI) / 5),
);
const arch = points(0, 0, 200, 0, 200, 190, 150, 190, 150, 60, 50, 60, 50, 190, 0, 190);
/**
 * Pieces inherit these. A blast gives light and heavy ones the same impulse, so their speed is capped.
 * @param {string} color
 */
const painted = (color) => ({ maxSpeed: 25, render: { fillStyle: color, strokeStyle: color, lineWidth: 1 } });
function setOut() {
  Composite.clear(shapes, false);
  Composite.add(shapes, [
    Bodies.fromVertices(150, 466, [arch], painted(sky)),
    Bodies.circle(150, 320, 70, painted(coral)),
    Bodies.rectangle(400, 430, 110, 300, painted(mint)),
    Bodies.polygon(400, 225, 6, 62, { ...painted(violet), angle: Math.PI / 2 }),
    Bodies.fromVertices(640, 494, [star], painted(amber)),
  ]);
}
setOut();
onPress(ui.again, ' ', setOut);

// Bodies.slice gives the pieces and changes no world, so swapping them for the whole is up to you.
/** @param {import('clatter').Vector} start @param {import('clatter').Vector} end */
function slice(start, end) {
  for (const body of [...shapes.bodies]) {
    const pieces = Bodies.slice(body, start, end);
    if (!pieces.length) continue;
    Composite.remove(shapes, body);
    Composite.add(
      shapes,
      pieces.filter(({ area }) => area > CRUMB),
    );
    // A little push to each side opens the cut.
    const across = Vector.perp(Vector.normalise(Vector.sub(end, start)));
    for (const piece of pieces) {
      const side = Math.sign(Vector.dot(Vector.sub(piece.position, start), across));
      Body.applyImpulse(piece, piece.position, Vector.mult(across, 1.5 * side * piece.mass));
    }
  }
}

const flash = { position: { x: 0, y: 0 }, time: -Infinity };
/** @param {import('clatter').Vector} position */
function explode(position) {
  Engine.explode(engine, { position, radius: BLAST_RADIUS, impulse: ui.blast.valueAsNumber });
  Object.assign(flash, { position, time: engine.timing.timestamp });
}

/** @type {import('clatter').Vector[] | null} */
let blade = null;
onPointer(render.canvas, 800, {
  down: (point) => (blade = [point, point]),
  move: (point) => (blade &&= [blade[0], point]),
  up(point) {
    if (!blade) return;
    if (Vector.magnitude(Vector.sub(point, blade[0])) > 15) slice(blade[0], point);
    else explode(point);
    blade = null;
  },
});

const { context } = render;
Events.on(render, 'afterRender', () => {
  if (blade) line(context, blade, cream, 3);
  const age = (engine.timing.timestamp - flash.time) / 300;
  if (age >= 0 && age < 1)
    disc(
      context,
      flash.position.x,
      flash.position.y,
      BLAST_RADIUS * (0.2 + 0.8 * Math.sqrt(age)),
      `rgb(255 220 150 / ${0.7 * (1 - age)})`,
    );
  ui.pieces.value = shapes.bodies.length;
});

Render.run(render);
Runner.run(Runner.create(), engine);
