import { defineConfig } from "@playwright/test";

const DISABLED_FEATURES = [
  // Pages of Chromium's own that it draws for each new context, at half the cost of a short test.
  "WebUIOmniboxPopup",
  "WebUIOmniboxAimPopup",
  // The flag replaces Playwright's list, so these are repeated from it.
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "HttpsUpgrades",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PaintHolding",
  "ThirdPartyStoragePartitioning",
];

export default defineConfig({
  outputDir: "../../target/browser-tests",
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    viewport: { width: 1280, height: 720 },
    // hosting.spec.js allows them. Elsewhere they would only download the whole site for every test.
    serviceWorkers: "block",
    actionTimeout: 20_000,
    screenshot: "only-on-failure",
    launchOptions: { executablePath: process.env.CHROMIUM, args: [`--disable-features=${DISABLED_FEATURES}`] },
  },
});
