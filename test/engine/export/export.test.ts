import assert from 'node:assert/strict';
import Papa from 'papaparse';
import { tableText } from '../../../src/engine/export/tables';
import { column, fitted } from '../../support/helpers';

describe('exporting', () => {
  it('keeps names text in Markdown, CSV and LaTeX', async () => {
    const result = await fitted('=a|b,[c](d)_50%,y\n1,5,2\n2,3,5\n3,9,5\n4,1,9\n');
    assert.match(tableText(result, 'markdown'), /^\| =a\\\|b \| .*\n\| \\\[c\\\]\(d\)\\_50% \|/m);
    assert.match(tableText(result, 'latex'), /^=a\\textbar\{\}b & .*\n\{\[\}c\{\]\}\(d\)\\_50\\% & /m);
    const [, , first] = Papa.parse<string[]>(tableText(result, 'csv')).data;
    assert.deepEqual([first[0], Number(first[1])], ["'=a|b", column(result)[1]]);
  });
});
