import { defineConfig } from '@playwright/test'

// Run through scripts/run.js, which supplies the build, Electron and a display.
export default defineConfig({
  projects: [
    { name: 'tiny', testDir: 'e2e', testIgnore: 'gpt2/**' },
    { name: 'gpt2', testDir: 'e2e/gpt2' },
  ],
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  // Nothing waits for a fixed time, so these only bound a failure.
  timeout: 300_000,
  expect: { timeout: 60_000 },
  use: { actionTimeout: 60_000 },
})
