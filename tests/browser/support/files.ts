/** Files on their way into the page and out of it. */

import { readFile } from "node:fs/promises";
import type { Locator, Page } from "@playwright/test";
import type { Lab } from "./lab.ts";

/** Hands the page's file input a file, and does not wait for the result. */
export async function choose(page: Page, name: string, content: string | Buffer): Promise<void> {
  const buffer = Buffer.from(content);
  await page.locator("input[type=file]").setInputFiles({ name, mimeType: "text/plain", buffer });
}

export async function pick(lab: Lab, name: string, content: string | Buffer): Promise<void> {
  await choose(lab.page, name, content);
  await lab.settled();
}

/** Pastes by the real clipboard, into whatever has the focus. */
export async function paste(lab: Lab, text: string): Promise<void> {
  await lab.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await lab.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await lab.page.keyboard.press("ControlOrMeta+v");
  await lab.settled();
}

/** The file that a click on `button` saves. */
export async function saved(button: Locator): Promise<Buffer> {
  const download = button.page().waitForEvent("download");
  await button.click();
  return readFile(await (await download).path());
}

/** The numbers of the readouts `NAME-I-J`, row by row. */
export async function grid(lab: Lab, name: string): Promise<number[][]> {
  await lab.settled();
  return lab.page
    .locator(`tr:has([data-quantity^="${name}-"])`)
    .evaluateAll((rows) =>
      rows.map((row) => Array.from(row.querySelectorAll("data"), (it) => Number(it.value))),
    );
}
