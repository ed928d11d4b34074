/** Opening, and the view Your data. Expected counts and losses are worked out by hand. */

import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { choose, grid, paste, pick } from "./support/files.ts";
import { expect, test } from "./support/lab.ts";

const DIARY =
  "day,sky,mood\n1,sun,up\n2,sun,down\n3,rain,up\n4,sun,down\n5,rain,up\n6,rain,up\n7,rain,down\n";
/** Over rain and sun. */
const DIARY_SKY = [
  [2, 1],
  [2, 1],
];
const ABA = [
  [0, 1],
  [1, 0],
];

/** A worker that is sent the file of this name never answers, or crashes. */
async function onPosting(page: Page, name: string, fate: "silence" | "crash"): Promise<void> {
  await page.evaluate(
    ([name, fate]) => {
      Worker.prototype.postMessage = new Proxy(Worker.prototype.postMessage, {
        apply: (post, worker: Worker, call) => {
          const files: File[] = Array.isArray(call[0]) ? [...call[0][1].values()] : [];
          if (files[0]?.name !== name) Reflect.apply(post, worker, call);
          else if (fate === "crash") setTimeout(() => worker.dispatchEvent(new Event("error")));
        },
      });
    },
    [name, fate],
  );
}

test("the view opens on the credited sample, fits a laptop, and calls nothing a risk", async ({
  lab,
  page,
}) => {
  await lab.open("view=data");
  const counts = await grid(lab, "count");
  // 1,461 days, of which the last is followed by none.
  expect(counts.flat().reduce((sum, count) => sum + count)).toBe(1460);
  await expect(page.locator("main")).toContainText("NOAA");
  await expect(page.locator("main")).toContainText("A link does not carry the data");
  await expect(page.locator("main")).not.toContainText(/KL|risk/);
  const size = await page.evaluate(() => [
    document.documentElement.scrollWidth,
    document.documentElement.scrollHeight,
  ]);
  expect(size).toEqual([1366, 768]);
  const axe = await new AxeBuilder({ page })
    .withTags(["wcag2a", "wcag2aa", "wcag21aa", "wcag22aa"])
    .analyze();
  expect(axe.violations).toEqual([]);
});

test("every view has one file input, and a matrix goes to Explore in its file's order", async ({
  lab,
  page,
}) => {
  for (const view of ["explore", "gap", "lecture", "data"]) {
    await lab.open(`view=${view}`);
    await pick(lab, "weather.csv", ",wet,dry\nwet,0.7,0.3\ndry,0.1,0.9\n");
    await lab.expectValue("stationary-1", 0.25);
    await expect(page).toHaveURL(/view=explore/);
  }
});

test("a table's column can be changed, and the data outlives a visit to Explore", async ({ lab, page }) => {
  await lab.open();
  await pick(lab, "diary.csv", DIARY);
  await page.getByLabel("Column", { exact: true }).selectOption("sky");
  expect(await grid(lab, "count")).toEqual(DIARY_SKY);
  await page.getByLabel("Column", { exact: true }).selectOption("mood");
  const mood = [
    [0, 2],
    [3, 1],
  ];
  expect(await grid(lab, "count")).toEqual(mood);
  // The fitted chain is 0, 1; ¾, ¼, whose other eigenvalue is −¾.
  await lab.expectValue("absolute-gap", 0.25);
  await lab.button("See how much data it needs, in Explore").click();
  await lab.expectValue("stationary-1", 3 / 7);
  await expect(page.getByLabel("Value of n", { exact: true })).toHaveValue("7");
  await lab.button("Your data").click();
  expect(await grid(lab, "count")).toEqual(mood);
});

test("a dropped file and a paste open as a picked file does", async ({ lab, page }) => {
  await lab.open("view=gap");
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["s10 s2 s2 s10 s2"], "walk.txt"));
    return transfer;
  });
  await page.dispatchEvent("h1", "dragover", { dataTransfer });
  await expect(page.getByText("Drop a matrix")).toBeVisible();
  await page.dispatchEvent("h1", "drop", { dataTransfer });
  expect(await grid(lab, "count")).toEqual([
    [1, 1],
    [2, 0],
  ]);
  await expect(page.getByText("Drop a matrix")).toHaveCount(0);
  await paste(lab, "np.array([[0.9, 0.1],\n  [0.4, 0.6]])");
  await lab.expectValue("absolute-gap", 0.5);
  await lab.cell(1, 1).focus();
  await paste(lab, "\tup\tdown\nup\t0.5\t0.5\ndown\t0.25\t0.75");
  await lab.expectValue("stationary-1", 1 / 3);
});

