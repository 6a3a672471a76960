/** Classic p5.play sprites for p5.js. Units are pixels and frames; angles are clockwise degrees. */
import type p5 from 'p5';

/** Runs after each hit, with the calling sprite as `this`. */
export type CollisionCallback = (this: Sprite, sprite: Sprite, other: Sprite) => void;
export type MouseHandler = (this: Sprite, sprite: Sprite) => void;
export type Picture = p5.Image | p5.Graphics;
export type Color = p5.Color | string | number | number[];

/** Each call tests its pairs in group order, clears and sets `touching`, and is true if any pair hit. */
export interface Collisions {
  /** Moves nothing. */
  overlap(target: Sprite | Group, callback?: CollisionCallback): boolean;
  /** Pushes the caller out of the target. Velocities stay. */
  collide(target: Sprite | Group, callback?: CollisionCallback): boolean;
  /** Pushes the target out of the caller. Velocities stay. */
  displace(target: Sprite | Group, callback?: CollisionCallback): boolean;
  /** Pushes the caller out, and changes both velocities by mass and restitution. */
  bounce(target: Sprite | Group, callback?: CollisionCallback): boolean;
  /** Classroom name for `overlap`. */
  isTouching(target: Sprite | Group, callback?: CollisionCallback): boolean;
  /** Classroom name for `bounce` with the target counted as immovable. */
  bounceOff(target: Sprite | Group, callback?: CollisionCallback): boolean;
}

export interface Sprite extends Collisions {
  /** Of the centre. */
  position: p5.Vector;
  velocity: p5.Vector;
  /** Where the last frame's update, or a `collide` or `bounce` after it, left the sprite. */
  previousPosition: p5.Vector;
  deltaX: number;
  deltaY: number;
  /** The share of the velocity lost in each frame: 0 to 1. */
  friction: number;
  /** -1 for no cap. */
  maxSpeed: number;
  mass: number;
  restitution: number;
  /** Collisions leave it alone. It still moves by its own velocity. */
  immovable: boolean;
  rotation: number;
  rotationSpeed: number;
  /** Ties `rotation` and the velocity's direction to each other. */
  rotateToDirection: boolean;
  scale: number;
  /** Higher is drawn later. */
  depth: number;
  /** Frames left, or -1 for no end. */
  life: number;
  /** A hidden sprite still moves and collides. */
  visible: boolean;
  /** Draws the centre, the depth and the collider. */
  debug: boolean;
  removed: boolean;
  shapeColor: Color;
  /** Includes `scale` only if the sprite has a picture. */
  width: number;
  height: number;
  originalWidth: number;
  originalHeight: number;
  groups: Group[];
  animation: Animation | undefined;
  /** Made by `setCollider`, or by the first test that needs one. */
  collider: CircleCollider | AABB | undefined;
  /** The sides that the sprite's last collision call hit. */
  touching: { left: boolean; right: boolean; top: boolean; bottom: boolean };

  /** Whether the two flags below are kept. Any handler turns it on. */
  mouseActive: boolean;
  mouseIsOver: boolean;
  mouseIsPressed: boolean;
  onMouseOver?: MouseHandler;
  onMouseOut?: MouseHandler;
  onMousePressed?: MouseHandler;
  onMouseReleased?: MouseHandler;

  /** Advances one frame. Members of `allSprites` get this before each `draw()`. */
  update(): void;
  /** Moves to the sprite's place, scale and rotation, and calls `draw`. */
  display(): void;
  /** Paints the sprite about the origin. Replace it for a look of your own. */
  draw(): void;
  /** Takes the sprite out of every group, for good. */
  remove(): void;
  addToGroup(group: Group): void;

  setVelocity(x: number, y: number): void;
  /** With no angle, keeps the direction, or takes `rotation` when at rest. */
  setSpeed(speed: number, angle?: number): void;
  addSpeed(speed: number, angle: number): void;
  /** Adds speed towards a point, however far it is. */
  attractionPoint(magnitude: number, x: number, y: number): void;
  limitSpeed(max: number): void;
  getSpeed(): number;
  /** In (-180, 180]; 0 at rest. */
  getDirection(): number;
  /** Reads the flip, or sets it with 1 or -1. */
  mirrorX(): number;
  mirrorX(direction: number): void;
  mirrorY(): number;
  mirrorY(direction: number): void;

