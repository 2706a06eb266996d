import assert from 'node:assert/strict';
import manifest from '../../package.json';
import { formatDecimal, formatNumber, formatShort } from '../../src/report/format';
import { checkOptions, DEFAULTS, SETTING_NAMES } from '../../src/report/options';

describe('the settings in the manifest', () => {
  const { properties } = manifest.contributes.configuration;

  it("are the engine's, with its defaults and ranges", () => {
    assert.deepEqual(
      Object.keys(properties),
      SETTING_NAMES.map((name) => `fitRegression.${name}`),
    );
    for (const name of SETTING_NAMES) {
      const {
        default: initial,
        minimum,
        maximum,
        exclusiveMinimum,
        enum: choices = [],
      } = properties[`fitRegression.${name}`] as Record<string, any>;
      assert.equal(initial ?? undefined, DEFAULTS[name]);
      for (const value of [minimum, maximum, ...choices]) checkOptions({ [name]: value });
      for (const value of [minimum - 1, maximum + 1, exclusiveMinimum, 'wrong'].filter((each) => each !== undefined)) {
        assert.throws(() => checkOptions({ [name]: value }), new RegExp(`^FitError: ${name} must be`));
      }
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
