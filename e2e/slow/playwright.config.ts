import { defineConfig } from '@playwright/test'

// Checks that install or compile for minutes, and so have commands of their own.
export default defineConfig({
  testDir: '.',
  testMatch: '*.slow.ts',
  outputDir: '../../test-results/slow',
  timeout: 30 * 60_000,
  expect: { timeout: 60_000 },
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: { actionTimeout: 60_000 },
})
