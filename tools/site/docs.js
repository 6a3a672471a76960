/** Makes a page of the README and of every Markdown file in docs/, with navigation and the text for the search. */
import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import highlighter from 'highlight.js/lib/common';
import { Marked } from 'marked';
import { getHeadingList, gfmHeadingId } from 'marked-gfm-heading-id';
import { escape, fill } from './template.js';

const README = 'README.md';

/** @param {string} path */
const pageName = (path) => (path === README ? 'index.html' : basename(path).replace(/md$/, 'html'));

/** The pages in the order in which the README's table lists them, and then any others. */
function listPages() {
  const readme = readFileSync(README, 'utf8');
  const place = (/** @type {string} */ path) => readme.lastIndexOf(`(${path})`) + 1 || readme.length;
  const paths = readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []));
  return [README, ...paths.sort((a, b) => place(a) - place(b))];
}

/**
 * Where a link of the repository leads on the site. A file that is no page is copied: an image as it is, others as text,
 * and a folder as a list of its files.
 * @param {string} href
 * @param {string} from The page that has it.
 * @param {string} folder
 */
function relink(href, from, folder) {
  if (/^(#|\w+:)/.test(href)) return href;
  const [file, fragment] = href.split('#');
  const path = join(dirname(from), file);
  if (path === README || /^docs\/[^/]+\.md$/.test(path)) return pageName(path) + (fragment ? `#${fragment}` : '');
  const example = /^web\/demo\/scenes\/([\w-]+)\.js$/.exec(path);
  if (example) return `../index.html#${example[1]}`;
  const copy = join('files', /\.(png|jpg|svg|gif)$/.test(path) ? path : `${path}.txt`);
  const kind = statSync(path, { throwIfNoEntry: false });
  mkdirSync(dirname(join(folder, copy)), { recursive: true });
  if (!kind) console.warn(`${from} links to ${href}, which does not exist.`);
  else if (kind.isDirectory())
    writeFileSync(
      join(folder, copy),
      readdirSync(path)
        .map((name) => `${join(path, name)}\n`)
        .join(''),
    );
  else cpSync(path, join(folder, copy));
  return copy;
}

/** @param {import('marked').Token[]} tokens @returns {string} Their words, without the markup. */
const wordsOf = (tokens) =>
  tokens
    .map((token) => {
      if (token.type === 'table')
        return `${[token.header, ...token.rows]
          .flat()
          .map((cell) => wordsOf(cell.tokens))
          .join(' · ')} `;
      if (token.type === 'list')
        return token.items.map((/** @type {import('marked').Token} */ item) => `${wordsOf([item])} `).join('');
      if ('tokens' in token && token.tokens) return wordsOf(token.tokens);
      if (token.type === 'html') return '';
      return 'text' in token ? token.text : ' ';
    })
    .join('');

/** @param {string} path @param {string} folder */
function render(path, folder) {
  const marked = new Marked(gfmHeadingId(), {
    walkTokens(token) {
      if (token.type === 'link' || token.type === 'image') token.href = relink(token.href, path, folder);
    },
    renderer: {
      code({ text, lang = '' }) {
        const html = highlighter.getLanguage(lang)
          ? highlighter.highlight(text, { language: lang }).value
          : escape(text);
        return `<div class="listing"><pre tabindex="0"><code>${html}</code></pre></div>`;
      },
    },
  });
  const source = readFileSync(path, 'utf8');
  const article = marked
    .parse(source, { async: false })
    .replace(/<table>[^]*?<\/table>/g, '<div class="table">$&</div>');
  const headings = getHeadingList();
  const title = path === README ? 'Overview' : headings[0].raw;
  const href = pageName(path);

  /** @type {import('marked').Token[][]} */
  const bodies = [];
  for (const token of marked.lexer(source)) {
    if (token.type === 'heading') bodies.push([]);
    else bodies.at(-1)?.push(token);
  }
  const sections = headings.map(({ id, raw }, index) => ({
    href: `${href}#${id}`,
    page: title,
    heading: raw,
    text: wordsOf(bodies[index] ?? [])
      .replace(/\s+/g, ' ')
      .trim(),
  }));
  return { href, title, article, headings, sections };
}

/** @typedef {ReturnType<typeof render>} Page */

/** @param {Page[]} pages @param {Page} current */
function navigationOf(pages, current) {
  const here = current.headings.flatMap(({ level, id, raw }) =>
    level === 2 ? `<li><a href="#${id}">${escape(raw)}</a></li>` : [],
  );
  const items = pages.map(({ href, title }) =>
    href === current.href
      ? `<li><a href="${href}" aria-current="page">${escape(title)}</a><ul class="sections-here">${here.join('')}</ul></li>`
      : `<li><a href="${href}">${escape(title)}</a></li>`,
  );
  return `<h2>Docs</h2><ul>${items.join('')}</ul>`;
}

/** @param {string} folder */
export function writeDocs(folder) {
  mkdirSync(folder, { recursive: true });
  const pages = listPages().map((path) => render(path, folder));
  pages.forEach((page, index) => {
    const [before, after] = [pages[index - 1], pages[index + 1]];
    const turn = [
      before && `<a href="${before.href}" rel="prev">← ${escape(before.title)}</a>`,
      after && `<a href="${after.href}" rel="next">${escape(after.title)} →</a>`,
    ].join('');
    const parts = { title: escape(page.title), article: page.article, navigation: navigationOf(pages, page), turn };
    writeFileSync(join(folder, page.href), fill('web/demo/docs.html', parts));
  });
  writeFileSync(join(folder, 'search.json'), JSON.stringify(pages.flatMap(({ sections }) => sections)));
}
