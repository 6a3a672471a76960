/** Data of the program's own. It is unchecked because programs written for Matter.js read it without a cast. */
export type UserData = any;

/** Any of the fields, where undefined means the default. */
export type Options<Fields> = { [Key in keyof Fields]?: Fields[Key] | undefined };

export const Common: {
  /** 0 is silent; 1, 2 and 3 let through `log`, `info` and `warn` and what is graver. */
  logLevel: number;
  extend(obj: UserData, ...sources: unknown[]): UserData;
  clone(obj: UserData, deep?: boolean): UserData;
  keys(obj: UserData): string[];
  values(obj: UserData): UserData[];
  get(obj: UserData, path: string, begin?: number, end?: number): UserData;
  set(obj: UserData, path: string, val: unknown, begin?: number, end?: number): UserData;
  shuffle<Item>(array: Item[]): Item[];
  choose<Item>(choices: readonly Item[]): Item;
  indexOf<Item>(haystack: readonly Item[], needle: Item): number;
  map<Item, Result>(list: readonly Item[], func: (item: Item) => Result): Result[];
  isElement<Value>(obj: Value): Value extends HTMLElement ? true : false;
  isArray<Value>(obj: Value): Value extends UserData[] ? true : false;
  isFunction<Value>(obj: Value): Value extends Function ? true : false;
  isString<Value>(obj: Value): Value extends string ? true : false;
  isPlainObject(obj: unknown): boolean;
  clamp(value: number, min: number, max: number): number;
  sign(value: number): number;
  now(): number;
  random(min?: number, max?: number): number;
  colorToNumber(colorString: string): number;
  nextId(): number;
  log(...words: unknown[]): void;
  info(...words: unknown[]): void;
  warn(...words: unknown[]): void;
  warnOnce(...words: unknown[]): void;
  deprecated<Holder>(obj: Holder, prop: keyof Holder, warning: string): void;
  topologicalSort(graph: UserData): UserData[];
  chain(...funcs: Function[]): Function;
  chainPathBefore(base: UserData, path: string, func: Function): Function;
  chainPathAfter(base: UserData, path: string, func: Function): Function;
  setDecomp(decomp: unknown): void;
  getDecomp(): UserData;
};

export interface Plugin {
  name: string;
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

export const Plugin: {
  register(plugin: Plugin): Plugin;
  resolve(dependency: string): Plugin | undefined;
  toString(plugin: Plugin | string): string;
  isPlugin(obj: unknown): boolean;
  isUsed(module: PluginHost, name: string): boolean;
  isFor(plugin: Plugin, module: PluginHost): boolean;
  use(module: PluginHost, plugins?: readonly (Plugin | string)[]): void;
  dependencies(module: Dependency, tracked?: Record<string, string[]>): Record<string, string[]> | undefined;
  dependencyParse(dependency: Dependency): { name: string; range: string };
  versionParse(range: string): ParsedVersion;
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

export function use(...plugins: (Plugin | string)[]): void;
export function before(path: string, hook: (this: UserData, ...parameters: UserData[]) => unknown): Function;
export function after(path: string, hook: (this: UserData, ...parameters: UserData[]) => unknown): Function;
