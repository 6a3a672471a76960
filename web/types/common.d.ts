/** Data of the program's own. It is unchecked because programs written for Matter.js read it without a cast. */
export type UserData = any;

/** Any of the fields, where undefined means the default. */
export type Options<Fields> = { [Key in keyof Fields]?: Fields[Key] | undefined };

/** Small utilities: merging options, seeded random numbers, logging and function chains. */
export const Common: {
  /** 0 is silent; 1, 2 and 3 let through `log`, `info` and `warn` and what is graver. */
  logLevel: number;
  /**
   * Copies the properties of each source into `obj`. Plain objects are merged recursively, unless the first argument
   * after `obj` is `false`. Arrays, class instances and bodies are shared. No key reaches a prototype.
   * @returns `obj`.
   */
  extend(obj: unknown, ...sources: unknown[]): UserData;
  /**
   * Copies an object into a new plain one.
   * @param deep Nested plain objects are copied too unless this is `false`.
   */
  clone(obj: unknown, deep?: boolean): UserData;
  /** Lists an object's own keys. */
  keys(obj: unknown): string[];
  /** Lists an object's own values. */
  values(obj: unknown): UserData[];
  /**
   * Reads the value at a dotted path such as `'render.sprite.texture'`; undefined if the path breaks off.
   * @param begin With `end`, the slice of the path to follow.
   */
  get(obj: unknown, path: string, begin?: number, end?: number): UserData;
  /**
   * Writes the value at a dotted path. A path through a prototype is refused.
   * @param begin With `end`, the slice of the path whose last name is written.
   * @returns `val`.
   */
  set(obj: unknown, path: string, val: unknown, begin?: number, end?: number): UserData;
  /**
   * Shuffles an array in place, using `Common.random`.
   * @returns `array`.
   */
  shuffle<Item>(array: Item[]): Item[];
  /** Picks one item, using `Common.random`. */
  choose<Item>(choices: readonly Item[]): Item;
  /** Finds an item in a list, or gives -1. */
  indexOf<Item>(haystack: readonly Item[], needle: Item): number;
  /** Maps a list through a function. */
  map<Item, Result>(list: readonly Item[], func: (item: Item) => Result): Result[];
  /** Tells whether a value is a DOM element. */
  isElement<Value>(obj: Value): Value extends HTMLElement ? true : false;
  /** Tells whether a value is an array. */
  isArray<Value>(obj: Value): Value extends UserData[] ? true : false;
  /** Tells whether a value is a function. */
  isFunction<Value>(obj: Value): Value extends Function ? true : false;
  /** Tells whether a value is a string. */
  isString<Value>(obj: Value): Value extends string ? true : false;
  /** Tells whether a value is an object literal. */
  isPlainObject(obj: unknown): boolean;
  /** Limits a value to a range. */
  clamp(value: number, min: number, max: number): number;
  /** Gives -1 for a negative number and 1 for any other, zero included. */
  sign(value: number): number;
  /** Reads the finest clock there is, in ms from an arbitrary start. */
  now(): number;
  /** Gives the next seeded random number from `min` up to `max`. The sequence is that of Matter.js. */
  random(min?: number, max?: number): number;
  /** Converts a CSS hex colour of three or six digits to a number. */
  colorToNumber(colorString: string): number;
  /** Gives the next id for a body, constraint or composite. */
  nextId(): number;
  /** Calls `console.log` if `Common.logLevel` allows. */
  log(...words: unknown[]): void;
  /** Calls `console.info` if `Common.logLevel` allows. */
  info(...words: unknown[]): void;
  /** Calls `console.warn` if `Common.logLevel` allows. */
  warn(...words: unknown[]): void;
  /** Like `Common.warn`, but each message appears only once. */
  warnOnce(...words: unknown[]): void;
  /** Makes the function `obj[prop]` warn the first time it is called. */
  deprecated<Holder>(obj: Holder, prop: keyof Holder, warning: string): void;
  /** Orders the nodes of a graph so that each comes after those it lists. */
  topologicalSort(graph: unknown): UserData[];
  /**
   * Joins functions into one that calls each in turn with the same arguments. Each sees the latest result that was not
   * undefined as `this`, and the chain returns that result.
   */
  chain(...funcs: Function[]): Function;
  /**
   * Makes `func` run before the function at a dotted path. See `Common.chain`.
   * @returns The chain now at that path.
   */
  chainPathBefore(base: unknown, path: string, func: Function): Function;
  /**
   * Makes `func` run after the function at a dotted path. See `Common.chain`.
   * @returns The chain now at that path.
   */
  chainPathAfter(base: unknown, path: string, func: Function): Function;
  /**
   * Stores a poly-decomp module. Clatter decomposes concave outlines itself, and uses the module only to put a static
   * concave body where Matter.js would.
   */
  setDecomp(decomp: unknown): void;
  /** Gives the module passed to `Common.setDecomp`, or else the global `decomp`. */
  getDecomp(): UserData;
  /**
   * Supplies the engine already compiled, where a platform forbids compiling. Call it before making any body.
   * @param module This version's `clatter/clatter.wasm`, as a `WebAssembly.Module`.
   */
  setWasm(module: object): void;
};

