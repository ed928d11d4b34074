/** Expected gaps are closed forms: 1 − |1 − a − b| for two states that are left with probabilities a and b. */

import { readFile } from "node:fs/promises";
import { AxeBuilder } from "@axe-core/playwright";
import type { Locator, Page } from "@playwright/test";
import { change, expectChosen, expectMatrix, node, type Point, paste, pointOf } from "./support/editor.ts";
import { expect, type Lab, test } from "./support/lab.ts";

const TWO = "matrix=*,0.2;0.3,*&n=100&estimators=add-one";
const SPARSE = "matrix=*,0.2,0;0,*,0.4;0.5,0,*&n=100&estimators=add-one";

function uniform(states: number): string {
  const row = Array(states).fill("*").join(",");
  return `matrix=${Array(states).fill(row).join(";")}&n=100&estimators=`;
}

async function drag(page: Page, from: Point, to: Point): Promise<void> {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 6 });
  await page.mouse.up();
}

async function pullArrow(page: Page, state: number, to: Point): Promise<void> {
  await node(page, state).hover();
  await drag(page, await pointOf(node(page, state).locator(".handle")), to);
}

/** An arrow bows to the left of its way, by about a twentieth of its length. */
async function clickArrow(page: Page, from: number, to: number): Promise<void> {
  const [[x, y], [endX, endY]] = [await pointOf(node(page, from)), await pointOf(node(page, to))];
  await page.mouse.click((x + endX) / 2 + (endY - y) / 20, (y + endY) / 2 - (endX - x) / 20);
  await expectChosen(page, `${from} → ${to}`);
}

async function openWorkspace(lab: Lab, link: string): Promise<Locator> {
  await lab.open(link);
  await lab.button("Edit").click();
  const workspace = lab.page.getByRole("dialog", { name: "Design the chain" });
  await expect(workspace.locator("td input").nth(3)).toBeVisible();
  return workspace;
}

test("arrows, Tab and Enter walk the grid, typing replaces, and Escape takes it back", async ({
  lab,
  page,
}) => {
  await lab.open(TWO);
  await lab.cell(1, 1).click();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.type("0.25\n");
  await expect(lab.cell(2, 2)).toBeFocused();
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.type("0.9");
  await page.keyboard.press("Escape");
  await expect(lab.cell(2, 1)).toHaveValue("0.3");
  await lab.expectValue("absolute-gap", 0.55);
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  await expect(lab.button("Add a state")).toBeFocused();
});

test("the keys carry on past the scrolled window", async ({ lab, page }) => {
  await lab.open(uniform(12));
  await lab.cell(5, 5).click();
  for (const [key, row, column] of [
    ["ArrowDown", 6, 5],
    ["Tab", 6, 6],
    ["Control+End", 12, 12],
    ["ArrowUp", 11, 12],
    ["Tab", 12, 1],
    ["Enter", 1, 2],
  ] as const) {
    await page.keyboard.press(key);
    await expect(lab.cell(row, column)).toBeFocused();
  }
  await expect(page.getByText("rows 1–5 of 12, columns 1–5 of 12")).toBeVisible();
});

test("a pasted block grows the table, and is one step of undo", async ({ lab, page }) => {
  await lab.open(TWO);
  await paste(lab, lab.cell(2, 2), "*\t0.1\r\n0.4\t*\r\n");
  await expectMatrix(page, "*,0.2,0;0.3,*,0.1;*,0.4,*");
  await page.keyboard.press("ControlOrMeta+z");
  await expectMatrix(page, "*,0.2;0.3,*");
  await paste(lab, lab.cell(1, 2), Array(128).fill("0").join("\t"));
  await expect(page.getByRole("alert")).toContainText("128 states");
});

test("dragging a number keeps its row a distribution, and is one step of undo", async ({ lab, page }) => {
  await lab.open("matrix=0.8,0.2;0.3,0.7");
  const [x, y] = await pointOf(lab.cell(1, 2));
  await drag(page, [x, y], [x + 60, y]);
  await expectMatrix(page, "*,0.4;0.3,0.7");
  await lab.expectValue("absolute-gap", 0.7);
  await lab.button("Undo").click();
  await expectMatrix(page, "0.8,0.2;0.3,0.7");
  await lab.button("Redo").click();
  await lab.cell(1, 2).press("Alt+ArrowDown");
  await expectMatrix(page, "*,0.39;0.3,0.7");
});

test("a long formula is shown whole, with its value, while it is edited", async ({ lab, page }) => {
  const formula = "min(p/2, 1/4) * (1 - 1/n) * (1 - 2/n)";
  await lab.open(TWO);
  await lab.cell(1, 2).fill(formula);
  await expect(page.locator(".whole-formula")).toHaveText(`${formula} = 0.0485100`);
});

