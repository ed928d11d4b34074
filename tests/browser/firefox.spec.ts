/** Playwright cannot drive a stock Firefox, so Puppeteer does. */

import puppeteer from "puppeteer-core";
import { expect, test } from "./support/lab.ts";

const LINK = "matrix=*,9/n,9/n;9/n,*,p;9/n,p,*&p=0.3&n=20000&estimators=add-one,cesaro&seed=42";

test("Firefox does the main job, with Chromium's trajectory and numbers", async ({ lab, page }) => {
  const firefox = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX,
    extraPrefsFirefox: { "ui.prefersReducedMotion": 1 },
    timeout: 90_000,
  });
  try {
    const other = await firefox.newPage();
    const errors: unknown[] = [];
    other.on("pageerror", (error) => errors.push(error));
    await other.setViewport({ width: 1366, height: 768 });
    const waitFor = (selector: string) => other.waitForSelector(selector, { timeout: 90_000 });
    const everything = () => [
      document.querySelector(".trajectory canvas")?.getAttribute("aria-label"),
      ...Array.from(document.querySelectorAll("data"), (data) => `${data.dataset.quantity} ${data.value}`),
    ];
    const atEnd = 'main[aria-busy=false]:has([data-simulation=done]) [data-quantity=step][value="20000"]';

    await page.emulateMedia({ reducedMotion: "reduce" });
    await lab.open(LINK);
    await page.waitForSelector(atEnd);
    await other.goto(`${lab.url}#${LINK}`);
    await waitFor(atEnd);
    expect(await other.evaluate(everything)).toEqual(await page.evaluate(everything));

    await other.focus("input[type=range][name=n]");
    await other.keyboard.press("End");
    await waitFor('main[aria-busy=false] [aria-valuetext="10¹⁵"]');
    const gap = await other.$eval("[data-quantity=absolute-gap]", (data) =>
      Number(data.getAttribute("value")),
    );
    expect(gap / 27e-15).toBeCloseTo(1, 6);
    expect(errors).toEqual([]);
  } finally {
    await firefox.close();
  }
});
