/** A phone, worked by a finger alone. */

import type { Locator } from "@playwright/test";
import { expectChosen, expectMatrix, node, pointOf } from "./support/editor.ts";
import { expect, test } from "./support/lab.ts";
import { swipe } from "./support/touch.ts";

const SPARSE = "matrix=*,0.2,0;0,*,0.4;0.5,0,*&n=100&estimators=add-one";

test.use({ hasTouch: true, isMobile: true, viewport: { width: 390, height: 844 } });

function centre(target: Locator): Promise<void> {
  return target.evaluate((element) => element.scrollIntoView({ block: "center" }));
}

test("a finger chooses a state, pulls an arrow out of it and deletes the arrow", async ({ lab, page }) => {
  await lab.open(SPARSE);
  await centre(page.locator(".sheet"));
  await node(page, 1).tap();
  await expectChosen(page, "1");
  await swipe(page, await pointOf(node(page, 1).locator(".handle")), await pointOf(node(page, 3)));
  await expectChosen(page, "1 → 3");
  await expectMatrix(page, "*,0.2,0.1;0,*,0.4;0.5,0,*");
  await lab.button("Delete").tap();
  await expectMatrix(page, "*,0.2,0;0,*,0.4;0.5,0,*");
});

test("a finger on a state moves it, and a finger beside it scrolls the page", async ({ lab, page }) => {
  await lab.open(SPARSE);
  await centre(page.locator(".sheet"));
  const scrolled = () => page.evaluate(() => scrollY);
  const [before, [x, y]] = [await scrolled(), await pointOf(node(page, 2))];
  await swipe(page, [x, y], [x - 30, y - 40]);
  await expect.poll(async () => Math.round((await pointOf(node(page, 2)))[1] - y)).toBe(-40);
  expect(await scrolled()).toBe(before);

  const corner = await pointOf(page.locator(".sheet"), 0.02, 0.05);
  await swipe(page, corner, [corner[0], corner[1] + 150]);
  await expect.poll(scrolled).toBeLessThan(before - 50);
});

test("a finger slides a slider, and a tap explains a term", async ({ lab, page }) => {
  await lab.open("matrix=*,p;p,*&p=0.1&estimators=add-one");
  const slider = lab.slider("p");
  await centre(slider);
  await swipe(page, await pointOf(slider, 0.12), await pointOf(slider, 0.35));
  const p = Number(await page.getByLabel("Value of p", { exact: true }).inputValue());
  expect(p).toBeGreaterThan(0.25);
  await lab.expectValue("absolute-gap", 2 * p);

  const term = page.getByText("relaxation time", { exact: true });
  await centre(term);
  await term.tap();
  await expect(page.getByRole("tooltip")).toContainText(/over the gap/);
  const [[, foot], [, top]] = [await pointOf(term, 0, 1), await pointOf(page.getByRole("tooltip"), 0, 0)];
  expect(Math.abs(top - foot)).toBeLessThan(5);
});

for (const [chart, link] of [
  ["the risk chart", "n=1e6&estimators=add-one"],
  ["a heat map", "n=1e6&estimators=add-one&tab=sweep&sweep=n&sweep-by=p"],
]) {
  test(`on ${chart} a scroll and a tap change nothing, and a sideways swipe sets n`, async ({
    lab,
    page,
  }) => {
    await lab.open(link);
    const canvas = page.locator(".studies canvas");
    await centre(canvas);
    const [before, [x, y]] = [await page.evaluate(() => scrollY), await pointOf(canvas, 0.6, 0.6)];
    await swipe(page, [x, y], [x + 6, y - 120]);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(before + 50);
    await page.waitForTimeout(1000);
    await centre(canvas);
    for (let share = 0.3; share < 0.9 && !(await page.locator(".probe").count()); share += 0.1) {
      await page.touchscreen.tap(...(await pointOf(canvas, 0.4, share)));
    }
    await expect(page.locator(".probe .tip")).toContainText("n × risk");
    await expect(lab.slider("n")).toHaveAttribute("aria-valuetext", "10⁶");

    await swipe(page, await pointOf(canvas, 0.3), await pointOf(canvas, 0.7));
    await expect.poll(async () => Number(await lab.slider("n").inputValue())).toBeGreaterThan(9);
  });
}

test("a scroll that starts on a slider's track leaves its value", async ({ lab, page }) => {
  await lab.open("n=1e6&estimators=add-one");
  await centre(lab.slider("n"));
  const [before, [x, y]] = [await page.evaluate(() => scrollY), await pointOf(lab.slider("n"), 0.85)];
  await swipe(page, [x, y], [x + 6, y - 120]);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(before + 50);
  await expect(lab.slider("n")).toHaveValue("6");
  await expect(lab.button("Undo")).toBeDisabled();
});

test("the next slide starts at its top", async ({ lab, page }) => {
  await lab.open("view=lecture&slide=2");
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  expect(await page.evaluate(() => scrollY)).toBeGreaterThan(0);
  await lab.button("Next slide").tap();
  await expect.poll(() => page.evaluate(() => scrollY)).toBe(0);
});
