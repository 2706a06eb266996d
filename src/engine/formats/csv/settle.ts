// The head of a file only suggests its encoding, its decimal marks and its columns' kinds. This scans until all its cells
// agree with them.
import type { ReadOptions } from '../../../report/options';
import type { Notice } from '../../../report/problem';
import type { Conversion } from '../../kernels/tokenizer';
import { joinEvidence, majorityOf, type Evidence } from '../../table/evidence';
import type { Mark } from '../../table/numbers';
import type { Survey } from '../../table/survey';
import type { Expected } from '../expected';
import type { Text } from '../text';
import { dialectNotices, findDialect, type Dialect } from './dialect';
import { decideMarks, thousandsNotices, type Marks } from './marks';

export interface Attempt {
  dialect: Dialect;
  /** What the scanner converts on the way. */
  conversions: Conversion[];
  /** By which the texts that it leaves are judged. */
  marks: Marks;
}

export interface Settled extends Attempt {
  surveys: Survey[];
  /** Whether the marks rest on anything but custom. */
  showsMarks: boolean;
  notices: Notice[];
}

export interface Scanning {
  /** Reads the whole file. */
  scan(attempt: Attempt): Promise<Survey[]>;
  /** Whether a column's numbers must be scanned again as texts. */
  needsSpellings?(survey: Survey): boolean;
}

/** One scan may change the marks, and the next the kinds. After a third there is nothing left to learn. */
const MOST_SCANS = 3;

const isMark = (conversion: Conversion): conversion is Mark => conversion === '.' || conversion === ',';

/** Cells that the scanner has converted have no vote, so those of the head stand for them. */
function markEvidence({ dialect, conversions }: Attempt, surveys: Survey[]): Evidence<Mark>[] {
  return surveys.map(({ marks }, j) => (isMark(conversions[j]) ? joinEvidence(dialect.marks[j], marks) : marks));
}

/** A column that was converted in doubt is scanned again without a mark, so that every cell gets a vote. */
function checkedConversion(conversion: Conversion, mark: Mark | undefined, evidence: Evidence<Mark>): Conversion {
  if (!isMark(conversion)) return conversion;
  const contested = evidence.only[conversion === '.' ? ',' : '.'].count > 0;
  return conversion === mark && !contested ? conversion : 'whole';
}

/** An ordinary file needs one scan. */
export async function settle(
  text: Text,
  options: ReadOptions,
  expected: Expected,
  scanning: Scanning,
): Promise<Settled> {
  const dialect = findDialect(text.source, options, expected);
  const { decimal } = options;
  const decide = (evidence: Evidence<Mark>[]): Marks =>
    decimal ? evidence.map(() => decimal) : decideMarks(evidence, dialect, expected.delimiter);
  const headMarks = decide(dialect.marks);
  let attempt: Attempt = {
    dialect,
    marks: headMarks,
    conversions: headMarks.map((mark, j) => (dialect.verbatim[j] ? 'verbatim' : (mark ?? 'whole'))),
  };
  for (let scans = 1; ; scans++) {
    const surveys = await scanning.scan(attempt);
    if (surveys.some((survey) => survey.notUtf8) && (await text.decode()))
      return settle(text, options, expected, scanning);

    const evidence = markEvidence(attempt, surveys);
    const marks = decide(evidence);
    const conversions = attempt.conversions.map((conversion, j) => {
      if (scanning.needsSpellings?.(surveys[j])) return 'verbatim';
      return decimal ? conversion : checkedConversion(conversion, marks[j], evidence[j]);
    });
    const before = attempt;
    const agreed = marks.every(
      (mark, j) => (mark ?? '.') === (before.marks[j] ?? '.') && conversions[j] === before.conversions[j],
    );
    if (agreed || scans === MOST_SCANS) {
      const showsMarks = Boolean(decimal) || evidence.some((each) => majorityOf(each) ?? each.ambiguous.first);
      const notices = [...dialectNotices(dialect), ...(decimal ? [] : thousandsNotices(evidence, dialect, marks))];
      return { ...attempt, marks: agreed ? marks : attempt.marks, surveys, showsMarks, notices };
    }
    attempt = { dialect, marks, conversions };
  }
}
