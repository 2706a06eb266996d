// How the kernels lay out memory. Both AssemblyScript and TypeScript import this file.

/** Rows in a block. A power of two would put every column of a row into the same cache set. */
export const BLOCK_ROWS = 264;
/** Bytes from one column of a block to the next. */
export const COLUMN_BYTES = BLOCK_ROWS * 8;

// A block starts with the line of each row. Its columns follow, from the next cache line on.
export const BLOCK_LINES = 0;
export const BLOCK_CELLS = 1088;

// A run of rows whose fields are all empty: the run before it, its first line and its number of rows.
export const RUN_OLDER = 0;
export const RUN_LINE = 4;
export const RUN_ROWS = 8;
export const RUN_BYTES = 12;

/** The group of a row that no pass uses. */
export const LEFT_OUT = 255;

/** In place of a column's decimal mark: keep every cell as a text. */
export const VERBATIM = 0;

// A cell that holds no number is a NaN whose low half points at one of these records, or is 0 if it is empty.
// The record starts with the text's value as a number, and as a date in either order. Each is NaN where it has none.
export const TEXT_NUMBER = 0;
export const TEXT_DAY_FIRST = 8;
export const TEXT_MONTH_FIRST = 16;
export const TEXT_OLDER = 24;
export const TEXT_CHAIN = 28;
export const TEXT_COLUMN = 32;
export const TEXT_LENGTH = 36;
export const TEXT_COUNT = 40;
export const TEXT_LINE = 44;
export const TEXT_HASH = 48;
export const TEXT_BYTES = 52;
/** Set in a text's length when its quotes are doubled. */
export const ESCAPED = 1 << 30;

// Why the scanner stopped.
export const SCAN_OK = 0;
export const SCAN_OPEN_QUOTE = 1;
export const SCAN_BROKEN_QUOTE = 2;
export const SCAN_EXTRA_FIELD = 3;

// A cell map has 2^bits slots, each a cell and the number that belongs to it.
export const MAP_BITS = 0;
export const MAP_SIZE = 4;
export const MAP_SLOTS = 16;
export const SLOT_BYTES = 16;
