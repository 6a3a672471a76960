import { Body } from './body.js';
import { Pair } from './collision.js';
import { UserData } from './common.js';
import { Composite } from './composite.js';
import { Constraint } from './constraint.js';
import { Engine } from './engine.js';
import { Mouse, MouseConstraint, Render, Runner } from './view.js';

export interface IEvent<Source> {
  name: string;
  source: Source;
}

export interface IEventTimestamped<Source> extends IEvent<Source> {
  /** In simulated ms. */
  timestamp: number;
}

export interface IEventUpdate<Source> extends IEventTimestamped<Source> {
  /** The length of this update, in simulated ms. */
  delta: number;
}

export interface IEventCollision<Source> extends IEventTimestamped<Source> {
  name: 'collisionStart' | 'collisionActive' | 'collisionEnd';
  pairs: Pair[];
}

export interface IEventImpact<Source> extends IEventTimestamped<Source> {
  name: 'collisionImpact';
  pairs: Pair[];
}

export interface IEventJointBreak<Source> extends IEvent<Source> {
  name: 'jointBreak';
  /** The joint or constraint, which has left the world. */
  joint: Constraint;
}

export interface IEventComposite<Source> extends IEvent<Source> {
  name: 'beforeAdd' | 'afterAdd' | 'beforeRemove' | 'afterRemove';
  /** What was passed to `Composite.add` or `Composite.remove`. */
  object: UserData;
}

export interface IMouseEvent<Source> extends IEvent<Source> {
  name: 'mousedown' | 'mousemove' | 'mouseup';
  mouse: Mouse;
}

export interface IDragEvent<Source> extends IEvent<Source> {
  name: 'startdrag' | 'enddrag';
  mouse: Mouse;
  body: Body;
}

export type Listener<Event> = (event: Event) => void;
export type ICallback<Source> = Listener<IEvent<Source>>;
export type IEngineCallback = Listener<IEventTimestamped<Engine>>;
export type IRunnerCallback = Listener<IEventTimestamped<Runner>>;
export type IRenderCallback = Listener<IEventTimestamped<Render>>;
export type ICollisionCallback = Listener<IEventCollision<Engine>>;
export type ICompositeCallback = Listener<IEventComposite<Composite>>;
export type IMouseCallback = Listener<IMouseEvent<MouseConstraint>>;

/** Named events on any object. The listeners live in `object.events[name]`. */
export const Events: {
  /**
   * Calls `callback` on each of the named events of `object`.
   * @param name One name, or several separated by spaces.
   * @param callback Receives the event, with its `name` and `source`.
   * @returns `callback`.
   */
  on<C extends Listener<IEventUpdate<Engine>>>(
    engine: Engine,
    name: 'beforeUpdate' | 'beforeSolve' | 'afterUpdate',
    callback: C,
  ): C;
  on<C extends ICollisionCallback>(engine: Engine, name: IEventCollision<Engine>['name'], callback: C): C;
  on<C extends Listener<IEventImpact<Engine>>>(engine: Engine, name: 'collisionImpact', callback: C): C;
  on<C extends Listener<IEventJointBreak<Engine>>>(engine: Engine, name: 'jointBreak', callback: C): C;
  on<C extends ICompositeCallback>(composite: Composite, name: IEventComposite<Composite>['name'], callback: C): C;
  on<C extends ICallback<Body>>(body: Body, name: 'sleepStart' | 'sleepEnd', callback: C): C;
  on<C extends IRunnerCallback>(
    runner: Runner,
    name: 'beforeTick' | 'tick' | 'afterTick' | 'beforeUpdate' | 'afterUpdate',
    callback: C,
  ): C;
  on<C extends IRenderCallback>(render: Render, name: 'beforeRender' | 'afterRender', callback: C): C;
  on<C extends IMouseCallback>(source: MouseConstraint, name: IMouseEvent<unknown>['name'], callback: C): C;
  on<C extends Listener<IDragEvent<MouseConstraint>>>(
    source: MouseConstraint,
    name: IDragEvent<unknown>['name'],
    callback: C,
  ): C;
  on<Source, C extends ICallback<Source>>(source: Source, names: string, callback: C): C;
  /**
   * Removes listeners: `callback` from the named events, every listener of the named events, `callback` from every
   * event when it is given in place of the names, or all listeners when only `object` is given.
   */
  off(object: unknown, eventNames?: string | Listener<UserData>, callback?: Listener<UserData>): void;
  /**
   * Fires the named events on `object`. The listeners of each get a shallow copy of `event`.
   * @param eventNames One name, or several separated by spaces.
   */
  trigger(object: unknown, eventNames: string, event?: unknown): void;
};
