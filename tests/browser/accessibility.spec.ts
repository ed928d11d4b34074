import { AxeBuilder } from "@axe-core/playwright";
import { expect, test } from "./support/lab.ts";

const WCAG_2_2_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
const SCREENS = [
  "estimators=add-one,add-half,add-c,cesaro,hybrid,empirical",
  "chain=cycle&tab=sweep&spectrum=mixing",
  "tab=why",
  "tab=worst",
  "matrix=0,0.5;1/2n,1",
  "view=gap",
  "view=lecture",
  "view=lecture&slide=8",
  "view=data",
];

test.use({ reducedMotion: "reduce" });

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing on any screen, in ${colorScheme}`, async ({ lab, page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    for (const link of SCREENS) {
      await lab.open(link);
      await expect(page.locator(".stale")).toHaveCount(0);
      const { violations } = await new AxeBuilder({ page }).withTags(WCAG_2_2_AA).analyze();
      const found = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
      expect.soft(found, link).toEqual([]);
    }
  });
}

for (const [name, viewport] of [
  ["a phone", { width: 390, height: 844 }],
  ["200% zoom", { width: 683, height: 384 }],
] as const) {
  test(`no screen scrolls sideways on ${name}`, async ({ lab, page }) => {
    await page.setViewportSize(viewport);
    for (const link of SCREENS) {
      await lab.open(link);
      expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), link).toBe(viewport.width);
    }
  });
}

test("the keyboard alone reaches a slider, moves it, and opens a chart's table", async ({ lab, page }) => {
  const tabTo = async (selector: string): Promise<void> => {
    for (let presses = 0; presses < 80 && !(await page.locator(`${selector}:focus`).count()); presses++) {
      await page.keyboard.press("Tab");
    }
    await expect(page.locator(`${selector}:focus`)).toHaveCount(1);
  };
  await lab.open("chain=lazy-2");
  await tabTo("input[name=g]");
  for (let presses = 0; presses < 20; presses++) await page.keyboard.press("ArrowLeft");
  await lab.expectValue("absolute-gap", 0.001);
  await tabTo('[aria-label="Data and files: Prediction risk against n"]');
  await page.keyboard.press("Enter");
  await expect(lab.button("Show the data as a table")).toBeVisible();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog").getByRole("cell", { name: "add-one" }).first()).toBeVisible();
});

test("with reduced motion the trajectory is whole and still", async ({ lab }) => {
  await lab.open();
  await expect(lab.readout("step")).toHaveAttribute("value", "10000");
  await expect(lab.button("Play")).toBeVisible();
});

test.describe(() => {
  test.use({ hasTouch: true, viewport: { width: 390, height: 844 }, deviceScaleFactor: 3 });

  test("the chart has a pixel for each of the screen's", async ({ lab, page }) => {
    await lab.open();
    const canvas = page.locator(".risk-chart canvas");
    expect(await canvas.evaluate((chart: HTMLCanvasElement) => chart.width / chart.clientWidth)).toBeCloseTo(
      3,
      1,
    );
  });
});
