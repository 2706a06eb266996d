// How the kernels lay out memory. Both AssemblyScript and TypeScript import this file.

/** Rows in a block. A power of two would put every column of a row into the same cache set. */
export const BLOCK_ROWS = 264;
/** Bytes from one column of a block to the next. */
export const COLUMN_BYTES = BLOCK_ROWS * 8;

// A block starts with the line and the group of each row. Its columns follow.
export const BLOCK_LINES = 0;
export const BLOCK_GROUPS = BLOCK_ROWS * 4;
export const BLOCK_CELLS = 1344;

/** The group of a row that no pass uses. */
export const LEFT_OUT = 255;

// A cell that holds no number is a NaN whose low half points at one of these records, or is 0 if it is empty.
export const TEXT_VALUE = 0;
export const TEXT_OLDER = 8;
export const TEXT_CHAIN = 12;
export const TEXT_COLUMN = 16;
export const TEXT_LENGTH = 20;
export const TEXT_COUNT = 24;
export const TEXT_LINE = 28;
export const TEXT_HASH = 32;
export const TEXT_BYTES = 36;
/** Set in a text's length when its quotes are doubled. */
export const ESCAPED = 1 << 30;

// Why the scanner stopped.
export const SCAN_OK = 0;
export const SCAN_OPEN_QUOTE = 1;
export const SCAN_BROKEN_QUOTE = 2;
export const SCAN_EXTRA_FIELD = 3;

/** Slots in a cell map. Each is a cell and the number that belongs to it; their count follows the last. */
export const MAP_BITS = 13;
export const MAP_SLOTS = 1 << MAP_BITS;
export const MAP_BYTES = MAP_SLOTS * 16 + 16;
