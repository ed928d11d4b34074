import { readFileSync } from "node:fs";
import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { expect, test } from "./support/lab.ts";

const read = (path: string): string => readFileSync(new URL(path, import.meta.url), "utf8");
const SLIDES = read("../../static/lecture.md").match(/^## /gm)?.length ?? 0;
const WEATHER = read("../decks/weather.md");

async function openDeck(page: Page, text: string): Promise<void> {
  const file = { name: "deck.md", mimeType: "text/markdown", buffer: Buffer.from(text) };
  await page.locator("input[type=file]").setInputFiles(file);
}

/** The parts of the page that would have to be scrolled. */
function overflowing(page: Page, selector: string): Promise<string[]> {
  return page
    .locator(selector)
    .evaluateAll((all) =>
      all
        .filter((it) => it.scrollHeight > it.clientHeight + 1 || it.scrollWidth > it.clientWidth + 1)
        .map((it) => it.className || it.tagName),
    );
}

async function expectAccessible(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page })
    .withTags(["wcag2a", "wcag2aa", "wcag21aa", "wcag22aa"])
    .analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`))).toEqual([]);
}

test("a clicker walks every slide, whose controls work and whose Reset restores them", async ({
  lab,
  page,
}) => {
  await lab.open("view=lecture");
  for (let slide = 1; slide <= SLIDES; slide++) {
    await expect(lab.button(`${slide} of ${SLIDES}`)).toBeVisible();
    await expect(page).toHaveURL(new RegExp(slide > 1 ? `slide=${slide}\\b` : "view=lecture"));
    await lab.settled();
    await expect(page.locator("figure :is(canvas, .days, .found-matrix)").first()).toBeVisible();
    for (const slider of await page.locator("figure input[type=range]:visible").all()) {
      const before = (await slider.getAttribute("aria-valuetext")) ?? "";
      await slider.press("ArrowRight");
      await expect(slider).not.toHaveAttribute("aria-valuetext", before);
      await lab.settled();
      await expect(page.getByRole("alert")).toHaveCount(0);
      await lab.button("Reset").click();
      await expect(slider).toHaveAttribute("aria-valuetext", before);
      await slider.focus();
    }
    if (await lab.button("Step").count()) {
      await lab.button("Step").click();
      await expect(lab.button("Play")).toBeVisible();
      const step = await lab.value("step");
      await lab.button("Step").click();
      await expect.poll(() => lab.value("step")).not.toBe(step);
    }
    await page.keyboard.press("PageDown");
  }
  await expect(lab.button("Next slide")).toBeDisabled();
});

test("every slide fits three projectors in large type, with its answer open", async ({ lab, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await lab.open("view=lecture");
  for (let slide = 1; slide <= SLIDES; slide++) {
    await expect(lab.button(`${slide} of ${SLIDES}`)).toBeVisible();
    await expect(page.locator(".answer")).toBeHidden();
    await page.locator(".question summary").click();
    await lab.settled();
    for (const [width, height] of [
      [1024, 768],
      [1366, 768],
      [1920, 1080],
    ] as const) {
      await page.setViewportSize({ width, height });
      const cramped = () => overflowing(page, "html, .prose, .questions, figure, .panel-body");
      await expect.poll(cramped, { message: `slide ${slide} at ${width}`, timeout: 5000 }).toEqual([]);
      const type = await page
        .locator(".prose")
        .evaluate((it) => Number.parseFloat(getComputedStyle(it).fontSize));
      expect(type).toBeGreaterThan(height / 36);
    }
    await page.keyboard.press("ArrowRight");
  }
});

test("on a phone a slide stacks, and nothing scrolls sideways", async ({ lab, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await lab.open("view=lecture");
  for (let slide = 1; slide <= SLIDES; slide++) {
    await expect(lab.button(`${slide} of ${SLIDES}`)).toBeVisible();
    expect(await page.evaluate(() => document.documentElement.scrollWidth), `slide ${slide}`).toBe(390);
    expect(await overflowing(page, ".prose"), `slide ${slide}`).toEqual([]);
    await page.keyboard.press("PageDown");
  }
});

test("the keys and the list move through the deck, and full screen hides the masthead", async ({
  lab,
  page,
}) => {
  await lab.open("view=lecture&slide=3");
  for (const [key, slide] of [
    ["PageUp", 2],
    ["End", SLIDES],
    ["ArrowLeft", SLIDES - 1],
    ["Home", 1],
    ["ArrowLeft", 1],
  ] as const) {
    await page.keyboard.press(key);
    await expect(lab.button(`${slide} of ${SLIDES}`)).toBeVisible();
  }
  await lab.button(`1 of ${SLIDES}`).click();
  await lab.button(/^7\. /).click();
  await expect(page.locator(".claim")).toHaveText("Three states can hide a coin");
  await lab.button("Full screen").click();
  await expect(page.locator(".masthead")).toBeHidden();
  await lab.button("Full screen").click();
  await expect(page.locator(".masthead")).toBeVisible();
  await lab.open("view=lecture&slide=99");
  await expect(page.getByRole("alert")).toContainText(`the last is slide ${SLIDES}`);
});

test("even bets lose log 2 a round, and the end of the game shows the truth's score", async ({
  lab,
  page,
}) => {
  await lab.open("view=lecture");
  await expectAccessible(page);
  for (let round = 1; round <= 20; round++) {
    await expect(page.getByText(`Round ${round} of 20`)).toBeVisible();
    await lab.button("50%").click();
  }
  await expect(lab.readout("game-truth")).toBeVisible();
  await lab.expectValue("game-you", 20 * Math.LN2);
  await lab.button("New game").click();
  await expect(lab.readout("game-you")).toHaveAttribute("value", "0");
});

test("a slide leaves the user's chain alone until it is opened in Explore", async ({ lab, page }) => {
  await lab.open("view=lecture&slide=4&matrix=*,0.2;0.3,*");
  await lab.type("g", "0.25");
  await lab.button("Explore").click();
  await lab.expectValue("absolute-gap", 0.5);
  await lab.button("Lecture").click();
  await lab.type("g", "0.25");
  await lab.button("Open in Explore").click();
  await lab.expectValue("absolute-gap", 0.25);
  await lab.button("Lecture").click();
  await expect(lab.button(`4 of ${SLIDES}`)).toBeVisible();
  await page.emulateMedia({ colorScheme: "dark" });
  await lab.settled();
  await expectAccessible(page);
});

test("a second deck opens, keeps its HTML as text, and survives a reload", async ({ lab, page }) => {
  await lab.open();
  await openDeck(page, `\uFEFF${WEATHER.replaceAll("\n", "\r\n")}`);
  await expect(page.locator(".prose")).toContainText("<b>HTML</b> stays text");
  await expect(page.locator(".prose math").last()).toContainText("<b>bold</b>");
  await expect(page.locator(".prose b")).toHaveCount(0);
  await lab.button("Next slide").click();
  await expect(page).toHaveURL(/slide=2/);
  await page.reload();
  await lab.expectValue("absolute-gap", 0.4);
  await lab.button("Close this deck").click();
  await expect(lab.button(`1 of ${SLIDES}`)).toBeVisible();
});

test("formulas that nest as deeply as their length allows are set", async ({ lab, page }) => {
  const formulas = [`${"{".repeat(495)}x${"}".repeat(495)}`, `${"x^{".repeat(249)}y${"}".repeat(249)}`];
  await lab.open();
  await openDeck(page, `# Deep\n\n${formulas.map((formula) => `$${formula}$`).join("\n\n")}\n`);
  await expect(page.locator(".prose math")).toHaveCount(2);
  await expect(page.locator(".prose math").last()).toHaveText(/^x{249}y$/);
});

