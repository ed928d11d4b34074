/** The view "Two against three". The constructions' risks are from tilted matrix powers in 320-bit
 * arithmetic, and the brackets from slow prototypes that sum over every count. */

import { AxeBuilder } from "@axe-core/playwright";
import type { Locator } from "@playwright/test";
import { expect, type Lab, test } from "./support/lab.ts";

const LOWER_BOUND_DIGITS = 1e-5;
const UPPER_BOUND_DIGITS = 1e-3;

const sentence = (lab: Lab): Locator => lab.page.locator(".minimax-meaning");
const canvas = (lab: Lab): Locator => lab.page.locator(".minimax-figure canvas");

/** The kind and the height of one curve at one x, from a chart's data table. */
function entry(rows: string[][], curve: string, x: string): [string, number] {
  const row = rows.find((cells) => cells[0]?.startsWith(curve) && cells[2] === x);
  return [row?.[1] ?? "absent", Number(row?.[3])];
}

/** Runs the pointer down the chart, a share of the way across, until it is on a curve. */
async function pointAt(
  lab: Lab,
  curve: string,
  share: number,
): Promise<{ x: number; y: number; tip: string }> {
  const box = await canvas(lab).boundingBox();
  if (!box) throw new Error("the chart is not on show");
  const x = box.x + share * box.width;
  for (let y = box.y; y < box.y + box.height; y += 20) {
    await lab.page.mouse.move(x, y);
    const [tip = ""] = await lab.page.locator(".probe .tip").allTextContents();
    if (tip.startsWith(curve)) return { x, y, tip };
  }
  throw new Error(`${curve} is not there`);
}

async function expectMeets(lab: Lab, states: number, n: number, [lower, upper]: number[]): Promise<void> {
  const [floor, ceiling] = [await lab.value(`floor-${states}`), await lab.value(`ceiling-${states}`)];
  expect(n * floor).toBeLessThanOrEqual(upper);
  expect(n * ceiling).toBeGreaterThanOrEqual(lower);
  expect(ceiling / floor).toBeLessThan(states === 2 ? 1.05 : 2);
}

test("the headline is about growth, and the table's bounds lie on the curves", async ({ lab }) => {
  await lab.open("view=gap&n=1e9");
  await expectMeets(lab, 2, 1e9, [1.027, 1.101]);
  await expectMeets(lab, 3, 1e9, [6.294, 9.845]);
  await expect(sentence(lab)).toContainText("little shows");
  await expect(lab.page.getByLabel("Probability to enter")).toHaveCount(0);
  await lab.type("n", "12345");
  const floor = await lab.value("floor-3");
  const [kind, height] = entry(await lab.chartData("Two states against three"), "three states", "12,345");
  expect(kind).toBe("proved lower bound");
  expect(height).toBeCloseTo(12345 * floor, 4);

  await lab.page.getByLabel("Divide by the parametric rate").check();
  const rows = await lab.chartData("Two states against three");
  expect(entry(rows, "independent draws", "10¹⁵")[1]).toBeCloseTo(1, 1);
});

test("the paper's constructions are added on request, and by a link that sets a rate", async ({ lab }) => {
  await lab.open("view=gap&n=1e6");
  await lab.page.getByLabel("Add the paper’s constructions").check();
  await lab.expectValue("coin-floor", 1.8780008782708348e-6, LOWER_BOUND_DIGITS);
  await lab.expectValue("hybrid-ceiling", 1.9272542629319324e-6, UPPER_BOUND_DIGITS);
  await lab.button("The paper’s (44)").click();
  await lab.expectValue("coin-floor", 1.4333515907261711e-6, LOWER_BOUND_DIGITS);
  await expect(lab.page).toHaveURL(/enter=1\/n&leave=1\/n/);
  await lab.type("γ₀", "0.01");
  await expect(lab.page.getByText("none: its chains have gaps below γ₀")).toBeVisible();
  await expect(lab.readout("coin-floor")).toHaveCount(0);

  await lab.open("view=gap&n=1e9&leave=1/n");
  const enter = lab.page.getByLabel("Probability to enter");
  await enter.fill("2/");
  await enter.press("Enter");
  await expect(lab.page.getByRole("alert")).toContainText("enter is “2/”");
  await expect(enter).toHaveValue("2/");
  await enter.fill("2/n");
  await enter.press("Enter");
  await lab.expectValue("coin-floor", 1.332132066601796e-9, LOWER_BOUND_DIGITS);
});