test("the box keeps a wrong text beside its error, and a repair opens it", async ({ lab, page }) => {
  await lab.open();
  await lab.button("Open").click();
  await lab.button("Paste or type…").click();
  const text = "0.5,0.5,0\n0.2,NA,0.8\n0.5,0,0.5";
  await page.getByLabel("Matrix or data").fill(text);
  await lab.button("Open it").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText(/line 2/i);
  await expect(page.getByLabel("Matrix or data")).toHaveValue(text);
  await lab.button("Read missing entries as 0").click();
  await expect(lab.cell(2, 2)).toHaveValue("0");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a notice offers the other reading, and goes when it no longer applies", async ({ lab, page }) => {
  await lab.open();
  await pick(lab, "counts.csv", ",a,b\na,30,10\nb,0,0\n");
  const absorbing = page.getByRole("status").filter({ hasText: "absorbing" });
  await expect(absorbing).toBeVisible();
  await lab.cell(2, 1).fill("0.01");
  await expect(absorbing).toHaveCount(0);

  await pick(lab, "case.txt", "up\nUp\ndown\nup\ndown\n");
  expect(await lab.value("states")).toBe(2);
  await lab.button("Keep them apart").click();
  expect(await lab.value("states")).toBe(3);
  await expect(lab.button("Keep them apart")).toHaveCount(0);
});

test("a name is one state however its accent is stored", async ({ lab }) => {
  await lab.open("view=data");
  await pick(lab, "seasons.txt", "été hiver e\u0301te\u0301 hiver été");
  expect(await lab.value("states")).toBe(2);
});

test("an accented letter is one symbol however it is stored", async ({ lab }) => {
  for (const form of ["NFC", "NFD"]) {
    await lab.open();
    await pick(lab, "letters.txt", "aéaééaéa".normalize(form));
    expect(await grid(lab, "count")).toEqual([
      [0, 3],
      [3, 1],
    ]);
  }
});

for (const [encoding, encode] of Object.entries({
  "UTF-8": (text: string) => Buffer.from(text),
  "UTF-16LE": (text: string) => Buffer.from(text, "utf16le"),
  "UTF-16BE": (text: string) => Buffer.from(text, "utf16le").swap16(),
})) {
  test(`a matrix, a saved chain and a deck open in ${encoding} with a byte-order mark`, async ({
    lab,
    page,
  }) => {
    await lab.open();
    await pick(lab, "matrix.txt", encode("\ufeffé\tß\r\n0.25\t0.75\r\n0.4\t0.6"));
    await lab.expectValue("absolute-gap", 0.85);
    await expect(page).toHaveURL(/states=%C3%A9,%C3%9F/);
    const chain = readFileSync(new URL("../fixtures/saved-chain-v1.json", import.meta.url), "utf8");
    await pick(lab, "chain.json", encode(`\ufeff${chain}`));
    await expect(lab.cell(2, 1)).toHaveValue("min(2q, 1/2)");
    await pick(lab, "mine.md", encode("\ufeff# Cesàro wins\n\nA few words.\n"));
    await expect(page.getByRole("heading", { name: "Cesàro wins" })).toBeVisible();
  });
}

test("bytes that are not UTF-8 are located, whatever charset the file claims", async ({ lab, page }) => {
  await lab.open();
  await page.locator("input[type=file]").setInputFiles({
    name: "latin.txt",
    mimeType: "text/plain;charset=windows-1252",
    buffer: Buffer.from("sun\r\nrain\r\ngrêle\r\nsun", "latin1"),
  });
  await expect(page.getByRole("alert")).toContainText("Line 3 has bytes that are not UTF-8");
  await lab.button("Open it anyway").click();
  expect(await lab.value("states")).toBe(3);
});

test("the race and the guesses are those of the definitions", async ({ lab, page }) => {
  await lab.open("view=data");
  await pick(lab, "short.txt", "a b a");
  // Add-one gives ½, ⅓, ½ with no memory, and ½, ½, ½ at order 1.
  await lab.expectValue("log-loss-add-one-0", Math.log(12));
  await lab.expectValue("log-loss-add-one-1", Math.log(8));
  await expect(lab.readout("log-loss-empirical-0")).toHaveAttribute("value", "Infinity");
  await page.getByLabel("Unseen states").fill("c");
  await page.getByLabel("Unseen states").press("Enter");
  expect(await grid(lab, "next-add-one")).toEqual([[0.25, 0.5, 0.25]]);
  await page.locator("select[name=fit]").selectOption("add-one");
  expect((await grid(lab, "fitted"))[1]).toEqual([0.5, 0.25, 0.25]);
  await page.locator("select[name=fit-order]").selectOption("0");
  expect(await grid(lab, "count")).toEqual([[2, 1, 0]]);
});

