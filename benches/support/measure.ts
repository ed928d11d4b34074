/** Clocks that run inside the page, and the table's rows. */

import type { Page } from "@playwright/test";

export const FRAME_MS: number = 1000 / 60;

export function report(work: string, measured: string, target = "", isMet = true): void {
  console.log(`| ${work} | ${measured} | ${target}${isMet ? "" : " **missed**"} |`);
}

export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];
}

export function reportFrames(work: string, timesMs: number[], targetFrames?: number): void {
  const [median, slow] = [0.5, 0.9].map((share) => quantile(timesMs, share) / FRAME_MS);
  const measured = `${median.toFixed(1)} frames (9 in 10 within ${slow.toFixed(1)})`;
  report(work, measured, targetFrames ? `${targetFrames} frames` : "", median <= (targetFrames ?? Infinity));
}

/** Rows uniform on the simplex, as the peer draws them. Each run gets new ones. */
export function denseMatrix(states: number): number[][] {
  return Array.from({ length: states }, () => {
    const weights = Array.from({ length: states }, () => -Math.log(Math.random()));
    const total = weights.reduce((sum, weight) => sum + weight);
    return weights.map((weight) => weight / total);
  });
}

/** A dense chain whose first row depends on the slider p. */
export function denseLink(states: number): string {
  const rows = denseMatrix(states).map((row) => row.map(String));
  rows[0].splice(0, 2, "*", `${rows[0][1]}*p`);
  return `matrix=${rows.join(";")}&p=0.5`;
}

export interface Moves {
  slider: string;
  /** Shares of the slider's length. */
  to: number[];
  /** Stops the clock when an attribute has changed, given as a selector and a name, and not when the whole page is current. */
  watch?: string[];
}

/** For each move, the time until the results are current and drawn. Simulation restarts between. */
export function timeMoves(page: Page, moves: Moves): Promise<number[]> {
  return page.evaluate(async ({ slider, to, watch }) => {
    const main = document.querySelector("main") as HTMLElement;
    const input = document.querySelector(`input[type=range][name="${slider}"]`) as HTMLInputElement;
    const read = () => watch && document.querySelector(watch[0])?.getAttribute(watch[1]);
    const until = async (isReady: () => boolean): Promise<void> => {
      while (!isReady()) {
        const observer = await new Promise<MutationObserver>((done) =>
          new MutationObserver((_, self) => done(self)).observe(main, { attributes: true, subtree: true }),
        );
        observer.disconnect();
      }
    };
    const times: number[] = [];
    for (const share of to) {
      await new Promise((done) => setTimeout(done, 250));
      const [before, began] = [read(), performance.now()];
      input.valueAsNumber = Number(input.min) + share * (Number(input.max) - Number(input.min));
      input.dispatchEvent(new Event("input", { bubbles: true }));
      await new Promise((done) => setTimeout(done));
      await until(() => main.ariaBusy === "false" || read() !== before);
      times.push(performance.now() - began);
    }
    return times;
  }, moves);
}

export function randomShares(count: number, from = 0.05, to = 0.6): number[] {
  return Array.from({ length: count }, () => from + (to - from) * Math.random());
}

/** Browsers report tasks only from 50 ms, which is the three frames allowed. */
export async function reportLongestTask(
  page: Page,
  work: string,
  act: () => Promise<void>,
  target = "3 frames",
): Promise<void> {
  const tasks = await page.evaluateHandle(() => {
    const durations: number[] = [];
    new PerformanceObserver((list) =>
      durations.push(...list.getEntries().map((task) => task.duration)),
    ).observe({
      type: "longtask",
    });
    return durations;
  });
  await act();
  const longest = Math.max(0, ...(await tasks.jsonValue()));
  report(
    `Longest main-thread task, ${work}`,
    longest ? `${longest} ms` : "under 50 ms",
    target,
    !(longest && target),
  );
}
