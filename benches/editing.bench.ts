/** Changes to the largest table, which the page makes itself. */

import { change, paste } from "../tests/browser/support/editor.ts";
import { type Lab, test } from "../tests/browser/support/lab.ts";
import { denseLink, denseMatrix, reportLongestTask } from "./support/measure.ts";

const STATES = 127;

const CHANGES = [
  "Rescale rows",
  "Transpose",
  "Make lazy",
  "Make reversible",
  "Draw a random chain",
  "Embed beside a sticky state",
];
const block = denseMatrix(STATES)
  .map((row) => row.join("\t"))
  .join("\n");
const EDITS: [string, (lab: Lab) => Promise<void>][] = [
  ...CHANGES.map((name): [string, (lab: Lab) => Promise<void>] => [name, (lab) => change(lab, name)]),
  ["Add a state", (lab) => lab.button("Add a state").click()],
  ["Type in a cell", (lab) => lab.cell(2, 2).fill("*")],
  ["Paste a whole table", (lab) => paste(lab, lab.cell(1, 1), block)],
];

for (const [name, edit] of EDITS) {
  test(name, async ({ lab, page }) => {
    await lab.open(`${denseLink(STATES)}&estimators=add-one&n=1e9`);
    await reportLongestTask(page, `${name}, dense k = ${STATES}`, async () => {
      await edit(lab);
      await lab.settled();
      // The address is written after a pause.
      await page.waitForTimeout(500);
    });
  });
}
