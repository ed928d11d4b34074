/** The grid and the diagram as a test works them. */

import type { Locator, Page } from "@playwright/test";
import { expect, type Lab } from "./lab.ts";

export type Point = [number, number];

export async function expectMatrix(page: Page, matrix: string): Promise<void> {
  const inAddress = () => decodeURIComponent(page.url().match(/matrix=([^&]*)/)?.[1] ?? "");
  await expect.poll(inAddress).toBe(matrix);
}

export async function pointOf(target: Locator, across = 0.5, down = 0.5): Promise<Point> {
  const box = await target.boundingBox();
  if (!box) throw new Error("the element is not on show");
  return [box.x + across * box.width, box.y + down * box.height];
}

export function node(page: Page, state: number): Locator {
  return page.locator(`[data-node="${state - 1}"]`);
}

export async function expectChosen(page: Page, name: string): Promise<void> {
  await expect(page.locator(".inspector b")).toHaveText(name);
}

export async function paste(lab: Lab, cell: Locator, text: string): Promise<void> {
  await lab.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await cell.click();
  await lab.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await lab.page.keyboard.press("ControlOrMeta+v");
}

export async function change(lab: Lab, name: string): Promise<void> {
  await lab.settled();
  await lab.button("Change…").click();
  await lab.page.locator(".menu").getByRole("button", { name }).click();
}
