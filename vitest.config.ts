import { resolve } from 'node:path'
import { defineConfig } from 'vitest/config'

export default defineConfig({
  resolve: {
    alias: { '@shared': resolve('src/shared'), '@resources': resolve('resources'), '@tests': resolve('tests') },
  },
  test: {
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['src/**/*.test.ts', 'tests/**/*.test.ts'],
          exclude: ['tests/gpt2/**'],
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
      {
        extends: true,
        test: {
          name: 'webgpu',
          include: ['tests/reference.test.ts', 'tests/circuit-reference.test.ts'],
          provide: { gpuCases: process.env.LENSBENCH_SLOW ? 'all' : 'some' },
          testTimeout: 300_000,
        },
      },
      {
        extends: true,
        test: {
          name: 'gpt2',
          include: ['tests/gpt2/*.test.ts'],
          fileParallelism: false,
          testTimeout: 900_000,
          hookTimeout: 900_000,
        },
      },
    ],
  },
})
