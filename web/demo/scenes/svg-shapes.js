import { Bodies, Composite, Engine, Events, Render, Runner, Svg } from 'clatter';
import { addDragging, onPress } from '../kit/input.js';
import { amber, bright, coral, cream, mint, sky, violet } from '../kit/palette.js';
import { room } from '../kit/walls.js';

const DRAWINGS = [
  {
    x: 400,
    y: 480,
    color: sky,
    path: 'M0 0h20v50c0 80 160 80 160 0V0h20v50c0 50-30 70-60 78l20 22H40l20-22C30 120 0 100 0 50z',
  },
  {
    x: 130,
    y: 300,
    color: coral,
    path: 'M70 35C45-20-15 10 4 62c12 30 46 52 66 70 20-18 54-40 66-70C155 10 95-20 70 35z',
  },
  { x: 650, y: 200, color: amber, path: 'M70 0l19 46 51 4-39 33 12 50-43-27-43 27 12-50L0 50l51-4z' },
  { x: 170, y: 100, color: cream, path: 'M80 0a66 66 0 1 0 40 105A56 56 0 0 1 80 0z' },
  { x: 670, y: 420, color: mint, path: 'M0 45a45 45 0 0 1 90 0v125H68V45a23 23 0 0 0-46 0v20H0z' },
  { x: 740, y: 90, color: violet, path: 'M50 0h45L68 52h34L22 140l20-62H8z' },
];

const ui = document.forms[0];
const engine = Engine.create();
const render = Render.create({
  element: document.querySelector('main') ?? document.body,
  engine,
  options: { wireframes: false, background: 'transparent', pixelRatio: 'auto' },
});
addDragging(render);

// fromVertices cuts a concave outline into convex parts, with no library to install.
const shapes = DRAWINGS.map(({ x, y, color, path }) => {
  const render = { fillStyle: color, strokeStyle: color, lineWidth: 1 };
  return Bodies.fromVertices(x, y, [Svg.pathToVertices(path, 10)], { render });
});
Composite.add(engine.world, [...room(800, 600), ...shapes]);

function pourBeads() {
  for (let index = 0; index < 40; index++) {
    const [x, y] = [355 + (index % 5) * 20 + (index % 3), 30 + Math.floor(index / 5) * 22];
    Composite.add(engine.world, Bodies.circle(x, y, 8, { restitution: 0.3, render: { fillStyle: bright(index % 3) } }));
  }
}
pourBeads();
onPress(ui.pourBeads, ' ', pourBeads);

Events.on(render, 'beforeRender', () => {
  for (const { render } of shapes.flatMap((shape) => shape.parts)) {
    render.strokeStyle = ui.showParts.checked ? '#000' : render.fillStyle;
  }
});

Render.run(render);
Runner.run(Runner.create(), engine);
