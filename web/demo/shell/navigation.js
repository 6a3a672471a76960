/** The scene list, and the address that names the running scene. */
import { groups, homeScene, scenes } from '../catalog.js';
import { byId, byIdAs, make, notify } from './dom.js';
import { player } from './player.js';
import { setToolsOpen } from './toolbar.js';

const MAX_NAME_SHOWN = 80;

function nameInAddress() {
  const name = location.hash.slice(1);
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

function listScenes() {
  for (const group of groups) {
    const heading = make('h2', {}, group.title);
    heading.style.setProperty('--group', group.color);
    const items = group.scenes.map(({ name, title }) => make('li', {}, make('a', { href: `#${name}` }, title)));
    byId('scenes').append(heading, make('ul', {}, ...items));
  }
}

/**
 * Lists the scenes and plays the one in the address, now and whenever that changes.
 * @param {(scene: import('../catalog.js').Scene) => void} onScene
 */
export function connectNavigation(onScene) {
  /** @type {import('../catalog.js').Scene | undefined} */
  let current;

  /** @param {import('../catalog.js').Scene} scene */
  function present(scene) {
    current = scene;
    notify();
    document.title = `${scene.title} · Clatter`;
    byId('title').textContent = scene.title;
    byId('hint').textContent = scene.hint;
    byIdAs('read', HTMLAnchorElement).href = `docs/${scene.docs}`;
    for (const link of byId('scenes').querySelectorAll('a')) {
      link.ariaCurrent = link.hash === `#${scene.name}` ? 'page' : null;
      if (link.ariaCurrent) link.scrollIntoView({ block: 'nearest' });
    }
    scrollTo(0, 0);
    setToolsOpen(!scene.isGame);
    onScene(scene);
    void player.play(scene);
  }

  function followAddress() {
    const name = nameInAddress();
    const scene = name ? scenes.find((candidate) => candidate.name === name) : homeScene;
    if (scene || !current) present(scene ?? homeScene);
    if (!scene) notify(`There is no scene called “${name.slice(0, MAX_NAME_SHOWN)}”. Pick one from the list.`);
  }

  listScenes();
  addEventListener('hashchange', followAddress);
  followAddress();

  return {
    /**
     * Plays a scene that is not in the list, and so has no address.
     * @param {import('../catalog.js').Scene} scene
     */
    presentUnlisted(scene) {
      history.pushState(null, '', location.pathname + location.search);
      present(scene);
    },

    /** @param {number} offset Places down the list, which wraps. */
    turn(offset) {
      const index = scenes.findIndex((scene) => scene === current);
      location.hash = scenes[(index + offset + scenes.length) % scenes.length].name;
    },
  };
}
