// Reading a file as the editor would, and opening it as we read it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import * as vscode from 'vscode';
import { encodingApi } from '../../src/editor/encodings';
import { openLine } from '../../src/editor/lines';
import { bytewise, mended, towns } from '../support/towns';
import { closeAll, discard, logged, run, serveFiles, until, withSettings, write } from './helpers';

const TEXT = towns();
/** Да and Ня in Windows-1251, and the two towns in CP 850. */
const CYRILLIC = towns('\xc4\xe0', '\xcd\xff');
const DOS = towns('M\x84lmo', 'M\x94lmo');
const utf8 = (text: string) => Buffer.from(text);
const utf16 = (text: string) => Buffer.from(text, 'utf16le');
const large = (text: string) => text + `1,${'a'.repeat(1000)},2\n`.repeat(53_000);

const assertBytes = (actual: Buffer, expected: Buffer) =>
  assert.equal(actual.toString('latin1'), expected.toString('latin1'));
const withEncoding = <T>(encoding: string, work: () => Promise<T>) => withSettings({ encoding }, work, 'files');
const tabs = () => vscode.window.tabGroups.all.flatMap((group) => group.tabs);
const goToLine4 = (uri: vscode.Uri, chosenEncoding?: string) => openLine({ uri, line: 4, chosenEncoding }, undefined);

async function makeDirty(uri: vscode.Uri) {
  const editor = await vscode.window.showTextDocument(uri);
  await editor.edit((edit) => edit.insert(new vscode.Position(1, 0), '1'));
  return editor.document;
}

describe('reading by files.encoding', () => {
  afterEach(closeAll);
  const lastTerm = async (uri: vscode.Uri) => (await run('fit', uri)).coefficients.at(-1).term;

  it('heeds the setting, but not for a file that is UTF-8', () =>
    withEncoding('windows1251', async () => {
      assert.match(await lastTerm(write('set.csv', bytewise(CYRILLIC))), /Ня/);
      assert.match(await lastTerm(write('set-utf8.csv', TEXT)), /Mölmo/);
    }));

  it("heeds the setting of the file's language", () =>
    withSettings(
      { 'files.associations': { 'own-*.csv': 'ini' }, '[ini]': { 'files.encoding': 'windows1251' } },
      async () => {
        assert.match(await lastTerm(write('own-language.csv', bytewise(CYRILLIC))), /Ня/);
        assert.match(await lastTerm(write('other-language.csv', bytewise(TEXT))), /Mölmo/);
      },
      '',
    ));

  it('fits again when the setting changes', async () => {
    await run('fit', write('changing.csv', bytewise(CYRILLIC)));
    await withEncoding('windows1251', () => logged(/Fitted changing\.csv(?:(?!Fitted)[^])*Ня/));
  });

  it('has the editor decode what the engine cannot, or says that it cannot be read', () =>
    withEncoding('cp850', async () => {
      assert.match(await lastTerm(write('dos.csv', bytewise(DOS))), /Mölmo/);
      assert.match(await lastTerm(write('dos-utf8.csv.gz', gzipSync(TEXT))), /Mölmo/);
      assert.equal(await run('fit', write('dos.csv.gz', gzipSync(bytewise(DOS)))), undefined);
      await logged(/takes dos\.csv\.gz for CP850, which can be read only from a plain file/);
    }));

  it('does not fit unsaved text whose letters are lost', async () => {
    const document = await makeDirty(write('lost.csv', bytewise(TEXT)));
    assert.equal(await run('fit', document.uri), undefined);
    await logged(/shows lost\.csv as UTF-8, which it is not/);
    await discard(document);
  });
});

