/** Reads the doc comments of the library's source. */
import ts from 'typescript';

const ENTRY = 'web/lib/index.js';

/**
 * @typedef {object} Doc
 * @property {string} summary
 * @property {{ name: string, text: string }[]} [parameters] For a function, in order; the text may be empty.
 * @property {string} [returns]
 */

/** @param {ts.SymbolDisplayPart[] | undefined} parts */
const prose = (parts) => ts.displayPartsToString(parts).replace(/\s+/g, ' ').trim();

/**
 * The comment that opens the file which declares a module.
 * @param {ts.Symbol} symbol
 */
function fileSummary(symbol) {
  const text = symbol.valueDeclaration?.getSourceFile().text ?? '';
  return (text.match(/^\/\*\*([^]*?)(\n \*\n|\*\/)/)?.[1] ?? '')
    .replace(/\s*\n \*|\s+/g, ' ')
    .replace(/ +/g, ' ')
    .trim();
}

/**
 * Keys are `Body` for a module, `Body.create` for its members, `use` for a member of the namespace,
 * and `Body#mass` for a property of the typedef `BodyType`.
 * @returns {Map<string, Doc>}
 */
export function readSourceDocs() {
  const { options } = ts.convertCompilerOptionsFromJson(
    ts.readConfigFile('tsconfig.json', ts.sys.readFile).config.compilerOptions,
    '.',
  );
  const program = ts.createProgram([ENTRY], { ...options, types: [], lib: ['lib.es2023.d.ts'] });
  const checker = program.getTypeChecker();
  /** @type {Map<string, Doc>} */
  const docs = new Map();

  /**
   * @param {ts.Symbol} symbol
   * @returns {Doc}
   */
  function describe(symbol) {
    const summary = prose(symbol.getDocumentationComment(checker));
    const [signature] = checker.getTypeOfSymbol(symbol).getCallSignatures();
    if (!signature) return { summary };
    return {
      summary: summary || prose(signature.getDocumentationComment(checker)),
      parameters: signature.parameters.map((parameter) => ({
        name: parameter.name,
        text: prose(parameter.getDocumentationComment(checker)),
      })),
      returns: prose(signature.getJsDocTags().find(({ name }) => name === 'returns')?.text),
    };
  }

  /** @param {ts.SourceFile | undefined} file */
  function exportsOf(file) {
    const module = file && checker.getSymbolAtLocation(file);
    return module ? checker.getExportsOfModule(module) : [];
  }

  for (const exported of exportsOf(program.getSourceFile(ENTRY))) {
    const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    const doc = describe(symbol);
    docs.set(exported.name, doc);
    if (!/^[A-Z]/.test(exported.name)) continue;
    doc.summary ||= fileSummary(symbol);
    for (const member of checker.getTypeOfSymbol(symbol).getProperties()) {
      docs.set(`${exported.name}.${member.name}`, describe(member));
    }
  }

  const sources = program.getSourceFiles().filter((file) => !file.isDeclarationFile);
  for (const typedef of sources.flatMap(exportsOf).filter(({ name }) => /^[A-Z]\w+Type$/.test(name))) {
    for (const field of checker.getDeclaredTypeOfSymbol(typedef).getProperties()) {
      const key = `${typedef.name.replace(/Type$/, '')}#${field.name}`;
      const summary = prose(field.getDocumentationComment(checker));
      if (summary) docs.set(key, { summary });
    }
  }
  return docs;
}
