/** Draws the game with EaselJS: one display object for each body, moved to the body's pose every frame. */
import { Vector } from 'clatter';
import createjs from 'createjs';
import { addLayer } from '../../kit/layer.js';
import { CELL, drawGrump, drawHedgehog, drawScenery, paintSheet, SHEET_DENSITY } from './art.js';
import { GROUND, MATERIALS, SLING } from './levels.js';

/** @typedef {import('clatter').Body} Body */
/** @typedef {import('clatter').Vector} Point */
/** @typedef {{ shots: number, loaded: boolean, pull: Point, trail: Point[], damage: Record<number, number> }} GameState */

const BURST_TIME = 900; // ms
const FORK = [-19, 19].map((side) => ({ x: SLING.x + side, y: SLING.y - 6 }));

/**
 * @param {typeof drawGrump} draw
 * @param {object} animations Frames 0 to 5 breathe, 6 blinks, and 7 and 8 are alarmed.
 */
const createSheet = (draw, animations) =>
  new createjs.SpriteSheet({
    images: [paintSheet(draw, 9)],
    frames: { width: CELL, height: CELL, regX: CELL / 2, regY: CELL / 2 },
    framerate: 9,
    animations,
  });

/**
 * @param {Body} body
 * @param {boolean} cracked
 */
function drawBlock({ label, plugin: { width, height } }, cracked) {
  const { color, edge } = MATERIALS[label] ?? { color: '#8a6650', edge: '#5c4133' };
  const [left, top] = [-width / 2, -height / 2];
  const pen = new createjs.Graphics().setStrokeStyle(2, 'round', 'round');
  pen
    .beginFill(color)
    .beginStroke(edge)
    .drawRoundRect(left + 1, top + 1, width - 2, height - 2, 3)
    .endFill();
  pen
    .beginStroke('#ffffff70')
    .moveTo(left + 5, -top - 6)
    .lineTo(left + 5, top + 5)
    .lineTo(-left - 6, top + 5);
  /** Draws a line by fractions of the block's long and short sides. @param {...number} path */
  const mark = (...path) => {
    pen.beginStroke(edge);
    for (let at = 0; at < path.length; at += 2) {
      const [u, v] = width > height ? [path[at], path[at + 1]] : [path[at + 1], path[at]];
      pen[at ? 'lineTo' : 'moveTo'](u * width, v * height);
    }
  };
  if (label === 'wood') mark(-0.3, 0.15, 0.05, 0.15);
  if (label === 'stone' || label === 'rock') mark(0.25, 0.1, 0.25, 0.25, 0.32, 0.25);
  if (cracked) mark(-0.1, -0.45, 0.04, -0.15, -0.06, 0.1, 0.14, 0.45);
  return pen;
}

/**
 * @param {import('clatter').Engine} engine
 * @param {() => GameState} read
 */
