import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Browser, Page } from "@playwright/test";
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
  report("Scripts, styles and wasm, gzipped", `${kilobytes.toFixed(0)} kB`, "2,000 kB", kilobytes <= 2000);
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
  report("Resident memory of the tab at n = 10⁸", `${megabytes} MB`, "400 MB", megabytes < 400);
});

test("memory of the minimax bands", async ({ lab, browser }) => {
  await lab.open("view=gap&n=1e12");
  const { megabytes } = await tab(browser);
  report("Resident memory of the tab in Two against three", `${megabytes} MB`, "400 MB", megabytes < 400);
});

/** What the page itself holds: its wasm memories, its JavaScript heap and its nodes. */
async function ownMemory(page: Page): Promise<{ megabytes: number; nodes: number }> {
  const session = await page.context().newCDPSession(page);
  await session.send("HeapProfiler.collectGarbage");
  const { usedSize } = await session.send("Runtime.getHeapUsage");
  const { nodes } = await session.send("Memory.getDOMCounters");
  const wasmBytes = "wasmBindings.default().then((wasm) => wasm.memory.buffer.byteLength)";
  const sizes = await Promise.all([
    page.evaluate<number>(wasmBytes),
    ...page.workers().map((worker) => worker.evaluate<number>(wasmBytes)),
  ]);
  return { megabytes: sizes.reduce((sum, bytes) => sum + bytes, usedSize) / 1e6, nodes };
}

test("memory while dragging", async ({ lab, page }) => {
  await lab.open();
  const sizes = [];
  for (let half = 0; half < 2; half++) {
    for (const end = Date.now() + DRAG_MINUTES * 30_000; Date.now() < end; ) {
      await lab.drag(
        lab.slider(Math.random() < 0.5 ? "n" : "p"),
        0.05 + 0.9 * Math.random(),
        0.05 + 0.4 * Math.random(),
      );
    }
    sizes.push(await ownMemory(page));
  }
  const [early, late] = sizes;
  report(
    `Wasm and JavaScript memory, and DOM nodes, after ${DRAG_MINUTES / 2} and ${DRAG_MINUTES} minutes of dragging`,
    `${early.megabytes.toFixed(1)} and ${late.megabytes.toFixed(1)} MB; ${early.nodes} and ${late.nodes} nodes`,
    "level",
    late.megabytes < 1.1 * early.megabytes && late.nodes < 1.1 * early.nodes,
  );
});
