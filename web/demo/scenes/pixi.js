import { Bodies, Body, Composite, Engine, Events, Vector } from 'clatter';
import { Application, Graphics, Particle, ParticleContainer } from 'pixi.js';
import { bright, cream } from '../kit/palette.js';
import { disc } from '../kit/pen.js';
import { room } from '../kit/walls.js';

const TEXTURE_RADIUS = 8;
const SPOON_RADIUS = 130;
const SPOON_SPEED = 30; // px a step, at most

/** @param {import('../shell/stage.js').Stage} stage */
export default async function pixi(stage) {
  const { engine, width, height } = stage;
  const count = stage.slider('Bodies', { min: 1000, max: 40000, step: 1000, value: 20000, restarts: true }).value;
  engine.gravity.y = 0.5;

  const app = new Application();
  await app.init({ width, height, resolution: 0.25, backgroundAlpha: 0, autoStart: false, preference: 'webgl' });
  const brush = new Graphics().circle(0, 0, TEXTURE_RADIUS).fill('white');
  const texture = app.renderer.generateTexture({ target: brush, resolution: 1, antialias: true });
  const particles = app.stage.addChild(new ParticleContainer({ texture }));
  stage.layers.append(app.canvas);
  stage.onResize((pixelRatio) => app.renderer.resize(width, height, pixelRatio));
  stage.onEnd(() => {
    brush.destroy();
    app.destroy({ removeView: true, releaseGlobalResources: true }, { children: true });
  });
  stage.drawsBodies = false;

  // Whatever the count, the balls are sized to fill a little over half of the view.
  const columns = Math.round(Math.sqrt(count * 2));
  const spacing = (width - 40) / columns;
  /** @type {Map<import('clatter').Body, import('pixi.js').IParticle>} */
  const particleOf = new Map();
  for (let index = 0; index < count; index++) {
    const [column, row] = [index % columns, Math.floor(index / columns)];
    const radius = spacing * (0.4 + ((index * 7) % 11) / 110);
    const [x, y] = [20 + (column + 0.25 + (row % 2) / 2) * spacing, height - 50 - row * spacing];
    const tint = bright((column / columns) * 10);
    const scale = radius / TEXTURE_RADIUS;
    const particle = new Particle({ texture, tint, anchorX: 0.5, anchorY: 0.5, scaleX: scale, scaleY: scale });
    particleOf.set(
      Bodies.circle(x, y, radius, { friction: 0, render: { fillStyle: tint } }),
      particles.addParticle(particle),
    );
  }
  const spoon = Bodies.circle(width / 2, 200, SPOON_RADIUS, { isKinematic: true });
  Composite.add(stage.world, [...room(stage), spoon, ...particleOf.keys()]);

  // One typed array holds x, y and angle for every body, so drawing makes no call to the engine per body.
  stage.onFrame(() => {
    const { bodies, data } = Engine.poses(engine);
    for (let index = 0; index < bodies.length; index++) {
      const particle = particleOf.get(bodies[index]);
      if (!particle) continue;
      particle.x = data[3 * index];
      particle.y = data[3 * index + 1];
    }
    app.render();
  });
  stage.draw((context) => disc(context, spoon.position.x, spoon.position.y, SPOON_RADIUS, cream));

  // The spoon circles by itself until the pointer takes over.
  /** @type {import('clatter').Vector | null} */
  let pointer = null;
  stage.onPointer({ down: (point) => (pointer = point), move: (point) => (pointer = point) });
  Events.on(engine, 'beforeUpdate', () => {
    const orbit = Vector.rotate({ x: 0, y: -650 }, engine.timing.timestamp / 900);
    const offset = Vector.sub(pointer ?? Vector.add({ x: width / 2, y: 850 }, orbit), spoon.position);
    Body.setVelocity(spoon, Vector.mult(offset, Math.min(0.2, SPOON_SPEED / Vector.magnitude(offset))));
  });
}
