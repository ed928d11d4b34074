/** Serves the built site from a sub-folder, as a course page would. */

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import type { LaunchOptions } from "@playwright/test";
import sirv from "sirv";

const FOLDER = "/course/lab";

export const DIST: string = fileURLToPath(new URL("../../../dist", import.meta.url));

export const chromiumOptions: LaunchOptions = { executablePath: process.env.CHROMIUM || undefined };

export interface Site {
  url: string;
  close: () => void;
}

export async function serveSite(): Promise<Site> {
  const files = sirv(DIST, { dev: true });
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(`${FOLDER}/`)) {
      response.writeHead(404).end();
      return;
    }
    request.url = request.url.slice(FOLDER.length);
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}${FOLDER}/`, close: () => server.close().closeAllConnections() };
}
