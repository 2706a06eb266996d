// The names that Python and R's iconv have for the encodings that we read, which go by the names of the web.

/** The web's names stand for Microsoft's supersets. Any name that is not listed means the same everywhere. */
const NAMES: Record<string, { python: string; r: string }> = {
  'utf-8': { python: 'utf-8-sig', r: 'UTF-8' },
  shift_jis: { python: 'cp932', r: 'CP932' },
  'euc-kr': { python: 'cp949', r: 'CP949' },
  big5: { python: 'cp950', r: 'CP950' },
  gbk: { python: 'gb18030', r: 'GBK' },
  'windows-874': { python: 'cp874', r: 'CP874' },
  'iso-8859-8-i': { python: 'iso-8859-8', r: 'ISO-8859-8' },
  'x-mac-cyrillic': { python: 'mac-cyrillic', r: 'MACCYRILLIC' },
};

export function encodingIn(language: 'python' | 'r', encoding: string): string {
  return NAMES[encoding.toLowerCase()]?.[language] ?? encoding;
}
