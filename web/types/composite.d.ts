import { Body } from './body.js';
import { Options, UserData } from './common.js';
import { Constraint } from './constraint.js';
import { Gravity } from './engine.js';
import { Bounds, Vector } from './geometry.js';
import { Liquid } from './liquid.js';
import { MouseConstraint } from './view.js';

export interface Composite {
  /** Unique among bodies, constraints and composites. */
  id: number;
  /** Tells it from bodies and constraints. */
  type: string;
  /** A name of your choosing. */
  label: string;
  /** A place for plugins' data. */
  plugin: UserData;
  /** The composite that it is in. */
  parent: Composite | null;
  /** Set by every addition and removal. */
  isModified: boolean;
  /** Its own bodies. `Composite.allBodies` includes those of its children. */
  bodies: Body[];
  /** Its own constraints and joints. */
  constraints: Constraint[];
  /** Its direct children. */
  composites: Composite[];
  /** Its own liquids, once it has been given one. */
  liquids?: Liquid[];
}

export interface ICompositeDefinition extends Options<Composite> {}

/** What a composite can be given. */
export type Member = Body | Constraint | Composite | MouseConstraint | Liquid;

/** Composites: nested collections of bodies, constraints and other composites. A world is one. */
export const Composite: {
  /**
   * Makes an empty composite.
   * @param options Any of its fields, and fields of your own.
   */
  create(options?: ICompositeDefinition): Composite;
  /** Sets `isModified`. Clatter sees direct edits of a composite's arrays without it. */
  setModified(composite: Composite, isModified: boolean, updateParents?: boolean, updateChildren?: boolean): void;
  /**
   * Adds bodies, constraints, joints, liquids, composites or mouse constraints, between the events `beforeAdd` and `afterAdd`.
   * @returns `composite`.
   */
  add(composite: Composite, object: Member | readonly Member[]): Composite;
  /**
   * Adds one body, with no events.
   * @returns `composite`.
   */
  addBody(composite: Composite, body: Body): Composite;
  /**
   * Adds one constraint or joint, with no events.
   * @returns `composite`.
   */
  addConstraint(composite: Composite, constraint: Constraint): Composite;
  /**
   * Puts one composite inside another, with no events. A cycle, or nesting deeper than 100, is refused.
   * @returns `compositeA`.
   */
  addComposite(compositeA: Composite, compositeB: Composite): Composite;
  /**
   * Removes what `Composite.add` takes, between the events `beforeRemove` and `afterRemove`. Anything that is not there
   * is passed over.
   * @param deep Look in the composites inside it too.
   * @returns `composite`.
   */
  remove(composite: Composite, object: Member | readonly Member[], deep?: boolean): Composite;
  /**
   * Removes one body, with no events.
   * @returns `composite`.
   */
  removeBody(composite: Composite, body: Body, deep?: boolean): Composite;
  /**
   * Removes one constraint or joint, with no events.
   * @returns `composite`.
   */
  removeConstraint(composite: Composite, constraint: Constraint, deep?: boolean): Composite;
  /**
   * Takes one composite out of another, with no events.
   * @returns `compositeA`.
   */
  removeComposite(compositeA: Composite, compositeB: Composite, deep?: boolean): Composite;
  /**
   * Removes the body at an index of `composite.bodies`.
   * @returns `composite`.
   */
  removeBodyAt(composite: Composite, position: number): Composite;
  /**
   * Removes the constraint at an index of `composite.constraints`.
   * @returns `composite`.
   */
  removeConstraintAt(composite: Composite, position: number): Composite;
  /**
   * Removes the composite at an index of `composite.composites`.
   * @returns `composite`.
   */
  removeCompositeAt(composite: Composite, position: number): Composite;
  /**
   * Empties a composite, with no events.
   * @param keepStatic Keep its own static bodies.
   * @param deep Empty the composites inside it too.
   * @returns `composite`.
   */
  clear(composite: Composite, keepStatic?: boolean, deep?: boolean): Composite;
  /** Lists the bodies of a composite and of all inside it. Later additions and removals leave the array as it is. */
  allBodies(composite: Composite): Body[];
  /** Lists the constraints and joints of a composite and of all inside it. */
  allConstraints(composite: Composite): Constraint[];
  /** Lists the composites inside a composite, at any depth. */
  allComposites(composite: Composite): Composite[];
  /**
   * Finds a member at any depth by its id, or gives null.
   * @param type `'body'`, `'constraint'` or `'composite'`.
   */
  get(composite: Composite, id: number, type: string): Body | Constraint | Composite;
  /**
   * Moves members from one composite to another.
   * @returns `compositeA`.
   */
  move(compositeA: Composite, objects: Member | readonly Member[], compositeB: Composite): Composite;
  /**
   * Gives every member, at any depth, a new id.
   * @returns `composite`.
   */
  rebase(composite: Composite): Composite;
  /**
   * Moves a composite's bodies by a vector, leaving their velocities alone.
   * @param recursive Include the composites inside it.
   * @returns `composite`.
   */
  translate(composite: Composite, translation: Vector, recursive?: boolean): Composite;
  /**
   * Turns a composite's bodies about a point, leaving their velocities alone.
   * @param rotation In radians.
   * @param recursive Include the composites inside it.
   * @returns `composite`.
   */
  rotate(composite: Composite, rotation: number, point: Vector, recursive?: boolean): Composite;
  /**
   * Scales a composite's bodies, and their distances from a point.
   * @param recursive Include the composites inside it.
   * @returns `composite`.
   */
  scale(composite: Composite, scaleX: number, scaleY: number, point: Vector, recursive?: boolean): Composite;
  /** Gives the box around all of a composite's bodies, at any depth. */
  bounds(composite: Composite): Bounds;
};

