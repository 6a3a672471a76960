import { Bodies, Body, Character, Common, Composite, Engine, Events, Render, Runner, Vector } from 'clatter';
import { createCard } from '../kit/card.js';
import { held, onKey } from '../kit/input.js';
import { addLayer } from '../kit/layer.js';
import { coral, filled } from '../kit/palette.js';
import { keepOpening } from '../kit/restart.js';
import { drawCoin, drawCrate, drawFlag, drawGround, drawHero, drawSky } from './platformer/art.js';
import { BOTTOM, CHECKPOINTS, createLevel, LEVEL_WIDTH } from './platformer/level.js';

const [WIDTH, HEIGHT] = [960, 540];
const RUN = 4.5; // px a step
const JUMP = 11.5;
const GRAVITY = 0.55; // px a step, each step, at 1 g
const GRACE = 6; // Steps by which a jump may be pressed too early or too late.

const ui = document.forms[0];
const backdrop = addLayer(WIDTH, (context) => drawSky(context, render.bounds.min));
const engine = Engine.create();
const render = Render.create({
  element: document.querySelector('main') ?? document.body,
  engine,
  options: { width: WIDTH, height: HEIGHT, wireframes: false, background: 'transparent', pixelRatio: 'auto' },
});

const { bodies, lifts, crates, coins, flag } = createLevel();
const hero = Bodies.capsule(CHECKPOINTS[0].x, CHECKPOINTS[0].y, 52, 16, {
  label: 'hero',
  isKinematic: true,
  angle: Math.PI / 2,
  render: filled(coral),
});
Composite.add(engine.world, [...bodies, hero]);

const newGame = () => ({
  speedX: 0,
  speedY: 0,
  facing: 1,
  inAir: 0,
  sincePress: GRACE,
  checkpoint: 0,
  coins: 0,
  steps: 0,
  won: false,
  cameraY: 0,
});
const game = newGame();
engine.plugin.game = game; // The site’s rewind slider restores what is kept here.

const [left, right, down, jump] = [
  held(ui.left, 'ArrowLeft'),
  held(ui.right, 'ArrowRight'),
  held(ui.down, 'ArrowDown'),
  held(ui.jump, 'ArrowUp'),
];
ui.jump.addEventListener('pointerdown', () => (game.sincePress = 0));
onKey('ArrowUp', () => (game.sincePress = 0));

// The game decides how the hero wants to move, gravity included. Character.move says how far the world lets it.
function moveHero() {
  const direction = game.won ? 0 : Number(right.down) - Number(left.down);
  game.facing = direction || game.facing;
  game.speedX += (direction * RUN - game.speedX) * 0.3;
  if (game.sincePress++ < GRACE && game.inAir < GRACE)
    Object.assign(game, { speedY: -JUMP, inAir: GRACE, sincePress: GRACE });
  // Letting go early cuts a jump short.
  const pull = GRAVITY * engine.gravity.y * (game.speedY < 0 && !jump.down ? 2 : 1);
  game.speedY = Common.clamp(game.speedY + pull, -16, 16);

  const { grounded, hits } = Character.move(
    engine,
    hero,
    { x: game.speedX, y: game.speedY },
    { stepHeight: 16, snap: 8, pushMass: 5, dropThrough: down.down },
  );
  if (grounded || (game.speedY < 0 && hits.some(({ normal }) => normal.y > 0.7))) game.speedY = 0;
  game.inAir = grounded ? 0 : game.inAir + 1;

  if (grounded && hero.position.x > CHECKPOINTS[game.checkpoint + 1]?.x) game.checkpoint++;
  if (hero.position.y > BOTTOM) {
    Body.setPosition(hero, CHECKPOINTS[game.checkpoint]);
    game.speedY = 0;
  }
}

Events.on(engine, 'beforeUpdate', () => {
  // A lift is moved by its velocity, so that it carries what stands on it. It waits a little at each end.
  const share = Common.clamp(0.5 - 0.6 * Math.cos(engine.timing.timestamp / 900), 0, 1);
  for (const { body, from, to } of lifts) {
    Body.setVelocity(body, Vector.sub(Vector.add(from, Vector.mult(Vector.sub(to, from), share)), body.position));
  }
  for (const { body, home } of crates) if (body.position.y > BOTTOM) Body.setPosition(body, { x: home.x, y: -200 });
  moveHero();
  game.cameraY += (Common.clamp(hero.position.y - 340, -400, 40) - game.cameraY) * 0.08;
  if (!game.won) game.steps++;
});

Events.on(engine, 'collisionStart', ({ pairs }) => {
  for (const { bodyA, bodyB } of pairs) {
    const touched = bodyA === hero ? bodyB : bodyB === hero ? bodyA : null;
    if (touched === flag) game.won = true;
    if (touched?.label !== 'coin') continue;
    Composite.remove(engine.world, touched);
    game.coins++;
  }
});

const backToOpening = keepOpening(engine);
const showCard = createCard(() => {
  backToOpening();
  Object.assign(game, newGame());
});

Events.on(render, 'beforeRender', () => {
  const corner = { x: Common.clamp(hero.position.x - 400, 0, LEVEL_WIDTH - WIDTH), y: game.cameraY };
  Render.lookAt(render, [corner, Vector.add(corner, { x: WIDTH, y: HEIGHT })]);
  backdrop.repaint();
});
Events.on(render, 'afterRender', () => {
  const { context } = render;
  Render.startViewTransform(render);
  drawGround(context);
  for (const { body } of crates) drawCrate(context, body);
  for (const body of engine.world.bodies) if (body.label === 'coin') drawCoin(context, body, engine.timing.timestamp);
  drawFlag(context, flag, engine.timing.timestamp);
  drawHero(context, hero, game.facing);
  Render.endViewTransform(render);

  ui.coins.value = `${game.coins} of ${coins.length}`;
  ui.time.value = `${(game.steps / 60).toFixed(1)} s`;
  const [detail, stars] = [
    `${ui.coins.value} coins in ${ui.time.value}`,
    1 + Math.floor((2 * game.coins) / coins.length),
  ];
  showCard(game.won ? { verdict: 'You made it', detail, stars, action: 'Play again' } : null);
});

Render.run(render);
Runner.run(Runner.create(), engine);
