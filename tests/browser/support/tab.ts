/** The little that a test can ask of every engine, whichever driver is behind it. */
export interface Tab {
  goto(url: string): Promise<unknown>;
  /** The value of a JavaScript expression in the page. */
  run(expression: string): Promise<unknown>;
  resize(width: number, height: number): Promise<void>;
  mouse: { move(x: number, y: number): Promise<void>; down(): Promise<void>; up(): Promise<void> };
  screenshot(): Promise<Uint8Array>;
  /** What the page has thrown, if the driver tells. */
  errors?: unknown[];
  /** Ends the whole browser. */
  close(): Promise<void>;
}
