import { resolve } from 'node:path'
import vue from '@vitejs/plugin-vue'
import { defineConfig } from 'electron-vite'

const alias = { '@shared': resolve('src/shared'), '@resources': resolve('resources') }

export default defineConfig({
  main: {
    resolve: { alias },
    build: {
      rollupOptions: {
        input: { index: 'src/main/index.ts', cli: 'src/main/cli/index.ts', engine: 'src/main/engine/index.ts' },
      },
    },
  },
  preload: {
    resolve: { alias },
    // A sandboxed window loads only a CommonJS preload.
    build: { rollupOptions: { output: { format: 'cjs' } } },
  },
  renderer: {
    resolve: { alias },
    plugins: [vue()],
    build: { minify: true, rollupOptions: { input: ['src/renderer/index.html', 'src/renderer/report.html'] } },
  },
})
