/** Nothing is changed or lost unasked: by undo, a detour, a reload or an embedded page. */

import { saved } from "./support/files.ts";
import { expect, test } from "./support/lab.ts";

const DECK = "# One\n\n# Two\n\n[A chain](#matrix=*,p;p,*&p=0.25&show=spectrum,p)";
const ON_SECOND_SLIDE = `view=lecture&slide=2&deck=${encodeURIComponent(DECK)}`;

test("Ctrl+Z takes back typing that is not yet applied, and then leaves the chain alone", async ({
  lab,
  page,
}) => {
  await lab.open("matrix=*,p;p,*&p=0.1&estimators=add-one");
  await lab.type("p", "0.2");
  const field = page.getByLabel("Value of n", { exact: true });
  await field.press("End");
  await field.pressSequentially("7");
  await field.press("ControlOrMeta+z");
  await expect(field).toHaveValue("10⁴");
  await lab.expectValue("absolute-gap", 0.4);

  await lab.button("Save…").click();
  const name = page.getByLabel("Name of the chain");
  await name.pressSequentially("mine");
  for (const _ of "undo") await name.press("ControlOrMeta+z");
  await expect(name).toHaveValue("");
  await page.keyboard.press("Escape");
  await lab.expectValue("absolute-gap", 0.4);

  await lab.type("p", "0.3");
  await lab.expectValue("absolute-gap", 0.6);
  await page.keyboard.press("ControlOrMeta+z");
  await lab.expectValue("absolute-gap", 0.4);
});

test("Undo and Export on a slide act on its figure", async ({ lab, page }) => {
  await lab.open(ON_SECOND_SLIDE);
  await lab.type("p", "0.125");
  await lab.button("Export").click();
  expect(String(await saved(lab.button("Save the matrix as CSV")))).toContain("0.875,0.125");
  await page.keyboard.press("Escape");
  await lab.button("Undo").click();
  await lab.expectValue("absolute-gap", 0.5);
  await expect(lab.button("Undo")).toBeDisabled();
});

test("a detour with Back and a reload returns to the same slide of the user's deck", async ({
  lab,
  page,
}) => {
  await lab.open(ON_SECOND_SLIDE);
  await lab.button("Open in Explore").click();
  await page.getByRole("combobox", { name: "Chain" }).selectOption("cycle");
  await expect(page).toHaveURL(/chain=cycle/);
  await expect(lab.button("Bring my chain back")).toHaveCount(0);
  await page.goBack();
  await expect(page).toHaveURL(/matrix=/);
  await page.reload();
  await lab.button("Lecture").click();
  await expect(page.locator(".claim")).toHaveText("Two");
});

test("a reload keeps the theme, and an edit made an instant before it", async ({ lab, page }) => {
  await lab.open("matrix=*,p;p,*&p=0.1&estimators=add-one");
  await lab.button("Switch between light and dark").click();
  const reloaded = page.waitForEvent("load");
  await lab.slider("p").evaluate((slider: HTMLInputElement) => {
    slider.value = "0.25";
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    setTimeout(() => location.reload());
  });
  await reloaded;
  await lab.expectValue("absolute-gap", 0.5);
  await expect(page).toHaveURL(/p=0.25/);
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
});

test("a chain too large for the address says so, and survives a reload", async ({ lab, page }) => {
  const states = Array.from({ length: 128 }, (_, state) => `${state + 1}`);
  const cell = `0.00${"1".repeat(70)}`;
  const matrix = states.map((from) => states.map((to) => (from === to ? "*" : cell)));
  const chain = { format: "markov-risk-lab", version: 1, states, matrix, settings: { estimators: "" } };
  await lab.open();
  const file = { name: "big.json", mimeType: "application/json", buffer: Buffer.from(JSON.stringify(chain)) };
  await page.locator("input[type=file]").setInputFiles(file);
  const notice = page.getByRole("status").filter({ hasText: "the address does not hold it" });
  await expect(notice).toBeVisible();
  await page.reload();
  await expect(notice).toBeVisible();
  await expect(lab.cell(1, 2)).toHaveValue(cell);
});

test("an embedded gallery adds nothing to its host's history", async ({ lab, page }) => {
  const body = `<link rel="icon" href="data:,"><iframe width="800" height="600" src="${lab.url}#show=spectrum,gallery"></iframe>`;
  await page.route("**/notes.html", (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto(`${lab.url}notes.html`);
  const entries = await page.evaluate(() => history.length);
  await page.frameLocator("iframe").getByRole("combobox", { name: "Chain" }).selectOption("cycle");
  await expect.poll(() => page.frames()[1].url()).toContain("chain=cycle");
  expect(await page.evaluate(() => history.length)).toBe(entries);
});
