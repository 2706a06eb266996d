// The coefficient table for pasting elsewhere. Names stay text in each format.
import { coefficientCells } from '../../report/coefficient-table';
import type { TableFormat } from '../../report/details';
import { printable } from '../../report/format';
import type { FitResult } from '../../report/result';
import { csvFields } from '../formats/csv/fields';

const LATEX_WORDS: Record<string, string> = {
  '\\': 'textbackslash',
  '~': 'textasciitilde',
  '^': 'textasciicircum',
  '<': 'textless',
  '>': 'textgreater',
  '|': 'textbar',
  '–': 'textendash',
};

function escapeMarkdown(text: string): string {
  return printable(text).replace(/[\\`*_[\]<>|~&$!#@:]|(?<=www)\./g, '\\$&');
}

function escapeLatex(text: string): string {
  // In braces, a [ or a * at the start of a row is not read as an argument of the line break before it.
  return printable(text).replace(/[\\~^<>|–&%$#_{}[\]*]/g, (sign) => {
    if (sign in LATEX_WORDS) return `\\${LATEX_WORDS[sign]}{}`;
    return /[[\]*]/.test(sign) ? `{${sign}}` : `\\${sign}`;
  });
}

export function tableText(result: FitResult, format: TableFormat): string {
  if (format === 'csv')
    return coefficientCells(result, String)
      .map((row) => `${csvFields(row, ',')}\n`)
      .join('');
  const [header, ...rows] = coefficientCells(result);
  if (format === 'markdown') {
    const line = (cells: string[]): string => `| ${cells.join(' | ')} |\n`;
    const [top, ...body] = [header, ...rows].map((row) => line(row.map(escapeMarkdown)));
    return [top, line(header.map((_, j) => (j ? '---:' : ':---'))), ...body].join('');
  }
  const line = (cells: string[]): string => `${cells.map(escapeLatex).join(' & ')} \\\\`;
  return [
    `\\begin{tabular}{l${'r'.repeat(header.length - 1)}}`,
    '\\hline',
    line(header),
    '\\hline',
    ...rows.map(line),
    '\\hline',
    '\\end{tabular}',
    '',
  ].join('\n');
}
