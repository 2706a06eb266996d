// Typed mathematics to functions, by mathjs. Loaded only when there is some.
import {
  create,
  derivativeDependencies,
  parseDependencies,
  type FactoryFunctionMap,
  type MathNode,
} from 'mathjs/number';
import * as library from 'mathjs/number';
import { listOf, quote } from '../../report/format';
import { FitError } from '../../report/problem';

const FUNCTIONS =
  'abs sqrt cbrt pow exp log log2 log10 sin cos tan sec csc cot asin acos atan sinh cosh tanh asinh acosh atanh'.split(
    ' ',
  );
const CONSTANTS = ['pi', 'e'];
const OPERATORS = ['add', 'subtract', 'multiply', 'divide', 'pow', 'unaryMinus', 'unaryPlus'];
const LONGEST = 2000;

const factories = library as unknown as Record<string, FactoryFunctionMap>;
const math = create({
  parseDependencies,
  derivativeDependencies,
  // sech is in the derivative of tanh.
  ...Object.fromEntries(
    [...FUNCTIONS, ...OPERATORS, ...CONSTANTS, 'sech'].map((name) => [name, factories[`${name}Dependencies`]]),
  ),
} as FactoryFunctionMap);

export type Formula = (point: Float64Array) => number;

/** Each replacement keeps the length, so that positions still point at what the user typed. */
const respell = (text: string): string => text.replaceAll('**', '^ ').replace(/[−–]/g, '-').replace(/[×·]/g, '*');

function typo(text: string, position: number, what: string): FitError {
  const before = text.slice(Math.max(0, position - 25), position - 1);
  return new FitError(`${what} at position ${position}: ${before}▸${text.slice(position - 1, position + 15)}`);
}

/** Parses `text` from `start` to `end`, and lets through nothing but arithmetic on the variables. */
function parse(text: string, start: number, end: number, variables: string[]): MathNode {
  const part = respell(text).slice(start, end);
  const positionOf = (name: string): number =>
    start +
    1 +
    Math.max(0, part.search(new RegExp(`(?<![\\p{L}_])${name.replaceAll('$', '\\$')}(?![\\p{L}\\d_])`, 'u')));
  if (part.trim() === '') throw typo(text, start + 1, 'A formula is missing');
  let tree: MathNode;
  try {
    tree = math.parse(part);
  } catch (error) {
    const { message, char = 1 } = error as Error & { char?: number };
    throw typo(
      text,
      start + char,
      error instanceof RangeError ? 'The formula nests too deeply' : message.replace(/ \(char \d+\)$/, ''),
    );
  }
  const check = (node: MathNode): MathNode => {
    if (library.isFunctionNode(node) && library.isSymbolNode(node.fn)) {
      const typed = node.fn.name;
      const name = typed === 'ln' ? 'log' : typed;
      if (!FUNCTIONS.includes(name))
        throw typo(text, positionOf(typed), `${quote(typed)} is none of the functions ${listOf(FUNCTIONS, 30)},`);
      const takes = name === 'pow' ? [2] : name === 'log' ? [1, 2] : [1];
      if (!takes.includes(node.args.length))
        throw typo(text, positionOf(typed), `${typed} has the wrong number of arguments`);
      const args = node.args.map(check);
      // The library differentiates a logarithm to any base, but not log2 by that name.
      return name === 'log2'
        ? new math.FunctionNode('log', [...args, new math.ConstantNode(2)])
        : new math.FunctionNode(name, args);
    }
    if (library.isSymbolNode(node)) {
      if (variables.includes(node.name)) return new math.SymbolNode(`v${variables.indexOf(node.name)}`);
      if (CONSTANTS.includes(node.name)) return node;
      throw typo(text, positionOf(node.name), `${quote(node.name)} has no starting value`);
    }
    const arithmetic =
      library.isParenthesisNode(node) ||
      (library.isOperatorNode(node) && OPERATORS.includes(node.fn)) ||
      (library.isConstantNode(node) && typeof node.value === 'number');
    if (!arithmetic)
      throw typo(
        text,
        start + 1 + Math.max(0, part.search(/[^\p{L}\d\s.,+\-*/^()_]/u)),
        'Only arithmetic and mathematical functions are allowed',
      );
    return node.map(check);
  };
  return check(tree);
}

function compile(tree: MathNode): Formula {
  const code = tree.compile();
  const scope = new Map<string, number>();
  return (point) => {
    point.forEach((value, i) => scope.set(`v${i}`, value));
    return code.evaluate(scope) as number;
  };
}

function checkLength(text: string): void {
  if (text.length > LONGEST) throw new FitError(`A formula may have ${LONGEST} characters at most.`);
}

export function readFunction(text: string, variables: string[]): { value: Formula; slopes: Formula[] } {
  checkLength(text);
  // People write f(x) = … as often as the bare formula.
  const start = /^\s*\w+\s*(?:\([\w\s,]*\))?\s*=(?!=)/.exec(text)?.[0].length ?? 0;
  const tree = parse(text, start, text.length, variables);
  // Simplifying would turn constants into fractions, and can take seconds.
  const slopes = variables.map((_, i) => compile(math.derivative(tree, `v${i}`, { simplify: false })));
  return { value: compile(tree), slopes };
}

export function readGradient(text: string, variables: string[]): Formula[] {
  checkLength(text);
  const parts = text.replace(/;\s*$/, '').split(';');
  if (parts.length !== variables.length) {
    throw new FitError(
      `The gradient needs one part for each of ${listOf(variables)}, with semicolons between them. It has ${parts.length}.`,
    );
  }
  let start = 0;
  return parts.map((part) => compile(parse(text, start, (start += part.length + 1) - 1, variables)));
}
