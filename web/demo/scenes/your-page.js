import { Bodies, Composite, Engine, Mouse, MouseConstraint, Render, Runner } from 'clatter';

// The engine holds the world, and Render draws it on a canvas of 800 by 600 px.
const engine = Engine.create();
const render = Render.create({
  element: document.querySelector('main') ?? document.body,
  engine,
  options: { wireframes: false, background: 'transparent', pixelRatio: 'auto' },
});

// A position is a body's middle, and y points down.
const ball = Bodies.circle(380, 100, 40, { restitution: 0.8, render: { fillStyle: '#ffc145' } });
const box = Bodies.rectangle(440, 400, 100, 100, { render: { fillStyle: '#4cb5ff' } });
const fixed = { isStatic: true, render: { fillStyle: '#3d4468' } };
const floor = Bodies.rectangle(400, 590, 800, 20, fixed);
const sides = [10, 790].map((x) => Bodies.rectangle(x, 300, 20, 600, fixed));
Composite.add(engine.world, [ball, box, floor, ...sides]);

// This lets you drag them.
Composite.add(engine.world, MouseConstraint.create(engine, { mouse: Mouse.create(render.canvas) }));

// The runner updates the engine 60 times a second.
Render.run(render);
Runner.run(Runner.create(), engine);
