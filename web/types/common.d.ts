/** Data of the program's own. It is unchecked because programs written for Matter.js read it without a cast. */
export type UserData = any;

/** Any of the fields, where undefined means the default. */
export type Options<Fields> = { [Key in keyof Fields]?: Fields[Key] | undefined };

export const Common: {
  /** 0 is silent; 1, 2 and 3 let through `log`, `info` and `warn` and what is graver. */
  logLevel: number;
  extend(target: UserData, ...sources: unknown[]): UserData;
  clone(object: UserData, deep?: boolean): UserData;
  keys(object: UserData): string[];
  values(object: UserData): UserData[];
  get(object: UserData, path: string, begin?: number, end?: number): UserData;
  set(object: UserData, path: string, value: unknown, begin?: number, end?: number): UserData;
  shuffle<Item>(items: Item[]): Item[];
  choose<Item>(items: readonly Item[]): Item;
  indexOf<Item>(items: readonly Item[], item: Item): number;
  map<Item, Result>(items: readonly Item[], transform: (item: Item) => Result): Result[];
  isElement<Value>(value: Value): Value extends HTMLElement ? true : false;
  isArray<Value>(value: Value): Value extends UserData[] ? true : false;
  isFunction<Value>(value: Value): Value extends Function ? true : false;
  isString<Value>(value: Value): Value extends string ? true : false;
  isPlainObject(value: unknown): boolean;
  clamp(value: number, min: number, max: number): number;
  sign(value: number): number;
  now(): number;
  random(min?: number, max?: number): number;
  colorToNumber(color: string): number;
  nextId(): number;
  log(...values: unknown[]): void;
  info(...values: unknown[]): void;
  warn(...values: unknown[]): void;
  warnOnce(...values: unknown[]): void;
  deprecated<Holder>(holder: Holder, name: keyof Holder, warning: string): void;
  topologicalSort(graph: UserData): UserData[];
  chain(...functions: Function[]): Function;
  chainPathBefore(base: UserData, path: string, hook: Function): Function;
  chainPathAfter(base: UserData, path: string, hook: Function): Function;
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
  isPlugin(value: unknown): boolean;
  isUsed(host: PluginHost, name: string): boolean;
  isFor(plugin: Plugin, host: PluginHost): boolean;
  use(host: PluginHost, plugins?: readonly (Plugin | string)[]): void;
  dependencies(dependency: Dependency, tracked?: Record<string, string[]>): Record<string, string[]> | undefined;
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
/** The plugins to install, and the names of those installed. */
export const uses: (Plugin | string)[];
export const used: string[];

export function use(...plugins: (Plugin | string)[]): void;
export function before(path: string, hook: (this: UserData, ...parameters: UserData[]) => unknown): Function;
export function after(path: string, hook: (this: UserData, ...parameters: UserData[]) => unknown): Function;