test("a slider's range can be set, and a wrong one says why", async ({ lab, page }) => {
  await lab.open("matrix=*,p;0.3,*");
  await lab.button("Range of the slider p").click();
  const high = page.getByLabel("To", { exact: true });
  await high.fill("-1");
  await high.press("Enter");
  await expect(page.getByRole("alert")).toContainText("below its second");
  await high.fill("0.5");
  await high.press("Enter");
  await expect(lab.slider("p")).toHaveAttribute("max", "0.5");
  await page.getByLabel("Logarithmic").check();
  await expect(page).toHaveURL(/range-p=1e-6,0\.5,log/);
});

test("each one-click change does what it says", async ({ lab, page }) => {
  await lab.open("matrix=1,3;1,1");
  await change(lab, "Transpose");
  await expectMatrix(page, "1,1;3,1");
  await change(lab, "Rescale rows");
  await expectMatrix(page, "0.5,0.5;0.75,0.25");
  await change(lab, "Make lazy");
  await lab.expectValue("absolute-gap", 0.625);
  await change(lab, "Embed beside a sticky state");
  await lab.expectValue("absolute-gap", 2e-4);
  await lab.open("matrix=0,1,0;0,0,1;1,0,0");
  await change(lab, "Make reversible");
  await expectMatrix(page, "0,0.5,0.5;0.5,0,0.5;0.5,0.5,0");
  await change(lab, "Draw a random chain");
  await expect(lab.cell(1, 1)).toHaveValue("*");
  expect(await lab.value("absolute-gap")).toBeGreaterThan(0);
});

test("the order can be raised, and a change that needs order 1 says so", async ({ lab, page }) => {
  await lab.open(TWO);
  await lab.button("Change…").click();
  await page.getByLabel("Order m").selectOption("2");
  await expectMatrix(page, "*,0.2;0.3,*;*,0.2;0.3,*");
  await lab.button("Transpose").click();
  await expect(page.getByRole("alert")).toContainText("order 1");
});

test("an arrow is changed and deleted in the small panel", async ({ lab, page }) => {
  await lab.open(TWO);
  await clickArrow(page, 1, 2);
  await page.keyboard.type("1e-12");
  await expect(lab.cell(1, 2)).toHaveValue("1e-12");
  await lab.expectValue("stationary-2", 1e-12 / (0.3 + 1e-12));
  await lab.button("Delete").click();
  await expectMatrix(page, "*,0;0.3,*");
});

test("a moved state stays put in the link, and one undo takes the move back", async ({ lab, page }) => {
  const workspace = await openWorkspace(lab, SPARSE);
  const [x, y] = await pointOf(node(page, 1));
  const offBy = async (to: Point) => {
    const at = await pointOf(node(page, 1));
    return Math.hypot(at[0] - to[0], at[1] - to[1]);
  };
  await drag(page, [x, y], [x + 80, y + 50]);
  await expect(page).toHaveURL(/positions=/);
  const link = new URL(page.url()).hash.slice(1);
  await workspace.getByRole("button", { name: "Undo" }).click();
  await expect.poll(() => offBy([x, y])).toBeLessThan(2);
  await openWorkspace(lab, link);
  await expect.poll(() => offBy([x + 80, y + 50])).toBeLessThan(2);
});

test("arrows and states are drawn with the pointer, and the grid follows", async ({ lab, page }) => {
  const workspace = await openWorkspace(lab, SPARSE);
  const sheet = page.getByLabel("Diagram editor");
  await pullArrow(page, 1, await pointOf(node(page, 3)));
  await expect(workspace.getByLabel("Row 1, column 3")).toHaveValue("0.1");
  await page.getByLabel("Probability", { exact: true }).fill("0.35");
  await pullArrow(page, 3, await pointOf(sheet, 0.85, 0.2));
  await expectMatrix(page, "*,0.2,0.35,0;0,*,0.4,0;0.5,0,*,0.1;0,0,0,*");
  await page.mouse.dblclick(...(await pointOf(sheet, 0.15, 0.2)));
  await expectChosen(page, "5");
  await page.keyboard.type("fog");
  await expect(workspace.getByLabel("Name of state 5")).toHaveValue("fog");
  await node(page, 2).click();
  await expectChosen(page, "2");
  await page.keyboard.press("Delete");
  await expectMatrix(page, "*,0.35,0,0;0.5,*,0.1,0;0,0,*,0;0,0,0,*");
});

