/** The three browser engines behind one interface. Each asks the page for reduced motion. */

import { type BrowserType, chromium, expect, type LaunchOptions, webkit } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { chromiumOptions } from "./site.ts";
import type { Tab } from "./tab.ts";
import { launchWebKitGtk } from "./webdriver.ts";

/** What the pages of Playwright and Puppeteer have alike. */
interface DrivenPage extends Pick<Tab, "goto" | "mouse" | "screenshot"> {
  evaluate(expression: string): Promise<unknown>;
  on(event: "pageerror", listener: (error: unknown) => void): unknown;
}

function commonPart(page: DrivenPage): Omit<Tab, "resize" | "close"> {
  const errors: unknown[] = [];
  page.on("pageerror", (error) => errors.push(error));
  return {
    goto: (url) => page.goto(url),
    run: (expression) => page.evaluate(expression),
    mouse: page.mouse,
    screenshot: () => page.screenshot(),
    errors,
  };
}

async function launchWithPlaywright(type: BrowserType, options?: LaunchOptions): Promise<Tab> {
  const browser = await type.launch(options);
  const page = await browser.newPage({ reducedMotion: "reduce" });
  return {
    ...commonPart(page),
    resize: (width, height) => page.setViewportSize({ width, height }),
    close: () => browser.close(),
  };
}

/** Playwright cannot drive a stock Firefox, so Puppeteer does. */
async function launchFirefox(): Promise<Tab> {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX,
    extraPrefsFirefox: { "ui.prefersReducedMotion": 1 },
    timeout: 90_000,
  });
  const page = await browser.newPage();
  return {
    ...commonPart(page),
    resize: (width, height) => page.setViewport({ width, height }),
    close: () => browser.close(),
  };
}

const { WEBKIT_DRIVER } = process.env;

export const ENGINES: Record<string, () => Promise<Tab>> = {
  Chromium: () => launchWithPlaywright(chromium, chromiumOptions),
  Firefox: launchFirefox,
  WebKit: () => (WEBKIT_DRIVER ? launchWebKitGtk(WEBKIT_DRIVER) : launchWithPlaywright(webkit)),
};

/** The page as a test drives it in any engine. */
export class Visitor {
  constructor(readonly tab: Tab) {}

  /** Calls a function in the page, where it sees nothing of the test but its arguments. */
  async call<Values extends unknown[], Result>(
    script: (...values: Values) => Result,
    ...values: Values
  ): Promise<Result> {
    return (await this.tab.run(`(${script})(...${JSON.stringify(values)})`)) as Result;
  }

  async waitFor(selector: string): Promise<void> {
    const isThere = () => this.call((wanted) => document.querySelector(wanted) !== null, selector);
    await expect.poll(isThere, { message: selector, timeout: 90_000 }).toBe(true);
  }

  async settled(): Promise<void> {
    await this.waitFor("main[aria-busy=false]");
  }

  /** Loads an address afresh, and waits for its exact results. */
  async open(url: string): Promise<void> {
    await this.tab.goto("about:blank");
    await this.tab.goto(url);
    await this.settled();
  }

  async value(quantity: string): Promise<number> {
    await this.settled();
    const selector = `data[data-quantity="${quantity}"]`;
    return Number(await this.call((it) => document.querySelector<HTMLDataElement>(it)?.value, selector));
  }

  async box(selector: string): Promise<DOMRect> {
    await this.waitFor(selector);
    return this.call((it) => document.querySelector(it)?.getBoundingClientRect().toJSON(), selector);
  }

  /** Presses at the first share of an element's width, moves through the others, and lets go. */
  async drag(selector: string, shares: number[]): Promise<void> {
    const { left, top, width, height } = await this.box(selector);
    for (const [step, share] of shares.entries()) {
      await this.tab.mouse.move(left + share * width, top + height / 2);
      if (step === 0) await this.tab.mouse.down();
    }
    await this.tab.mouse.up();
  }

  async click(selector: string): Promise<void> {
    await this.drag(selector, [0.5]);
  }
}
