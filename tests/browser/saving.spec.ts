import { readFile } from "node:fs/promises";
import { expect, Lab, test } from "./support/lab.ts";

const DESIGN =
  "matrix=*,0.12345678901234568;q,*&states=sun,rain&positions=100,250;900,750&q=0.30000000000000004&range-q=1e-9,0.5,log";
const KEY = "markov-risk-lab/chain/";

async function save(lab: Lab, name: string): Promise<void> {
  await lab.button("Save…").click();
  await lab.page.getByLabel("Name of the chain").fill(name);
  await lab.button("Save in this browser").click();
}

async function expectDesign(lab: Lab): Promise<void> {
  for (const pair of DESIGN.split("&")) await expect.poll(() => lab.page.url()).toContain(pair);
}

test("a saved chain is listed, reopened whole, deleted and put back", async ({ lab, page }) => {
  await lab.open(DESIGN);
  await save(lab, "weather");
  await expect(page.getByRole("status")).toContainText("Saved as “weather”");
  await lab.open();
  await lab.button("Save…").click();
  await lab.button("Delete weather").click();
  await expect(page.getByRole("listitem")).toHaveCount(0);
  await lab.button("Put it back").click();
  await lab.button("Open weather").click();
  await expectDesign(lab);
});

test("a double-click deletes one chain, and every deleted chain can be put back", async ({ lab, page }) => {
  await lab.open(DESIGN);
  for (const name of ["a", "b", "c", "d"]) {
    await save(lab, name);
    await lab.button("Close").click();
  }
  await lab.button("Save…").click();
  await lab.button("Delete a").dblclick({ delay: 100 });
  await expect(page.getByRole("listitem")).toHaveText([/^b/, /^c/, /^d/]);
  await lab.button("Delete c").click();
  await lab.button("Close").click();
  await lab.button("Save…").click();
  for (const name of ["a", "c"]) {
    await page
      .getByRole("status")
      .filter({ hasText: `Deleted “${name}”` })
      .getByRole("button")
      .click();
  }
  await expect(page.getByRole("listitem")).toHaveCount(4);
  await expect(lab.button("Put it back")).toHaveCount(0);
});

for (const [answer, words] of [
  ["agrees", "keeps this list until you clear"],
  ["refuses", "has not agreed to keep this list"],
  ["cannot be asked", "has not agreed to keep this list"],
] as const) {
  test(`saving asks the browser to keep the chains, and says so if it ${answer}`, async ({ lab, page }) => {
    await page.addInitScript((answer) => {
      const storage = { persisted: async () => false, persist: async () => answer === "agrees" };
      Object.defineProperty(navigator, "storage", {
        value: answer === "cannot be asked" ? undefined : storage,
      });
    }, answer);
    await lab.open(DESIGN);
    await save(lab, "weather");
    await expect(page.getByRole("status")).toContainText("Saved as “weather”");
    await expect(page.getByRole("dialog")).toContainText(words);
  });
}

test("a chain survives its file", async ({ lab, page }) => {
  await lab.open(DESIGN);
  await lab.button("Save…").click();
  const download = page.waitForEvent("download");
  await lab.button("Save to a file").click();
  const buffer = await readFile(await (await download).path());
  await lab.open();
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "a.json", mimeType: "application/json", buffer });
  await expectDesign(lab);
});

test("a file of a later version says so, and the chain stays", async ({ lab, page }) => {
  await lab.open(DESIGN);
  const buffer = Buffer.from('{"format": "markov-risk-lab", "version": 2}');
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "a.json", mimeType: "application/json", buffer });
  await expect(page.getByRole("alert")).toContainText("version 2");
  await expect(lab.cell(2, 1)).toHaveValue("q");
});

test("two tabs keep each other's saves, and ask before one replaces another", async ({
  lab,
  page,
  context,
}) => {
  const other = new Lab(await context.newPage(), lab.url);
  await lab.open(DESIGN);
  await other.open("matrix=*,0.5;0.5,*");
  await save(lab, "first");
  await save(other, "first");
  await expect(other.page.getByRole("alert")).toContainText("Another chain is saved as “first”");
  await other.button("Keep both").click();
  await expect(page.getByRole("listitem")).toHaveCount(2);
  await other.button("Open first").click();
  await expectDesign(other);
  await page.getByLabel("Name of the chain").fill("first (2)");
  await lab.button("Save in this browser").click();
  await lab.button("Replace it").click();
  await lab.button("Open first (2)").click();
  await expectDesign(lab);
});

test("full storage is reported", async ({ lab, page }) => {
  await lab.open(DESIGN);
  await page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {
        // A smaller piece may still fit.
      }
    }
  });
  await save(lab, "weather");
  await expect(page.getByRole("alert")).toContainText("“weather” was not saved");
});

test("forbidden storage is reported, and a file is offered", async ({ lab, page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    }),
  );
  await lab.open(DESIGN);
  await lab.button("Save…").click();
  await expect(page.getByRole("alert")).toContainText("to a file instead");
  await expect(lab.button("Save to a file")).toBeEnabled();
});

test("a damaged or newer save stays on the list with its cause", async ({ lab, page }) => {
  await lab.open(DESIGN);
  await page.evaluate((key) => {
    localStorage.setItem(`${key}torn`, "{{");
    localStorage.setItem(`${key}newer`, '{"format": "markov-risk-lab", "version": 2}');
  }, KEY);
  await save(lab, "weather");
  await expect(page.getByRole("listitem")).toContainText(["version 2", "damaged", "2 states"]);
  const download = page.waitForEvent("download");
  await lab.button("To a file: torn").click();
  expect(await readFile(await (await download).path(), "utf8")).toBe("{{");
});
