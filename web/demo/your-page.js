// A scene takes a `stage`: a running engine, a renderer, a mouse, and this page's buttons and sliders.
// On a page of your own, this is all the set-up you need. Paste a scene's bodies where the ball is.
import { Bodies, Composite, Engine, Mouse, MouseConstraint, Render, Runner } from 'clatter';

const engine = Engine.create();
const { world } = engine;
const render = Render.create({ element: document.body, engine, options: { wireframes: false, pixelRatio: 'auto' } });
const mouse = Mouse.create(render.canvas);
Composite.add(world, MouseConstraint.create(engine, { mouse }));

Composite.add(world, [
  Bodies.circle(400, 100, 30, { restitution: 0.8 }),
  Bodies.rectangle(400, 590, 800, 20, { isStatic: true }),
]);

// What a scene gives to stage.draw goes in Events.on(render, 'afterRender', ...), on render.context.
Render.run(render);
Runner.run(Runner.create(), engine);
