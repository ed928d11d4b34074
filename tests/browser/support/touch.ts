/** A finger on the screen. */

import type { Page } from "@playwright/test";
import type { Point } from "./editor.ts";

/** Playwright can only tap, and the browser must decide for itself between a drag and a scroll. */
export async function swipe(page: Page, [x, y]: Point, [endX, endY]: Point): Promise<void> {
  const browser = await page.context().newCDPSession(page);
  for (let tenths = 0; tenths <= 10; tenths++) {
    await browser.send("Input.dispatchTouchEvent", {
      type: tenths ? "touchMove" : "touchStart",
      touchPoints: [{ x: x + ((endX - x) * tenths) / 10, y: y + ((endY - y) * tenths) / 10 }],
    });
  }
  await browser.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await browser.detach();
}
