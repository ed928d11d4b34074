/** A page that cannot work says so, and says what to do. */

import type { Route } from "@playwright/test";
import { expect, test } from "./support/lab.ts";

const LINK = "chain=lazy-2&g=0.25&estimators=add-one";
const BINDINGS = /app-\w+\.js/;

test("a worker that crashes is replaced, and its work is done again", async ({ lab, page, complaints }) => {
  await lab.open(LINK);
  const crashed = page.workers();
  for (const worker of crashed) {
    await worker.evaluate(() => {
      self.postMessage = () => {
        throw new Error("a crash");
      };
    });
  }
  await lab.type("g", "0.5");
  await lab.expectValue("absolute-gap", 0.5);
  await lab.simulated();
  expect(page.workers().some((worker) => !crashed.includes(worker))).toBe(true);
  await expect(page.getByRole("alert")).toHaveCount(0);
  complaints.length = 0;
});

test("a worker that falls silent is replaced", async ({ lab, page }) => {
  // This clock numbers its frames past 32 bits, so playback could not cancel one.
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.clock.install();
  await lab.open(LINK);
  for (const worker of page.workers()) await worker.evaluate(() => setTimeout(() => self.close()));
  await expect.poll(() => page.workers().length).toBe(0);
  await lab.type("g", "0.5");
  await expect(page.locator("main")).toHaveAttribute("aria-busy", "true");
  await page.clock.fastForward(31_000);
  await lab.expectValue("absolute-gap", 0.5);
});

test("a worker that cannot load is reported, and the next change tries again", async ({
  lab,
  page,
  context,
  complaints,
}) => {
  // The page itself is the first to ask.
  let requests = 0;
  await context.route(BINDINGS, (route) => (requests++ ? route.abort() : route.continue()));
  await page.goto(`${lab.url}#${LINK}`);
  await expect(page.getByRole("alert")).toContainText("Reload the page");
  await expect(page.locator("data")).toHaveCount(0);
  await context.unroute(BINDINGS);
  await lab.type("g", "0.5");
  await lab.expectValue("absolute-gap", 0.5);
  await expect(page.getByRole("alert")).toHaveCount(0);
  complaints.length = 0;
});

test("workers run the page's own module, so no cache can give them another", async ({ lab, context }) => {
  let downloads = 0;
  await context.route(/\.wasm/, (route) => (downloads++ ? route.abort() : route.continue()));
  await lab.open(LINK);
  await lab.expectValue("absolute-gap", 0.25);
  await lab.simulated();
  expect(downloads).toBe(1);
});

test("a panic shows a message, removes the results and keeps the link", async ({ lab, page, complaints }) => {
  await lab.open(LINK);
  await lab.type("g", "0.5");
  await lab.settled();
  await page.evaluate(() => {
    crypto.getRandomValues = () => {
      throw new Error("no entropy");
    };
  });
  await lab.button("New run").click();
  await expect(page.getByRole("alert")).toContainText("has hit a bug");
  await expect(page.locator("data")).toHaveCount(0);
  await page.reload();
  await lab.expectValue("absolute-gap", 0.5);
  complaints.length = 0;
});

test("without WebAssembly the page says so", async ({ lab, page, complaints }) => {
  await page.addInitScript(() => Reflect.deleteProperty(globalThis, "WebAssembly"));
  await page.goto(lab.url);
  await expect(page.getByText("WebAssembly turned on")).toBeVisible();
  complaints.length = 0;
});

for (const [fault, file, answer] of [
  ["a dropped connection", /\.wasm/, (route: Route) => route.abort()],
  ["a missing module", /\.wasm/, (route: Route) => route.fulfill({ status: 404 })],
  ["a login page in the module's place", /\.wasm/, (route: Route) => route.fulfill({ body: "<html>" })],
  ["a missing script", BINDINGS, (route: Route) => route.abort()],
] as const) {
  test(`${fault} is called a failed download, and the browser is not blamed`, async ({
    lab,
    page,
    complaints,
  }) => {
    await page.route(file, answer);
    await page.goto(lab.url);
    await expect(page.getByRole("alert")).toContainText("could not be downloaded");
    expect(await page.locator("body").innerText()).not.toMatch(/browser|loading/);
    await page.unroute(file);
    await page.reload();
    await lab.settled();
    complaints.length = 0;
  });
}

test.describe(() => {
  test.use({ javaScriptEnabled: false });

  test("without scripts the page says so", async ({ lab, page, complaints }) => {
    await page.goto(lab.url);
    await expect(page.locator("noscript p")).toBeVisible();
    complaints.length = 0;
  });
});

test("a page that is paused and has converged sends its workers nothing", async ({ lab, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.addInitScript(() => {
    const count = <Method extends (...values: never[]) => unknown>(method: Method): Method =>
      new Proxy(method, {
        apply: (...call) => {
          document.documentElement.dataset.calls = String(
            Number(document.documentElement.dataset.calls ?? 0) + 1,
          );
          return Reflect.apply(...call);
        },
      });
    Worker.prototype.postMessage = count(Worker.prototype.postMessage);
    window.requestAnimationFrame = count(window.requestAnimationFrame);
  });
  await lab.open("matrix=0,1;1,0&n=100&estimators=add-one");
  await lab.simulated();
  await expect(lab.button("Play")).toBeVisible();
  const calls = () => page.locator("html").getAttribute("data-calls");
  await expect(async () => {
    const before = await calls();
    await page.waitForTimeout(2000);
    expect(await calls()).toBe(before);
  }).toPass({ timeout: 60_000 });
  expect(Number(await calls())).toBeGreaterThan(0);
});

for (const [view, link, results] of [
  ["Explore", LINK, ".risk-table .panel-body"],
  ["Two against three", "view=gap&figure=k", ".verdict, .bounds-table"],
] as const) {
  test(`results that are late in ${view} are dimmed until they come`, async ({ lab, page }) => {
    await lab.open(link);
    const shown = await page.locator(results).all();
    expect(shown).toHaveLength(results.split(",").length);
    const release = await lab.holdWorkers();
    await lab.type("n", "4321");
    for (const result of shown) await expect(result).toHaveCSS("opacity", "0.3");
    await release();
    for (const result of shown) await expect(result).toHaveCSS("opacity", "1");
  });
}

for (const [view, link] of [
  ["Explore", "n=1e9"],
  ["a slide", "view=lecture&slide=6"],
] as const) {
  test(`a slider in ${view} makes the page busy even while its render is put off`, async ({ lab, page }) => {
    await page.emulateMedia({ reducedMotion: "reduce" });
    await lab.open(link);
    const busy = await page
      .getByRole("slider")
      .first()
      .evaluate(async (slider: HTMLInputElement) => {
        // With a clock that races, Yew hands the browser a turn at its first opportunity.
        const now = Date.now;
        let skippedMs = 0;
        Date.now = () => {
          skippedMs += 100;
          return now() + skippedMs;
        };
        const nextTurn = new Promise((done) => setTimeout(done));
        slider.stepUp();
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        await nextTurn;
        Date.now = now;
        return slider.closest("main")?.ariaBusy;
      });
    expect(busy).toBe("true");
    await lab.settled();
  });
}
