import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Browser } from "@playwright/test";
import { expect, test } from "../tests/browser/support/lab.ts";
import { DIST } from "../tests/browser/support/site.ts";
import { report } from "./support/measure.ts";

const DRAG_MINUTES = Number(process.env.DRAG_MINUTES ?? 10);

/** The page and its workers share one process: the renderer that has worked most. */
async function tab(browser: Browser): Promise<{ cpuSeconds: number; megabytes: number }> {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const [{ id, cpuTime }] = processInfo
    .filter(({ type }) => type === "renderer")
    .sort((a, b) => b.cpuTime - a.cpuTime);
  const kibibytes = Number(execFileSync("ps", ["-o", "rss=", "-p", String(id)]));
  return { cpuSeconds: cpuTime, megabytes: Math.round(kibibytes * 1.024e-3) };
}

test("download", () => {
  const files = readdirSync(DIST).filter((name) => /\.(js|wasm)$|^index\.html$/.test(name));
  const kilobytes = files.reduce(
    (sum, name) => sum + gzipSync(readFileSync(`${DIST}/${name}`), { level: 9 }).length / 1000,
    0,
  );
  report("Scripts, styles and wasm, gzipped", `${kilobytes.toFixed(0)} kB`, "800 kB", kilobytes <= 800);
});

test("idle", async ({ lab, page, browser }) => {
  await lab.open();
  await lab.button("Pause").click();
  const cpuInTwoSeconds = async (): Promise<number> => {
    const before = await tab(browser);
    await page.waitForTimeout(2000);
    return (await tab(browser)).cpuSeconds - before.cpuSeconds;
  };
  await expect.poll(cpuInTwoSeconds, { timeout: 300_000 }).toBeLessThan(0.5);
  const settledAfter = await page.evaluate(() => performance.now() / 1000 - 2);
  report("First screen, until every simulated point has converged", `${settledAfter.toFixed(0)} s`);
  await page.waitForTimeout(2000);
  const cpuMs = 1000 * (await cpuInTwoSeconds());
  report("CPU in 2 s while paused and converged", `${cpuMs.toFixed(0)} ms`, "none", cpuMs <= 10);
});

test("memory at n = 10^8", async ({ lab, page, browser }) => {
  await lab.open("n=1e8");
  await page.getByLabel("Speed").selectOption("whole run in 2 s");
  await expect(lab.readout("step")).toHaveAttribute("value", "100000000", { timeout: 300_000 });
  const { megabytes } = await tab(browser);
  report("Resident memory of the tab at n = 10⁸", `${megabytes} MB`, "300 MB", megabytes < 300);
});

test("memory while dragging", async ({ lab, browser }) => {
  await lab.open();
  const sizes: number[] = [];
  for (let half = 0; half < 2; half++) {
    for (const end = Date.now() + DRAG_MINUTES * 30_000; Date.now() < end; ) {
      await lab.drag(
        lab.slider(Math.random() < 0.5 ? "n" : "p"),
        0.05 + 0.9 * Math.random(),
        0.05 + 0.4 * Math.random(),
      );
    }
    sizes.push((await tab(browser)).megabytes);
  }
  const work = `Resident memory after ${DRAG_MINUTES / 2} and ${DRAG_MINUTES} minutes of dragging`;
  report(work, `${sizes[0]} and ${sizes[1]} MB`, "300 MB, level", sizes[1] < Math.min(300, 1.1 * sizes[0]));
});
