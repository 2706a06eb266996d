// Rows whose fields are all empty take no place in a block. Their lines are kept, for pairing the rows of two files.
import { RUN_BYTES, RUN_LINE, RUN_OLDER, RUN_ROWS } from './layout';
import { allocate } from './memory';

let newest: usize = 0;

export function newestEmptyRun(): usize {
  return newest;
}

export function forgetEmptyRows(): void {
  newest = 0;
}

export function addEmptyRow(line: i32): void {
  if (!newest || load<i32>(newest, RUN_LINE) + load<i32>(newest, RUN_ROWS) != line) {
    const run = allocate(RUN_BYTES);
    store<usize>(run, newest, RUN_OLDER);
    store<i32>(run, line, RUN_LINE);
    store<i32>(run, 0, RUN_ROWS);
    newest = run;
  }
  store<i32>(newest, load<i32>(newest, RUN_ROWS) + 1, RUN_ROWS);
}
