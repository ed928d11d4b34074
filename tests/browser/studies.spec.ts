/**
 * The tabs of Explore. Expected values at n = 8 come from enumerating all 3⁸ paths of the sticky chain,
 * other risks from tilted matrix powers in 320-bit arithmetic, and the rest from closed forms.
 */

import { expect, type Lab, test } from "./support/lab.ts";

const STICKY = "chain=three-state-sticky&p=0.3";

async function finished(lab: Lab): Promise<void> {
  await expect(lab.page.locator("[data-study=done]")).toBeVisible({ timeout: 100_000 });
}

function canvas(lab: Lab) {
  return lab.page.locator(".study canvas");
}

/** A number as a data table writes it, such as 2.5×10⁻⁴, 10⁶ or 1,024. */
function read(text: string | undefined): number {
  const plain = (text ?? "").replace(/^10(?=[^\d.,])/, "1×10").replace("×10", "e");
  return Number(plain.normalize("NFKC").replace("−", "-").replaceAll(",", ""));
}

/** The last two columns hold a simulated value and its standard error. */
function expectWithinErrors(row: string[] | undefined, truth: number): void {
  const [value = Number.NaN, error = Number.NaN] = (row ?? []).slice(-2).map(read);
  expect(Math.abs(value - truth), `${row} against ${truth}`).toBeLessThan(4 * error);
  expect(error).toBeLessThan(0.15 * truth);
}

test("each tab replaces the last, goes into the link, and fits a laptop", async ({ lab, page }) => {
  await lab.open();
  for (const [name, key] of Object.entries({
    Sweep: "sweep",
    Why: "why",
    Compression: "compression",
    "Worst chain": "worst",
  })) {
    await lab.button(name).click();
    await expect(page.locator(".studies .panel").first()).toHaveClass(new RegExp(key));
    await expect(page).toHaveURL(new RegExp(`tab=${key}`));
    await lab.settled();
    expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(768);
  }
});

test("a sweep is exact, simulates Cesàro, has a hole, and its marker sets the slider", async ({ lab }) => {
  await lab.open(`${STICKY}&n=8&tab=sweep`);
  await finished(lab);
  const rows = await lab.chartData("Risk against p");
  const at = (kind: string) => rows.find((row) => row[1] === kind && read(row[2]) === 0.3);
  expect(read(at("exact")?.[3])).toBeCloseTo(8 * 0.110700293, 5);
  expectWithinErrors(at("simulated"), 8 * 0.109505082);
  expect(Math.max(...rows.map((row) => read(row[2])))).toBe(7 / 8);

  await lab.drag(canvas(lab), 0.3, 0.6);
  expect(Number(await lab.slider("p").inputValue())).toBeGreaterThan(0.55);
});

test("against the gap, a lazy chain's risk is what it is against g", async ({ lab, page }) => {
  await lab.open("chain=lazy-2&g=2e-4&range-g=2e-6,0.2,log&n=1e4&estimators=add-one&tab=sweep");
  await page.getByRole("combobox", { name: "axis" }).selectOption("gap");
  const rows = await lab.chartData("Risk against g");
  const row = rows.find((row) => Math.abs(read(row[2]) / 2e-4 - 1) < 1e-5);
  expect(read(row?.[3])).toBeCloseTo(3.265367848, 4);
  await lab.drag(canvas(lab), 0.4, 0.75);
  expect(await lab.value("absolute-gap")).toBeGreaterThan(0.01);
});

test("a sweep of k follows k(k − 1)/2 under Theorem 3's shape", async ({ lab }) => {
  await lab.open("chain=lazy&n=1e12&estimators=add-one&tab=sweep&sweep=k");
  const rows = await lab.chartData("Risk against k");
  expect(new Set(rows.map((row) => row[1]))).toEqual(new Set(["exact", "shape guide"]));
  for (const [, kind, states, value] of rows) {
    const k = read(states);
    expect(read(value) / (kind === "exact" ? (k * (k - 1)) / 2 : k * k)).toBeCloseTo(1, 4);
  }
});

test("a heat map holds exact risks, and one drag sets both sliders", async ({ lab, page }) => {
  await lab.open(`${STICKY}&n=100&estimators=add-one&tab=sweep`);
  await page.getByRole("combobox", { name: "and" }).selectOption("n");
  const rows = await lab.chartData("Risk against p and n");
  const row = rows.find((row) => read(row[2]) === 0.3 && read(row[3]) === 1000);
  expect(read(row?.[4])).toBeCloseTo(5.84538773, 4);

  await lab.drag(canvas(lab), 0.3, 0.7);
  expect(Number(await lab.slider("p").inputValue())).toBeGreaterThan(0.6);
  expect(Number(await lab.slider("n").inputValue())).toBeGreaterThan(5);
  await page.keyboard.press("Control+z");
  await lab.expectValue("risk-add-one", 0.03891620451747016);
});