test("the figures of order and of states assume no gap, in their tables too", async ({ lab }) => {
  await lab.open("view=gap&n=1e9&gamma0=0.1&figure=order");
  expect(await lab.value("floor-order-2")).toBeGreaterThanOrEqual(2.8348e-9);
  await expect(lab.page.locator(".bounds-table caption")).toContainText("no assumed gap");
  await lab.button("With more states").click();
  const floor = await lab.value("floor-16");
  expect(entry(await lab.chartData("With more states"), "minimax risk", "16")[1] / (1e9 * floor)).toBeCloseTo(
    1,
    4,
  );
});

test("a chain behind a bound opens with that risk, and Back returns to the same figure", async ({
  lab,
  page,
}) => {
  await lab.open("view=gap&divide=on&n=12345&gamma0=0.003");
  const upperBound = await lab.value("ceiling-2");
  await expect(lab.button(/one member of the prior .* for three states/)).toBeVisible();
  await lab.button(/worst chain .* for two states/).press("Enter");
  await lab.expectValue("risk-minimax", upperBound, 2 * UPPER_BOUND_DIGITS);
  await lab.button("Two against three").click();
  await expect(page.getByLabel("Divide by the parametric rate")).toBeChecked();
  await expect(lab.slider("gamma0")).toHaveAttribute("aria-valuetext", "0.003");
  await page.goBack();
  await expect(lab.readout("risk-minimax")).toBeVisible();
});

test("a click on the square of two-state chains opens that chain under the minimax rule", async ({ lab }) => {
  await lab.open("view=gap&figure=prior&n=50");
  const { x, y, tip } = await pointAt(lab, "minimax rule", 0.2);
  await lab.page.mouse.click(x, y);
  await lab.expectValue("risk-minimax", Number(tip.match(/nats\): ([\d.]+)/)?.[1]) / 50, 0.01);
});

test("a drag along the chart sets n, even if it ends on a curve", async ({ lab }) => {
  await lab.open("view=gap");
  const { x, y } = await pointAt(lab, "three states", 0.71);
  await lab.page.mouse.move(x - 300, y - 40);
  await lab.page.mouse.down();
  await lab.page.mouse.move(x, y, { steps: 5 });
  await lab.page.mouse.up();
  expect(Number(await lab.slider("n").inputValue())).toBeGreaterThan(11);
  await expect(canvas(lab)).toBeVisible();
});

test("after a drag of γ₀ the figure is the one that its link gives", async ({ lab }) => {
  await lab.open("view=gap");
  await lab.drag(lab.slider("gamma0"), 0.02, 0.6);
  await expect(sentence(lab)).toContainText("of order 1/n again");
  const dragged = await canvas(lab).getAttribute("aria-label");
  await lab.open(`view=gap&gamma0=${await lab.slider("gamma0").getAttribute("aria-valuetext")}`);
  await expect(canvas(lab)).toHaveAttribute("aria-label", dragged ?? "");
});

test("a wrong table does not matter here, and a faulty link shows no result", async ({ lab }) => {
  await lab.open("view=gap&n=100&matrix=1,oops;3&enter=q");
  await expect(lab.page.getByRole("alert")).toContainText("the letter q");
  await expect(lab.page.locator("data, canvas")).toHaveCount(0);
  await lab.button("Go on with the rest of the link").click();
  await expectMeets(lab, 2, 100, [0.96446, 0.96768]);
  await expect(canvas(lab)).toBeVisible();
});

for (const [figure, colorScheme] of [
  ["n", "light"],
  ["prior", "light"],
  ["gamma0", "dark"],
  ["order", "dark"],
  ["k", "light"],
] as const) {
  test(`figure ${figure} fits a projector and a phone, and passes axe`, async ({ lab, page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 1366, height: 768 });
    await lab.open(`view=gap&figure=${figure}&n=1e12&gamma0=1e-6`);
    expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(768);
    const audit = new AxeBuilder({ page }).withTags(["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]);
    expect((await audit.analyze()).violations).toEqual([]);
    await page.setViewportSize({ width: 390, height: 844 });
    await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });
}
