/** Registers plugins, and installs them in the order that their dependencies ask for. */
import { show } from './internal/check.js';
import { ofKind } from './internal/common-check.js';
import { Common } from './common.js';

/**
 * @typedef {object} PluginType A plugin, or a module that plugins are installed on.
 * @property {string} name What it is registered under.
 * @property {string} version Such as `'1.2.3'`.
 * @property {(module: never) => void} [install] Called once for each module that uses it.
 * @property {string} [for] The module and versions that it suits, such as `'matter-js@^0.20.0'`.
 * @property {string} [range] The versions wanted, when it stands for a dependency.
 * @property {(PluginType | string)[]} [uses] What must be installed first.
 * @property {string[]} [used] The names of the plugins installed on it.
 */

/**
 * @typedef {object} VersionType
 * @property {boolean} isRange Whether there is an operator.
 * @property {string | undefined} version The three numbers, as text.
 * @property {string} range The text that was parsed.
 * @property {string} operator `^`, `~`, `>`, `>=`, `*` or empty.
 * @property {number} major The first number.
 * @property {number} minor The second number.
 * @property {number} patch The third number.
 * @property {number[]} parts All three.
 * @property {string | undefined} prerelease The label, with its dash.
 * @property {number} number Orders versions.
 */

const VERSION = /^(?:(\*)|(\^|~|>=|>)?\s*((\d+)\.(\d+)\.(\d+))(-[\w.-]+)?(?:\+[\w.-]+)?)$/;

/**
 * Registers a dependency given as an object, and warns if it is missing or of the wrong version.
 * @param {PluginType | string} dependency
 * @param {string} user
 */
function resolveFor(dependency, user) {
  if (Plugin.isPlugin(dependency)) Plugin.register(/** @type {PluginType} */ (dependency));
  const { name, range } = Plugin.dependencyParse(dependency);
  const plugin = Plugin.resolve(name);
  if (!plugin) {
    Common.warn(`Plugin.dependencies: ${user} needs ${Plugin.toString(dependency)}, which is not registered`);
  } else if (!Plugin.versionSatisfies(plugin.version, range)) {
    Common.warn(`Plugin.dependencies: ${user} needs ${name}@${range}, but gets ${Plugin.toString(plugin)}`);
  }
  return name;
}