test("the risk splits by last state, by time since entry and by loss", async ({ lab, page }) => {
  await lab.open(`${STICKY}&n=8&tab=why&why=state`);
  const states = await lab.chartData("Risk by last state");
  expect(states.map((row) => [row[1], row[3]])).toEqual([
    ["exact", "0.330680"],
    ["exact", "0.277461"],
    ["exact", "0.277461"],
  ]);

  const view = page.getByRole("combobox", { name: "split by" });
  await view.selectOption("age");
  await finished(lab);
  const ages = await lab.chartData("Risk by time since entry");
  for (const [index, truth] of [0.193734, 0.102643, 0.310366, 0.278858].entries()) {
    expectWithinErrors(ages[index], truth);
  }

  await view.selectOption("loss");
  const losses = await lab.chartData("The loss over paths");
  const belowOne = losses.filter(
    (row) => row[0] === "share of the paths" && read(row[2]?.split(" ").at(-1)) <= 1,
  );
  expect(belowOne.reduce((sum, row) => sum + read(row[3]), 0)).toBeCloseTo(0.626065, 1);
});

test("a split that cannot be had says why", async ({ lab, page }) => {
  await lab.open("tab=why&n=1e9");
  await expect(page.locator(".why .placeholder")).toContainText("simulation stops at n = 10⁸");
  await lab.open("tab=why&estimators=empirical");
  await expect(page.locator(".why .placeholder")).toContainText("infinite");
});

test("the redundancy lies under Lemma 7, and Cesàro under it by Lemma 6", async ({ lab, page }) => {
  await lab.open(`${STICKY}&n=8&tab=compression`);
  await lab.expectValue("redundancy", 0.9273422249411521);
  await lab.expectValue("redundancy-bound", 6 * (Math.log(1 + 7 / 6) + 1) + Math.log(3));

  await page.getByRole("combobox", { name: "show" }).selectOption("risk");
  await finished(lab);
  await lab.expectValue("redundancy-per-step", 0.1297553147420586);
  await lab.expectValue("compression-cesaro", 0.109505082, 0.04);

  await page.getByRole("combobox", { name: "Paths start" }).selectOption("2");
  await expect(page.getByText("Lemma 6 needs a stationary start")).toBeVisible();
  const rows = await lab.chartData("Cesàro’s risk and the redundancy");
  expect(rows.map((row) => row[1])).not.toContain("proved upper bound");
});

test("the search finds the hybrid's worst chain, and opens it", async ({ lab }) => {
  await lab.open("tab=worst&worst-for=hybrid&n=1e6&estimators=add-one");
  await lab.button("Start").click();
  await finished(lab);
  await lab.expectValue("worst-risk", 1.9272542629e-6, 1e-3);
  await lab.expectValue("worst-1-2", 2.602e-6, 0.05);
  await lab.button("Open in Explore").click();
  await expect(lab.cell(1, 1)).toHaveValue("*");
  await lab.expectValue("risk-hybrid", 1.9272542629e-6, 1e-3);
});

test("a search keeps its best through Stop, Start and a change of tab or view", async ({ lab, page }) => {
  await lab.open("tab=worst&worst-k=4&n=1e12&estimators=add-one");
  await expect(lab.readout("worst-4-4")).toBeVisible();
  await lab.button("Start").click();
  // Stops in the frame of the first progress, however fast the search is.
  await page.waitForFunction(() => {
    if (!document.querySelector<HTMLProgressElement>(".search progress")?.value) return false;
    document.querySelector<HTMLElement>(".search button")?.click();
    return true;
  });
  const stopped = await lab.value("worst-risk");
  await lab.button("Start").click();
  expect(await lab.value("worst-risk")).toBeGreaterThanOrEqual(stopped);
  await finished(lab);
  const found = await lab.value("worst-risk");
  for (const [away, back] of [
    ["Risk", "Worst chain"],
    ["Lecture", "Explore"],
  ] as const) {
    await lab.button(away).click();
    await expect(lab.readout("worst-risk")).toHaveCount(0);
    await lab.button(back).click();
    await expect(lab.button("Finished")).toBeVisible();
    expect(await lab.value("worst-risk")).toBe(found);
  }
});

