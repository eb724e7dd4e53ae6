import js from '@eslint/js'
import prettier from 'eslint-config-prettier'
import vue from 'eslint-plugin-vue'
import { defineConfig } from 'eslint/config'
import globals from 'globals'
import typescript from 'typescript-eslint'

// Imports point one way. Each folder lists the other folders and the guarded packages that it may import.
const layers = {
  'src/shared': [],
  'src/renderer': [],
  'src/preload': ['electron'],
  'src/main/desktop': ['files', 'workbench', 'electron', 'node:'],
  'src/main/cli': ['workbench', 'node:'],
  'src/main/workbench': ['files', 'store', 'prompts', 'engine', 'process', 'node:'],
  'src/main/store': ['files', 'better-sqlite3', 'node:'],
  'src/main/prompts': ['files', 'random', 'node:'],
  'src/main/files': ['node:'],
  'src/main/random': ['node:'],
  'src/main/engine': ['prompts', 'process', 'lens', 'transport', 'circuit', 'model', 'hub', 'tensor', 'node:'],
  'src/main/engine/process': ['node:'],
  'src/main/engine/transport': ['files', 'model', 'hub', 'tensor', 'prompts', 'random', 'node:'],
  'src/main/engine/lens': ['transport', 'model', 'tensor', 'stats', 'prompts', 'random', 'node:'],
  'src/main/engine/circuit': ['model', 'tensor', 'stats', 'prompts', 'random', 'node:'],
  'src/main/engine/model': ['files', 'hub', 'tensor', 'prompts', 'node:'],
  'src/main/engine/hub': ['files', 'node:'],
  'src/main/engine/stats': ['random'],
  'src/main/engine/tensor': ['files', 'onnxruntime-node', 'node:'],
}
const folderName = (path) => path.split('/').at(-1)
const folders = Object.keys(layers).map(folderName).concat('main')
const packages = ['electron', 'better-sqlite3', 'onnxruntime-node', 'node:']

const importRules = Object.entries(layers).map(([path, allowed]) => {
  const closed = (names) => names.filter((name) => name !== folderName(path) && !allowed.includes(name)).join('|')
  const message = `${path} may import only: ${['@shared', ...allowed].join(', ')}. See docs/architecture.md.`
  // The window has folders of its own with these names, so only the way out of it is closed.
  const closedFolders = closed(path === 'src/renderer' ? ['main', 'preload'] : folders)
  const patterns = [
    { regex: `^\\.(.*/)?(${closedFolders})/`, message },
    { regex: `^(${closed(packages)})(/|$|(?<=:))`, message },
  ]
  return {
    files: [`${path}/**`],
    ignores: ['**/*.test.ts'],
    rules: { 'no-restricted-imports': ['error', { patterns }] },
  }
})

export default defineConfig(
  { ignores: ['out', 'dist', 'test-results'] },
  js.configs.recommended,
  typescript.configs.strict,
  vue.configs['flat/recommended'],
  prettier,
  {
    languageOptions: { globals: globals.node },
    rules: {
      // Indexed access is checked, so `!` marks each place that relies on an index being in range.
      '@typescript-eslint/no-non-null-assertion': 'off',
      '@typescript-eslint/consistent-type-imports': 'error',
      eqeqeq: 'error',
      'vue/no-v-html': 'error',
    },
  },
  {
    files: ['src/main/**/*.ts'],
    ignores: ['**/*.test.ts'],
    languageOptions: { parserOptions: { project: 'tsconfig.node.json' } },
    rules: { '@typescript-eslint/no-floating-promises': 'error', '@typescript-eslint/no-misused-promises': 'error' },
  },
  { files: ['src/renderer/**', 'e2e/**'], languageOptions: { globals: globals.browser } },
  { files: ['**/*.vue'], languageOptions: { parserOptions: { parser: typescript.parser } } },
  importRules,
)
