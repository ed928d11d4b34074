/** Every other feature, from the user's action to its finished result. */

import { writeFileSync } from "node:fs";
import { saved } from "../tests/browser/support/files.ts";
import { type Lab, test } from "../tests/browser/support/lab.ts";
import { denseLink, report, reportLongestTask } from "./support/measure.ts";

async function reportSeconds(work: string, act: () => Promise<unknown>): Promise<void> {
  const began = performance.now();
  await act();
  report(work, `${((performance.now() - began) / 1000).toFixed(1)} s`);
}

function until(lab: Lab, selector: string): Promise<unknown> {
  return lab.page.waitForFunction((wanted) => document.querySelector(wanted), selector, {
    timeout: 0,
    polling: 20,
  });
}

const SETTLED = "main[aria-busy=false]";
const STUDIED = "[data-study=done]";
const OPENINGS: [work: string, link: string, selector: string][] = [
  ["the first screen's curves", "", SETTLED],
  ["Your data's sample", "view=data", "[data-race=done]"],
  ["add-one and Cesàro simulated to 1%, chain (34), n = 10⁴", "", "[data-simulation=done]"],
  ["the same on a dense k = 10", denseLink(10), "[data-simulation=done]"],
  ["the first simulated interval at n = 10⁸", "n=1e8", "[data-quantity=simulated-cesaro]"],
  ["the same at n = 10⁷, dense k = 20", `${denseLink(20)}&n=1e7`, "[data-quantity=simulated-cesaro]"],
  ["a sweep at dense k = 20", `${denseLink(20)}&tab=sweep`, SETTLED],
  ["a sweep at dense k = 100", `${denseLink(100)}&tab=sweep`, SETTLED],
  ["compression at dense k = 128", `${denseLink(128)}&tab=compression`, SETTLED],
  ["a heat map at dense k = 10", `${denseLink(10)}&tab=sweep&sweep-by=n&estimators=add-one`, SETTLED],
  ["the risk by time since entry, n = 10⁴", "tab=why&estimators=add-one", STUDIED],
  ["the mixing time at dense k = 100", `${denseLink(100)}&spectrum=mixing`, "[data-quantity=mixing-time]"],
  ["the exact risk of a 64-cycle", "chain=cycle&k=64", "[data-quantity=risk-add-one]"],
];

for (const [work, link, selector] of OPENINGS) {
  test(work, async ({ lab, page }) => {
    await reportSeconds(`From opening the link to ${work}`, async () => {
      await page.goto(`${lab.url}#${link}`);
      await until(lab, selector);
    });
  });
}

test("the worst chain", async ({ lab }) => {
  await lab.open("tab=worst&worst-k=4&n=1e9");
  await reportSeconds("Search for the worst chain, k = 4", async () => {
    await lab.button("Start").click();
    await until(lab, STUDIED);
  });
});

test("exports", async ({ lab }) => {
  await lab.open("n=1e6");
  await lab.button("Data and files: Prediction risk against n").click();
  await reportSeconds("Save a chart as PNG", () => saved(lab.button("Save as PNG")));
  await lab.button("Export").click();
  await reportSeconds("Save 10⁶ steps as CSV", () => saved(lab.button("Save the trajectory as CSV")));
});

for (const [name, symbols] of [
  ["10⁶", 1e6],
  ["10⁷", 1e7],
] as const) {
  test(`${name} symbols`, async ({ lab, page }, info) => {
    const path = info.outputPath("states.csv");
    const states = ["fog", "ice", "sun", "wet"];
    writeFileSync(
      path,
      Array.from({ length: symbols }, () => states[Math.floor(4 * Math.random() ** 2)]).join("\n"),
    );
    await lab.open("view=gap");
    await reportLongestTask(page, `opening ${name} symbols`, async () => {
      await reportSeconds(`Open ${name} symbols, to their counts`, async () => {
        await page.locator("input[type=file]").setInputFiles(path);
        await until(lab, `${SETTLED} [data-quantity=symbols][value="${symbols}"]`);
      });
      await reportSeconds("…and on to the race's end", () => until(lab, "[data-race=done]"));
    });
  });
}
