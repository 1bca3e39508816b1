import js from '@eslint/js';
import globals from 'globals';

const markupSinks = ['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({
  property,
  message: 'Names and output must stay text. Use el() of dom.js.',
}));

// arena/views/pages/script.cpp joins these modules into one script, and knows no other forms.
const unjoinable = [
  'ImportDefaultSpecifier',
  'ImportNamespaceSpecifier',
  'ImportExpression',
  'ImportDeclaration[specifiers.length=0]',
  'ExportDefaultDeclaration',
  'ExportAllDeclaration',
  'ExportSpecifier',
  'ExportNamedDeclaration > VariableDeclaration[kind!="const"]',
  'ExportNamedDeclaration > FunctionDeclaration[async=true]',
].map((selector) => ({ selector, message: 'This form cannot be joined into one page.' }));

export default [
  { ignores: ['build/'] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: 'error',
      'no-shadow': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      'no-restricted-properties': ['error', ...markupSinks],
    },
  },
  { files: ['arena/**/web/*.js'], languageOptions: { globals: globals.browser } },
  { files: ['arena/views/pages/web/*.js'], rules: { 'no-restricted-syntax': ['error', ...unjoinable] } },
  // Parts of a test run in the page.
  { files: ['tests/**/*.js'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
