/** Each export is parsed, and what the page can open is opened again. */

import { grid, paste, pick, saved } from "./support/files.ts";
import { expect, type Lab, test } from "./support/lab.ts";

const NAMES = ["=1+1", '<b>"x"', "50%_&"];
const CHAIN = `matrix=*,1/n,1/n;1/n,*,p;1/n,p,*&p=0.3&n=1000&states=${NAMES.map(encodeURIComponent).join(",")}`;

async function exported(lab: Lab, item: string): Promise<Buffer> {
  await lab.button("Export").click();
  return saved(lab.button(item));
}

async function savedChart(lab: Lab, title: string, item: string): Promise<Buffer> {
  await lab.button(`Data and files: ${title}`).click();
  return saved(lab.button(item));
}

async function expectTheChain(lab: Lab): Promise<void> {
  await lab.expectValue("absolute-gap", 0.003, 1e-9);
  await expect(lab.page.locator(".stationary tbody th")).toHaveText(NAMES);
}

/** The fields of a CSV file without line ends in them. Text keeps its quotation marks. */
function rowsOf(csv: Buffer): string[][] {
  const lines = csv.toString().trimEnd().split("\n");
  return lines.map((line) => line.split(/,(?=(?:[^"]*"[^"]*")*[^"]*$)/));
}

for (const format of ["LaTeX", "NumPy", "R"]) {
  test(`the matrix copies as ${format}, and pastes back`, async ({ lab, page, context }) => {
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    await lab.open(CHAIN);
    await lab.button("Export").click();
    await lab.button(`Copy the matrix as ${format}`).click();
    await expect(page.getByText("Copied.")).toBeVisible();
    const values = await page.evaluate(() => navigator.clipboard.readText());
    await page.getByLabel("Keep the formulas").check();
    await expect(page.getByLabel("Text to copy")).toHaveValue(/1\/n|\{1\}\{n\}/);
    await lab.open("chain=two-state-sticky");
    await paste(lab, values);
    await expectTheChain(lab);
  });
}

test("a refused clipboard still shows the text", async ({ lab, page }) => {
  await lab.open("matrix=0.9,0.1;0.25,0.75");
  await page.evaluate(() => {
    navigator.clipboard.writeText = () => Promise.reject(new DOMException("", "NotAllowedError"));
  });
  await lab.button("Export").click();
  await lab.button("Copy the matrix as NumPy").click();
  await expect(page.getByText("refused the clipboard")).toBeVisible();
  await expect(page.getByLabel("Text to copy")).toHaveValue(/\[0\.25, 0\.75\]/);
});

test("the matrix's CSV, the diagram's and the saved chain open again, and no name is a spreadsheet formula", async ({
  lab,
}) => {
  await lab.open(CHAIN);
  const chain = await exported(lab, "Save the chain with its settings");
  const edges = await savedChart(lab, "State diagram", "Save the data as CSV");
  const matrix = await exported(lab, "Save the matrix as CSV");
  expect(rowsOf(matrix)[1]).toEqual([`"'=1+1"`, "0.998", "0.001", "0.001"]);
  for (const file of [edges, matrix, chain]) {
    await lab.open("view=gap");
    await pick(lab, "saved.txt", file);
    await expectTheChain(lab);
  }
  await expect(lab.cell(2, 3)).toHaveValue("p");
});

test("a table that is no chain is not exported, and the cause is named", async ({ lab, page }) => {
  await lab.open("matrix=0.5,0.9;0.2,0.8");
  await lab.button("Export").click();
  await lab.button("Save the trajectory as CSV").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("1.4");
});

test("a CSV file with ½ in it starts with a byte-order mark, and opens again", async ({ lab, page }) => {
  await lab.open("matrix=0.9,0.1;0.25,0.75&states=½,×");
  const file = await exported(lab, "Save the matrix as CSV");
  expect([...file.subarray(0, 4)]).toEqual([0xef, 0xbb, 0xbf, 0x22]);
  await lab.open();
  await pick(lab, "matrix.csv", file);
  await expect(page.locator(".stationary tbody th")).toHaveText(["½", "×"]);
});

test("the trajectory's CSV has every step once, and reads back", async ({ lab }) => {
  await lab.open("matrix=0,1,0;0,0,1;1,0,0&states=a,b,c&start=1&n=90001");
  const file = await exported(lab, "Save the trajectory as CSV");
  const lines = Array.from({ length: 90_001 }, (_, step) => `${step + 1},"${"abc"[step % 3]}"\n`);
  expect(file.toString() === `step,state\n${lines.join("")}`).toBe(true);
  await lab.open();
  await pick(lab, "trajectory.csv", file);
  expect(await grid(lab, "count")).toEqual([
    [0, 30_000, 0],
    [0, 0, 30_000],
    [30_000, 0, 0],
  ]);
});

test("a trajectory past the limit says so, and closing the dialog stops it", async ({ lab, page }) => {
  await lab.open("n=1e15");
  await lab.button("Export").click();
  await lab.button("Save the trajectory as CSV").click();
  await expect(page.getByRole("dialog")).toContainText(/The first 4,000,000 of .* 50 MB/);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);
});

test("Your data exports its fitted chain", async ({ lab }) => {
  await lab.open();
  await pick(lab, "short.txt", "a a b a b a b b");
  const rows = rowsOf(await exported(lab, "Save the matrix as CSV"));
  expect(rows[1]).toEqual(['"a"', "0.25", "0.75"]);
});

test("a chart's CSV gives each value's kind and standard error", async ({ lab }) => {
  await lab.open(`${CHAIN}&estimators=add-one`);
  await lab.simulated();
  const [header, ...rows] = rowsOf(
    await savedChart(lab, "Prediction risk against n", "Save the data as CSV"),
  );
  expect([header?.[1], header?.[4]]).toEqual(['"kind"', '"standard error"']);
  const here = (kind: string) => rows.find((row) => row[1] === `"${kind}"` && row[2] === "1000");
  // From tilted matrix powers in 320-bit arithmetic.
  expect(Number(here("exact")?.[3])).toBeCloseTo(5.845388, 5);
  expect(here("exact")?.[4]).toBe("");
  expect(Number(here("simulated")?.[4])).toBeGreaterThan(0);
});

for (const [link, parameters] of [
  [CHAIN, "p = 0.3"],
  [`${CHAIN}&tab=why&why=state&spectrum=mixing`, "p = 0.3"],
  [`${CHAIN}&tab=sweep&sweep=p&sweep-by=n`, "seed 1"],
  ["view=gap&gamma0=0.001", "γ₀ = 0.001"],
  ["view=data", "NOAA"],
] as const) {
  test(`every chart saves as CSV, SVG and PNG: ${link.replace(CHAIN, "a chain")}`, async ({ lab, page }) => {
    await lab.open(link);
    await expect(page.locator(".placeholder")).toHaveCount(0);
    const menus = await page.getByRole("button", { name: /^Data and files/ }).all();
    expect(menus.length).toBeGreaterThan(0);
    for (const menu of menus) {
      const file = async (item: string) => {
        await menu.click();
        // Chromium drops downloads that come at more than ten a second.
        await page.waitForTimeout(120);
        return saved(lab.button(item));
      };
      const [header] = rowsOf(await file("Save the data as CSV"));
      expect(header).toEqual(expect.arrayContaining(['"kind"', '"standard error"']));
      const svg = await page.evaluate(
        (text) => {
          const picture = new DOMParser().parseFromString(text, "image/svg+xml");
          return {
            strays: picture.querySelectorAll("parsererror, b").length,
            words: picture.documentElement.textContent,
          };
        },
        String(await file("Save as SVG")),
      );
      expect(svg.strays).toBe(0);
      expect(svg.words).toContain(parameters);
      const widthPx = (await file("Save as PNG")).readUInt32BE(16);
      expect(widthPx).toBeGreaterThan(3000);
    }
  });
}

test("a stale chart is saved only once it has caught up with its settings", async ({ lab }) => {
  await lab.open("matrix=*,p;p,*&p=0.25");
  const release = await lab.holdWorkers();
  await lab.type("p", "0.125");
  await lab.button("Data and files: State diagram").click();
  const file = saved(lab.button("Save the data as CSV"));
  await expect(lab.button("Save the data as CSV")).toHaveCount(0);
  await release();
  expect(String(await file)).toContain("0.875");
});
