/** Runs the QuantEcon script that PEER names, if there is one. */

import { execFileSync } from "node:child_process";

export function askPeer<Answer>(...words: string[]): Answer | undefined {
  const { PEER, PEER_PYTHON } = process.env;
  if (!PEER || !PEER_PYTHON) return undefined;
  return JSON.parse(execFileSync(PEER_PYTHON, [PEER, ...words], { encoding: "utf8" }));
}
