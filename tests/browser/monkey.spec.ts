/** Random use must break nothing, and must leave the page as its link would open it. */

import type { Page } from "@playwright/test";
import { expect, type Lab, test } from "./support/lab.ts";
import { swipe } from "./support/touch.ts";

const ACTIONS = Number(process.env.MONKEY_ACTIONS ?? 400);
const SEED = Number(process.env.MONKEY_SEED ?? 1);
const ACTIONS_PER_CHECK = 200;

test.use({ hasTouch: true });

const KEYS =
  "Tab Enter Escape Space Backspace Delete Home End ArrowLeft ArrowRight ArrowUp ArrowDown PageUp PageDown Control+z Control+y".split(
    " ",
  );
const TYPED = [
  "0",
  "1",
  "*",
  "0.5",
  "1/n",
  "p/2",
  "1/2n",
  "q",
  "1e-300",
  "1e15",
  "-1",
  "9^9^9",
  "",
  "<b>",
  "γ",
  "3",
  "1/log(n)",
];
const PASTED = [
  "0.9\t0.1\n0.2\t0.8",
  "a b a c a NA b b a",
  "ACGTTGCAACGT",
  "1,2\n3",
  "5 5 0\n1 2 3\n0 0 0",
  "# A slide\n\n$x^",
  "\u0000",
];
const SIZES = [
  [1366, 768],
  [1920, 1080],
  [1024, 768],
  [390, 844],
  [683, 384],
];

/** A Lehmer generator: the same seed makes the same choices. */
function generator(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

/** Scrolls to a random control that a user could reach, and gives a random point in it. */
function pointIn(page: Page, selector: string, random: () => number): Promise<number[] | undefined> {
  return page.evaluate(
    ([selector, [which, across, down]]) => {
      const scope =
        document.querySelector(".menu:popover-open") ?? document.querySelector("dialog[open]") ?? document;
      const shown = Array.from(scope.querySelectorAll(selector)).filter((control) =>
        control.checkVisibility(),
      );
      const control = shown[Math.floor(which * shown.length)];
      control?.scrollIntoView({ block: "nearest" });
      const box = control?.getBoundingClientRect();
      return box && [box.x + across * box.width, box.y + down * box.height];
    },
    [selector, [random(), random(), random()]] as const,
  );
}

/** The keys of the address, once it has caught up, but for those that say what is on show. */
async function settings(page: Page): Promise<string[]> {
  await page.waitForSelector("main", { state: "attached" });
  await page.waitForTimeout(400);
  const keys = await page.evaluate(() => location.hash.slice(1).split("&"));
  return keys.filter((key) => !/^(view|slide|deck)=/.test(key));
}

/** A scroll, a hover, a reload or a change of view alters no setting. */
async function expectSettingsKept(page: Page, action: () => Promise<unknown>): Promise<void> {
  // Leaving a box applies what was typed in it.
  await page.evaluate(() => (document.activeElement as HTMLElement | null)?.blur());
  const before = await settings(page);
  await action();
  expect(await settings(page), String(action)).toEqual(before);
}

async function act(page: Page, random: () => number): Promise<void> {
  const pick = <Item>(items: Item[]): Item => items[Math.floor(random() * items.length)];
  const click = async (selector: string, clickCount = 1): Promise<void> => {
    const point = await pointIn(page, selector, random);
    await (point ? page.mouse.click(point[0], point[1], { clickCount }) : page.keyboard.press("Escape"));
  };
  const roll = random();
  if (roll < 0.04) {
    await expectSettingsKept(page, async () => {
      const [x, y] = (await pointIn(page, "canvas, input, table", random)) ?? [0, 0];
      await page.mouse.move(x, y);
      await page.mouse.wheel(0, 300 * (random() - 0.5));
    });
  } else if (roll < 0.07) {
    await expectSettingsKept(page, async () => {
      const [x, y] = (await pointIn(page, ".chart canvas, input, table", random)) ?? [0, 0];
      await swipe(page, [x, y], [x + 10 * random(), y + pick([-120, 120])]);
    });
  } else if (roll < 0.08) {
    await expectSettingsKept(page, () => page.reload());
  } else if (roll < 0.09) {
    await page.evaluate("navigation.canGoBack && void history.back()");
  } else if (roll < 0.42) {
    await click("button, canvas, summary, input[type=checkbox]", roll < 0.14 ? 2 : 1);
  } else if (roll < 0.62) {
    const [x, y] = (await pointIn(page, "input[type=range], canvas, .matrix input", random)) ?? [0, 0];
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + 240 * (random() - 0.5), y + 80 * (random() - 0.5), { steps: 3 });
    await page.mouse.up();
  } else if (roll < 0.72) {
    await page.evaluate(
      ([which, choice]) => {
        const all = document.querySelectorAll("select");
        const select = all[Math.floor(which * all.length)];
        const options = Array.from(select?.options ?? []).filter(
          (option) => !option.hidden && !option.disabled,
        );
        if (options.length === 0) return;
        select.value = options[Math.floor(choice * options.length)].value;
        select.dispatchEvent(new Event("change", { bubbles: true }));
      },
      [random(), random()],
    );
  } else if (roll < 0.8) {
    await click("input[type=text]");
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.type(pick(TYPED));
    await page.keyboard.press("Enter");
  } else if (roll < 0.94) {
    await page.keyboard.press(pick(KEYS));
  } else if (roll < 0.98) {
    await page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.activeElement?.dispatchEvent(
        new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }),
      );
    }, pick(PASTED));
  } else {
    const [width, height] = pick(SIZES);
    await page.evaluate(() => document.fullscreenElement && document.exitFullscreen());
    await page.setViewportSize({ width, height });
  }
}