export interface Plugin {
  /** What it is registered under. */
  name: string;
  /** Such as `'1.2.3'`. */
  version: string;
  /** Is given the `Matter` namespace, to patch. */
  install(...matter: UserData[]): void;
  /** What it is for, such as `matter-js@^0.20.0`. */
  for?: string | undefined;
  /** The plugins to install first. */
  uses?: (Plugin | string)[] | undefined;
}

/** A plugin, or its name with an optional range of versions. */
export type Dependency = string | ({ name: string } & ({ version: string } | { range: string }));

/** What plugins are installed on, normally `Matter`. */
export type PluginHost = Record<string, UserData>;

export interface ParsedVersion {
  version: string;
  range: string;
  isRange: boolean;
  operator: string;
  major: number;
  minor: number;
  patch: number;
  parts: number[];
  prerelease: string;
  number: number;
}

/** Registers plugins, and installs them in the order that their dependencies ask for. */
export const Plugin: {
  /**
   * Makes a plugin known by its name. Of two with one name, the higher version stays.
   * @param plugin Needs `name`, `version` and `install`.
   * @returns `plugin`.
   */
  register(plugin: Plugin): Plugin;
  /** Finds a registered plugin by its name. A version after the name is ignored. */
  resolve(dependency: string): Plugin | undefined;
  /** Writes a plugin as `name@version`. */
  toString(plugin: Plugin | string): string;
  /** Tells whether a value has a `name`, a `version` and an `install`. */
  isPlugin(obj: unknown): boolean;
  /** Tells whether the named plugin is installed on a module. */
  isUsed(module: PluginHost, name: string): boolean;
  /** Tells whether a plugin's `for`, if it has one, matches a module's name and version. */
  isFor(plugin: Plugin, module: PluginHost): boolean;
  /**
   * Installs plugins and their dependencies on a module, each once. A version that does not match gives a warning, and
   * is installed all the same.
   * @param plugins Added to `module.uses`.
   */
  use(module: PluginHost, plugins?: readonly (Plugin | string)[]): void;
  /**
   * Maps the name of a module, and of everything that it depends on, to the names of its direct dependencies.
   * @param tracked The map so far.
   */
  dependencies(module: Dependency, tracked?: Record<string, string[]>): Record<string, string[]> | undefined;
  /** Splits `'name'`, `'name@range'` or a plugin into a name and a version range. */
  dependencyParse(dependency: Dependency): { name: string; range: string };
  /** Parses a version `x.y.z` or `x.y.z-label`, a range that puts `^`, `~`, `>` or `>=` before one, or `*`. */
  versionParse(range: string): ParsedVersion;
  /** Tells whether a version lies in a range. */
  versionSatisfies(version: string, range: string): boolean;
};

/** `matter-js`, so that plugins accept this library. */
export const name: string;
/** The version of Matter.js whose API this is. */
export const version: string;
/** Clatter's own version. */
export const clatterVersion: string;
/** The plugins asked for. */
export const uses: (Plugin | string)[];
/** The names of the plugins installed. */
export const used: string[];

/** Installs plugins, given as objects or by their registered names. */
export function use(...plugins: (Plugin | string)[]): void;
/**
 * Makes `func` run before a function of the namespace, with the same arguments.
 * @param path Such as `'Engine.update'`.
 * @returns The function now at that path.
 */
export function before(path: string, hook: (this: UserData, ...parameters: UserData[]) => unknown): Function;
/**
 * Makes `func` run after a function of the namespace, with the same arguments and with its result as `this`.
 * @param path Such as `'Body.create'`.
 * @returns The function now at that path.
 */
export function after(path: string, hook: (this: UserData, ...parameters: UserData[]) => unknown): Function;
