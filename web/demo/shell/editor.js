/** CodeMirror, in a file of its own so that it loads only when the code is shown. */
import { html, htmlLanguage } from '@codemirror/lang-html';
import { foldEffect, HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { EditorState, Prec, StateEffect, StateField } from '@codemirror/state';
import { Decoration, EditorView, keymap } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { basicSetup } from 'codemirror';

/** The styles and the helpers, which are folded at first so that the example itself shows. */
const FOLDED = /(?<=<style>)[^]*?(?=<\/style>)|(?<=\/\/ #region .*)\n[^]*?\/\/ #endregion/g;
const LOOPS = ['ForStatement', 'WhileStatement', 'DoStatement'];

const colours = HighlightStyle.define([
  { tag: tags.comment, color: '#9aa1c7' },
  { tag: [tags.keyword, tags.bool, tags.null, tags.tagName], color: '#ff8d82' },
  { tag: [tags.string, tags.attributeValue], color: '#6fe5b1' },
  { tag: [tags.number, tags.color, tags.unit], color: '#ffc145' },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], color: '#7cc8ff' },
  { tag: [tags.className, tags.attributeName], color: '#c0adff' },
]);

/** @type {import('@codemirror/state').StateEffectType<number | null>} The start of the line at fault. */
const setFault = StateEffect.define();
const fault = StateField.define({
  create: () => Decoration.none,
  update(marks, { changes, effects }) {
    const effect = effects.find((each) => each.is(setFault));
    if (!effect) return marks.map(changes);
    return Decoration.set(effect.value === null ? [] : Decoration.line({ class: 'cm-fault' }).range(effect.value));
  },
  provide: (field) => EditorView.decorations.from(field),
});

/**
 * Has every loop call the probe's guard, since an endless one would freeze the whole tab. Lines keep their numbers.
 * The guard is optional because a function may be sent to a worker as text.
 * @param {EditorState} state
 */
function guardLoops(state) {
  /** @type {{ from: number, insert: string }[]} */
  const changes = [];
  htmlLanguage.parser.parse(state.doc.toString()).iterate({
    enter({ name, node }) {
      const body = LOOPS.includes(name) && node.getChild('Statement');
      if (!body) return;
      if (body.name === 'Block') changes.push({ from: body.from + 1, insert: 'self.__guardLoop?.();' });
      else changes.push({ from: body.from, insert: '{self.__guardLoop?.();' }, { from: body.to, insert: '}' });
    },
  });
  return state.changes(changes).apply(state.doc).toString();
}

/**
 * @param {HTMLElement} parent
 * @param {{ onRun: () => void, onChange: () => void }} handlers
 */
export function createEditor(parent, { onRun, onChange }) {
  const view = new EditorView({ parent });
  const run = () => (onRun(), true);
  const extensions = [
    basicSetup,
    html(),
    EditorView.lineWrapping,
    fault,
    syntaxHighlighting(colours),
    EditorView.theme({}, { dark: true }),
    EditorView.contentAttributes.of({ 'aria-label': 'The example’s page' }),
    Prec.highest(keymap.of([{ key: 'Mod-Enter', run }])),
    EditorView.updateListener.of(({ docChanged }) => docChanged && onChange()),
  ];

  /** @param {number} line */
  const startOf = (line) => (line >= 1 && line <= view.state.doc.lines ? view.state.doc.line(line).from : null);

  function foldAndScroll() {
    const text = view.state.doc.toString();
    const folds = [...text.matchAll(FOLDED)].map(({ index: from, 0: { length } }) =>
      foldEffect.of({ from, to: from + length }),
    );
    const program = EditorView.scrollIntoView(Math.max(0, text.indexOf('<script type="module">')), { y: 'start' });
    view.dispatch({ effects: [...folds, program] });
  }

  return {
    get text() {
      return view.state.doc.toString();
    },
    guardedText: () => guardLoops(view.state),

    /** @param {string} doc Shown with a history of its own. */
    open(doc) {
      view.setState(EditorState.create({ doc, extensions }));
      foldAndScroll();
    },

    /** @param {string} insert Replaces everything, in a way that can be undone. */
    replace(insert) {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
      foldAndScroll();
    },

    /** @param {number} line 0 takes the mark away. */
    markLine(line) {
      const anchor = startOf(line);
      view.dispatch({ effects: setFault.of(anchor) });
      if (anchor !== null && !view.hasFocus) view.dispatch({ selection: { anchor }, scrollIntoView: true });
    },

    /** @param {number} line */
    goToLine(line) {
      view.dispatch({ selection: { anchor: startOf(line) ?? 0 }, scrollIntoView: true });
      view.focus();
    },

    selectAll() {
      view.dispatch({ selection: { anchor: 0, head: view.state.doc.length } });
      view.focus();
    },
  };
}
