// The linter's rules for all the project's JavaScript. Run it from the top folder, as .ci/run does.

const js = require('@eslint/js')
const globals = require('globals')

module.exports = [
  {ignores: ['target', '.venv', 'runs']},
  js.configs.recommended,
  {languageOptions: {sourceType: 'script', globals: globals.browser}, files: ['common/**']},
  {languageOptions: {sourceType: 'module', globals: globals.browser}, files: ['scripts/arena/**']},
  {languageOptions: {sourceType: 'commonjs', globals: globals.node}, files: ['tests/**', 'scripts/*.js']},
  {rules: {eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error'}},
]
