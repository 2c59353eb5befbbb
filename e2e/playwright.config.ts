import { defineConfig } from '@playwright/test'

const privateBuild = process.env.TWOFOLD_EXTENSION

const [MISHAPS, SCREENS] = ['**/*-faults.spec.ts', '**/popup-screens.spec.ts']

export default defineConfig({
  testDir: '.',
  // `npm test` runs the first. The others have commands of their own.
  projects: [
    { name: 'daily', testMatch: '**/*.spec.ts', testIgnore: [MISHAPS, SCREENS] },
    { name: 'mishaps', testMatch: MISHAPS },
    { name: 'screens', testMatch: SCREENS },
  ],
  // Playwright empties this folder, so runs against different builds must not share it.
  outputDir: privateBuild ? `${privateBuild.replace(/\/$/, '')}-results` : '../test-results/e2e',
  timeout: 180_000,
  expect: { timeout: 30_000 },
  // Every test has its own browser, node and ports.
  fullyParallel: true,
  workers: privateBuild ? 1 : 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: { actionTimeout: 60_000 },
})
