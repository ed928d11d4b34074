/** Every link in the manual leads somewhere. */

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "./support/lab.ts";
import { DIST } from "./support/site.ts";

const ROOT = dirname(DIST);
const PRODUCT = "http://127.0.0.1:8080/";
const docs = readdirSync(join(ROOT, "docs"), { recursive: true, encoding: "utf8" });
const pages = [
  "README.md",
  "ARCHITECTURE.md",
  ...docs.filter((name) => name.endsWith(".md")).map((name) => `docs/${name}`),
];

function linksOf(page: string): string[] {
  const prose = readFileSync(join(ROOT, page), "utf8").replace(/^(`{3,})[\s\S]*?^\1|`[^`\n]*`/gm, "");
  return Array.from(prose.matchAll(/\]\(((?:[^()\s]|\([^()\s]*\))+)\)/g), (match) => match[1]);
}

test("every file that the manual links to exists, and the README lists every page", () => {
  const files = (page: string): string[] =>
    linksOf(page)
      .filter((link) => !/^(https?:|#)/.test(link))
      .map((link) => resolve(ROOT, dirname(page), link.split("#")[0]));
  expect(pages.flatMap(files).filter((file) => !existsSync(file))).toEqual([]);
  expect(pages.slice(1).filter((page) => !files("README.md").includes(join(ROOT, page)))).toEqual([]);
});

for (const name of pages) {
  const links = new Set(linksOf(name).filter((link) => link.startsWith(`${PRODUCT}#`)));
  if (links.size === 0) continue;

  test(`every link to the product in ${name} opens its view and its chain`, async ({ lab, page }) => {
    test.setTimeout(30_000 + 15_000 * links.size);
    for (const link of links) {
      const keys = new URLSearchParams(new URL(link).hash.slice(1));
      await lab.open(new URL(link).hash.slice(1));
      await expect(page.getByRole("alert"), link).toHaveCount(0);
      await expect(page.locator("main :is(canvas, data)").first(), link).toBeVisible();
      if (keys.has("show")) continue;
      const view = keys.get("view") ?? "explore";
      await expect(page.locator("nav [aria-pressed=true]"), link).toContainText(
        view === "gap" ? "Two against three" : view,
        { ignoreCase: true },
      );
      if (view === "explore" && keys.has("chain")) {
        await expect(page.getByRole("combobox", { name: "Chain" }), link).toHaveValue(
          keys.get("chain") ?? "",
        );
      }
    }
  });
}