/** Opened data, the way to read it, and the changes to a slide's figure. */
async function dropWhatNoLinkHolds({ page }: Lab, view: string): Promise<void> {
  // The last view's controls may outlive the click by a moment, so only this view's are tried.
  const name = { Lecture: "Reset", "Your data": "Show the sample" }[view];
  if (!name) return;
  const button = page.getByRole("button", { name, exact: true });
  if (await button.isVisible()) await button.click();
  const unseen = page.getByLabel("Unseen states");
  if (view === "Your data" && (await unseen.isVisible())) {
    await expect(page.locator("main")).toHaveAttribute("aria-busy", "false");
    await unseen.fill("");
    await unseen.press("Enter");
  }
}

/** The slide's claim, the sliders and every exact number. */
function exactState(page: Page): Promise<string[]> {
  return page.evaluate(() => [
    document.querySelector(".claim")?.textContent ?? "",
    ...Array.from(
      document.querySelectorAll("input[type=range]"),
      (slider) => `${slider.ariaLabel} ${slider.ariaValueText}`,
    ),
    ...Array.from(
      document.querySelectorAll("data"),
      (data) => `${data.dataset.quantity} ${data.value}`,
    ).filter((readout) =>
      /^(risk-|bound-|absolute-gap|stationary-[1-9] |floor-|ceiling-|count-|log-loss-)/.test(readout),
    ),
  ]);
}

test(`${ACTIONS} random actions leave the page as a fresh load of its link`, async ({
  lab,
  page,
  context,
}) => {
  test.setTimeout(120_000 + 1000 * ACTIONS);
  const random = generator(SEED);
  page.on("filechooser", () => {});
  await lab.open("view=explore&chain=three-state-sticky&n=1e4&estimators=add-one,cesaro&seed=1&p=0.3");
  for (let done = 1; done <= ACTIONS; done++) {
    await act(page, random);
    expect(await page.locator("body").innerText(), `after action ${done}`).not.toMatch(
      /NaN|has hit a bug|has failed/,
    );
    if (done % ACTIONS_PER_CHECK > 0 && done < ACTIONS) continue;

    for (const view of ["Lecture", "Your data", "Two against three", "Explore"]) {
      await page.evaluate(() => document.fullscreenElement && document.exitFullscreen());
      for (const _ of ["menu", "dialog", "tip"]) await page.keyboard.press("Escape");
      const tab = page.getByRole("navigation", { name: "Views" }).getByRole("button", { name: view });
      await expectSettingsKept(page, () => tab.click());
      await page.waitForSelector("main[aria-busy=false]", { timeout: 100_000 });
      await dropWhatNoLinkHolds(lab, view);
      await page.waitForTimeout(500);
      const fresh = await context.newPage();
      await fresh.goto(page.url());
      for (const each of [page, fresh])
        await each.waitForSelector("main[aria-busy=false]", { timeout: 100_000 });
      expect(await exactState(page), page.url()).toEqual(await exactState(fresh));
      await fresh.close();
    }
  }
});
