/** The view "The gap". Expected risks are from tilted matrix powers in 320-bit arithmetic. */

import { AxeBuilder } from "@axe-core/playwright";
import type { Locator } from "@playwright/test";
import { expect, type Lab, test } from "./support/lab.ts";

const LOWER_BOUND_DIGITS = 1e-5;
const UPPER_BOUND_DIGITS = 1e-3;

const sentence = (lab: Lab): Locator => lab.page.locator(".gap-meaning");
const canvas = (lab: Lab): Locator => lab.page.locator(".gap-figure canvas");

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

test("the headline names the crossing, and the paper's rates move it", async ({ lab }) => {
  await lab.open("view=gap&n=1e6");
  await lab.expectValue("floor-3", 1.8780008782708348e-6, LOWER_BOUND_DIGITS);
  await lab.expectValue("ceiling-2", 1.9272542629319324e-6, UPPER_BOUND_DIGITS);
  await expect(sentence(lab)).toContainText("For n above 1.6×10⁶");
  const rows = await lab.chartData("Two states against three");
  expect(entry(rows, "3-state lower bound", "10¹⁵")).toEqual(["proved lower bound", 4.92747]);
  expect(entry(rows, "2-state upper bound", "10")[0]).toBe("worst chain found");
  expect(entry(rows, "2-state lower bound", "10⁶")[0]).toBe("absent");

  await lab.button("The paper’s (44)").click();
  await lab.expectValue("floor-3", 1.4333515907261711e-6, LOWER_BOUND_DIGITS);
  await expect(sentence(lab)).toContainText("For n above 2.5×10⁹");
  await expect(lab.page).toHaveURL(/enter=1\/n&leave=1\/n/);
});

test("the other bounds are added on request, each with its kind", async ({ lab }) => {
  await lab.open("view=gap");
  await lab.page.getByLabel("Add the other bounds").check();
  const rows = await lab.chartData("Two states against three");
  expect(entry(rows, "2-state lower bound", "10⁶")[0]).toBe("proved lower bound");
  expect(entry(rows, "3-state upper bound", "10⁶")[0]).toBe("proved upper bound");
  expect(entry(rows, "i.i.d., k = 2", "10")).toEqual(["proved limit", 0.5]);
});

test("a typed rate is used, and a wrong one stays beside its cause", async ({ lab }) => {
  await lab.open("view=gap&n=1e9&leave=1/n");
  const enter = lab.page.getByLabel("Probability to enter");
  await enter.fill("2/");
  await enter.press("Enter");
  await expect(lab.page.getByRole("alert")).toContainText("enter is “2/”");
  await expect(enter).toHaveValue("2/");
  await enter.fill("2/n");
  await enter.press("Enter");
  await lab.expectValue("floor-3", 1.332132066601796e-9, LOWER_BOUND_DIGITS);
  await expect(lab.page.getByRole("heading", { name: /never passes the upper bound/ })).toBeVisible();
});

test("against 1/γ₀, the readouts follow the assumption, and rates that break it give no lower bound", async ({
  lab,
}) => {
  await lab.open("view=gap&figure=gamma0&gamma0=0.01");
  await lab.button("Set n = 10¹²").click();
  await lab.expectValue("floor-3", 8.310552603867561e-13, LOWER_BOUND_DIGITS);
  await lab.expectValue("ceiling-2", 1.2705582784483885e-12, UPPER_BOUND_DIGITS);
  await expect(sentence(lab)).toContainText("For γ₀ below");
  expect(entry(await lab.chartData("The gap under an assumption"), "3-state lower bound", "10⁶")[1]).toBe(
    2.52334,
  );

  await lab.button("The paper’s (44)").click();
  await expect(lab.page.getByText("none: breaks the assumption")).toBeVisible();
  await expect(lab.readout("floor-3")).toHaveCount(0);
});

