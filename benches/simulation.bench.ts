import { test } from "../tests/browser/support/lab.ts";
import { denseMatrix, quantile, report } from "./support/measure.ts";
import { askPeer } from "./support/peer.ts";

declare const wasmBindings: {
  sample: (probabilities: Float64Array, states: number, steps: number) => number;
};

const STEPS = 4_000_000;

function reportRatio(work: string, ours: string, peer: string, ratio: number, target: number): void {
  if (Number.isNaN(ratio)) report(work, ours);
  else report(work, `${ours}; QuantEcon ${peer}; **${ratio.toFixed(1)} ×**`, `${target} ×`, ratio >= target);
}

test("steps a second", async ({ lab, page }) => {
  const peer = askPeer<Record<string, number>>("steps");
  await lab.open("estimators=&n=1e9");
  const e = 1e-6;
  const sticky = [
    [1 - 2 * e, e, e],
    [e, 0.7 - e, 0.3],
    [e, 0.3, 0.7 - e],
  ];
  const chains = {
    "dense-3": denseMatrix(3),
    "dense-10": denseMatrix(10),
    "dense-100": denseMatrix(100),
    sticky,
  };
  for (const [name, rows] of Object.entries(chains)) {
    // As the peer does: the best of five runs of 4 million steps, after one to warm up.
    const times: number[] = [];
    for (let run = 0; run < 6; run++) {
      const time = ([rows, steps]: readonly [number[][], number]): number => {
        const [probabilities, began] = [new Float64Array(rows.flat()), performance.now()];
        if (wasmBindings.sample(probabilities, rows.length, steps) === undefined)
          throw new Error("not a chain");
        return performance.now() - began;
      };
      times.push(await page.workers()[0].evaluate(time, [rows, STEPS] as const));
    }
    const [ours, theirs] = [(1000 * STEPS) / Math.min(...times.slice(1)), peer?.[name] ?? NaN];
    const millions = (rate: number): string => `${(rate / 1e6).toFixed(0)} million`;
    reportRatio(`Steps a second in one worker, ${name}`, millions(ours), millions(theirs), ours / theirs, 5);
  }
});

for (const [n, target] of [
  ["1e4", 20],
  ["1e5", 100],
] as const) {
  test(`Cesàro to 1% at n = ${n}`, async ({ lab, page }) => {
    const peer = askPeer<{ cesaro: { seconds_to_1_percent: number } }>("risk", n, "20");
    const seconds: number[] = [];
    for (let seed = 1; seed <= 5; seed++) {
      await page.goto("about:blank");
      await page.goto(
        `${lab.url}#matrix=*,1/n,1/n;1/n,*,p;1/n,p,*&p=0.3&n=${n}&estimators=cesaro&seed=${seed}`,
      );
      const reached = await page.waitForFunction(() => {
        const data = document.querySelector<HTMLDataElement>("[data-quantity=simulated-cesaro]");
        return Number(data?.dataset.se) <= 0.01 * Number(data?.value) && performance.now();
      });
      seconds.push(Number(await reached.jsonValue()) / 1000);
    }
    const [ours, theirs] = [quantile(seconds, 0.5), peer?.cesaro.seconds_to_1_percent ?? NaN];
    const work = `Cesàro's risk on chain (34) to 1% at n = ${n}, from opening the link`;
    reportRatio(work, `${ours.toFixed(2)} s`, `${theirs.toFixed(0)} s`, theirs / ours, target);
  });
}
