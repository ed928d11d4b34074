import { copyFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, Lab, test } from "./support/lab.ts";
import { DIST } from "./support/site.ts";

test("the single file runs from disk, alone and offline", async ({ page, context, complaints: _ }, info) => {
  const path = info.outputPath("on a stick.html");
  copyFileSync(`${DIST}/markov-risk-lab.html`, path);
  await context.setOffline(true);
  const lab = new Lab(page, pathToFileURL(path).href);
  await lab.open("n=1000");
  await lab.expectValue("risk-add-one", 0.005845387729966727);
  await lab.simulated();
  await expect(lab.readout("simulated-cesaro")).toBeVisible();
  expect(await page.evaluate(async () => (await document.fonts.load("12px Inter")).length)).toBe(1);
  await lab.open("view=gap&n=1e6");
  await lab.expectValue("floor-3", 1.8780008782708348e-6, 1e-5);
});
