// JSON as people write it: with comments and trailing commas, and with mistakes that need a line number.
import { getNodeValue, parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';
import { quote } from './format';
import { FitError } from './problem';

const BACKSLASH = 'a backslash starts no escape. Write paths with forward slashes';
const OPEN_STRING = 'a closing quote is missing';
const MISTAKES: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: 'names and texts need double quotes',
  InvalidNumberFormat: 'a number is malformed',
  PropertyNameExpected: 'a key in double quotes is missing',
  ValueExpected: 'a value is missing',
  ColonExpected: 'a colon is missing',
  CommaExpected: 'a comma is missing before this',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  EndOfFileExpected: 'there is more after the end',
  UnexpectedEndOfComment: 'a comment is not closed',
  UnexpectedEndOfString: OPEN_STRING,
  InvalidEscapeCharacter: BACKSLASH,
  InvalidUnicode: BACKSLASH,
};

/** The second of two keys that are the same, which would silently overrule the first. */
function repeatedKey({ type, children = [] }: Node): Node | undefined {
  const seen = new Set<unknown>();
  for (const child of children) {
    const key = type === 'object' ? child.children![0] : undefined;
    if (key && seen.has(key.value)) return key;
    seen.add(key?.value);
    const inner = repeatedKey(child);
    if (inner) return inner;
  }
  return undefined;
}

/** Undefined for a text that holds no value. Objects have no prototype. */
export function parseWrittenJson(written: string, name: string): unknown {
  const text = written.replace(/^\uFEFF/, '');
  const mistake = (offset: number, what: string): FitError => {
    const line = text.slice(0, offset).split(/\r\n?|\n/).length;
    return new FitError(`${name} has a mistake on line ${line}: ${what}.`);
  };
  try {
    const errors: ParseError[] = [];
    const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    if (errors.length)
      throw mistake(errors[0].offset, MISTAKES[printParseErrorCode(errors[0].error)] ?? 'this is not JSON');
    const repeated = tree && repeatedKey(tree);
    if (repeated) throw mistake(repeated.offset, `${quote(String(repeated.value))} is given twice. Keep one`);
    return tree && getNodeValue(tree);
  } catch (error) {
    // The parser recurses.
    throw error instanceof RangeError ? mistake(0, 'its brackets are nested too deeply') : error;
  }
}
