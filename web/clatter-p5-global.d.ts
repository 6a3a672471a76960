/** The add-on's names in global mode. `Animation` is left to the DOM's types: use `loadAnimation`. */
import type * as play from './clatter-p5.mjs';

declare global {
  type Sprite = play.Sprite;
  type Group = play.Group;
  type SpriteSheet = play.SpriteSheet;
  type CircleCollider = play.CircleCollider;
  type AABB = play.AABB;

  const allSprites: play.SpriteApi['allSprites'];
  let spriteUpdate: play.SpriteApi['spriteUpdate'];
  const KEY: play.SpriteApi['KEY'];
  const Sprite: play.SpriteApi['Sprite'];
  const Group: play.SpriteApi['Group'];
  const SpriteSheet: play.SpriteApi['SpriteSheet'];
  const Camera: play.SpriteApi['Camera'];
  const CircleCollider: play.SpriteApi['CircleCollider'];
  const AABB: play.SpriteApi['AABB'];
  const createSprite: play.SpriteApi['createSprite'];
  const removeSprite: play.SpriteApi['removeSprite'];
  const getSprites: play.SpriteApi['getSprites'];
  const drawSprites: play.SpriteApi['drawSprites'];
  const drawSprite: play.SpriteApi['drawSprite'];
  const updateSprites: play.SpriteApi['updateSprites'];
  const useQuadTree: play.SpriteApi['useQuadTree'];
  const loadAnimation: play.SpriteApi['loadAnimation'];
  const loadSpriteSheet: play.SpriteApi['loadSpriteSheet'];
  const animation: play.SpriteApi['animation'];
  const keyWentDown: play.SpriteApi['keyWentDown'];
  const keyDown: play.SpriteApi['keyDown'];
  const keyWentUp: play.SpriteApi['keyWentUp'];
  const mouseWentDown: play.SpriteApi['mouseWentDown'];
  const mouseDown: play.SpriteApi['mouseDown'];
  const mouseWentUp: play.SpriteApi['mouseWentUp'];
  const mouseUp: play.SpriteApi['mouseUp'];
  const readPresses: play.SpriteApi['readPresses'];
  const createGroup: play.SpriteApi['createGroup'];
  const createEdgeSprites: play.SpriteApi['createEdgeSprites'];
  const mouseIsOver: play.SpriteApi['mouseIsOver'];
  const mousePressedOver: play.SpriteApi['mousePressedOver'];

  /** A namespace, so that it merges with the function that p5's own types declare. */
  namespace camera {
    let position: play.Camera['position'];
    let x: play.Camera['x'];
    let y: play.Camera['y'];
    let zoom: play.Camera['zoom'];
    let active: play.Camera['active'];
    let mouseX: play.Camera['mouseX'];
    let mouseY: play.Camera['mouseY'];
    const on: play.Camera['on'];
    const off: play.Camera['off'];
  }
}
