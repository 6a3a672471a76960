/** Searches the docs with MiniSearch. It loads when the search box is first used. */
import MiniSearch from 'minisearch';

/** @typedef {{ href: string, page: string, heading: string, text: string }} Section */

const MAX_RESULTS = 12;
const EXCERPT = 150; // characters

/** @param {string} text @param {string[]} terms In lower case. */
function excerptOf(text, terms) {
  const found = Math.min(...terms.map((term) => text.toLowerCase().indexOf(term)).filter((at) => at >= 0));
  const from = found < EXCERPT / 2 || found === Infinity ? 0 : text.indexOf(' ', found - 40) + 1;
  return `${from ? '…' : ''}${text.slice(from, from + EXCERPT)}${from + EXCERPT < text.length ? '…' : ''}`;
}

export async function loadSearch() {
  /** @type {Section[]} */
  const sections = await (await fetch('search.json')).json();
  const index = new MiniSearch({
    fields: ['heading', 'text'],
    tokenize: (text) => text.split(/[^\p{L}\p{N}]+/u),
    searchOptions: { boost: { heading: 4 }, prefix: true, fuzzy: 0.15, combineWith: 'AND' },
  });
  index.addAll(sections.map((section, id) => ({ ...section, id })));
  return (/** @type {string} */ query) =>
    index
      .search(query.slice(0, EXCERPT))
      .slice(0, MAX_RESULTS)
      .map(({ id, terms }) => ({ ...sections[id], excerpt: excerptOf(sections[id].text, terms) }));
}
