import assert from 'node:assert/strict';
import manifest from '../../package.json';
import { checkOptions } from '../../src/report/check-options';
import { formatDecimal, formatNumber, formatShort } from '../../src/report/format';
import { DEFAULTS, MODELS, SETTING_NAMES, SOLVERS } from '../../src/report/options';

describe('the settings in the manifest', () => {
  const { properties } = manifest.contributes.configuration;

  it("are the engine's, with its defaults and ranges", () => {
    assert.deepEqual(
      Object.keys(properties).filter((key) => key !== 'fitRegression.crossValidate'),
      SETTING_NAMES.map((name) => `fitRegression.${name}`),
    );
    for (const name of SETTING_NAMES) {
      const {
        type,
        default: initial,
        minimum,
        maximum,
        exclusiveMinimum,
        enum: choices = [],
      } = properties[`fitRegression.${name}`] as Record<string, any>;
      assert.equal(initial ?? undefined, DEFAULTS[name]);
      assert.deepEqual(choices, { model: MODELS, solver: SOLVERS }[name as string] ?? []);
      const accepts = (value: unknown) => {
        try {
          return checkOptions({ [name]: value })[name] === value;
        } catch (error) {
          assert.match(String(error), new RegExp(`^FitError: ${name} must be`));
          return false;
        }
      };
      assert.ok(choices.every(accepts) && !accepts('wrong'), name);
      if (![type].flat().some((each) => ['number', 'integer'].includes(each))) continue;
      // Where the manifest has no bound, the engine must have none either.
      const step = [type].flat().includes('integer') ? 1 : 1e-9;
      const [least, most] = [minimum ?? exclusiveMinimum + step, maximum ?? Number.MAX_VALUE];
      assert.deepEqual([least - step, least, most].map(accepts), [false, true, true], name);
      if (maximum !== undefined) assert.equal(accepts(maximum + step), false, name);
    }
  });
});

describe('numbers', () => {
  it('are rounded for people', () => {
    assert.deepEqual(
      [0, 1.5, -1234.56, 9999.7, 123_456.7, 0.000_123_45, 1.2e-7, 2e12, null].map((x) => formatNumber(x)),
      ['0', '1.500', '-1235', '10000', '123457', '0.0001234', '1.200e-7', '2.000e12', '–'],
    );
    assert.deepEqual(
      [100, 0.1, 2.5e-9, 1e10, 10.5].map((x) => formatShort(x)),
      ['100', '0.1', '2.5e-9', '1e10', '10.5'],
    );
    assert.deepEqual([3.47e-9, 0.347, 12.5].map(formatDecimal), ['0.00000000347', '0.347', '12.5']);
  });
});
