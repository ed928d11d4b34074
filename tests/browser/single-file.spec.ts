import { copyFileSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { saved } from "./support/files.ts";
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
  await lab.open("view=gap&n=1e6&bounds=on");
  await lab.expectValue("coin-floor", 1.8780008782708348e-6, 1e-5);
});

test("Share offers the single file only where the build made one", async ({ lab, page }) => {
  const offer = page.getByRole("link", { name: "Download this page" });
  const openShare = async (site: Lab) => {
    await site.open();
    await site.button("Share").click();
    await expect(site.button("Copy the link")).toBeVisible();
  };
  await openShare(lab);
  expect((await saved(offer)).equals(readFileSync(`${DIST}/markov-risk-lab.html`))).toBe(true);
  await openShare(new Lab(page, `${lab.url}markov-risk-lab.html`));
  await expect(offer).toHaveCount(0);

  // This is the page as Trunk leaves it on Windows, where the script does not run.
  const body = readFileSync(`${DIST}/index.html`, "utf8").replace(/ data-offline-file="[^"]*"/, "");
  await page.route(lab.url, (route) => route.fulfill({ body, contentType: "text/html" }));
  await openShare(lab);
  await expect(offer).toHaveCount(0);
});
