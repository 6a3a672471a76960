/** Implements `Matter.Plugin`, which web/types/common.d.ts declares and documents. */
import { show } from './internal/check.js';
import { ofKind } from './internal/common-check.js';
import { Common } from './common.js';
import { present } from './internal/operands.js';
import { passes } from './internal/lenient.js';

/** @typedef {import('clatter').Plugin} PluginType */
/** @typedef {PluginType & { range?: string, used?: string[] }} Named A plugin, a dependency, or what they go on. */

const VERSION = /^(?:(\*)|(\^|~|>=|>)?\s*((\d+)\.(\d+)\.(\d+))(-[\w.-]+)?(?:\+[\w.-]+)?)$/;

/**
 * Registers a dependency given as an object, and warns if it is missing or of the wrong version.
 * @param {PluginType | string} dependency
 * @param {string} user
 */
function resolveFor(dependency, user) {
  if (Plugin.isPlugin(dependency)) Plugin.register(/** @type {PluginType} */ (dependency));
  const { name, range } = Plugin.dependencyParse(dependency);
  const plugin = Plugin.resolve(String(name));
  if (!plugin) {
    Common.warn(`Plugin.dependencies: ${user} needs ${Plugin.toString(dependency)}, which is not registered`);
  } else if (!Plugin.versionSatisfies(plugin.version, range)) {
    Common.warn(`Plugin.dependencies: ${user} needs ${name}@${range}, but gets ${Plugin.toString(plugin)}`);
  }
  return String(name);
}

/** @type {typeof import('clatter').Plugin & { _registry: Record<string, PluginType> }} */
export const Plugin = {
  _registry: {},

  register(plugin) {
    if (!passes(ofKind, 'Plugin.register', 'plugin', plugin, 'object')) return plugin;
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

  resolve(dependency) {
    const { name } = Plugin.dependencyParse(dependency);
    return Object.hasOwn(Plugin._registry, name) ? Plugin._registry[name] : undefined;
  },

  toString(plugin) {
    if (typeof plugin === 'string') return plugin;
    const { name, version, range } = /** @type {Named} */ (plugin ?? {});
    return `${name || 'anonymous'}@${version || range || '0.0.0'}`;
  },

  isPlugin(obj) {
    const plugin = /** @type {PluginType | undefined} */ (obj);
    return Boolean(plugin?.name && plugin.version && plugin.install);
  },

  isUsed(module, name) {
    ofKind('Plugin.isUsed', 'module', module, 'object');
    return /** @type {Named} */ (module).used?.includes(name) ?? false;
  },

  isFor(plugin, module) {
    if (!present('Plugin.isFor', 'plugin', plugin, 'a plugin').for) return true;
    ofKind('Plugin.isFor', 'module', module, 'object');
    const { name, range } = Plugin.dependencyParse(/** @type {string} */ (plugin.for));
    const host = /** @type {Named} */ (module);
    return name === host.name && Plugin.versionSatisfies(host.version, range);
  },

  use(host, plugins) {
    ofKind('Plugin.use', 'module', host, 'object');
    const module = /** @type {Named} */ (host);
    const wanted = [plugins || []].flat(2);
    wanted.forEach((plugin) => Plugin.dependencyParse(plugin));
    (module.uses ??= []).push(...wanted);
    const used = (module.used ??= []);
    if (module.uses.length === 0) Common.warn(`Plugin.use: ${Plugin.toString(module)} was given no plugins`);
    /** @type {string[]} */
    const order = Common.topologicalSort(Plugin.dependencies(module));
    for (const name of order) {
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

  dependencies(module, tracked = {}) {
    const { name } = Plugin.dependencyParse(module);
    if (Object.hasOwn(tracked, name) || name === '__proto__') return tracked;
    const uses = (Plugin.resolve(String(name)) ?? /** @type {PluginType} */ (module)).uses || [];
    tracked[name] = Array.from(uses, (dependency) => resolveFor(dependency, name));
    for (const each of tracked[name]) Plugin.dependencies(each, tracked);
    return tracked;
  },

  dependencyParse(dependency) {
    if (typeof dependency !== 'string') {
      present('Plugin.dependencyParse', 'dependency', dependency, 'a plugin or its name');
      const { name, range, version } = /** @type {Named} */ (dependency);
      return { name, range: range || version };
    }
    // A scoped name begins with an @ of its own.
    const at = dependency.indexOf('@', 1);
    if (at < 0) return { name: dependency, range: '*' };
    return { name: dependency.slice(0, at), range: dependency.slice(at + 1) || '*' };
  },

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
