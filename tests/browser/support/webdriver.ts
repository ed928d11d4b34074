/** WebKitGTK on a screen of its own, driven by plain WebDriver calls. Playwright cannot drive it. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";
import type { Tab } from "./tab.ts";

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** A folder of settings in which GTK asks pages for reduced motion. */
async function stillSettings(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), "webkit-"));
  for (const toolkit of ["gtk-3.0", "gtk-4.0"]) {
    await mkdir(join(folder, toolkit));
    await writeFile(join(folder, toolkit, "settings.ini"), "[Settings]\ngtk-enable-animations=false\n");
  }
  return folder;
}

export async function launchWebKitGtk(driverPath: string): Promise<Tab> {
  const [port, settings] = [await freePort(), await stillSettings()];
  // In a process group of their own, the screen, the driver and the browser can be ended together.
  const driver = spawn("xvfb-run", ["-a", "-s", "-screen 0 1600x1200x24", driverPath, `--port=${port}`], {
    detached: true,
    stdio: "ignore",
    env: { ...process.env, GDK_BACKEND: "x11", XDG_CONFIG_HOME: settings },
  });
  await once(driver, "spawn");
  const close = async () => {
    if (driver.pid && driver.exitCode === null) process.kill(-driver.pid);
    await rm(settings, { recursive: true, force: true });
  };
  const call = async (path: string, body?: object) => {
    const request = body && { method: "POST", body: JSON.stringify(body) };
    const response = await fetch(`http://127.0.0.1:${port}${path}`, request);
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  };

  let session: string;
  try {
    await expect(() => call("/status")).toPass({ timeout: 60_000 });
    session = `/session/${(await call("/session", { capabilities: {} })).sessionId}`;
  } catch (error) {
    await close();
    throw error;
  }
  const run = (expression: string) =>
    call(`${session}/execute/sync`, { script: `return ${expression}`, args: [] });
  const mouse = (action: object) =>
    call(`${session}/actions`, { actions: [{ type: "pointer", id: "mouse", actions: [action] }] });
  return {
    goto: (url) => call(`${session}/url`, { url }),
    run,
    async resize(width, height) {
      const toolbar = await run("outerHeight - innerHeight");
      await call(`${session}/window/rect`, { x: 0, y: 0, width, height: height + toolbar });
    },
    mouse: {
      move: (x, y) => mouse({ type: "pointerMove", x: Math.round(x), y: Math.round(y) }),
      down: () => mouse({ type: "pointerDown", button: 0 }),
      up: () => mouse({ type: "pointerUp", button: 0 }),
    },
    screenshot: async () => Buffer.from(await call(`${session}/screenshot`), "base64"),
    close,
  };
}
