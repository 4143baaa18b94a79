import { defineConfig } from "@playwright/test";

/** The list replaces Playwright's own, so it repeats those of them that tests can notice. */
const disabledFeatures = [
  "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,MediaRouter",
  "PaintHolding,SuppressFullscreenFromUnfocusedView,ThirdPartyStoragePartitioning",
  "OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch,LensOverlay",
  // A full Chromium starts these processes for each test's window, even where none is shown.
  "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,SpareRendererForSitePerProcess",
];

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
      args: [`--disable-features=${disabledFeatures}`],
    },
    actionTimeout: 30_000,
    serviceWorkers: "block",
    reducedMotion: "reduce",
  },
});
