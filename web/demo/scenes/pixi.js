import { Bodies, Body, Composite, Engine, Events, Runner, Vector } from 'clatter';
import { Application, Graphics, Particle, ParticleContainer } from 'pixi.js';
import { onPointer } from '../kit/input.js';
import { bright, cream } from '../kit/palette.js';
import { room } from '../kit/walls.js';

const [WIDTH, HEIGHT] = [2400, 1800];
const TEXTURE_RADIUS = 8;
const SPOON_RADIUS = 130;
const SPOON_SPEED = 30; // px a step, at most

const ui = document.forms[0];
const engine = Engine.create();
engine.gravity.y = 0.5;

const view = document.querySelector('main') ?? document.body;
const app = new Application();
await app.init({ width: WIDTH, height: HEIGHT, resolution: 0.25, backgroundAlpha: 0, preference: 'webgl' });
view.append(app.canvas);
new ResizeObserver(() =>
  app.renderer.resize(WIDTH, HEIGHT, (view.clientWidth * Math.min(devicePixelRatio, 2)) / WIDTH),
).observe(view);
const brush = new Graphics().circle(0, 0, TEXTURE_RADIUS).fill('white');
const texture = app.renderer.generateTexture({ target: brush, resolution: 1, antialias: true });
const particles = app.stage.addChild(new ParticleContainer({ texture }));
const spoonPicture = app.stage.addChild(new Graphics().circle(0, 0, SPOON_RADIUS).fill(cream));

const spoon = Bodies.circle(WIDTH / 2, 200, SPOON_RADIUS, { isKinematic: true });
/** @type {Map<import('clatter').Body, import('pixi.js').IParticle>} */
const particleOf = new Map();

// Whatever the count, the balls are sized to fill a little over half of the view.
function fill() {
  const count = ui.count.valueAsNumber;
  const columns = Math.round(Math.sqrt(count * 2));
  const spacing = (WIDTH - 40) / columns;
  particleOf.clear();
  particles.removeParticles();
  for (let index = 0; index < count; index++) {
    const [column, row] = [index % columns, Math.floor(index / columns)];
    const radius = spacing * (0.4 + ((index * 7) % 11) / 110);
    const [x, y] = [20 + (column + 0.25 + (row % 2) / 2) * spacing, HEIGHT - 50 - row * spacing];
    const tint = bright((column / columns) * 10);
    const scale = radius / TEXTURE_RADIUS;
    const particle = new Particle({ texture, tint, anchorX: 0.5, anchorY: 0.5, scaleX: scale, scaleY: scale });
    particleOf.set(
      Bodies.circle(x, y, radius, { friction: 0, render: { fillStyle: tint } }),
      particles.addParticle(particle),
    );
  }
  Composite.clear(engine.world, false);
  Body.setPosition(spoon, { x: WIDTH / 2, y: 200 });
  Composite.add(engine.world, [...room(WIDTH, HEIGHT), spoon, ...particleOf.keys()]);
  engine.timing.timestamp = 0;
}
fill();
ui.count.onchange = fill;

// One typed array holds x, y and angle for every body, so drawing makes no call to the engine per body.
app.ticker.add(() => {
  const { bodies, data } = Engine.poses(engine);
  for (let index = 0; index < bodies.length; index++) {
    const particle = particleOf.get(bodies[index]);
    if (!particle) continue;
    particle.x = data[3 * index];
    particle.y = data[3 * index + 1];
  }
  spoonPicture.position.copyFrom(spoon.position);
});

// The spoon circles by itself until the pointer takes over.
/** @type {import('clatter').Vector | null} */
let pointer = null;
onPointer(app.canvas, WIDTH, { down: (point) => (pointer = point), move: (point) => (pointer = point) });
Events.on(engine, 'beforeUpdate', () => {
  const orbit = Vector.rotate({ x: 0, y: -650 }, engine.timing.timestamp / 900);
  const offset = Vector.sub(pointer ?? Vector.add({ x: WIDTH / 2, y: 850 }, orbit), spoon.position);
  Body.setVelocity(spoon, Vector.mult(offset, Math.min(0.2, SPOON_SPEED / Vector.magnitude(offset))));
});

Runner.run(Runner.create(), engine);
