/** Expected risks come from tilted matrix powers in 320-bit arithmetic; gaps from closed forms. */

import { expect, test } from "./support/lab.ts";

const STICKY = "matrix=*,1/n,1/n;1/n,*,p;1/n,p,*&p=0.3";

test("the first screen is the sticky chain, already playing, and fits a laptop", async ({ lab, page }) => {
  await lab.open();
  await lab.expectValue("risk-add-one", 7.628621327529274e-4);
  await expect.poll(() => lab.value("step")).toBeGreaterThan(100);
  const size = await page.evaluate(() => [
    document.documentElement.scrollWidth,
    document.documentElement.scrollHeight,
  ]);
  expect(size).toEqual([1366, 768]);
});

test("a link gives exact readouts at n = 10^15", async ({ lab, page }) => {
  await lab.open(`view=explore&${STICKY}&n=1e15&estimators=add-one,add-half`);
  await lab.expectValue("risk-add-one", 2.691278822282761e-14);
  await lab.expectValue("risk-add-half", 1.565075787536281e-14);
  await lab.expectValue("absolute-gap", 3e-15);
  await lab.expectValue("stationary-3", 1 / 3);
  await expect(page.getByText("Trajectories are simulated up to n = 10⁸").first()).toBeVisible();
});

test("simulation stops at 1% and agrees with an independent one", async ({ lab }) => {
  await lab.open(`${STICKY}&n=1000&estimators=add-one,cesaro,empirical`);
  await lab.simulated();
  for (const [name, truth] of [
    ["add-one", 0.005845388],
    ["cesaro", 0.015221],
  ] as const) {
    const error = Number(await lab.readout(`simulated-${name}`).getAttribute("data-se"));
    expect(error / truth).toBeLessThan(0.0105);
    expect(Math.abs((await lab.value(`simulated-${name}`)) - truth)).toBeLessThan(4 * error);
  }
  await expect(lab.readout("risk-cesaro")).toHaveCount(0);
  await expect(lab.readout("risk-empirical")).toHaveAttribute("value", "Infinity");
});

test("the hybrid takes its assumed gap, and says why it does not apply to three states", async ({
  lab,
  page,
}) => {
  await lab.open("matrix=*,1/n;0.001,*&n=1e9&gamma0=0.001&estimators=hybrid");
  await lab.expectValue("risk-hybrid", 1.087234367470893e-9);
  await lab.button("Add a state").click();
  await expect(page.getByText("needs exactly two states")).toBeVisible();
  await expect(lab.readout("risk-hybrid")).toHaveCount(0);
});

test("editing a cell changes the results and the address, and a new letter gets a slider", async ({
  lab,
  page,
}) => {
  await lab.open("matrix=*,0.2;0.3,*&n=100");
  await lab.cell(1, 2).fill("2q");
  await lab.type("q", "0.05");
  await lab.expectValue("absolute-gap", 0.4);
  await lab.expectValue("stationary-1", 0.75);
  await expect(page).toHaveURL(/matrix=\*,2q;0\.3,\*.*q=0\.05/);
});

test("dragging g moves the gap and the curves", async ({ lab }) => {
  await lab.open("chain=lazy-3&estimators=add-one");
  const before = await lab.chartData("Prediction risk against n");
  await lab.drag(lab.slider("g"), 0.75, 0.3);
  const g = 10 ** Number(await lab.slider("g").inputValue());
  expect(g).toBeLessThan(1e-4);
  await lab.expectValue("absolute-gap", g, 0.05);
  expect(await lab.chartData("Prediction risk against n")).not.toEqual(before);
});

test("dragging the chart's marker sets n, and one undo takes the whole drag back", async ({ lab, page }) => {
  await lab.open();
  await lab.drag(page.locator(".risk-chart canvas"), 0.3, 0.7);
  expect(await lab.value("absolute-gap")).toBeLessThan(1e-9);
  await lab.button("Undo").click();
  await lab.expectValue("absolute-gap", 3e-4);
});

test("the page is busy from a slider's move until its results are current", async ({ lab, page }) => {
  await lab.open("chain=lazy-2");
  const states = await page.evaluate(async () => {
    const main = document.querySelector("main") as HTMLElement;
    const slider = document.querySelector("input[name=g]") as HTMLInputElement;
    const read = () => [
      main.ariaBusy,
      Number(document.querySelector<HTMLDataElement>("[data-quantity=absolute-gap]")?.value),
    ];
    const change = () =>
      new Promise((done) => new MutationObserver(done).observe(main, { attributes: true }));
    const becameBusy = change();
    slider.value = "-3";
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    await becameBusy;
    const during = read();
    while (main.ariaBusy === "true") await change();
    return [during, read()];
  });
  expect(states).toEqual([
    ["true", expect.closeTo(0.01, 9)],
    ["false", expect.closeTo(0.001, 9)],
  ]);
});

