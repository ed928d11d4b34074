import { test } from "../tests/browser/support/lab.ts";
import {
  denseLink,
  type Moves,
  quantile,
  randomShares,
  report,
  reportFrames,
  reportLongestTask,
  timeMoves,
} from "./support/measure.ts";

const MOVES = 21;
const EXACT_RISK = ["[data-quantity=risk-add-one]", "value"];

const CASES: [work: string, link: string, slider: string, targetFrames?: number][] = [
  ["Slider p to readouts and curves, k = 3", "chain=three-state-sticky", "p", 3],
  ["Slider n, k = 3", "chain=three-state-sticky", "n", 3],
  ["Slider g, k = 2 with the hybrid", "chain=lazy-2&estimators=add-one,add-half,cesaro,hybrid", "g", 3],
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

test("the minimax bands", async ({ lab, page }) => {
  const seconds = (work: string, ms: number, target: number): void =>
    report(`Two against three: ${work}`, `${(ms / 1000).toFixed(2)} s`, `${target} s`, ms <= 1000 * target);
  const shownAt = async (selector: string): Promise<number> => {
    const time = await page.waitForFunction(
      (it) => document.querySelector(it) && performance.now(),
      selector,
    );
    return Number(await time.jsonValue());
  };
  await page.goto(`${lab.url}#view=gap`);
  seconds("from the link to honest bands", await shownAt(".minimax-figure canvas"), 1);
  seconds("from the link to final bands", await shownAt("main[aria-busy=false]"), 5);
  const move = async (moves: Omit<Moves, "to">): Promise<number[]> =>
    timeMoves(page, { ...moves, to: randomShares(7, 0.05, 0.95) });
  seconds("slider n to final numbers", quantile(await move({ slider: "n" }), 0.5), 1);
  reportFrames(
    "Two against three: slider n to the marker",
    await move({ slider: "n", watch: ["[name=n]", "aria-valuetext"] }),
    3,
  );
  seconds(
    "slider γ₀ to redrawn bands",
    quantile(await move({ slider: "gamma0", watch: [".minimax-figure canvas", "aria-label"] }), 0.5),
    0.5,
  );
  for (const figure of ["prior", "gamma0", "order", "k"]) {
    await page.goto("about:blank");
    await page.goto(`${lab.url}#view=gap&figure=${figure}&n=${Math.round(10 ** (2 + 10 * Math.random()))}`);
    seconds(`figure=${figure}, from the link to its final state`, await shownAt("main[aria-busy=false]"), 5);
  }
});

test("the slowest slider of the lecture", async ({ lab, page }) => {
  const timed: { name: string; times: number[] }[] = [];
  await lab.open("view=lecture");
  for (let slide = 1; ; slide++) {
    // The minimax bands and the search for a worst chain have rows of their own.
    const sliders = await page
      .locator("figure:not(:has(.minimax-figure, .worst)) input[type=range]")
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
    const moves = { slider: "p", to: randomShares(9), watch: EXACT_RISK };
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
      quantile(await timeMoves(page, { slider: "p", to: randomShares(15), watch: EXACT_RISK }), 0.5),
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
