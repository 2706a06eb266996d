// Users' text as literals. Whatever a name or a level holds, it stays data.

const hex = (character: string, digits: number): string => character.codePointAt(0)!.toString(16).padStart(digits, '0');
const INVISIBLE = /[\p{C}\u2028\u2029]/gu;

/** The same escapes mean the same in Python and R. */
export function scriptText(text: string): string {
  return `"${text.replace(/["\\]/g, '\\$&').replace(INVISIBLE, (character) => `\\U${hex(character, 8)}`)}"`;
}

export function typeScriptText(text: string): string {
  return JSON.stringify(text).replace(INVISIBLE, (character) => `\\u{${hex(character, 4)}}`);
}

export const sqlText = (text: string): string => `'${text.replaceAll("'", "''")}'`;
export const sqlName = (name: string): string => `"${name.replaceAll('"', '""')}"`;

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