  /** Stores and returns a clone of the animation, or one made from the frames. The first added becomes current. */
  addAnimation(label: string, ...frames: [Animation] | AnimationFrames): Animation;
  addImage(image: Picture): Animation;
  addImage(label: string, image: Picture): Animation;
  /** Switches without rewinding. */
  changeAnimation(label: string): void;
  changeImage(label: string): void;
  getAnimationLabel(): string;

  /** The type alone takes the sprite's size. Offsets are never scaled or rotated. */
  setCollider(...shape: ColliderArguments): void;
  /** Goes back to the automatic box. */
  setDefaultCollider(): void;
  getBoundingBox(): AABB;
  /** Whether the point is strictly inside the collider. */
  overlapPoint(x: number, y: number): boolean;
  /** Whether the current frame is fully opaque at the point. */
  overlapPixel(x: number, y: number): boolean;

  /** Classroom name for `position.x`. */
  x: number;
  /** Classroom name for `position.y`. */
  y: number;
  /** Classroom name for `velocity.x`. */
  velocityX: number;
  /** Classroom name for `velocity.y`. */
  velocityY: number;
  /** Classroom name for `life`. */
  lifetime: number;
  /** Classroom name for `restitution`. */
  bounciness: number;
  /** Classroom name for `remove`. */
  destroy(): void;
}

export type ColliderArguments =
  | [type: 'circle' | 'rectangle']
  | [type: 'circle', offsetX: number, offsetY: number, radius: number]
  | [type: 'rectangle', offsetX: number, offsetY: number, width: number, height: number];

type EachField =
  | ('x' | 'y' | 'velocityX' | 'velocityY' | 'lifetime' | 'bounciness' | 'depth' | 'width' | 'height')
  | ('scale' | 'visible' | 'rotation' | 'rotationSpeed' | 'rotateToDirection');

/** `setVelocityXEach`, `setLifetimeEach` and the like: each sets one field of every member. */
type EachSetters = { [Field in EachField as `set${Capitalize<Field>}Each`]: (value: Sprite[Field]) => void };

export interface Group extends Array<Sprite>, Collisions, EachSetters {
  /** Ignores a sprite that is already there. */
  add(sprite: Sprite): void;
  /** Leaves the sprite alive, and says whether it was there. */
  remove(sprite: Sprite): boolean;
  get(index: number): Sprite;
  size(): number;
  contains(sprite: Sprite): boolean;
  toArray(): Sprite[];
  /** Empties the group. The sprites live on. */
  clear(): void;
  /** Removes every member altogether. */
  removeSprites(): void;
  maxDepth(): number;
  minDepth(): number;
  /** Sorts the group itself by depth, and displays each member. */
  draw(): void;

  destroyEach(): void;
  setColorEach(color: Color): void;
  setVelocityEach(x: number, y: number): void;
  setSpeedAndDirectionEach(speed: number, angle?: number): void;
  setColliderEach(...shape: ColliderArguments): void;
  setAnimationEach(label: string): void;
  setMirrorXEach(direction: number): void;
  setMirrorYEach(direction: number): void;
}

export interface Collider {
  /** For a sprite's collider, its very `position`. */
  center: p5.Vector;
  offset: p5.Vector;
  left(): number;
  right(): number;
  top(): number;
  bottom(): number;
  /** The diameter on both axes, or twice the extents. */
  size(): p5.Vector;
  overlap(other: Collider): boolean;
  /** The move that frees this collider from the other. */
  collide(other: Collider): p5.Vector;
  draw(): void;
}

export interface CircleCollider extends Collider {
  radius: number;
}

/** A box that is never rotated. */
export interface AABB extends Collider {
  /** The full width and height. */
  extents: p5.Vector;
}

/** One sheet, or images and paths. Exactly two paths mean a numbered range of .png files. */
export type AnimationFrames = [SpriteSheet] | (Picture | string)[];

export interface Animation {
  images: (Picture | FrameRecord)[];
  spriteSheet: SpriteSheet | undefined;
  /** Ticks for each frame. */
  frameDelay: number;
  playing: boolean;
  looping: boolean;
  visible: boolean;
  offX: number;
  offY: number;
  /** Whether the last tick changed the frame. */
  frameChanged: boolean;
  /** Called once on each arrival at the last frame. */
  onComplete: () => void;
  /** One tick. */
  update(): void;
  /** Paints the frame, centred. An animation that is not a sprite's ticks first. */
  draw(x: number, y: number, angle?: number): void;
  play(): void;
  stop(): void;
  rewind(): void;
  /** Jumps to a frame. */
  changeFrame(index: number): void;
  /** Plays towards a frame, and stops there. */
  goToFrame(index: number): void;
  /** Steps once and pauses. */
  nextFrame(): void;
  previousFrame(): void;
  getFrame(): number;
  getLastFrame(): number;
  getFrameImage(): Picture | FrameRecord;
  getImageAt(index: number): Picture | FrameRecord;
  getWidth(): number;
  getHeight(): number;
  /** Shares the pictures, and starts at frame 0. */
  clone(): Animation;
}

