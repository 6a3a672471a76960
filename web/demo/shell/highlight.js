/** Syntax colouring, in a file of its own so that it loads only when code is shown. */
import highlighter from 'highlight.js/lib/core';
import javascript from 'highlight.js/lib/languages/javascript';

highlighter.registerLanguage('javascript', javascript);

/**
 * Gives HTML in which the source is escaped.
 * @param {string} source
 */
export const highlight = (source) => highlighter.highlight(source, { language: 'javascript' }).value;