test("a deck with a flaw opens whole, under a message that can be put away", async ({ lab, page }) => {
  await lab.open();
  await openDeck(page, "# One\n\nIt takes $1/g steps.\n\n[A table](#matrix=0.5,0.2;0.5,0.5&show=matrix)");
  const message = page.locator(".lecture > .troubles [role=alert]");
  await expect(message).toContainText(/line 3: .*never closed.*line 5: .*not a chain/);
  await expect(page.locator(".prose")).toContainText("It takes $1/g steps.");
  await lab.button("Go on with the deck as it is").click();
  await expect(message).toHaveCount(0);
});

test("a broken deck names its slide, and a huge one the limit", async ({ lab, page }) => {
  await lab.open();
  await openDeck(page, WEATHER.replace("p=0.1", "p=lots"));
  await expect(page.getByRole("alert")).toContainText(/Slide 2 \(“Rain is sticky”\), line 12: .*p is “lots”/);
  await lab.button("Back to the built-in lecture").click();
  await expect(lab.button(`1 of ${SLIDES}`)).toBeVisible();
  await openDeck(page, WEATHER.repeat(400));
  await expect(page.getByRole("alert")).toContainText("100 kB");
});

test("Share copies a link that opens the same numbers, and says where it works", async ({ lab, page }) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await lab.open("matrix=*,p;0.3,*&p=0.2");
  await lab.button("Share").click();
  await expect(page.getByRole("link", { name: /offline/ })).toHaveAttribute("href", "markov-risk-lab.html");
  await lab.button("Copy the link").click();
  await expect(page.getByRole("dialog")).toContainText(/Copied\..*works only on this computer/);
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await page.goto("about:blank");
  await page.goto(link);
  await lab.expectValue("absolute-gap", 0.5);
});

