/** Pairs each public declaration in `web/types/` with its doc comment from the source. */
import { readFileSync } from 'node:fs';
import ts from 'typescript';
import { readSourceDocs } from './source-docs.js';

const FOLDER = 'web/types';

/** Interfaces that hold fields of the object with this name. @type {Record<string, string>} */
const OWNERS = { BodyFields: 'Body', EngineSettings: 'Engine' };

/**
 * @typedef {object} Entry
 * @property {ts.Node} node
 * @property {string} name
 * @property {import('./source-docs.js').Doc} doc Its parameters have the names that the declaration gives them.
 * @property {boolean} hasComment The declaration has a comment of its own, which comes before the source's.
 */

/** @typedef {Entry & { kind: 'module' | 'object' | 'other', owner: string, members: Entry[] }} Declaration */

/** @returns {Declaration[]} In the order of the files. */
export function readReference() {
  const docs = readSourceDocs();

  /**
   * @param {ts.Node} node
   * @param {string} name
   * @param {string} key
   * @returns {Entry}
   */
  function entry(node, name, key) {
    const own = ts.getJSDocCommentsAndTags(node).at(-1)?.getText();
    const { summary = '', parameters = [], returns } = docs.get(key) ?? {};
    const declared = ts.isFunctionLike(node) ? node.parameters : [];
    const doc = {
      summary:
        own
          ?.replace(/^\/\*\*|\*\/$|\n\s*\*(?!\/)/g, '')
          .replace('@deprecated', 'Deprecated.')
          .trim() ?? summary,
      parameters: declared.map((parameter, i) => ({ name: parameter.name.getText(), text: parameters[i]?.text ?? '' })),
      returns,
    };
    return { node, name, doc, hasComment: own !== undefined };
  }

  /**
   * @param {ts.Statement} node
   * @returns {Declaration}
   */
  function declaration(node) {
    const named = ts.isVariableStatement(node) ? node.declarationList.declarations[0] : node;
    const name = ts.getNameOfDeclaration(/** @type {ts.NamedDeclaration} */ (named))?.getText() ?? '';
    const owner = OWNERS[name] ?? name;
    /** @type {(members: readonly ts.TypeElement[], separator: string) => Entry[]} */
    const entries = (members, separator) =>
      members.map((member) => entry(member, `${member.name?.getText()}`, owner + separator + member.name?.getText()));

    if (ts.isInterfaceDeclaration(node)) {
      return { ...entry(node, name, ''), kind: 'object', owner, members: entries(node.members, '#') };
    }
    const type = ts.isVariableDeclaration(named) ? named.type : undefined;
    const literal = type && ts.isTypeLiteralNode(type) ? type : undefined;
    const members = entries(literal?.members ?? [], '.');
    return { ...entry(node, name, name), kind: literal ? 'module' : 'other', owner, members };
  }

  const names = readFileSync(`${FOLDER}/index.d.ts`, 'utf8').matchAll(/^export \* from '\.\/(.+)\.js'/gm);
  return [...names].flatMap(([, name]) => {
    const file = ts.createSourceFile(
      name,
      readFileSync(`${FOLDER}/${name}.d.ts`, 'utf8'),
      ts.ScriptTarget.Latest,
      true,
    );
    return file.statements.filter((statement) => !ts.isImportDeclaration(statement)).map(declaration);
  });
}
