/** Reads the public declarations in `web/types/`, with their doc comments. */
import { readFileSync } from 'node:fs';
import ts from 'typescript';

const FOLDER = 'web/types';

/** Interfaces that hold fields of the object with this name. @type {Record<string, string>} */
const OWNERS = { BodyFields: 'Body', EngineSettings: 'Engine' };

/** @typedef {{ summary: string, parameters: { name: string, text: string }[], returns: string }} Doc */
/** @typedef {{ node: ts.Node, name: string, doc: Doc }} Entry */
/** @typedef {Entry & { kind: 'module' | 'object' | 'other', owner: string, members: Entry[] }} Declaration */

/** @param {ts.JSDoc | ts.JSDocTag | undefined} node */
const prose = (node) => (ts.getTextOfJSDocComment(node?.comment) ?? '').replace(/\s+/g, ' ').trim();

/**
 * @param {ts.Node} node
 * @param {string} name
 * @returns {Entry}
 */
function entry(node, name) {
  const comment = ts.getJSDocCommentsAndTags(node).findLast(ts.isJSDoc);
  const tags = [...(comment?.tags ?? [])];
  const deprecation = tags.find(({ tagName }) => tagName.text === 'deprecated');
  const doc = {
    summary: deprecation ? `Deprecated. ${prose(deprecation)}` : prose(comment),
    parameters: tags.filter(ts.isJSDocParameterTag).map((tag) => ({ name: tag.name.getText(), text: prose(tag) })),
    returns: prose(tags.find(ts.isJSDocReturnTag)),
  };
  return { node, name, doc };
}

/** @param {readonly ts.TypeElement[]} members */
const entries = (members) => members.map((member) => entry(member, `${member.name?.getText()}`));

/**
 * @param {ts.Statement} node
 * @returns {Declaration}
 */
function declaration(node) {
  const named = ts.isVariableStatement(node) ? node.declarationList.declarations[0] : node;
  const name = ts.getNameOfDeclaration(/** @type {ts.NamedDeclaration} */ (named))?.getText() ?? '';
  const common = { ...entry(node, name), owner: OWNERS[name] ?? name };
  if (ts.isInterfaceDeclaration(node)) return { ...common, kind: 'object', members: entries(node.members) };
  const type = ts.isVariableDeclaration(named) ? named.type : undefined;
  if (type && ts.isTypeLiteralNode(type)) return { ...common, kind: 'module', members: entries(type.members) };
  return { ...common, kind: 'other', members: [] };
}

/** @returns {Declaration[]} In the order of the files. */
export function readReference() {
  const names = readFileSync(`${FOLDER}/index.d.ts`, 'utf8').matchAll(/^export \* from '\.\/(.+)\.js'/gm);
  return [...names].flatMap(([, name]) => {
    const text = readFileSync(`${FOLDER}/${name}.d.ts`, 'utf8');
    const { statements } = ts.createSourceFile(name, text, ts.ScriptTarget.Latest, true);
    return statements.filter((statement) => !ts.isImportDeclaration(statement)).map(declaration);
  });
}