export interface FrameRecord {
  name: string | number;
  frame: { x: number; y: number; width: number; height: number };
}

export type SheetArguments =
  | []
  | [image: Picture | string, frames: FrameRecord[]]
  | [image: Picture | string, frameWidth: number, frameHeight: number, count: number];

export interface SpriteSheet {
  image: Picture | null;
  frames: FrameRecord[];
  num_frames: number;
  frame_width: number;
  frame_height: number;
  /** Obeys the current `imageMode`. */
  drawFrame(indexOrName: number | string, x: number, y: number, width?: number, height?: number): void;
  clone(): SpriteSheet;
}

export interface Camera {
  /** The world point at the centre of the canvas. Changes show when the camera next comes on. */
  position: p5.Vector;
  x: number;
  y: number;
  zoom: number;
  active: boolean;
  /** The world point under the mouse. */
  mouseX: number;
  mouseY: number;
  on(): void;
  /** Draws in canvas coordinates for the rest of the frame. */
  off(): void;
}

/** What every sketch gains, apart from `camera`. */
export interface SpriteApi {
  allSprites: Group;
  /** Whether sprites update by themselves before each `draw()`. */
  spriteUpdate: boolean;
  /** Key codes by name. */
  KEY: Record<string, number>;

  /** Makes a sprite that is in no group, not even `allSprites`. */
  Sprite: new (x?: number, y?: number, width?: number, height?: number) => Sprite;
  Group: { new (): Group; (): Group };
  Animation: new (...frames: AnimationFrames) => Animation;
  SpriteSheet: new (...sheet: SheetArguments) => SpriteSheet;
  Camera: new (x?: number, y?: number, zoom?: number) => Camera;
  CircleCollider: new (center: p5.Vector, radius: number, offset?: p5.Vector) => CircleCollider;
  AABB: new (center: p5.Vector, extents: p5.Vector, offset?: p5.Vector) => AABB;

  /** Makes a sprite centred on (x, y), on top of all others. It is 100 px square by default. */
  createSprite(x?: number, y?: number, width?: number, height?: number): Sprite;
  removeSprite(sprite: Sprite): void;
  getSprites(): Sprite[];
  drawSprites(group?: Group): void;
  drawSprite(sprite?: Sprite): void;
  /** Pauses or resumes automatic updates. Unless they are paused, it also updates every sprite now. */
  updateSprites(running?: boolean): void;
  /** Stores and returns a flag that has no effect. */
  useQuadTree(flag?: boolean): boolean;
  loadAnimation(...frames: AnimationFrames): Animation;
  loadSpriteSheet(...sheet: SheetArguments): SpriteSheet;
  animation(animation: Animation, x: number, y: number, angle?: number): void;

  /** True on the frame of the press. A key is a code, or a name in `KEY` in any case. */
  keyWentDown(key: number | string): boolean;
  /** True while held, from the frame after the press. */
  keyDown(key: number | string): boolean;
  keyWentUp(key: number | string): boolean;
  /** The button is LEFT by default. */
  mouseWentDown(button?: string): boolean;
  mouseDown(button?: string): boolean;
  mouseWentUp(button?: string): boolean;
  mouseUp(button?: string): boolean;
  /** Polls keys and buttons, as happens before each `draw()`. */
  readPresses(): void;

  createGroup(): Group;
  /** Four hidden, immovable walls around the canvas: left, right, top, bottom. Also sets the five names below. */
  createEdgeSprites(): Group;
  edges: Group;
  leftEdge: Sprite;
  rightEdge: Sprite;
  topEdge: Sprite;
  bottomEdge: Sprite;
  mouseIsOver(sprite: Sprite): boolean;
  mousePressedOver(sprite: Sprite): boolean;
}

/** A sketch in instance mode. Use it to reach `camera`, which p5's own types declare as a function. */
export type SpriteSketch = p5 & SpriteApi & { camera: Camera };

declare module 'p5' {
  interface p5InstanceExtensions extends SpriteApi {}
}

/** Adds sprites to every sketch that this p5 starts from now on. Calling it again does nothing. */
export function install<T>(p5Constructor: T): T;
export default install;