test("a wrong cell is marked, keeps its text, shows no result, and offers both readings", async ({
  lab,
  page,
}) => {
  await lab.open(`${STICKY}&n=100`);
  await lab.cell(1, 2).fill("1/2n");
  await expect(page.getByRole("alert")).toContainText("Row 1, column 2");
  await expect(lab.cell(1, 2)).toHaveAttribute("aria-invalid", "true");
  await expect(lab.cell(1, 2)).toHaveValue("1/2n");
  await expect(page.locator("data")).toHaveCount(0);
  await expect(page.getByRole("alert").getByRole("button")).toHaveCount(2);
  await lab.button("Write 1/(2n)").click();
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect(await lab.value("stationary-1")).toBeCloseTo(0.4, 9);
});

test("a slider that breaks the chain names the entry", async ({ lab, page }) => {
  await lab.open("matrix=*,2p;0.5,*");
  await lab.drag(lab.slider("p"), 0.1, 0.9);
  await expect(page.getByRole("alert")).toContainText(/Row 1, column 2.*p = 0\.9/);
});

test("a wrong typed value and a faulty link name their cause", async ({ lab, page }) => {
  await lab.open();
  await lab.type("n", "1e20");
  await expect(page.getByRole("alert")).toContainText("10¹⁵");
  await expect(page.getByLabel("Value of n")).toHaveValue("1e20");
  await lab.open("n=many");
  await expect(page.getByRole("alert")).toContainText("n is “many”");
  await expect(page.locator("data")).toHaveCount(0);
});

test("rescaled rows and a choice of stationary distribution come with a notice", async ({ lab, page }) => {
  await lab.open("matrix=0.5,0.499999;0.5,0.5");
  await expect(page.getByRole("status")).toContainText("rescaled");
  await lab.open("matrix=1,0;0,1");
  await expect(page.getByRole("status")).toContainText("uniform start");
  await lab.expectValue("absolute-gap", 0);
});

test("states can be renamed, added and removed", async ({ lab, page }) => {
  await lab.open("matrix=*,0.2;0.3,*");
  await page.getByLabel("Name of state 1").fill("<b>sun</b>");
  await expect(page.getByRole("group", { name: "Stationary distribution" })).toContainText("<b>sun</b>");
  await lab.button("Add a state").click();
  await expect(lab.readout("stationary-3")).toBeVisible();
  await lab.button("Remove…").click();
  await lab.button("Remove state 3").click();
  await expect(lab.readout("stationary-3")).toHaveCount(0);
  await lab.expectValue("stationary-1", 0.6);
});

test("Pause, Step and Play move one seeded trajectory, and New run draws another", async ({ lab, page }) => {
  const path = () => page.locator(".trajectory canvas").getAttribute("aria-label");
  const playToEnd = async (): Promise<string | null> => {
    await page.getByLabel("Speed").selectOption("whole run in 2 s");
    await expect(lab.readout("step")).toHaveAttribute("value", "5000");
    return path();
  };
  await lab.open("chain=well-mixed&n=5000&seed=5");
  await lab.button("Pause").click();
  await lab.simulated();
  const paused = await lab.value("step");
  await lab.button("Step").click();
  await expect(lab.readout("step")).toHaveAttribute("value", String(paused + 1));
  await lab.button("Play").click();
  const first = await playToEnd();
  await lab.open("chain=well-mixed&n=5000&seed=5");
  expect(await playToEnd()).toBe(first);
  await lab.button("New run").click();
  await expect(lab.readout("step")).not.toHaveAttribute("value", "5000");
  expect(await playToEnd()).not.toBe(first);
});

test("editing the address changes the page, and Back returns from the gallery", async ({ lab, page }) => {
  await lab.open("matrix=*,0.2;0.3,*");
  await page.evaluate(() => location.assign("#matrix=0.1,0.9;0.9,0.1"));
  await expect(lab.cell(1, 2)).toHaveValue("0.9");
  await lab.expectValue("absolute-gap", 0.2);
  await page.getByRole("combobox", { name: "Chain" }).selectOption("lazy-2");
  await lab.expectValue("absolute-gap", 0.01);
  await page.goBack();
  await expect(lab.cell(1, 2)).toHaveValue("0.9");
});
