// Keeps a session's table in step with the files and with how they are to be read.
import * as vscode from 'vscode';
import type { Applicable } from '../engine/app/applicable';
import type { SessionClient } from '../engine/app/session-client';
import type { Files } from '../report/analysis';
import { formatCount, formatSeconds, plural } from '../report/format';
import type { Options } from '../report/options';
import type { PanelState } from '../report/protocol';
import { inputOf } from './inputs';
import type { Log } from './log';
import { versionsOf, type Version } from './versions';

export class Loader {
  /** The files as they were when the session got them. */
  versions: Version[] = [];
  /** Those files, and the encoding that was chosen then: it decides who decodes them. */
  private opened?: { files: Files; encoding?: string };

  constructor(
    private readonly session: SessionClient,
    private readonly log: Log,
    private readonly show: (patch: Partial<PanelState>) => void,
  ) {}

  /** Whether the session has these files, or is getting them. */
  holds(files: Files): boolean {
    return JSON.stringify(files) === JSON.stringify(this.opened?.files);
  }

  /** The next load starts from the files again. */
  discard(): void {
    this.opened = undefined;
    this.session.cancel('files');
  }

  /** The table in memory now stands for these files. */
  follow(files: Files): void {
    this.opened &&= { ...this.opened, files };
  }

  /** It outlasts a change of options, so that moving a slider does not start a long read over. */
  load(files: Files, name: string, options: Options): Promise<Applicable & { versions: Version[] }> {
    return this.session.run(async (session) => {
      const started = performance.now();
      const { encoding } = options;
      try {
        // A session that replaces a dead one has no files either.
        if (!this.holds(files) || encoding !== this.opened?.encoding || !(await session.hasFiles())) {
          this.opened = { files, encoding };
          // Should one of them be unreadable now, the old ones must not be fitted in its place.
          await session.open(undefined);
          this.versions = await versionsOf(files, name);
          this.show({ outdated: this.versions.find(({ form }) => form === 'deleted') ?? null });
          const [data, target, test] = await Promise.all(
            [files.data, files.target, files.test].map(async (uri) =>
              uri ? inputOf(vscode.Uri.parse(uri), encoding) : undefined,
            ),
          );
          this.show({ hasScripts: 'path' in data! && !target });
          await session.open({ data: { ...data!, name }, target, test });
        }
        const data = await session.read(options);
        if (data) {
          const readSeconds = (performance.now() - started) / 1000;
          const size = `${plural(data.rows, 'row')}, ${formatCount(data.columns.length)} columns`;
          this.log.info(
            `Read ${vscode.Uri.parse(files.data).toString(true)}: ${size}, in ${formatSeconds(readSeconds)}`,
          );
          this.show({ data, dataId: crypto.randomUUID(), readSeconds });
        }
      } catch (error) {
        this.show({ data: null, dormant: [] });
        throw error;
      }
      return { ...(await session.applicable(options)), versions: this.versions };
    }, 'files');
  }
}
