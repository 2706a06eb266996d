import type { Mark } from '../table/numbers';
import type { Table } from '../table/table';

export interface ExpectedColumn {
  name: string;
  decimal?: Mark;
  /** Its cells are levels or dates, so that their spelling counts even where they look like numbers. */
  verbatim: boolean;
}

/** How the file was read that a model comes from. It settles only what a new file leaves open. */
export interface Expected {
  columns: ExpectedColumn[];
  delimiter?: string;
  encoding?: string;
  /** 0 where there was no header. */
  headerLine?: number;
}

export const NOTHING_EXPECTED: Expected = { columns: [] };

/** For a test file, which is read before it is known which columns the model has. */
export function expectedLike({ columns, summary, showsMarks }: Table): Expected {
  const { delimiter, encoding, headerLine } = summary;
  const expected = columns.map(({ name, kind, mark }) => ({
    name,
    decimal: showsMarks ? mark : undefined,
    verbatim: kind !== 'number',
  }));
  return { columns: expected, delimiter, encoding, headerLine };
}