export const Plugin = {
  /** @type {Record<string, PluginType>} */
  _registry: {},

  /**
   * Makes a plugin known by its name. Of two with one name, the higher version stays.
   * @param {PluginType} plugin Needs `name`, `version` and `install`.
   * @returns {PluginType} `plugin`.
   */
  register(plugin) {
    ofKind('Plugin.register', 'plugin', plugin, 'object');
    const title = Plugin.toString(plugin);
    if (!Plugin.isPlugin(plugin)) Common.warn(`Plugin.register: ${title} needs a name, a version and install`);
    if (typeof plugin.name !== 'string' || plugin.name === '__proto__') return plugin;
    const rival = Plugin.resolve(plugin.name);
    if (rival === plugin) return plugin;
    if (!rival || Plugin.versionParse(plugin.version).number > Plugin.versionParse(rival.version).number) {
      if (rival) Common.warn(`Plugin.register: ${title} replaces ${Plugin.toString(rival)}`);
      Plugin._registry[plugin.name] = plugin;
    } else {
      Common.warn(`Plugin.register: ${title} is ignored, as ${Plugin.toString(rival)} is already registered`);
    }
    return plugin;
  },

  /**
   * Finds a registered plugin by its name. A version after the name is ignored.
   * @param {PluginType | string} dependency
   * @returns {PluginType | undefined}
   */
  resolve(dependency) {
    const { name } = Plugin.dependencyParse(dependency);
    return Object.hasOwn(Plugin._registry, name) ? Plugin._registry[name] : undefined;
  },

  /**
   * Writes a plugin as `name@version`.
   * @param {Partial<PluginType> | string} [plugin]
   * @returns {string}
   */
  toString(plugin) {
    if (typeof plugin === 'string') return plugin;
    return `${plugin?.name || 'anonymous'}@${plugin?.version || plugin?.range || '0.0.0'}`;
  },

  /**
   * Tells whether a value has a `name`, a `version` and an `install`.
   * @param {unknown} obj
   * @returns {boolean}
   */
  isPlugin(obj) {
    const plugin = /** @type {PluginType | undefined} */ (obj);
    return Boolean(plugin?.name && plugin.version && plugin.install);
  },

  /**
   * Tells whether the named plugin is installed on a module.
   * @param {PluginType} module
   * @param {string} name
   * @returns {boolean}
   */
  isUsed(module, name) {
    ofKind('Plugin.isUsed', 'module', module, 'object');
    return module.used?.includes(name) ?? false;
  },

  /**
   * Tells whether a plugin's `for`, if it has one, matches a module's name and version.
   * @param {PluginType} plugin
   * @param {PluginType} module
   * @returns {boolean}
   */
  isFor(plugin, module) {
    ofKind('Plugin.isFor', 'plugin', plugin, 'object');
    ofKind('Plugin.isFor', 'module', module, 'object');
    if (!plugin.for) return true;
    const { name, range } = Plugin.dependencyParse(plugin.for);
    return name === module.name && Plugin.versionSatisfies(module.version, range);
  },

  /**
   * Installs plugins and their dependencies on a module, each once. A version that does not match gives a warning,
   * and is installed all the same.
   * @param {PluginType} module
   * @param {(PluginType | string)[]} [plugins] Added to `module.uses`.
   */
  use(module, plugins) {
    ofKind('Plugin.use', 'module', module, 'object');
    const wanted = [plugins ?? []].flat(2);
    wanted.forEach((plugin) => Plugin.dependencyParse(plugin));
    (module.uses ??= []).push(...wanted);
    const used = (module.used ??= []);
    if (module.uses.length === 0) Common.warn(`Plugin.use: ${Plugin.toString(module)} was given no plugins`);
    for (const name of Common.topologicalSort(Plugin.dependencies(module))) {
      const plugin = Plugin.resolve(name);
      if (!plugin || name === module.name || Plugin.isUsed(module, name)) continue;
      const title = Plugin.toString(plugin);
      if (!Plugin.isFor(plugin, module)) {
        Common.warn(`Plugin.use: ${title} was written for ${plugin.for}, and this is ${Plugin.toString(module)}`);
      }
      if (typeof plugin.install === 'function') plugin.install(/** @type {never} */ (module));
      else Common.warn(`Plugin.use: ${title} has no install function`);
      used.push(name);
      Common.info(`installed ${title}`);
    }
  },

  /**
   * Maps the name of a module, and of everything that it depends on, to the names of its direct dependencies.
   * @param {PluginType | string} module
   * @param {Record<string, string[]>} [tracked] The map so far.
   * @returns {Record<string, string[]>}
   */
  dependencies(module, tracked = {}) {
    const { name } = Plugin.dependencyParse(module);
    if (Object.hasOwn(tracked, name) || name === '__proto__') return tracked;
    const uses = (Plugin.resolve(name) ?? /** @type {PluginType} */ (module)).uses ?? [];
    tracked[name] = uses.map((dependency) => resolveFor(dependency, name));
    for (const each of tracked[name]) Plugin.dependencies(each, tracked);
    return tracked;
  },

  /**
   * Splits `'name'`, `'name@range'` or a plugin into a name and a version range.
   * @param {PluginType | string} dependency
   * @returns {{ name: string, range: string }}
   */
  dependencyParse(dependency) {
    if (typeof dependency !== 'string') {
      if (typeof dependency?.name !== 'string') {
        throw new TypeError(`Plugin.dependencyParse: dependency must be a plugin or its name, not ${show(dependency)}`);
      }
      return { name: dependency.name, range: dependency.range || dependency.version };
    }
    // A scoped name begins with an @ of its own.
    const at = dependency.indexOf('@', 1);
    if (at < 0) return { name: dependency, range: '*' };
    return { name: dependency.slice(0, at), range: dependency.slice(at + 1) || '*' };
  },

  /**
   * Parses a version `x.y.z` or `x.y.z-label`, a range that puts `^`, `~`, `>` or `>=` before one, or `*`.
   * @param {string} range
   * @returns {VersionType}
   */
  versionParse(range) {
    const match = typeof range === 'string' && VERSION.exec(range);
    if (!match) throw new TypeError(`Plugin.versionParse: range must be like "1.2.3" or "^1.2.3", not ${show(range)}`);
    const operator = match[1] ?? match[2] ?? '';
    const parts = match.slice(4, 7).map(Number);
    const [major, minor, patch] = parts;
    const number = major * 1e8 + minor * 1e4 + patch;
    const [version, prerelease] = [match[3], match[7]];
    return { isRange: operator !== '', version, range, operator, major, minor, patch, parts, prerelease, number };
  },

  /**
   * Tells whether a version lies in a range.
   * @param {string} version
   * @param {string} [range]
   * @returns {boolean}
   */
  versionSatisfies(version, range) {
    if (!range || range === '*' || range === version) return true;
    const given = Plugin.versionParse(version);
    const { operator, major, minor, number } = Plugin.versionParse(range);
    if (operator === '') return false;
    if (operator === '>') return given.number > number;
    if (given.number < number) return false;
    if (operator === '>=') return true;
    // A caret pins the version up to its first part that is not zero, and a tilde up to the minor part.
    if (operator === '^' && major > 0) return given.major === major;
    if (operator === '^' && minor === 0) return given.number === number;
    return given.major === major && given.minor === minor;
  },
};
