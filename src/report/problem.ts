import type { Changes } from './options';

/** The files that a fit may read beside its data. */
export type SideFile = 'target' | 'test';

/** A way out of a notice or an error: a button in the panel, flags on the command line. */
export interface Cure {
  label: string;
  /** Lists of columns add to those already chosen. */
  change?: Changes;
  /** A line to open: of the file that was asked about, unless `file` names another. */
  line?: number;
  file?: SideFile;
  /** Does without the test file. */
  stopsTesting?: boolean;
  /** A file to ask for. */
  pick?: 'target';
  /** A setting of the editor to open. */
  setting?: string;
}

export interface Notice {
  code: string;
  message: string;
  cures?: Cure[];
}

export interface Problem {
  /** `fault` is a bug of ours; the others are not. */
  kind: 'data' | 'usage' | 'cancelled' | 'fault';
  message: string;
  cures: Cure[];
  stack?: string;
}

/** An error whose message is written for the user. */
export class FitError extends Error {
  override readonly name = 'FitError';

  constructor(
    message: string,
    readonly cures: Cure[] = [],
    readonly kind: Problem['kind'] = 'data',
  ) {
    super(message);
  }
}

const OUT_OF_MEMORY = 'There is not enough memory for this. Close other programs, or use fewer rows or columns.';

type SystemError = [cause: string, wayOut: string];

const DENIED: SystemError = ['Permission is denied', 'Change its permissions, or choose another place.'];
const FULL: SystemError = [
  'The disk is full',
  'Free some space, also in the folder for temporary files, or save elsewhere.',
];

const SYSTEM_ERRORS: Record<string, SystemError> = {
  ENOENT: ['There is no such file or folder', 'Check the name.'],
  ENOTDIR: ['There is no such folder', 'Check the name.'],
  EISDIR: ['This is a folder, not a file', 'Name a file in it.'],
  EACCES: DENIED,
  EPERM: DENIED,
  EROFS: ['The folder is read-only', 'Save elsewhere.'],
  ENOSPC: FULL,
  EDQUOT: FULL,
  EFBIG: ['The file would be larger than this system allows', 'Save elsewhere.'],
  EBUSY: ['Another program holds the file', 'Close it there, and try again.'],
  EMFILE: ['Too many files are open', 'Close some panels or programs, and try again.'],
  EIO: ['The disk reports an error', 'Check that it is still connected.'],
};

export function outOfMemory(): FitError {
  return new FitError(OUT_OF_MEMORY);
}

/** Whatever was thrown, as plain data that can cross a thread and be shown. */
export function problemOf(thrown: unknown): Problem {
  const error: Error & { code?: string; path?: string } = thrown instanceof Error ? thrown : new Error(String(thrown));
  const { message, code = '', path, stack } = error;
  // By name, because each bundle has its own copy of the class.
  if (error.name === 'FitError') {
    const { kind, cures } = error as FitError;
    return { kind, message, cures, stack: kind === 'fault' ? stack : undefined };
  }
  if (Object.hasOwn(SYSTEM_ERRORS, code)) {
    const [cause, wayOut] = SYSTEM_ERRORS[code];
    return { kind: 'data', message: `${cause}${path ? `: ${path}` : ''}. ${wayOut}`, cures: [] };
  }
  if (/allocation failed|out of memory|could not allocate/i.test(message)) return problemOf(outOfMemory());
  return { kind: 'fault', message: `Fit Regression ran into a fault of its own: ${message}`, cures: [], stack };
}

export function errorOf({ message, cures, kind, stack }: Problem): FitError {
  return Object.assign(new FitError(message, cures, kind), stack ? { stack } : {});
}

export function namingFile(message: string, name: string): string {
  return message.includes(name) ? message : `${name}: ${message}`;
}

/** Makes a notice or an error about a side file name that file, and lead to its lines. */
export function aboutFile<About extends Pick<Notice, 'message' | 'cures'>>(
  about: About,
  name: string,
  file: SideFile,
): About {
  const message = namingFile(about.message, name);
  return { ...about, message, cures: about.cures?.map((cure) => (cure.line ? { ...cure, file } : cure)) };
}

export async function inSideFile<T>(name: string, file: SideFile, work: Promise<T>): Promise<T> {
  try {
    return await work;
  } catch (error) {
    const problem = problemOf(error);
    if (problem.kind !== 'data') throw error;
    const without = file === 'test' ? [{ label: `Stop testing on ${name}`, stopsTesting: true }] : [];
    throw errorOf(aboutFile({ ...problem, cures: [...problem.cures, ...without] }, name, file));
  }
}
