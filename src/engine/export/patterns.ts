// Regular expressions that exported code reads cells with. They mean the same in JavaScript, Python and R's PCRE.

/** The usual spellings of a number with a decimal point, such as -1.5e3, $1,200.50 and 12 %. */
export const NUMBER = String.raw`^[-+]?[$€£¥]?(?=\.?\d)(\d*|[1-9]\d{0,2}([,' ]\d{3})+)(\.\d*)?([eE][-+]?\d+)? ?[$€£¥%]?$`;

/** What a tool makes a number of. */
export const CONVERTIBLE = String.raw`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,3})?$`;

/** Full-width letters and no-break spaces, which stand for the plain ones. */
export const WIDE = String.raw`[\uff01-\uff5e\u00a0\u202f\u3000]`;

/** Groups: the day, hours, minutes, seconds, and the zone's sign, hours and minutes. */
export const ISO_DATE = String.raw`^([1-9]\d{3}-\d\d-\d\d)(?:[T ]([01]\d|2[0-3]):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))? ?(?:Z|UTC|([-+])(\d\d):?(\d\d)?)?)?$`;

/**
 * Any date of a fitted file, in lower case. Groups: its three parts, hours, minutes, seconds, am or pm, and the zone's
 * sign, hours and minutes.
 */
export const ANY_DATE =
  String.raw`^(\d{1,4}|[a-z]{3,9})[-/. ]{1,2}(\d{1,2}|[a-z]{3,9})[-/., ]{1,2}(\d{1,4})` +
  String.raw`(?:(?:t|,? )(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([ap]m)? ?(?:z|utc|([-+])(\d\d):?(\d\d)?)?)?$`;