export function createView(engine, read) {
  addLayer(1000, drawScenery);
  const { canvas, repaint } = addLayer(1000, draw);
  const easel = new createjs.Stage(canvas);
  easel.enableDOMEvents(false); // The game has the pointer.

  const animations = { calm: { frames: [0, 1, 2, 3, 4, 5, 0, 1, 2, 3, 4, 5, 0, 6, 2, 3, 4, 5] }, alarmed: [7, 8] };
  const sheets = { hedgehog: createSheet(drawHedgehog, animations), grump: createSheet(drawGrump, animations) };
  /** @param {keyof typeof sheets} kind */
  function createSprite(kind) {
    const sprite = new createjs.Sprite(sheets[kind], 'calm');
    sprite.scaleX = sprite.scaleY = 1 / SHEET_DENSITY;
    sprite.currentAnimationFrame = Math.random() * 17;
    return sprite;
  }

  const [bands, pieces, effects] = [new createjs.Shape(), new createjs.Container(), new createjs.Container()];
  const queue = Array.from({ length: 5 }, () => createSprite('hedgehog'));
  easel.addChild(bands, ...queue, pieces, effects);
  /** @type {WeakMap<Body, createjs.Sprite | createjs.Shape>} */
  const pictures = new WeakMap();
  /** @type {Map<createjs.DisplayObject, { from: Point, velocity: Point, fall: number, born: number }>} */
  const flying = new Map();
  let shownAt = 0;

  /** @param {GameState} state */
  function showBodies({ damage }) {
    const bodies = engine.world.bodies.filter(({ label }) => label !== 'wall');
    const shots = bodies.filter(({ label, speed }) => label === 'hedgehog' && speed > 3);
    pieces.removeAllChildren();
    for (const body of bodies) {
      const { label, position } = body;
      const picture =
        pictures.get(body) ?? (label === 'grump' || label === 'hedgehog' ? createSprite(label) : new createjs.Shape());
      pictures.set(body, pieces.addChild(picture));
      Object.assign(picture, { x: position.x, y: position.y, rotation: (body.angle * 180) / Math.PI });

      if (picture instanceof createjs.Sprite) {
        const danger =
          body.speed > 1 || shots.some((shot) => Vector.magnitude(Vector.sub(shot.position, position)) < 260);
        const mood = danger ? 'alarmed' : 'calm';
        if (picture.currentAnimation !== mood) picture.gotoAndPlay(mood);
      } else {
        const name = damage[body.id] > 0.3 ? 'cracked' : 'whole';
        if (picture.name !== name) Object.assign(picture, { name, graphics: drawBlock(body, name === 'cracked') });
      }
    }
  }

  /** @param {GameState} state */
  function showSling({ shots, loaded, pull, trail }) {
    const pouch = loaded ? Vector.add(SLING, pull) : SLING;
    const pen = bands.graphics.clear().setStrokeStyle(7 - Vector.magnitude(pull) / 35, 'round', 'round');
    pen
      .beginStroke('#b03a3a')
      .moveTo(FORK[0].x, FORK[0].y)
      .lineTo(pouch.x, pouch.y + 6)
      .lineTo(FORK[1].x, FORK[1].y)
      .endStroke();
    trail.forEach(({ x, y }, dot) => pen.beginFill('#fff').drawCircle(x, y, 5.5 - dot * 0.25));
    queue.forEach((sprite, index) => {
      const waiting = { x: 128 - (index - Number(loaded)) * 34, y: GROUND - 19 };
      Object.assign(sprite, loaded && index === 0 ? pouch : waiting, { visible: index < shots });
    });
  }

  /** @param {number} now */
  function showEffects(now) {
    for (const [picture, { from, velocity, fall, born }] of flying) {
      const age = (now - born) / BURST_TIME;
      Object.assign(picture, {
        x: from.x + velocity.x * age,
        y: from.y + (velocity.y + fall * age) * age,
        alpha: 1 - age ** 3,
        rotation: velocity.x * age * 3,
      });
      if (age >= 0 && age < 1) continue;
      effects.removeChild(picture);
      flying.delete(picture);
    }
  }

  /** @param {CanvasRenderingContext2D} context */
  function draw(context) {
    const [state, now] = [read(), engine.timing.timestamp];
    showBodies(state);
    showSling(state);
    showEffects(now);
    // Sprites run on the engine's clock, so they pause and slow down with it.
    if (now > shownAt) easel.tick({ delta: now - shownAt });
    easel.draw(context);
    shownAt = now;
  }

  return {
    canvas,
    repaint,

    /** Shows a piece flying apart, and the points it gave. @param {Body} piece */
    burst({ label, position }) {
      const { color, edge, points } = MATERIALS[label];
      const start = { from: { ...position }, born: engine.timing.timestamp };
      for (let index = 0; index < 12; index++) {
        const chip = new createjs.Shape();
        chip.graphics
          .beginFill(index % 3 ? color : edge)
          .drawPolyStar(0, 0, 4 + (index % 4) * 2, label === 'grump' ? 8 : 3, 0, 0);
        flying.set(effects.addChild(chip), {
          ...start,
          velocity: Vector.rotate({ x: 70 + (index % 5) * 25, y: 0 }, index * 2.4),
          fall: 190,
        });
      }
      const score = new createjs.Text(`${points}`, `800 ${label === 'grump' ? 34 : 20}px Outfit`, '#fff');
      Object.assign(score, { textAlign: 'center', shadow: new createjs.Shadow(edge, 0, 2, 3) });
      flying.set(effects.addChild(score), { ...start, velocity: { x: 0, y: -80 }, fall: 0 });
    },
  };
}
