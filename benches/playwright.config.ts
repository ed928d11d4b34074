import { defineConfig } from "@playwright/test";
import tests from "../tests/browser/playwright.config.ts";

export default defineConfig(tests, {
  testDir: ".",
  testMatch: "*.bench.ts",
  outputDir: "../tests/browser/test-results",
  reporter: "./support/reporter.ts",
  workers: 1,
  timeout: 20 * 60_000,
});
