// Users' text as literals. Whatever a name or a level holds, it stays data.
import { printable } from '../../report/format';

const hex = (character: string, digits: number): string => character.codePointAt(0)!.toString(16).padStart(digits, '0');
const INVISIBLE = /[\p{C}\u2028\u2029]/gu;

/** The same escapes mean the same in Python and R. */
export function scriptText(text: string): string {
  return `"${text.replace(/["\\]/g, '\\$&').replace(INVISIBLE, (character) => `\\U${hex(character, 8)}`)}"`;
}

export function typeScriptText(text: string): string {
  return JSON.stringify(text).replace(INVISIBLE, (character) => `\\u{${hex(character, 4)}}`);
}

const quoted = (text: string): string => `'${text.replaceAll("'", "''")}'`;

/** SQL's texts have no escapes, and JSON is the only way to a control character that both databases have. */
export function sqlText(text: string): string {
  // PostgreSQL fails on a zero byte, and no cell of it can hold one.
  if (text.includes('\0')) return 'NULL';
  return printable(text) === text ? quoted(text) : `(JSON(${quoted(printable(JSON.stringify([text])))}) ->> 0)`;
}

/** A name has no escapes at all. Line breaks and tabs are common in headers, and drive no terminal. */
const visibleName = (name: string): string => name.replace(/[^\n\t]+/g, printable);

export const isWritableName = (name: string): boolean => visibleName(name) === name;
export const sqlName = (name: string): string => `"${visibleName(name).replaceAll('"', '""')}"`;

/** With a point or an exponent, so that SQL does no integer arithmetic, and in brackets if negative. */
export function numeral(value: number): string {
  const text = Number.isInteger(value) && Math.abs(value) < 1e21 ? `${value}.0` : String(value);
  return value < 0 ? `(${text})` : text;
}

/** Items in lines of a readable length. */
export function wrapped(items: string[], indent: string): string {
  const lines = [''];
  for (const item of items) {
    if (lines.at(-1)!.length + item.length > 100) lines.push('');
    lines[lines.length - 1] += `${item}, `;
  }
  return lines
    .map((line) => line.trimEnd())
    .join(`\n${indent}`)
    .slice(0, -1);
}
