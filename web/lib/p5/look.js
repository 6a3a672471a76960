/** A sprite's pictures, and painting it. */
import { show } from '../api/internal/check.js';
import { Animation } from './animation.js';
import { isPicture, turn } from './host.js';
import { tell, wrongArgument } from './messages.js';
import { refreshPicture } from './outline.js';
import { inspect } from './repair.js';

/** @typedef {import('./sprite.js').Sprite} Sprite */

const DEBUG_COLOR = '#00ff00';

/**
 * Three draws of `random(255)`, as a CSS colour.
 * @param {import('./host.js').Sketch} sketch
 */
export function randomColor(sketch) {
  let color = '#';
  for (let channel = 0; channel < 3; channel++) color += Math.round(sketch.random(255)).toString(16).padStart(2, '0');
  return color;
}

/**
 * @param {Sprite} sprite
 * @param {unknown} label
 * @param {unknown[]} frames
 */
export function addAnimation(sprite, label, frames) {
  if (typeof label !== 'string') {
    tell(sprite._stage, `addAnimation: the first argument must be a label such as "walk", not ${show(label)}.`);
    return -1;
  }
  if (frames[0] === undefined || frames[0] === null) {
    tell(sprite._stage, `addAnimation: ${show(label)} needs an animation or some images. Load them in preload().`);
    return -1;
  }
  const animation = frames[0] instanceof Animation ? frames[0].clone() : new Animation(sprite._stage, ...frames);
  animation._ticksWhenDrawn = false;
  (sprite._animations ??= new Map()).set(label, animation);
  if (sprite._animations.size === 1 || label === sprite._label) changeAnimation(sprite, 'addAnimation', label);
  return animation;
}

/**
 * @param {Sprite} sprite
 * @param {unknown} first
 * @param {unknown} second
 */
export function addImage(sprite, first, second) {
  const [label, image] = typeof first === 'string' && second !== undefined ? [first, second] : ['normal', first];
  if (!isPicture(image)) {
    const given = typeof first === 'string' && !first.includes('.') ? second : image;
    throw wrongArgument('addImage', 'the image must come from loadImage()', given);
  }
  return sprite.addAnimation(label, image);
}

/**
 * @param {Sprite} sprite
 * @param {string} caller
 * @param {string} label
 */
export function changeAnimation(sprite, caller, label) {
  const animation = sprite._animations?.get(label);
  if (!animation) {
    const labels = [...(sprite._animations?.keys() ?? [])].map(show).join(', ') || 'none yet';
    tell(sprite._stage, `${caller}: this sprite has no animation labelled ${show(label)}. It has ${labels}.`);
  } else if (animation !== sprite.animation) {
    sprite._label = label;
    sprite.animation = animation;
    refreshPicture(sprite);
  }
}

/** @param {Sprite} sprite */
export function paintDefault(sprite) {
  const { sketch } = sprite._stage;
  if (sprite.animation) {
    sprite.animation.draw(0, 0);
  } else {
    sketch.noStroke();
    sketch.fill(sprite.shapeColor);
    sketch.rect(0, 0, sprite.width, sprite.height);
  }
}

/** @param {Sprite} sprite */
function paintDebug(sprite) {
  const { sketch } = sprite._stage;
  const { x, y } = sprite.position;
  sketch.push();
  sketch.stroke(DEBUG_COLOR);
  sketch.strokeWeight(1);
  sketch.line(x - 10, y, x + 10, y);
  sketch.line(x, y - 10, x, y + 10);
  (sprite.collider ?? sprite.getBoundingBox()).draw();
  sketch.noStroke();
  sketch.fill(DEBUG_COLOR);
  sketch.textAlign('left', 'bottom');
  sketch.textSize(16);
  sketch.text(String(sprite.depth), x + 4, y - 2);
  sketch.pop();
}

/** @param {Sprite} sprite */
export function display(sprite) {
  if (!sprite.visible || sprite.removed) return;
  const { sketch, camera } = sprite._stage;
  inspect(sprite);
  sprite._drawnWithCamera = camera.active;
  sketch.push();
  try {
    sketch.colorMode('rgb');
    sketch.noStroke();
    sketch.rectMode('center');
    sketch.ellipseMode('center');
    sketch.imageMode('center');
    sketch.translate(sprite.position.x, sprite.position.y);
    sketch.scale(sprite.scale * sprite._mirrorX, sprite.scale * sprite._mirrorY);
    turn(sketch, sprite.rotation);
    sprite.draw();
  } finally {
    sketch.pop();
  }
  if (sprite.debug) paintDebug(sprite);
}
