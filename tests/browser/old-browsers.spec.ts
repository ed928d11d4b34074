/** Chromium plays an older browser, with the features that such a browser lacks taken away. */

import type { Page } from "@playwright/test";
import { expect, test } from "./support/lab.ts";

const LINK = "chain=lazy-2&g=0.25&estimators=add-one";
/** CSS that Safari 16.4, Chrome 111 or Firefox 121 does not know. */
const NEWER_CSS = /\b(round(?=\()|light-dark(?=\()|position-area|anchor-name|field-sizing|text-wrap)/g;

async function playOldestBrowser(page: Page, url: string): Promise<void> {
  await page.route(url, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: (await response.text()).replace(NEWER_CSS, "unknown-$1") });
  });
  await page.addInitScript(() => {
    Reflect.deleteProperty(CanvasRenderingContext2D.prototype, "reset");
    for (const name of ["popover", "showPopover", "hidePopover", "togglePopover"]) {
      Reflect.deleteProperty(HTMLElement.prototype, name);
    }
  });
}

test("the oldest browsers compute, and draw charts of the same size", async ({ lab, page }) => {
  const sizes = () =>
    page.locator("canvas").evaluateAll((all) => all.flatMap((it) => [it.clientWidth, it.clientHeight]));
  await lab.open(LINK);
  const expected = await sizes();
  await playOldestBrowser(page, lab.url);
  await lab.open(LINK);
  await lab.expectValue("absolute-gap", 0.25);
  const found = await sizes();
  expect(found).toHaveLength(expected.length);
  for (const [index, size] of found.entries())
    expect(Math.abs(size - expected[index])).toBeLessThanOrEqual(1);
});

test("without popovers, menus and tips open and close", async ({ lab, page }) => {
  await playOldestBrowser(page, lab.url);
  await lab.open(LINK);
  const item = lab.button("Copy the link");
  for (const close of [
    () => page.keyboard.press("Escape"),
    () => page.locator("h1").click(),
    () => lab.button("Share").click(),
    () => item.click(),
  ]) {
    await lab.button("Share").click();
    await expect(item).toBeInViewport();
    await close();
    await expect(item).toHaveCount(0);
  }
  await expect(page.getByRole("dialog")).toBeVisible();
  await page.keyboard.press("Escape");
  await page.locator(".term").first().hover();
  await expect(page.getByRole("tooltip")).toBeInViewport();
  await page.locator("h1").hover();
  await expect(page.getByRole("tooltip")).toHaveCount(0);
  expect(await page.locator(":popover-open").count()).toBe(0);
});

test("no style needs nesting or light-dark(), and both themes have their colours", async ({ lab, page }) => {
  await lab.open(LINK);
  expect(await page.content()).not.toContain("light-dark(");
  const nested = await page.evaluate(() => {
    const within = (rules: CSSRuleList): CSSRule[] =>
      Array.from(rules).flatMap((rule) => [
        rule,
        ...(rule instanceof CSSConditionRule ? within(rule.cssRules) : []),
      ]);
    const rules = Array.from(document.styleSheets).flatMap((sheet) => within(sheet.cssRules));
    return rules
      .filter((rule) => rule instanceof CSSStyleRule && rule.cssRules.length)
      .map((rule) => rule.cssText);
  });
  expect(nested).toEqual([]);
  await expect(page.locator("html")).toHaveCSS("background-color", "color(srgb 1 1 1)");
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(page.locator("html")).toHaveCSS(
    "background-color",
    /^color\(srgb 0\.08\d* 0\.09\d* 0\.11\d*\)$/,
  );
});

for (const feature of ["SIMD", "color-mix", ":has"]) {
  test(`a browser without ${feature} is told that it is too old`, async ({ lab, page }) => {
    await page.addInitScript((lacking) => {
      const { supports } = CSS;
      CSS.supports = (...query: [string]) => !query.join().includes(lacking) && supports(...query);
      if (lacking === "SIMD") WebAssembly.validate = () => false;
    }, feature);
    await page.goto(lab.url);
    await expect(page.getByRole("alert")).toContainText("too old");
    await expect(page.locator("main")).toHaveCount(0);
  });
}
