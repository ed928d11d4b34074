/** One set of checks for Chromium, Firefox and WebKit. Each leaves its pictures in test-results. */

import { copyFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { ENGINES, Visitor } from "./support/engines.ts";
import { expect, test } from "./support/lab.ts";
import { DIST } from "./support/site.ts";

const VIEWS = ["view=explore", "view=gap", "view=lecture&slide=2", "view=data"];
const WINDOWS = [
  [1366, 768],
  [1100, 768],
  [600, 800],
] as const;
const CHAIN = "matrix=*,9/n,9/n;9/n,*,p;9/n,p,*&p=0.3&n=20000&estimators=add-one,cesaro&seed=42";
const DECK = String.raw`# Formulas

$$\begin{aligned} a + b + c &= \frac{1}{n} \\ d &\le x + y + \cancel{2z} \end{aligned}$$

$$\begin{array}{l|r} 1 & 2 \\ \hline 30000 & 40000 \end{array}$$`;

/** Runs in the page. */
function layoutFaults(): string[] {
  const all = Array.from(document.querySelectorAll("main :is(.panel, .controls, .prose, canvas)"));
  const parts = all.map((node) => ({
    node,
    name: node.className || node.tagName,
    box: node.getBoundingClientRect(),
  }));
  const faults = parts.some(({ node }) => node.tagName === "CANVAS") ? [] : ["there is no chart"];
  for (const [index, { node, name, box }] of parts.entries()) {
    if (box.width < 50 || box.height < 20) faults.push(`${name} has no room`);
    for (const other of parts.slice(index + 1).filter((later) => !node.contains(later.node))) {
      const across = Math.min(box.right, other.box.right) - Math.max(box.left, other.box.left);
      const down = Math.min(box.bottom, other.box.bottom) - Math.max(box.top, other.box.top);
      if (across > 2 && down > 2) faults.push(`${other.name} covers ${name}`);
    }
    if (node instanceof HTMLCanvasElement) {
      const pixels = node.getContext("2d")?.getImageData(0, 0, node.width, node.height).data;
      if (!pixels?.some((level) => level > 0)) faults.push(`a chart is blank: ${node.ariaLabel}`);
    }
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  return faults;
}

/** Runs in the page. For each table, row and cell, the edges of what is written in the cell. */
function formulaCells(): { left: number; right: number }[][][] {
  const edges = (cell: Element) => {
    const boxes = Array.from(cell.children, (child) => child.getBoundingClientRect());
    return {
      left: Math.min(...boxes.map((box) => box.left)),
      right: Math.max(...boxes.map((box) => box.right)),
    };
  };
  return Array.from(document.querySelectorAll("mtable"), (table) =>
    Array.from(table.children, (row) => Array.from(row.children, edges)),
  );
}

/** Runs in the page. The room between each two signs of the first cell, as they are drawn. */
function roomBetweenSigns(): number[] {
  const boxes = Array.from(document.querySelector("mtd")?.children ?? [], (sign) => {
    const letters = document.createRange();
    letters.selectNodeContents(sign);
    return letters.getBoundingClientRect();
  });
  return boxes.slice(1).map((box, before) => box.left - boxes[before].right);
}

/** Runs in the page. */
function results(): unknown[] {
  return [
    document.querySelector(".trajectory canvas")?.getAttribute("aria-label"),
    ...Array.from(document.querySelectorAll("data"), (data) => `${data.dataset.quantity} ${data.value}`),
  ];
}

for (const [engine, launch] of Object.entries(ENGINES)) {
  test.describe(engine, () => {
    let visitor: Visitor;
    const photograph = async (name: string) =>
      writeFileSync(test.info().outputPath(`${name}.png`), await visitor.tab.screenshot());
    const style = (selector: string, property: string) =>
      visitor.call(
        (it, name) => getComputedStyle(document.querySelector(it) as Element).getPropertyValue(name),
        selector,
        property,
      );

    test.beforeAll(async () => {
      visitor = new Visitor(await launch());
    });
    test.beforeEach(() => visitor.tab.resize(...WINDOWS[0]));
    test.afterEach(() => expect(visitor.tab.errors?.splice(0) ?? []).toEqual([]));
    test.afterAll(() => visitor?.tab.close());

    for (const link of VIEWS) {
      test(`no panel covers another in ${link}`, async ({ site }) => {
        await visitor.open(`${site.url}#${link}`);
        for (const [width, height] of WINDOWS) {
          await visitor.tab.resize(width, height);
          await expect.poll(() => visitor.call(() => innerWidth)).toBe(width);
          await expect.poll(() => visitor.call(layoutFaults), { message: `at ${width} px` }).toEqual([]);
          await photograph(`${width}`);
        }
      });
    }

    test("results follow a drag, and the panels stay where they are", async ({ site }) => {
      await visitor.open(`${site.url}#${CHAIN}`);
      await visitor.drag("input[type=range][name=n]", [0.3, 0.5, 0.8, 1.05]);
      await visitor.waitFor('[aria-valuetext="10¹⁵"]');
      expect((await visitor.value("absolute-gap")) / 27e-15).toBeCloseTo(1, 6);
      expect(await visitor.call(layoutFaults)).toEqual([]);
    });

    test("a menu opens inside the window, and its item opens a dialog", async ({ site }) => {
      await visitor.open(`${site.url}#${CHAIN}`);
      await visitor.click(".studies .chart-menu > button");
      const item = await visitor.box(".menu:popover-open > button");
      await photograph("menu");
      expect(Math.min(item.left, item.top, WINDOWS[0][0] - item.right)).toBeGreaterThanOrEqual(0);
      await visitor.click(".menu:popover-open > button");
      await visitor.waitFor("body:not(:has(.menu:popover-open)) dialog[open] tbody tr");
    });

    test("a word that explains itself is underlined", async ({ site }) => {
      await visitor.open(`${site.url}#chain=lazy-2&show=spectrum`);
      expect(await style(".term", "text-decoration-line")).toBe("underline");
    });

    test("a deck's formulas have their columns, rules and strokes", async ({ site }) => {
      await visitor.open(`${site.url}#view=lecture&deck=${encodeURIComponent(DECK)}`);
      await photograph("formulas");
      const [aligned, array] = await visitor.call(formulaCells);
      for (const [first, second] of [...aligned, ...array])
        expect(first.right).toBeLessThanOrEqual(second.left + 1);
      expect((await visitor.call(roomBetweenSigns)).map(Math.sign)).toEqual([1, 1, 1, 1]);
      const offsets = [
        aligned[0][0].right - aligned[1][0].right,
        aligned[0][1].left - aligned[1][1].left,
        array[0][0].left - array[1][0].left,
        array[0][1].right - array[1][1].right,
      ];
      for (const offset of offsets) expect(Math.abs(offset)).toBeLessThan(1);
      expect(await style(".menv-hline", "border-top-style")).toBe("solid");
      expect(await style(".menv-right-solid", "border-right-style")).toBe("solid");
      expect(await style(".mop-negated", "background-image")).toContain("gradient");
    });

    test("the offline file computes", async () => {
      const path = test.info().outputPath("on a stick.html");
      copyFileSync(`${DIST}/markov-risk-lab.html`, path);
      await visitor.open(`${pathToFileURL(path)}#chain=lazy-3&g=0.125`);
      expect(await visitor.value("absolute-gap")).toBeCloseTo(0.125, 9);
      expect(await visitor.call(layoutFaults)).toEqual([]);
    });

    if (engine !== "Chromium") {
      test("the trajectory and every number are Chromium's", async ({ lab, page }) => {
        const atEnd = 'main[aria-busy=false]:has([data-simulation=done]) [data-quantity=step][value="20000"]';
        await page.emulateMedia({ reducedMotion: "reduce" });
        await lab.open(CHAIN);
        await visitor.open(`${lab.url}#${CHAIN}`);
        await page.waitForSelector(atEnd, { timeout: 90_000 });
        await visitor.waitFor(atEnd);
        expect(await visitor.call(results)).toEqual(await page.evaluate(results));
      });
    }
  });
}