test("order 2 has its own lower bound", async ({ lab }) => {
  await lab.open("view=gap&n=1e9");
  await lab.button("With more memory").click();
  await lab.expectValue("floor-order-2", 2.8348325880410485e-9, LOWER_BOUND_DIGITS);
  await lab.expectValue("floor-3", 2.894497630516082e-9, LOWER_BOUND_DIGITS);
  expect(entry(await lab.chartData("Order 1 against order 2"), "order-2 lower bound", "10¹⁵")[1]).toBe(
    4.86781,
  );
});

test("growth in k starts at the lower bound of (44), and opens that chain", async ({ lab }) => {
  await lab.open("view=gap&figure=k&n=1e6");
  await lab.expectValue("ceiling-2", 1.9272542629319324e-6, UPPER_BOUND_DIGITS);
  const rows = await lab.chartData("Growth in k");
  expect(entry(rows, "lower bound", "3")).toEqual(["proved lower bound", 1.43335]);
  expect(entry(rows, "upper bound", "127")[0]).toBe("proved upper bound");
  expect(entry(rows, "k² log", "127")[0]).toBe("shape guide");

  const { x, y } = await pointAt(lab, "lower bound", 0.16);
  await lab.page.mouse.click(x, y);
  await expect(lab.page).toHaveURL(/view=explore.*chain=k-state-sticky&k=5&/);
});

test("a click on the upper bound opens a chain with that risk, and Back returns", async ({ lab }) => {
  await lab.open("view=gap&gamma0=1e-4");
  const { x, y, tip } = await pointAt(lab, "2-state upper bound", 0.66);
  expect(tip).toContain("n: 10¹²");
  await lab.page.mouse.click(x, y);
  await lab.expectValue("risk-hybrid", 1.412163913480315e-12, UPPER_BOUND_DIGITS);
  await lab.page.goBack();
  await expect(canvas(lab)).toBeVisible();
});

test("the keyboard opens the chain behind the upper bound at the chosen n", async ({ lab }) => {
  await lab.open("view=gap&n=12345&gamma0=0.003");
  const upperBound = await lab.value("ceiling-2");
  await lab.button("Open the chain behind the 2-state upper bound in Explore").press("Enter");
  await lab.expectValue("risk-hybrid", upperBound, 1e-7);
});

test("a drag along the chart sets n, even if it ends on a curve", async ({ lab }) => {
  await lab.open("view=gap");
  const { x, y } = await pointAt(lab, "3-state lower bound", 0.66);
  await lab.page.mouse.move(x - 300, y);
  await lab.page.mouse.down();
  await lab.page.mouse.move(x, y, { steps: 5 });
  await lab.page.mouse.up();
  expect(Number(await lab.slider("n").inputValue())).toBeGreaterThan(11);
  await expect(canvas(lab)).toBeVisible();
});

test("after a drag of γ₀ the figure is the one that its link gives", async ({ lab }) => {
  await lab.open("view=gap");
  await lab.drag(lab.slider("gamma0"), 0.02, 0.6);
  await expect(sentence(lab)).toContainText("a spectral gap of at least");
  const dragged = await canvas(lab).getAttribute("aria-label");
  await lab.open(`view=gap&gamma0=${await lab.slider("gamma0").getAttribute("aria-valuetext")}`);
  await expect(canvas(lab)).toHaveAttribute("aria-label", dragged ?? "");
});

test("a wrong table does not matter here, and a faulty link shows no result", async ({ lab }) => {
  await lab.open("view=gap&n=100&matrix=1,oops;3&enter=q");
  await expect(lab.page.getByRole("alert")).toContainText("the letter q");
  await expect(lab.page.locator("data, canvas")).toHaveCount(0);
  await lab.button("Go on with the rest of the link").click();
  await lab.expectValue("floor-3", 0.005137132934133877, LOWER_BOUND_DIGITS);
  await expect(canvas(lab)).toBeVisible();
});

for (const [figure, colorScheme] of [
  ["n", "light"],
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
