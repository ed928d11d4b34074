/** Prints what the benchmarks report as one Markdown table. */

import { availableParallelism, cpus } from "node:os";
import type { Reporter, TestCase, TestResult } from "@playwright/test/reporter";

export default class TableReporter implements Reporter {
  onBegin(): void {
    console.log(`${cpus()[0].model}, ${availableParallelism()} cores\n`);
    console.log("| Work | Measured | Target |\n|---|---|---|");
  }

  onStdOut(chunk: string | Buffer): void {
    process.stdout.write(chunk);
  }

  onTestEnd(test: TestCase, result: TestResult): void {
    if (result.error) console.error(`${test.title} failed: ${result.error.stack}`);
  }
}