test("the diagram is edited by keyboard alone", async ({ lab, page }) => {
  await lab.open(SPARSE);
  await page.getByLabel("Diagram editor").focus();
  await page.keyboard.press("ArrowRight");
  await expectChosen(page, "1");
  for (const key of ["Shift+ArrowDown", "ArrowUp"]) await page.keyboard.press(key);
  await expectChosen(page, "1 → 2");
  await page.keyboard.press("Delete");
  await expectMatrix(page, "*,0,0;0,*,0.4;0.5,0,*");
  await expect(page).toHaveURL(/positions=500,50;/);
  await page.keyboard.press("ArrowRight");
  await expectChosen(page, "1");
  for (const key of ["Enter", "Tab", "Enter"]) await page.keyboard.press(key);
  await expectMatrix(page, "*,0.1,0;0,*,0.4;0.5,0,*");
});

test("the diagram mends a table that is no chain", async ({ lab, page }) => {
  await lab.open("matrix=*,2p+;0.3,*");
  await expect(page.getByRole("alert")).toContainText("Row 1, column 2");
  await clickArrow(page, 1, 2);
  await page.getByLabel("Probability or formula").fill("2p");
  await lab.expectValue("absolute-gap", 0.5);
});

test("at order 2 an arrow can lead only to a context that follows", async ({ lab, page }) => {
  await openWorkspace(lab, "matrix=1,0;0.5,0.5;0.5,0.5;0.5,0.5");
  await pullArrow(page, 1, await pointOf(node(page, 4)));
  await expect(page.getByRole("alert")).toContainText("only to 11 or 12");
  await pullArrow(page, 1, await pointOf(node(page, 2)));
  await expectMatrix(page, "*,0.1;0.5,0.5;0.5,0.5;0.5,0.5");
});

test("128 states show as a heat map that is zoomed, pulled and edited", async ({ lab, page }) => {
  const workspace = await openWorkspace(lab, uniform(128));
  const [map, sheet] = [workspace.getByRole("img"), page.getByLabel("Heat map editor")];
  await expect(map).toHaveAccessibleName(/Rows 1 to 128 /);
  await sheet.hover();
  await page.mouse.wheel(0, -240);
  await expect(map).not.toHaveAccessibleName(/Rows 1 to 128 /);
  for (let times = 0; times < 6; times++) await lab.button("Zoom in").click();
  await sheet.click();
  const [row, column] = ((await page.locator(".inspector b").textContent()) ?? "").split(" → ");
  await page.keyboard.type("0.5");
  await expect(workspace.getByLabel(`Row ${row}, column ${column}`, { exact: true })).toHaveValue("0.5");
  await drag(page, await pointOf(sheet, 0.5, 0.9), await pointOf(sheet, 0.5, 0.28));
  await expect(map).toHaveAccessibleName(new RegExp(`Rows ${Number(row) + 1} to ${Number(row) + 3} `));
});

test("the gallery sets an own chain aside, and Back and Forward pass between them", async ({ lab, page }) => {
  await lab.open(TWO);
  await lab.cell(1, 2).fill("0.125");
  const gallery = page.getByRole("combobox", { name: "Chain", exact: true });
  await gallery.selectOption("lazy-2");
  await page.goBack();
  await expect(lab.cell(1, 2)).toHaveValue("0.125");
  await page.goForward();
  await expect(gallery).toHaveValue("lazy-2");
  await gallery.selectOption("cycle");
  await lab.button("Bring my chain back").click();
  await expect(lab.cell(1, 2)).toHaveValue("0.125");
  await expect(lab.button("Bring my chain back")).toHaveCount(0);
});

