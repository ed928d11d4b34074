import { test } from "../tests/browser/support/lab.ts";
import {
  denseLink,
  quantile,
  randomShares,
  report,
  reportFrames,
  reportLongestTask,
  timeMoves,
} from "./support/measure.ts";

const MOVES = 21;

const CASES: [work: string, link: string, slider: string, targetFrames?: number][] = [
  ["Slider p to readouts and curves, k = 3", "chain=three-state-sticky", "p", 3],
  ["Slider n, k = 3", "chain=three-state-sticky", "n", 3],
  ["Slider g, k = 2 with the hybrid", "chain=lazy-2&estimators=add-one,add-half,cesaro,hybrid", "g", 3],
  ["The gap, slider n", "view=gap", "n", 6],
  ["The gap, slider γ₀", "view=gap", "gamma0", 6],
  ["The gap against 1/γ₀, slider n", "view=gap&figure=gamma0", "n", 6],
  ["The gap at order 2, slider n", "view=gap&figure=order", "n", 6],
  ["The gap against k, slider n", "view=gap&figure=k", "n", 6],
  ["Slider p to readouts and curves, order 2", "chain=second-order-sticky", "p"],
  ["Sweep of p, slider n", "tab=sweep", "n"],
  ["Heat map of p and n, slider p", "tab=sweep&sweep=p&sweep-by=n", "p"],
  ["Risk by last state, slider p", "tab=why&why=state", "p"],
  ["Compression, slider p", "tab=compression", "p"],
  ["Mixing, slider n", "spectrum=mixing", "n"],
];

for (const [work, link, slider, targetFrames] of CASES) {
  test(work, async ({ lab, page }) => {
    await lab.open(link);
    reportFrames(work, await timeMoves(page, { slider, to: randomShares(MOVES) }), targetFrames);
  });
}

test("the slowest slider of the lecture", async ({ lab, page }) => {
  const timed: { name: string; times: number[] }[] = [];
  await lab.open("view=lecture");
  for (let slide = 1; ; slide++) {
    const sliders = await page
      .locator("input[type=range]")
      .evaluateAll((all) => all.map((input) => input.getAttribute("name") ?? ""));
    for (const slider of sliders) {
      timed.push({
        name: `slide ${slide}, ${slider}`,
        times: await timeMoves(page, { slider, to: randomShares(7) }),
      });
    }
    const next = lab.button("Next slide");
    if (await next.isDisabled()) break;
    await next.click();
    await lab.settled();
  }
  const [slowest] = timed.sort((a, b) => quantile(b.times, 0.5) - quantile(a.times, 0.5));
  reportFrames(`The slowest of the lecture's ${timed.length} sliders (${slowest.name})`, slowest.times, 6);
});

for (const [states, targetFrames] of [
  [10, 6],
  [100, 60],
]) {
  test(`readouts at k = ${states}`, async ({ lab, page }) => {
    await lab.open(denseLink(states));
    const moves = { slider: "p", to: randomShares(9), readout: "risk-add-one" };
    reportFrames(
      `Slider to exact risk and gap, dense k = ${states}`,
      await timeMoves(page, moves),
      targetFrames,
    );
    const curves = await timeMoves(page, { slider: "p", to: randomShares(3) });
    reportFrames(`Slider to finished curves, dense k = ${states}`, curves);
  });
}

test("the cost of n", async ({ lab, page }) => {
  const medians: number[] = [];
  for (const n of ["1e4", "1e15"]) {
    await lab.open(`${denseLink(50)}&n=${n}&estimators=add-one`);
    await lab.simulated();
    medians.push(
      quantile(await timeMoves(page, { slider: "p", to: randomShares(15), readout: "risk-add-one" }), 0.5),
    );
  }
  const ratio = medians[1] / medians[0];
  report(
    "Exact risk at n = 10¹⁵ against n = 10⁴, dense k = 50",
    `${ratio.toFixed(2)} × the time`,
    "1.5 ×",
    ratio <= 1.5,
  );
});

for (const [name, link] of [
  ["k = 3", "chain=three-state-sticky"],
  ["k = 128", denseLink(128)],
]) {
  test(`long tasks at ${name}`, async ({ lab, page }) => {
    await page.goto(`${lab.url}#${link}`);
    await lab.readout("risk-add-one").waitFor();
    await reportLongestTask(page, `playback and a drag at ${name}`, async () => {
      await page.waitForTimeout(3000);
      for (let drag = 0; drag < 4; drag++) {
        await lab.pressAndMove(lab.slider("p"), 0.1, 0.6);
        await page.mouse.up();
      }
      await page.waitForTimeout(2000);
    });
  });
}
