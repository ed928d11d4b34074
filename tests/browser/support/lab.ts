/** The page as a test drives it. Every test also fails on any console output or outside request. */

import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { type Site, serveSite } from "./site.ts";

export { expect };

export class Lab {
  constructor(
    readonly page: Page,
    readonly url: string,
  ) {}

  /** Loads a link afresh, and waits for its exact results. */
  async open(link = ""): Promise<void> {
    await this.page.goto("about:blank");
    await this.page.goto(`${this.url}#${link}`);
    await this.settled();
  }

  async settled(): Promise<void> {
    await expect(this.page.locator("main")).toHaveAttribute("aria-busy", "false");
  }

  async simulated(): Promise<void> {
    await expect(this.page.locator("[data-simulation=done]")).toBeVisible({ timeout: 100_000 });
  }

  readout(quantity: string): Locator {
    return this.page.locator(`data[data-quantity="${quantity}"]`);
  }

  async value(quantity: string): Promise<number> {
    await this.settled();
    return Number(await this.readout(quantity).getAttribute("value"));
  }

  async expectValue(quantity: string, expected: number, relative = 1e-6): Promise<void> {
    const value = await this.value(quantity);
    expect(Math.abs(value - expected), `${quantity} is ${value}, not ${expected}`).toBeLessThanOrEqual(
      relative * Math.abs(expected),
    );
  }

  cell(row: number, column: number): Locator {
    return this.page.getByLabel(`Row ${row}, column ${column}`, { exact: true });
  }

  slider(name: string): Locator {
    return this.page.locator(`input[type=range][name="${name}"]`);
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** Types into the box beside a slider. */
  async type(symbol: string, text: string): Promise<void> {
    const field = this.page.getByLabel(`Value of ${symbol}`, { exact: true });
    await field.fill(text);
    await field.press("Enter");
  }

  /** Presses at one share of an element's width and moves to another, leaving the button down. */
  async pressAndMove(target: Locator, from: number, to: number): Promise<void> {
    const box = await target.boundingBox();
    if (!box) throw new Error("the element is not on show");
    const y = box.y + box.height / 2;
    await this.page.mouse.move(box.x + from * box.width, y);
    await this.page.mouse.down();
    await this.page.mouse.move(box.x + to * box.width, y, { steps: 12 });
  }

  async drag(target: Locator, from: number, to: number): Promise<void> {
    await this.pressAndMove(target, from, to);
    await this.page.mouse.up();
    await this.settled();
  }

  /** The workers hear nothing until the returned function is called. */
  async holdWorkers(): Promise<() => Promise<void>> {
    await this.page.evaluate(() => {
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (message) {
        addEventListener("release", () => post.call(this, message), { once: true });
      };
      addEventListener("release", () => {
        Worker.prototype.postMessage = post;
      });
    });
    return () => this.page.evaluate(() => void dispatchEvent(new Event("release")));
  }

  /** The rows of a chart's data table, without its header. */
  async chartData(title: string): Promise<string[][]> {
    await this.settled();
    await this.button(`Data and files: ${title}`).click();
    await this.button("Show the data as a table").click();
    const rows = this.page.getByRole("dialog", { name: title }).locator("tbody tr");
    await expect(rows.first()).toBeVisible();
    const cells = await rows.evaluateAll((all) =>
      all.map((row) => Array.from(row.children, (cell) => cell.textContent ?? "")),
    );
    await this.page.keyboard.press("Escape");
    return cells;
  }
}

export const test = base.extend<{ lab: Lab; complaints: string[] }, { site: Site }>({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const site = await serveSite();
      await use(site);
      site.close();
    },
    { scope: "worker" },
  ],
  /** A test that provokes complaints empties this list when it has checked them. */
  complaints: async ({ page, site }, use) => {
    const complaints: string[] = [];
    page.on("console", (message) => complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(error.stack ?? String(error)));
    page.on("request", (request) => {
      if (/^https?:/.test(request.url()) && !request.url().startsWith(site.url)) {
        complaints.push(`request to ${request.url()}`);
      }
    });
    await use(complaints);
    expect(complaints).toEqual([]);
  },
  lab: async ({ page, site, complaints: _ }, use) => use(new Lab(page, site.url)),
});