describe('going to a line', () => {
  afterEach(closeAll);

  async function mendAndSave(uri: vscode.Uri, chosenEncoding?: string) {
    await goToLine4(uri, chosenEncoding);
    const editor = (await until('the line', () => {
      const active = vscode.window.activeTextEditor;
      return active?.document.uri.path === uri.path && active.selection.start.line === 3 ? active : undefined;
    }))!;
    await editor.edit((edit) => edit.replace(new vscode.Range(3, 0, 3, 'three'.length), '3'));
    assert.ok(await editor.document.save());
    return Buffer.from(await vscode.workspace.fs.readFile(uri));
  }

  async function assertRefused(uri: vscode.Uri, message: RegExp, chosenEncoding?: string) {
    const before = tabs().length;
    await assert.rejects(goToLine4(uri, chosenEncoding), message);
    assert.equal(tabs().length, before);
  }

  /** For a file that the editor would open wrongly. VS Code 1.99 cannot be told otherwise. */
  async function assertReopened(uri: vscode.Uri, expected: Buffer, chosenEncoding?: string) {
    if (encodingApi) assertBytes(await mendAndSave(uri, chosenEncoding), expected);
    else await assertRefused(uri, /saving it would damage it.*Reopen with Encoding/, chosenEncoding);
  }

  for (const [name, encode] of Object.entries({
    'UTF-8': utf8,
    'UTF-8 with a mark': (text: string) => utf8(`\ufeff${text}`),
    'UTF-16 LE': (text: string) => utf16(`\ufeff${text}`),
    'UTF-16 BE': (text: string) => utf16(`\ufeff${text}`).swap16(),
  })) {
    it(`keeps ${name}`, async () =>
      assertBytes(await mendAndSave(write(`${name}.csv`, encode(TEXT))), encode(mended(TEXT))));
  }

  it('keeps UTF-16 without a mark, to which the editor adds one', async () => {
    const saved = await mendAndSave(write('bare.csv', utf16(TEXT)), 'utf-16le');
    assertBytes(saved, utf16(`\ufeff${mended(TEXT)}`));
  });

  it('keeps Windows-1252', () => assertReopened(write('western.csv', bytewise(TEXT)), bytewise(mended(TEXT))));

  it('keeps the encoding that was chosen', async () => {
    // 0x81 is a letter in Windows-1251, and nothing in Windows-1252.
    const text = towns('\x81a', '\xcd\xff');
    await assertReopened(write('chosen.csv', bytewise(text)), bytewise(mended(text)), 'windows-1251');
  });

  it('keeps a file that is open in the wrong encoding', async () => {
    const { document } = await vscode.window.showTextDocument(write('open.csv', bytewise(TEXT)));
    await assertReopened(document.uri, bytewise(mended(TEXT)));
  });

  it('keeps a file on another file system', async () => {
    const provider = serveFiles('yonder', new Map([['/western.csv', bytewise(TEXT)]]));
    await assertReopened(vscode.Uri.parse('yonder:/western.csv'), bytewise(mended(TEXT)));
    await closeAll();
    provider.dispose();
  });

  it('keeps UTF-8 and ASCII while files.encoding names another', () =>
    withEncoding('windows1252', async () => {
      // In UTF-8, Á has a byte that Windows-1252 lacks.
      const [accented, plain] = [towns('Ávila'), towns('Bern', 'Graz')];
      await assertReopened(write('accented.csv', accented), utf8(mended(accented)));
      assertBytes(await mendAndSave(write('plain.csv', plain)), utf8(mended(plain)));
    }));

  it('keeps an encoding that only the editor knows', () =>
    withEncoding('cp850', async () =>
      assertBytes(await mendAndSave(write('dos-line.csv', bytewise(DOS))), bytewise(mended(DOS))),
    ));

  it('leaves alone unsaved changes in the wrong encoding', async () => {
    const document = await makeDirty(write('unsaved.csv', bytewise(TEXT)));
    await assertRefused(document.uri, /is in Windows-1252, but the editor takes it for UTF-8.*Revert File/);
    assert.ok(document.isDirty);
    assertBytes(readFileSync(document.uri.fsPath), bytewise(TEXT));
    await discard(document);
  });

  it('refuses a file with bytes that its encoding lacks', async () => {
    await assertRefused(write('not-utf8.csv', bytewise(TEXT)), /read as UTF-8, but has bytes that are not/, 'utf-8');
    const japanese = write('japanese.csv', bytewise(towns('\x81\x5b')));
    await assertRefused(japanese, encodingApi ? /read as Windows-1252, but has bytes/ : /would damage it/);
  });

  it('refuses an encoding that the editor lacks', () =>
    assertRefused(write('mac.csv', bytewise(CYRILLIC)), /which the editor lacks/, 'x-mac-cyrillic'));

  it('says that gzip and NumPy files have no lines to show', async () => {
    const header = `${"{'descr': '|u1', 'fortran_order': False, 'shape': (4, 2), }".padEnd(117)}\n`;
    await assertRefused(write('array.npy', bytewise(`\x93NUMPY\x01\x00\x76\x00${header}12345678`)), /not plain text/);
    await assertRefused(write('packed.csv.gz', gzipSync(TEXT)), /not plain text/);
  });

  it('opens a file of over 50 MB only if the editor will read it rightly', async () => {
    await assertRefused(write('large-1252.csv', bytewise(large(TEXT))), /above 50 MB.*Windows-1252. Then go to line 4/);
    const uri = write('large-utf8.csv', large(TEXT));
    await withEncoding('windows1252', () => assertRefused(uri, /is in UTF-8, and above 50 MB/));
    await goToLine4(uri);
    await until('its tab', () => tabs().some((tab) => tab.label === 'large-utf8.csv'));
  });
});
