import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "web/browser",
  testMatch: "*.spec.ts",
  outputDir: "../build/browser-results",
  reporter: "line",
  workers: 2,
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  timeout: 90_000,
  expect: { timeout: 15_000 },
  use: {
    viewport: { width: 1366, height: 768 },
    launchOptions: {
      executablePath: process.env.TREFOIL_CHROMIUM,
      args: process.env.ARGS?.split(" "),
    },
    actionTimeout: 30_000,
    serviceWorkers: "block",
    reducedMotion: "reduce",
  },
});