test("the worst case is drawn against n over the band, apart from the user's chain", async ({
  lab,
  page,
}) => {
  await lab.open("tab=worst&worst-k=2&n=1e10");
  await expect(page.locator("[data-curve=done]")).toContainText("proves nothing", { timeout: 100_000 });
  await expect(lab.readout("risk-add-one")).toHaveCount(0);
  // A path first enters either state ℓ steps before its end with probability up to 1/(e·n) in all.
  await lab.expectValue("worst-slope", 1 / Math.E, 0.02);
  const rows = await lab.chartData("The worst case against n");
  expect(rows.map((row) => row[1])).toContain("proved lower bound");

  await page.getByRole("combobox", { name: "from" }).selectOption("fixed");
  await expect(page).toHaveURL(/worst-start=fixed/);
  await lab.button("Open in Explore").click();
  await expect(page.getByRole("combobox", { name: "Paths start" })).toHaveValue("1");
});

test("a drag goes on through an n at which the table is no chain", async ({ lab, page }) => {
  for (const tab of ["risk", "sweep&sweep=n", "compression"]) {
    await lab.open(`matrix=*,1e4/n;0.5,*&n=1e8&estimators=add-one&tab=${tab}`);
    const box = await page.locator(".studies canvas").boundingBox();
    if (!box) throw new Error("there is no chart");
    const moveTo = (share: number) => page.mouse.move(box.x + share * box.width, box.y + box.height / 2);
    await moveTo(0.5);
    await page.mouse.down();
    await moveTo(0.12);
    await expect(page.getByText("No result until the table is a chain.").first()).toBeVisible();
    await moveTo(0.7);
    await page.mouse.up();
    expect(Number(await lab.slider("n").inputValue()), tab).toBeGreaterThan(9);
  }
});

test("a heat map offers only what it has", async ({ lab, page }) => {
  await lab.open("chain=lazy-2&estimators=hybrid&tab=sweep&sweep-by=gamma0");
  await expect(page.locator(".sweep .reading")).toContainText("press on the map");
  await lab.drag(canvas(lab), 0.3, 0.5);
  await expect(page.locator(".sweep .reading")).toContainText("drag the ring");
  await lab.open("estimators=cesaro&start=1&tab=sweep&sweep-by=n");
  await expect(page.locator(".sweep .placeholder")).toContainText("no map for Cesàro");
});

test("c takes a formula in n, and a wrong one stays in its box beside its cause", async ({ lab, page }) => {
  await lab.open("matrix=1,0;1,0&n=100&estimators=add-c");
  await lab.type("c", "1/log(n)");
  // The path stays in state 1, and the guess for that is (n − 1 + c) / (n − 1 + 2c).
  const c = 1 / Math.log(100);
  await lab.expectValue("risk-add-c", Math.log((99 + 2 * c) / (99 + c)));
  await expect(page.getByText("c = 0.217 at this n")).toBeVisible();
  await lab.type("c", "p/n");
  await expect(page.getByRole("alert")).toContainText("may use only n");
});

test("the mixing tab gives the closed forms of a flip-flop and of a cycle", async ({ lab }) => {
  await lab.open("chain=flip-flop&g=0.2");
  await lab.button("mixing").click();
  // The eigenvalue is −0.8, so the distance after t steps is 0.8ᵗ/2.
  const flipFlop = { gap: 1.8, "pseudo-gap": 1 - 0.8 ** 2, "mixing-time": 4, reversible: 1, period: 1 };
  for (const [name, value] of Object.entries(flipFlop)) await lab.expectValue(name, value);
  const curve = (await lab.chartData("Mixing")).filter((row) => row[1] === "exact");
  expect(curve.length).toBeGreaterThan(8);
  for (const row of curve) expect(read(row[3])).toBeCloseTo(0.8 ** read(row[2]) / 2, 5);

  await lab.open("matrix=0,1,0,0;0,0,1,0;1,0,0,0;*,0,0,0.5&spectrum=mixing");
  const cycle = { classes: 2, "closed-classes": 1, period: 3, reversible: 0, "pseudo-gap": 0 };
  for (const [name, value] of Object.entries(cycle)) await lab.expectValue(name, value);
  expect(await lab.value("mixing-time")).toBe(Number.POSITIVE_INFINITY);
});

test("a fixed start changes the risk", async ({ lab, page }) => {
  await lab.open("matrix=1,0;0.5,0.5&n=2&estimators=add-one");
  await lab.expectValue("risk-add-one", Math.log(3 / 2));
  await page.getByRole("combobox", { name: "Paths start" }).selectOption("2");
  // The path is 21, which leaves the guess uniform, or 22.
  await lab.expectValue("risk-add-one", (Math.log(2) + Math.log(9 / 8) / 2) / 2);
});
