import { Bodies, Body, Composite, Events, Vector } from 'clatter';
import { amber, bright, cream, filled, slate, steel } from '../kit/palette.js';
import { disc, line, onBody, points, text } from '../kit/pen.js';
import { room, wall } from '../kit/walls.js';

const GUN = { x: 60, y: 430 };
const PAPER_X = 680;
const MAX_BULLETS = 60;

/** @param {import('../shell/stage.js').Stage} stage */
export default function bullets(stage) {
  const speed = stage.slider('Speed', { min: 20, max: 1000, step: 20, value: 200, unit: ' px a step' });
  const swept = stage.checkbox('isBullet: hit moving bodies too', true);
  const automatic = stage.checkbox('Keep firing', true);
  const state = stage.remember({
    fired: 0,
    nextShot: 600,
    aim: -0.05,
    tracers: /** @type {import('clatter').Vector[][]} */ ([]),
  });

  const magazine = Composite.create();
  const paper = wall(PAPER_X, 290, 2, 582, { render: { fillStyle: cream } });
  const cards = [0, 1, 2, 3, 4].map((index) =>
    Bodies.rectangle(330 + index * 50, 415, 10, 90, { density: 0.004, render: filled(bright(index)) }),
  );
  Composite.add(stage.world, [...room(stage), paper, wall(430, 470, 260, 20), ...cards, magazine]);

  // Every body is swept against static ones. isBullet adds the moving ones, such as the cards.
  function fire() {
    const muzzle = Vector.add(GUN, Vector.rotate({ x: 56, y: 0 }, state.aim));
    const bullet = Bodies.circle(muzzle.x, muzzle.y, 5, {
      isBullet: swept.checked,
      restitution: 0.1,
      render: { fillStyle: amber },
    });
    Body.setVelocity(bullet, Vector.rotate({ x: speed.value, y: 0 }, state.aim));
    if (magazine.bodies.length === MAX_BULLETS) Composite.remove(magazine, magazine.bodies[0]);
    Composite.add(magazine, bullet);
    state.fired++;
  }
  /** @param {import('clatter').Vector} point */
  const aim = (point) => (state.aim = Math.max(-1.4, Math.min(1.2, Vector.angle(GUN, point))));
  stage.onPointer({
    move: aim,
    down(point) {
      aim(point);
      fire();
    },
  });
  stage.button('Fire', fire, ' ');

  Events.on(stage.engine, 'beforeUpdate', () => {
    if (!automatic.checked || stage.engine.timing.timestamp < state.nextShot) return;
    state.nextShot = stage.engine.timing.timestamp + 500;
    fire();
  });

  // A tracer joins where a fast bullet was before a step to where it is after.
  /** @type {import('clatter').Vector[]} */
  let before = [];
  Events.on(stage.engine, 'beforeUpdate', () => (before = magazine.bodies.map(({ position }) => ({ ...position }))));
  Events.on(stage.engine, 'afterUpdate', () => {
    const moves = magazine.bodies.map(({ position }, index) => [before[index], { ...position }]);
    state.tracers = [
      ...state.tracers,
      ...moves.filter(([from, to]) => Vector.magnitude(Vector.sub(to, from)) > 18),
    ].slice(-16);
  });

  stage.readout('Fired', () => state.fired);
  stage.readout('Through the paper', () => magazine.bodies.filter(({ position }) => position.x > PAPER_X).length);
  stage.backdrop((context) => {
    text(context, '← 2 px', PAPER_X + 48, 120);
    line(context, [GUN, { x: GUN.x, y: 580 }], slate, 16);
  });
  stage.draw((context) => {
    state.tracers.forEach((tracer, age) =>
      line(context, tracer, `rgb(255 193 69 / ${(age + 1) / state.tracers.length / 2})`),
    );
    onBody(context, { position: GUN, angle: state.aim }, () => line(context, points(0, 0, 44, 0), steel, 18));
    disc(context, GUN.x, GUN.y, 22, steel);
  });
}
