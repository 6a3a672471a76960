/** On a narrow screen the list of scenes, or of docs, is a menu. */
import { byId } from './dom.js';

/** @param {boolean} open */
function setMenuOpen(open) {
  byId('menu').ariaExpanded = `${open}`;
  document.querySelector('main')?.toggleAttribute('inert', open);
}

export function connectMenu() {
  byId('menu').onclick = () => setMenuOpen(byId('menu').ariaExpanded !== 'true');
  byId('list').onclick = (event) => void (event.target instanceof HTMLAnchorElement && setMenuOpen(false));
  addEventListener('keydown', (event) => event.key === 'Escape' && setMenuOpen(false));
  matchMedia('(min-width: 1000px)').addEventListener('change', () => setMenuOpen(false));
}