test("a refused clipboard still shows the slide's text, which opens as a deck", async ({ lab, page }) => {
  await lab.open("chain=lazy-2&g=0.125");
  await page.evaluate(() => {
    navigator.clipboard.writeText = () => Promise.reject(new Error("refused"));
  });
  await lab.button("Share").click();
  await lab.button("Copy this view as a slide").click();
  await expect(page.getByRole("dialog")).toContainText("refused the clipboard");
  await page.getByRole("dialog").getByLabel("Spectral gap").check();
  await expectAccessible(page);
  const text = await page.getByLabel("Text to copy").inputValue();
  await lab.open();
  await openDeck(page, text);
  await expect(page.locator(".claim")).toHaveText("Lazy, two states");
  await lab.expectValue("absolute-gap", 0.125);
});

test("a chain too large for a link is offered as a file", async ({ lab, page }) => {
  const row = ["*", ...Array(127).fill(`0.00${"1".repeat(70)}`)];
  const chain = {
    format: "markov-risk-lab",
    version: 1,
    states: row.map((_, i) => `${i + 1}`),
    matrix: row.map(() => row),
  };
  await lab.open("view=lecture");
  const file = { name: "big.json", mimeType: "application/json", buffer: Buffer.from(JSON.stringify(chain)) };
  await page.locator("input[type=file]").setInputFiles(file);
  await expect(page.locator(".explore")).toBeVisible();
  await lab.button("Share").click();
  await lab.button("Copy the link").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("1 MB");
  const saved = page.waitForEvent("download");
  await page.getByRole("dialog").getByRole("button", { name: "Save the file" }).click();
  expect(JSON.parse(readFileSync(await (await saved).path(), "utf8")).matrix).toEqual(chain.matrix);
});

test("an iframe from Share shows only the chosen parts, works, and fits its frame", async ({ lab, page }) => {
  await lab.open("chain=lazy-2&g=0.125");
  await lab.button("Share").click();
  await lab.button("Embed in a page").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Spectral gap").check();
  await dialog.getByLabel("Slider g", { exact: true }).check();
  await dialog.getByLabel("Risk against n").uncheck();
  await dialog.getByLabel("All the chain’s sliders").uncheck();
  const body = `<!doctype html><link rel="icon" href="data:,"><div style="width: 640px">${await page.getByLabel("Text to copy").inputValue()}</div>`;
  await page.route("**/notes.html", (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto(`${lab.url}notes.html`);

  const frame = page.frameLocator("iframe");
  const gap = frame.locator("[data-quantity=absolute-gap]");
  await expect(gap).toHaveText("0.125000");
  await expect(frame.locator(".masthead")).toHaveCount(0);
  await expect(frame.locator(".panel")).toHaveCount(1);
  await expect(frame.getByRole("slider")).toHaveCount(1);
  await frame.getByLabel("Value of g").fill("0.5");
  await frame.getByLabel("Value of g").press("Enter");
  await expect(gap).toHaveText("0.500000");
  const sizes = await frame
    .locator("html, .embed")
    .evaluateAll((all) => all.flatMap((it) => [it.scrollWidth, it.scrollHeight]));
  expect(sizes).toEqual([640, 560, 640, 560]);
});
