/** The least of p5 that the add-on needs, so that its rules can be tested with no browser. Drawing is recorded. */
import { install } from '../../../dist/clatter-p5.mjs';

const PAINTING = `push pop noStroke noFill stroke strokeWeight fill colorMode rectMode ellipseMode imageMode textAlign
  textSize translate scale rotate rect ellipse line text image`.split(/\s+/);

class Vector {
  constructor(x, y) {
    this.x = x;
    this.y = y;
  }
}

/** An image whose left half is opaque. */
export class Picture {
  constructor(width, height, path) {
    Object.assign(this, { width, height, path });
  }

  loadPixels() {}

  get(x) {
    return [0, 0, 0, x < this.width / 2 ? 255 : 0];
  }
}

const hooks = {};

class Host {
  width = 400;
  height = 300;
  mouseX = 0;
  mouseY = 0;
  mouseIsPressed = false;
  mouseButton = 'left';
  DEGREES = 'degrees';
  _renderer = {};
  keys = new Set();
  painted = [];
  loading = [];

  registerMethod(name, hook) {
    hooks[name] = hook;
  }

  redraw() {
    hooks.pre.call(this);
    this.draw?.();
    hooks.post.call(this);
  }

  createVector = (x, y) => new Vector(x, y);
  random = (high) => high / 2;
  color = (css) => ({ css });
  keyIsDown = (code) => this.keys.has(code);

  loadImage(path, loaded) {
    const picture = new Picture(1, 1, path);
    this.loading.push([picture, loaded]);
    return picture;
  }

  finishLoading(width, height) {
    for (const [picture, loaded] of this.loading.splice(0)) {
      Object.assign(picture, { width, height, modified: true });
      loaded?.(picture);
    }
  }
}

for (const name of PAINTING) {
  Host.prototype[name] = function (...args) {
    if (this.recording) this.painted.push([name, ...args]);
  };
}
install(Host);

export const newSketch = () => new Host();

export const xy = (vector) => [vector.x, vector.y];

/** Makes a sprite with these fields; `r` gives it a circle, and `v` a velocity. */
export function spriteIn(p, x, y, { w = 10, h = w, r, v = [0, 0], ...fields } = {}) {
  const sprite = Object.assign(p.createSprite(x, y, w, h), fields);
  if (r !== undefined) sprite.setCollider('circle', 0, 0, r);
  [sprite.velocity.x, sprite.velocity.y] = v;
  return sprite;
}

export function groupIn(p, sprites) {
  const group = p.createGroup();
  for (const sprite of sprites) group.add(sprite);
  return group;
}

/** Silences a console method for one test, and gives the list that its messages go to. */
export function overhear(t, method) {
  const messages = [];
  t.mock.method(console, method, (message) => messages.push(String(message)));
  return messages;
}
