/** Past one of these the product refuses, and says what to do. docs/reading-files.md lists them. */
export const LIMITS = {
  rowBytes: 16 * 2 ** 20,
  unpackedBytes: 4 * 2 ** 30,
  npyBytes: 2 ** 30,
  columns: 20_000,
  levels: 2_000,
  classes: 100,
  parameters: 5_000,
  /** The share of the machine's memory that one table may take, and of what is free on Linux. */
  memoryShare: 0.5,
  freeMemoryShare: 0.8,
} as const;
