import js from '@eslint/js';
import globals from 'globals';

/** These differ in their last bits between runtimes. */
const INEXACT = ['sin', 'cos', 'tan', 'asin', 'acos', 'atan', 'atan2', 'pow', 'exp', 'log', 'hypot'];

export default [
  { ignores: ['build/', 'dist/'] },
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
    files: ['web/lib/{api,bridge,wasm}/**'],
    rules: {
      'no-restricted-properties': [
        'error',
        ...INEXACT.map((property) => ({ object: 'Math', property, message: 'It would break determinism.' })),
      ],
    },
  },
];
