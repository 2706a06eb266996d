// The head of a file only suggests its encoding and decimal marks. This scans until all its cells agree with them.
import type { ReadOptions } from '../../report/options';
import type { Mark } from './cells';
import { findDialect, type Dialect } from './dialect';
import { decideMarks, joinEvidence } from './evidence';
import type { Survey } from './survey';
import type { Text } from './text';

export type Marks = (Mark | undefined)[];

export interface Settled {
  dialect: Dialect;
  marks: Marks;
  surveys: Survey[];
}

export function commonMark(marks: Marks): Mark {
  return marks.filter((mark) => mark === ',').length > marks.length / 2 ? ',' : '.';
}

/**
 * `scan` reads the whole file. It converts cells on the way by `scanMarks`, and judges the texts left by `marks`.
 * An ordinary file needs one scan.
 */
export async function settle(
  text: Text,
  options: ReadOptions,
  scan: (dialect: Dialect, scanMarks: Marks, marks: Marks) => Promise<Survey[]>,
): Promise<Settled> {
  const dialect = findDialect(text.source, options);
  const { decimal } = options;
  let marks = decimal ? dialect.marks.map(() => decimal) : decideMarks(dialect.marks, dialect.delimiter);
  // A column that the scanner converted in doubt is scanned again without a mark, so that every cell gets a vote.
  let scanMarks = marks;
  for (let round = 0; ; round++) {
    const surveys = await scan(dialect, scanMarks, marks);
    if (surveys.some((survey) => survey.notUtf8) && (await text.decode())) return settle(text, options, scan);
    if (decimal || round === 2) return { dialect, marks, surveys };

    const seen = scanMarks;
    const evidence = dialect.marks.map((head, j) =>
      seen[j] ? joinEvidence(head, surveys[j].marks) : surveys[j].marks,
    );
    const decided = decideMarks(evidence, dialect.delimiter);
    const contested = (j: number): boolean => evidence[j][seen[j] === '.' ? 'second' : 'first'] > 0;
    scanMarks = seen.map((mark, j) => (mark && (mark !== decided[j] || contested(j)) ? undefined : mark));
    const agreed = decided.every((mark, j) => (mark ?? '.') === (marks[j] ?? '.') && scanMarks[j] === seen[j]);
    marks = decided;
    if (agreed) return { dialect, marks, surveys };
  }
}
