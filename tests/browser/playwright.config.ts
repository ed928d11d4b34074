import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "./support/site.ts";

export default defineConfig({
  forbidOnly: true,
  reporter: "list",
  outputDir: "test-results",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: { actionTimeout: 30_000, viewport: { width: 1366, height: 768 }, launchOptions: chromiumOptions },
});
