import js from '@eslint/js';
import { importX } from 'eslint-plugin-import-x';
import globals from 'globals';

/** These differ in their last bits between runtimes. */
const INEXACT = ['sin', 'cos', 'tan', 'asin', 'acos', 'atan', 'atan2', 'pow', 'exp', 'log', 'hypot'];

/** The folders of web/lib, from the bottom up. Each may import only from the layers before its own. */
const LAYERS = [['wasm'], ['bridge'], ['api'], ['view', 'p5'], ['index.js'], ['phaser']];
const ONE_WAY = LAYERS.flatMap((layer, level) =>
  layer.map((folder) => ({
    target: `web/lib/${folder}`,
    from: 'web',
    except: [folder, ...LAYERS.slice(0, level).flat()].map((allowed) => `./lib/${allowed}`),
    message: 'Imports point one way: phaser, view and p5, api, bridge, wasm.',
  })),
);

export default [
  { ignores: ['build/', 'dist/', 'web/lib/wasm/layouts.js'] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'no-var': 'error',
      'prefer-const': ['error', { destructuring: 'all' }],
      'no-eval': 'error',
      'no-throw-literal': 'error',
      'no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  { files: ['web/**'], languageOptions: { globals: globals.browser } },
  { files: ['tools/**'], languageOptions: { globals: globals.node } },
  { files: ['tests/**'], languageOptions: { globals: { ...globals.node, ...globals.browser, Matter: 'readonly' } } },
  {
    files: ['{web,tools,tests}/**/*.js'],
    plugins: { 'import-x': importX },
    rules: {
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
      'import-x/no-restricted-paths': ['error', { basePath: import.meta.dirname, zones: ONE_WAY }],
    },
  },
  {
    files: ['web/lib/**'],
    ignores: ['web/lib/wasm/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        { selector: 'Identifier[name=/^(heap|f64|i32)$/]', message: 'Only web/lib/wasm indexes wasm memory.' },
      ],
    },
  },
  {
    files: ['web/lib/{api,bridge,wasm}/**'],
    rules: {
      'no-restricted-properties': [
        'error',
        ...INEXACT.map((property) => ({ object: 'Math', property, message: 'It would break determinism.' })),
      ],
    },
  },
];
