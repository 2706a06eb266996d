// Dates, as days since 1970-01-01.
import type { Options } from '../../report/options';

/** Which of 03/04/2026's first two parts is the day. */
export type DateOrder = NonNullable<Options['dateOrder']>;

const DAY = 86_400_000;
const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const DATE =
  /^(\d{1,4}|[a-z]{3,9})[-/. ]{1,2}(\d{1,2}|[a-z]{3,9})[-/., ]{1,2}(\d{1,4})(?:(?:T|,? )(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([ap]m)? ?(?:Z|UTC|([+-]\d\d):?(\d\d)?)?)?$/i;

/** For a part of a date, which is all digits or all letters. */
const isDigits = (part: string): boolean => part.charCodeAt(0) <= 57;

function monthOf(text: string): number {
  return isDigits(text) ? Number(text) : MONTHS.findIndex((month) => month.startsWith(text.toLowerCase())) + 1;
}

function daysOf(yearText: string, monthText: string, dayText: string): number {
  if (yearText.length !== 2 && yearText.length !== 4) return NaN;
  const short = Number(yearText);
  const year = yearText.length === 4 ? short : short + (short < 69 ? 2000 : 1900);
  const month = monthOf(monthText) - 1;
  const day = Number(dayText);
  if (month < 0 || month > 11 || !(day >= 1) || dayText.length > 2) return NaN;
  const time = Date.UTC(year, month, day);
  return day <= 28 || time < Date.UTC(year, month + 1, 1) ? time / DAY : NaN;
}

/** The days under each order; NaN under one that gives no date. A time without a zone counts as UTC. */
export function readDate(text: string): Record<DateOrder, number> | undefined {
  const parts = DATE.exec(text);
  if (!parts) return undefined;
  const [, a, b, c, hours = '0', minutes = '0', seconds = '0', half, zoneHours = '0', zoneMinutes = '0'] = parts;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  const zone = Number(zoneHours) * 60 + Number(zoneMinutes) * (zoneHours.startsWith('-') ? -1 : 1);
  const time = ((hour * 60 + Number(minutes) - zone) * 60 + Number(seconds)) / 86_400;
  const yearFirst = a.length === 4 && isDigits(a);
  let dayFirst = yearFirst ? daysOf(a, b, c) : daysOf(c, b, a);
  let monthFirst = yearFirst ? dayFirst : daysOf(c, a, b);
  if (!isDigits(a) || !isDigits(b)) dayFirst = monthFirst = Number.isNaN(dayFirst) ? monthFirst : dayFirst;
  if (Number.isNaN(dayFirst) && Number.isNaN(monthFirst)) return undefined;
  return { 'day-first': dayFirst + time, 'month-first': monthFirst + time };
}

export function formatDate(days: number): string {
  return new Date(Math.round(days * DAY)).toISOString().replace(/(T00:00:00)?\.000Z$/, '');
}