/** An engine's own composite. */
export interface World extends Composite {
  /** The same object as `engine.gravity`. */
  gravity: Gravity;
  /** @deprecated The engine ignores it. */
  bounds: Bounds;
}

export interface IWorldDefinition extends Options<World> {}

/** The older names of some `Composite` functions. A world is an ordinary composite. */
export const World: {
  /**
   * The same as `Composite.create`.
   * @param options Any of its fields, and fields of your own.
   */
  create(options?: IWorldDefinition): World;
  /**
   * The same as `Composite.add`.
   * @returns `composite`.
   */
  add<Parent extends Composite>(composite: Parent, object: Member | readonly Member[]): Parent;
  /**
   * The same as `Composite.addBody`.
   * @returns `composite`.
   */
  addBody<Parent extends Composite>(composite: Parent, body: Body): Parent;
  /**
   * The same as `Composite.addConstraint`.
   * @returns `composite`.
   */
  addConstraint<Parent extends Composite>(composite: Parent, constraint: Constraint): Parent;
  /**
   * The same as `Composite.addComposite`.
   * @returns `compositeA`.
   */
  addComposite<Parent extends Composite>(compositeA: Parent, compositeB: Composite): Parent;
  /**
   * The same as `Composite.remove`.
   * @param deep Look in the composites inside it too.
   * @returns `composite`.
   */
  remove<Parent extends Composite>(composite: Parent, object: Member | readonly Member[], deep?: boolean): Parent;
  /**
   * The same as `Composite.clear`.
   * @param keepStatic Keep its own static bodies.
   * @param deep Empty the composites inside it too.
   * @returns `composite`.
   */
  clear<Parent extends Composite>(composite: Parent, keepStatic?: boolean, deep?: boolean): Parent;
};

/** Makes the body for one cell of a stack, or nothing to leave it empty. */
export type CellCallback =
  | ((x: number, y: number, column: number, row: number, last: Body, index: number) => Body | null | undefined | void)
  | Function;

/** Factories for common arrangements of bodies and constraints. */
export const Composites: {
  /**
   * Lays bodies out in rows, from the top left corner (x, y). Each is shifted by half its size, so that the corner of
   * its box lies on the point given to the callback.
   */
  stack(
    x: number,
    y: number,
    columns: number,
    rows: number,
    columnGap: number,
    rowGap: number,
    callback: CellCallback,
  ): Composite;
  /**
   * Like `Composites.stack`, with each row two bodies shorter than the one below. The callback's `row` counts from the
   * bottom.
   */
  pyramid(
    x: number,
    y: number,
    columns: number,
    rows: number,
    columnGap: number,
    rowGap: number,
    callback: CellCallback,
  ): Composite;
  /**
   * Joins each body of a composite to the next. The offsets place the anchors, as fractions of each body's size.
   * @returns `composite`.
   */
  chain(
    composite: Composite,
    xOffsetA: number,
    yOffsetA: number,
    xOffsetB: number,
    yOffsetB: number,
    options?: unknown,
  ): Composite;
  /**
   * Joins the bodies of a composite, taken as a grid in rows, to their neighbours.
   * @param crossBrace Join diagonal neighbours too.
   * @returns `composite`.
   */
  mesh(composite: Composite, columns: number, rows: number, crossBrace?: boolean, options?: unknown): Composite;
  /**
   * Makes a row of elastic balls that hang from points starting at (x, y).
   * @param number How many balls.
   * @param size Their radius.
   * @param length The length of their strings.
   */
  newtonsCradle(x: number, y: number, number: number, size: number, length: number): Composite;
  /**
   * Makes a rounded chassis with two pinned wheels.
   * @param wheelSize The radius of the wheels.
   */
  car(x: number, y: number, width: number, height: number, wheelSize: number): Composite;
  /** Makes a grid of balls joined by springs. */
  softBody(
    x: number,
    y: number,
    columns: number,
    rows: number,
    columnGap: number,
    rowGap: number,
    crossBrace: boolean,
    particleRadius: number,
    particleOptions?: unknown,
    constraintOptions?: unknown,
  ): Composite;
};
