import { Body } from './body.js';
import { Options, UserData } from './common.js';
import { Constraint } from './constraint.js';
import { Gravity } from './engine.js';
import { Bounds, Vector } from './geometry.js';
import { MouseConstraint } from './view.js';

export interface Composite {
  id: number;
  type: string;
  label: string;
  plugin: UserData;
  parent: Composite | null;
  isModified: boolean;
  bodies: Body[];
  constraints: Constraint[];
  composites: Composite[];
}

export interface ICompositeDefinition extends Options<Composite> {}

/** What a composite can be given. */
export type Member = Body | Constraint | Composite | MouseConstraint;

export const Composite: {
  create(options?: ICompositeDefinition): Composite;
  setModified(composite: Composite, isModified: boolean, updateParents?: boolean, updateChildren?: boolean): void;
  add(composite: Composite, object: Member | readonly Member[]): Composite;
  addBody(composite: Composite, body: Body): Composite;
  addConstraint(composite: Composite, constraint: Constraint): Composite;
  addComposite(compositeA: Composite, compositeB: Composite): Composite;
  remove(composite: Composite, object: Member | readonly Member[], deep?: boolean): Composite;
  removeBody(composite: Composite, body: Body, deep?: boolean): Composite;
  removeConstraint(composite: Composite, constraint: Constraint, deep?: boolean): Composite;
  removeComposite(compositeA: Composite, compositeB: Composite, deep?: boolean): Composite;
  removeBodyAt(composite: Composite, position: number): Composite;
  removeConstraintAt(composite: Composite, position: number): Composite;
  removeCompositeAt(composite: Composite, position: number): Composite;
  clear(composite: Composite, keepStatic?: boolean, deep?: boolean): Composite;
  allBodies(composite: Composite): Body[];
  allConstraints(composite: Composite): Constraint[];
  allComposites(composite: Composite): Composite[];
  get(composite: Composite, id: number, type: string): Body | Constraint | Composite;
  move(compositeA: Composite, objects: Member | readonly Member[], compositeB: Composite): Composite;
  rebase(composite: Composite): Composite;
  translate(composite: Composite, translation: Vector, recursive?: boolean): Composite;
  rotate(composite: Composite, rotation: number, point: Vector, recursive?: boolean): Composite;
  scale(composite: Composite, scaleX: number, scaleY: number, point: Vector, recursive?: boolean): Composite;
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

export const World: {
  create(options?: IWorldDefinition): World;
  add<Parent extends Composite>(composite: Parent, object: Member | readonly Member[]): Parent;
  addBody<Parent extends Composite>(composite: Parent, body: Body): Parent;
  addConstraint<Parent extends Composite>(composite: Parent, constraint: Constraint): Parent;
  addComposite<Parent extends Composite>(compositeA: Parent, compositeB: Composite): Parent;
  remove<Parent extends Composite>(composite: Parent, object: Member | readonly Member[], deep?: boolean): Parent;
  clear<Parent extends Composite>(composite: Parent, keepStatic?: boolean, deep?: boolean): Parent;
};

/** Makes the body for one cell of a stack, or nothing to leave it empty. */
export type CellCallback =
  | ((x: number, y: number, column: number, row: number, last: Body, index: number) => Body | null | undefined | void)
  | Function;

export const Composites: {
  stack(
    x: number,
    y: number,
    columns: number,
    rows: number,
    columnGap: number,
    rowGap: number,
    callback: CellCallback,
  ): Composite;
  pyramid(
    x: number,
    y: number,
    columns: number,
    rows: number,
    columnGap: number,
    rowGap: number,
    callback: CellCallback,
  ): Composite;
  chain(
    composite: Composite,
    xOffsetA: number,
    yOffsetA: number,
    xOffsetB: number,
    yOffsetB: number,
    options?: UserData,
  ): Composite;
  mesh(composite: Composite, columns: number, rows: number, crossBrace?: boolean, options?: UserData): Composite;
  newtonsCradle(x: number, y: number, number: number, size: number, length: number): Composite;
  car(x: number, y: number, width: number, height: number, wheelSize: number): Composite;
  softBody(
    x: number,
    y: number,
    columns: number,
    rows: number,
    columnGap: number,
    rowGap: number,
    crossBrace: boolean,
    particleRadius: number,
    particleOptions?: UserData,
    constraintOptions?: UserData,
  ): Composite;
};