test("past 16 states, the rest of the counts is a click away", async ({ lab }) => {
  await lab.open();
  await pick(lab, "ring.txt", Array.from({ length: 61 }, (_, step) => `s${(step % 20) + 1}`).join(" "));
  await expect(lab.readout("count-20-1")).toHaveCount(0);
  await lab.button("Show all 20 × 20").click();
  expect(await lab.value("count-20-1")).toBe(3);
});

test("a failed opening loses nothing, and its error goes with the next", async ({ lab, page }) => {
  await lab.open();
  await pick(lab, "short.txt", "a b a");
  await pick(lab, "empty.txt", "");
  await expect(page.getByRole("alert")).toContainText("empty.txt");
  expect(await grid(lab, "count")).toEqual(ABA);
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(51 * 2 ** 20)], "huge.txt"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await expect(page.getByRole("alert")).toContainText("the limit is 50 MB");
  expect(await grid(lab, "count")).toEqual(ABA);
  await lab.button("Show the sample").click();
  expect(await lab.value("symbols")).toBe(1461);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("the page is busy while a file is read, and Cancel keeps the data on show", async ({ lab, page }) => {
  await lab.open();
  await pick(lab, "short.txt", "a b a");
  // A disk that does not answer, so that the reading is still on whatever the machine's speed.
  await onPosting(page, "slow.txt", "silence");
  await choose(page, "slow.txt", "x y y x");
  await expect(page.locator("main")).toHaveAttribute("aria-busy", "true");
  await expect(page.getByRole("progressbar", { name: "Reading slow.txt" })).toBeVisible();
  await lab.button("Cancel").click();
  expect(await grid(lab, "count")).toEqual(ABA);
  await expect(page.getByRole("progressbar")).toHaveCount(0);
});

test("a long file is read whole, and again by the worker that replaces a dead one", async ({ lab, page }) => {
  await page.addInitScript(() => {
    window.Worker = class extends Worker {
      constructor(url: string | URL) {
        super(url);
        addEventListener("crash", () => this.dispatchEvent(new Event("error")), { once: true });
      }
    };
  });
  await lab.open();
  const rounds = 20_000;
  await pick(
    lab,
    "long.csv",
    `weather\n${"clear skies all day\nclear skies all day\nheavy rain\n".repeat(rounds)}`,
  );
  expect(await grid(lab, "count")).toEqual([
    [rounds, rounds],
    [rounds - 1, 0],
  ]);
  await page.evaluate(() => dispatchEvent(new Event("crash")));
  await page.locator("select[name=fit-order]").selectOption("0");
  expect(await grid(lab, "count")).toEqual([[2 * rounds, rounds]]);
});

test("a file that kills every worker is refused, and the data on show stays", async ({ lab, page }) => {
  await lab.open();
  await pick(lab, "short.txt", "a b a");
  await onPosting(page, "deadly.txt", "crash");
  await pick(lab, "deadly.txt", "x y y x");
  await expect(page.getByRole("alert")).toHaveText(/deadly.txt.*keeps stopping/);
  await page.locator("select[name=fit-order]").selectOption("0");
  expect(await grid(lab, "count")).toEqual([[2, 1]]);
});

test("a file that has gone from the disk says so, and its data stays", async ({ lab, page }, info) => {
  const path = info.outputPath("gone.txt");
  writeFileSync(path, "a\nA\nb\na\n");
  await lab.open();
  await page.locator("input[type=file]").setInputFiles(path);
  expect(await lab.value("states")).toBe(2);
  rmSync(path);
  await lab.button("Keep them apart").click();
  await expect(page.getByRole("alert")).toContainText("changed or moved");
  await page.locator("select[name=fit-order]").selectOption("0");
  expect(await grid(lab, "count")).toEqual([[3, 1]]);
});

test("a deck goes to Lecture, and a damaged saved chain says so", async ({ lab, page }) => {
  await lab.open();
  await pick(lab, "mine.md", "# My own claim\n\nA few words.\n");
  await expect(page.getByRole("heading", { name: "My own claim" })).toBeVisible();
  await pick(lab, "chain.json", '{"format": "markov-risk-lab", "version": 1');
  await expect(page.getByRole("alert")).toContainText("damaged");
});