test("a cell with brackets is pasted as a formula", async ({ lab, page }) => {
  await lab.open(TWO);
  await paste(lab, lab.cell(1, 2), "[1-p]/2");
  await expectMatrix(page, "*,[1-p]/2;0.3,*");
  await lab.expectValue("absolute-gap", 0.75);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("an error names its cell by the states, and the grid leads to it", async ({ lab, page }) => {
  const names = Array.from({ length: 12 }, (_, state) => state + 2).join(",");
  await lab.open(`${uniform(12).replace(/\*,\*&/, "2p+,*&")}&states=${names}`);
  await expect(page.getByRole("alert")).toContainText("Row “13”, column “12” ends");
  await lab.button("Go to the error").click();
  await expect(lab.cell(12, 11)).toBeFocused();
  await expect(lab.button("Go to the error")).toHaveCount(0);
  await page.keyboard.type("*");
  await lab.expectValue("absolute-gap", 1);
});

test("empty and repeated names are reported beside the chain's numbers", async ({ lab, page }) => {
  await lab.open(`${TWO}&states=a,a`);
  await expect(page.getByRole("alert")).toContainText("States 1 and 2 are both named “a”.");
  await lab.expectValue("absolute-gap", 0.5);
  const name = page.getByLabel("Name of state 2");
  await expect(name).toHaveAttribute("aria-invalid", "true");
  await name.fill("");
  await expect(page.getByRole("alert")).toContainText("State 2 has no name.");
  await name.fill("b");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a repair is made, and Make lazy refuses a table that is no chain", async ({ lab, page }) => {
  await lab.open("matrix=0.6,0.9;1,0");
  await change(lab, "Make lazy");
  await expect(page.getByRole("alert")).toHaveText([/Row 1 sums to 1.5/, /Row 1 sums to 1.5/]);
  await lab.button("Rescale rows").click();
  await expectMatrix(page, "0.4,0.6;1,0");
  await lab.button("Undo").click();
  await lab.settled();
  await expectMatrix(page, "0.6,0.9;1,0");
});

test("typing on a loop says which number gave way, and a lone loop stays", async ({ lab, page }) => {
  const workspace = await openWorkspace(lab, "matrix=*,p,0.2;0,*,0;1,0,0");
  await workspace.getByLabel("Row 1, column 1").click();
  await page.getByLabel("Probability or formula").fill("0.5");
  await expectMatrix(page, "0.5,p,*;0,*,0;1,0,0");
  await expect(workspace.getByRole("status")).toContainText("1 → 3 was 0.2, and is now *");
  await workspace.getByLabel("Row 2, column 2").click();
  await lab.button("Delete").click();
  await expect(page.getByRole("alert")).toContainText("only arrow from 2");
});

test("a cell of the large grid keeps the focus while its typing is wrong", async ({ lab, page }) => {
  const workspace = await openWorkspace(lab, TWO);
  await workspace.getByLabel("Row 1, column 2").click();
  await page.keyboard.type("1/");
  await expect(workspace.getByRole("alert")).toBeVisible();
  await page.keyboard.type("4");
  await expectMatrix(page, "*,1/4;0.3,*");
});

const OVERFILLED = "matrix=*,2p;0.3,*&p=0.1&n=100&estimators=add-one";
const DECK = `# Claim\n\n[Figure](#${OVERFILLED}&show=risk,p)`;
const PLACES: Record<string, (lab: Lab) => Promise<Locator>> = {
  Explore: async (lab) => {
    await lab.open(OVERFILLED);
    return lab.page.locator("main");
  },
  "the large editor": (lab) => openWorkspace(lab, OVERFILLED),
  "an embed": async (lab) => {
    await lab.open(`${OVERFILLED}&show=risk,matrix,sliders`);
    return lab.page.locator("main");
  },
  "a slide": async (lab) => {
    await lab.open();
    const deck = { name: "deck.md", mimeType: "text/markdown", buffer: Buffer.from(DECK) };
    await lab.page.locator("input[type=file]").setInputFiles(deck);
    return lab.page.locator(".slide");
  },
};

for (const [place, open] of Object.entries(PLACES)) {
  for (const viewport of [
    { width: 1366, height: 768 },
    { width: 390, height: 760 },
  ]) {
    test(`an error in mid-drag moves no slider in ${place}, ${viewport.width} px wide`, async ({
      lab,
      page,
    }) => {
      await page.setViewportSize(viewport);
      const within = await open(lab);
      const [slider, alert] = [within.locator("input[type=range][name=p]"), within.getByRole("alert")];
      await slider.scrollIntoViewIfNeeded();
      for (const [from, to, alerts] of [
        [0.1, 0.9, 1],
        [0.9, 0.1, 0],
      ] as const) {
        await lab.settled();
        await slider.hover();
        const box = await slider.boundingBox();
        await lab.pressAndMove(slider, from, to);
        await expect(alert).toHaveCount(alerts);
        if (alerts) await expect(alert).toBeInViewport();
        expect(await slider.boundingBox()).toEqual(box);
        await page.mouse.up();
        await expect(page.locator(".floating")).toHaveCount(0);
        await expect(alert).toHaveCount(alerts);
      }
    });
  }
}

test("a link with 16,000 fractions opens within 400 MB", async ({ lab, browser }) => {
  test.skip(process.platform !== "linux", "The memory is read from /proc.");
  const row = (row: number) => Array.from({ length: 128 }, (_, column) => (column === row ? "*" : "p/128"));
  await lab.open(`matrix=${Array.from({ length: 128 }, (_, index) => row(index)).join(";")}&estimators=`);
  await lab.expectValue("absolute-gap", 0.1);
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  for (const { id } of processInfo.filter(({ type }) => type === "renderer")) {
    const peakKb = (await readFile(`/proc/${id}/status`, "utf8")).match(/VmHWM:\s+(\d+)/)?.[1];
    expect(Number(peakKb)).toBeLessThan(400_000);
  }
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing in the ${colorScheme} workspace`, async ({ lab, page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const workspace = await openWorkspace(lab, "matrix=*,min(p,1/4)/2;0.3,*");
    await workspace.getByLabel("Row 2, column 1").click();
    const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
    expect((await new AxeBuilder({ page }).withTags(tags).analyze()).violations).toEqual([]);
  });
}
