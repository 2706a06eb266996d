import assert from 'node:assert/strict';
import { transformSync } from 'esbuild';
import Papa from 'papaparse';
import { exportCode } from '../../../src/engine/export/code';
import { tableText } from '../../../src/engine/export/tables';
import { assertSamePredictions } from '../../support/exported';
import { column, fitted, scratchFolder, withFit } from '../../support/helpers';
import { ODD_MODELS, ODD_RECORDS, ODD_TRIAL } from '../../support/odd-names';

const { write } = scratchFolder();

describe('exporting', () => {
  for (const [kind, options] of Object.entries(ODD_MODELS)) {
    it(`gives a TypeScript function that predicts as we do: ${kind}`, () =>
      withFit(ODD_TRIAL, options, async ({ assessment }) => {
        const { code } = transformSync(await exportCode('typescript', assessment!.predictor), {
          loader: 'ts',
          format: 'cjs',
        });
        const { predict } = await import(write(`${kind}.cjs`, code));
        await assertSamePredictions(
          assessment!.predictor,
          ODD_RECORDS.map((record) => predict(record)),
        );
        assert.equal(predict({}), null);
      }));
  }

  it('keeps names text in Markdown, CSV and LaTeX', async () => {
    const result = await fitted('=a|b,[c](d)_50%,y\n1,5,2\n2,3,5\n3,9,5\n4,1,9\n');
    assert.match(tableText(result, 'markdown'), /^\| =a\\\|b \| .*\n\| \\\[c\\\]\(d\)\\_50% \|/m);
    assert.match(tableText(result, 'latex'), /^=a\\textbar\{\}b & .*\n\{\[\}c\{\]\}\(d\)\\_50\\% & /m);
    const [, , first] = Papa.parse<string[]>(tableText(result, 'csv')).data;
    assert.deepEqual([first[0], Number(first[1])], ["'=a|b", column(result)[1]]);
  });
});
