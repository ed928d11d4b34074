/** What the page says of a gap's digits, of the pseudo gap and of a simulation's end. */

import { expect, test } from "./support/lab.ts";

test("a line that resets shows the sum of its two probabilities as its gap", async ({ lab }) => {
  const states = [...Array(16).keys()];
  const cell = (from: number, to: number) =>
    to === from ? "*" : to === 0 ? "0.1" : to === from + 1 ? "0.8" : "0";
  await lab.open(`matrix=${states.map((from) => states.map((to) => cell(from, to)).join(",")).join(";")}`);
  await lab.expectValue("absolute-gap", 0.9);
});

test("beside a transient state, the pseudo gap is named as the closed class's", async ({ lab, page }) => {
  await lab.open("matrix=0.9,0.1;0,1&spectrum=mixing");
  await lab.expectValue("pseudo-gap", 1);
  await expect(page.getByText("pseudo gap of the closed class")).toBeVisible();
});

test("a finished simulation says why it stopped", async ({ lab, page }) => {
  await lab.open("n=100&estimators=add-one");
  await expect(page.locator("[data-simulation=done]")).toHaveText(/^Simulated to 1% on /, {
    timeout: 60_000,
  });
});
