import js from '@eslint/js';

export default [
  { ignores: ['**/target/', '**/dist/'] },
  js.configs.recommended,
  {
    rules: {
      // The type checker knows which names exist.
      'no-undef': 'off',
      curly: 'error',
      eqeqeq: 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      'max-lines': ['error', 450],
      'max-lines-per-function': ['error', 70],
    },
  },
];
