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
const file = { name: "matrix.tsv", mimeType: "text/plain", buffer: Buffer.from(block) };
type Edit = [name: string, edit: (lab: Lab) => Promise<void>, target?: string];
const EDITS: Edit[] = [
  ...CHANGES.map((name): Edit => [name, (lab) => change(lab, name)]),
  ["Add a state", (lab) => lab.button("Add a state").click()],
  ["Type in a cell", (lab) => lab.cell(2, 2).fill("*")],
  ["Paste a whole table", (lab) => paste(lab, lab.cell(1, 1), block), "3 frames"],
  ["Open a whole table", (lab) => lab.page.locator("input[type=file]").setInputFiles(file), "3 frames"],
];

for (const [name, edit, target = ""] of EDITS) {
  test(name, async ({ lab, page }) => {
    await lab.open(`${denseLink(STATES)}&estimators=add-one&n=1e9`);
    await reportLongestTask(
      page,
      `${name}, dense k = ${STATES}`,
      async () => {
        await edit(lab);
        await lab.settled();
        // The address is written after a pause.
        await page.waitForTimeout(500);
      },
      target,
    );
  });
}
