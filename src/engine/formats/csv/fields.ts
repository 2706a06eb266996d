// Users' text as the fields of a CSV.
import { stringify } from 'csv-stringify/sync';
import { readNumber } from '../../table/numbers';

/** Whether a spreadsheet would run it. */
export function isFormula(text: string): boolean {
  return /^\s*[=+\-@＝＋－＠]./s.test(text) && !readNumber(text.trim());
}

/** One line of CSV, without its end. A leading apostrophe keeps a spreadsheet from running a cell as a formula. */
export function csvFields(fields: string[], delimiter: string): string {
  const safe = fields.map((text) => (isFormula(text) ? `'${text}` : text));
  return stringify([safe], { delimiter, eof: false, quoted_match: /[\r\n]/ });
}
