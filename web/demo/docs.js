/** Starts a page of the docs: its menu, its search and the Copy buttons of its listings. */
import { byId, byIdAs, copyWith, make } from './shell/dom.js';
import { connectMenu } from './shell/menu.js';

const [query, results] = [byIdAs('query', HTMLInputElement), byId('results')];
/** @type {Promise<Awaited<ReturnType<typeof import('./shell/search.js').loadSearch>>> | null} */
let loading = null;

async function showResults() {
  try {
    const search = await (loading ??= import('./shell/search.js').then(({ loadSearch }) => loadSearch()));
    const links = search(query.value).map(({ href, heading, page, excerpt }) =>
      make('a', { href }, make('b', {}, heading), ' ', make('small', {}, page), make('span', {}, excerpt)),
    );
    results.replaceChildren(...(links.length ? links : [make('p', {}, `Nothing found for “${query.value}”.`)]));
  } catch {
    loading = null;
    results.replaceChildren(make('p', {}, 'The search could not be loaded.'));
  }
  results.hidden = !query.value.trim();
}

query.oninput = query.onfocus = showResults;
byId('search').onkeydown = (event) => {
  const stops = [query, ...results.querySelectorAll('a')];
  const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (move) {
    event.preventDefault();
    stops[stops.findIndex((stop) => stop === event.target) + move]?.focus();
  } else if (event.key === 'Enter' && event.target === query) stops[1]?.click();
  else if (event.key === 'Escape') results.hidden = true;
};
addEventListener('click', ({ target }) => void (target !== query && (results.hidden = true)));
addEventListener('keydown', (event) => {
  if (event.key !== '/' || event.target === query) return;
  event.preventDefault();
  query.focus();
});

for (const listing of document.querySelectorAll('.listing pre')) {
  const button = make('button', {}, 'Copy');
  button.onclick = () => copyWith(button, listing.textContent ?? '', () => getSelection()?.selectAllChildren(listing));
  listing.after(button);
}
connectMenu();
// On a wide screen it is the text that scrolls, and the keys scroll only what has the focus.
byId('page').focus({ preventScroll: true });
