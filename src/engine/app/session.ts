// What one panel has loaded, on a thread of its own. Its calls come one at a time.
import type * as details from '../../report/details';
import { READ_OPTION_NAMES, type Options, type ReadOptions } from '../../report/options';
import { FitError } from '../../report/problem';
import type { DataSummary, Evaluation, FitResult, Listener, Minimum } from '../../report/result';
import { costLandscape, parameterPaths } from '../explore/descent';
import { diagnose } from '../explore/diagnostics';
import { releaseFit, type Fit } from '../explore/fitted';
import { formFields, predictRow } from '../explore/form';
import { histogramOf } from '../explore/histograms';
import { compareRates } from '../explore/rates';
import { tableText } from '../export/tables';
import { readTable, readTestTable } from '../formats/read';
import { storageOf, type Storage } from '../formats/text';
import { minimize } from '../minimize/minimize';
import { withDescriptor } from '../platform/files';
import type { Input } from '../platform/source';
import { evaluate } from '../predict/evaluate';
import { readModel, writeModel, type SavedModel } from '../predict/model-file';
import { predict, type Predictions } from '../predict/predict';
import type { Table } from '../table/table';
import { applicableTo, type Applicable } from './applicable';
import { fit } from './fit';

export interface Files {
  data: Input;
  target?: Input;
  test?: Input;
}

export class Session {
  private files?: Files;
  private loaded?: { reading: string; table: Table; test?: Table };
  private fitted?: Fit;
  private model?: SavedModel;

  constructor(private readonly listener: Required<Listener>) {}

  hasFiles(): boolean {
    return this.files !== undefined;
  }

  async open(files: Files | undefined): Promise<void> {
    this.files = files;
    await this.unload();
  }

  /** Reads the files, unless they have been read in this way. Then there is nothing new to tell. */
  async read(options: Options): Promise<DataSummary | undefined> {
    const reading = JSON.stringify(READ_OPTION_NAMES.map((name) => options[name]));
    const { loaded } = this;
    if (loaded?.reading === reading && loaded.table.pool.alive && loaded.test?.pool.alive !== false) return undefined;
    await this.unload();
    const { data, target } = this.files!;
    this.loaded = { reading, table: await readTable(data, options, { targetFile: target }) };
    return this.loaded.table.summary;
  }

  applicable(options: Options): Applicable {
    return applicableTo(this.loaded!.table, options);
  }

  async fit(options: Options): Promise<FitResult> {
    const before = this.fitted;
    this.fitted = this.model = undefined;
    if (before) await releaseFit(before);
    const loaded = this.loaded!;
    // Not with the data, whose columns can be chosen even if this fails.
    loaded.test ??= this.files!.test && (await readTestTable(this.files!.test, loaded.table));
    const { table, test } = loaded;
    this.fitted = await fit(table, options, this.listenerFor(options.logIterations), test);
    const { result, predictor } = this.fitted;
    this.model = predictor && { predictor, options, report: result };
    return result;
  }

  openModel(input: Input): Omit<SavedModel, 'predictor'> {
    const { options, report } = (this.model = readModel(input));
    return { options, report };
  }

  async minimize(
    request: details.MinimizeRequest,
    logIterations: boolean,
  ): Promise<{ minimum: Minimum; landscape?: details.Landscape }> {
    const minimized = await minimize(request, this.listenerFor(logIterations));
    return { minimum: minimized.result, landscape: await minimized.landscape() };
  }

  diagnostics(): Promise<details.Diagnostics> {
    this.requireModel();
    return diagnose(this.requireFit());
  }

  paths(): details.ParameterPaths {
    return parameterPaths(this.requireFit());
  }

  landscape(first: number, second: number): Promise<details.Landscape> {
    return costLandscape(this.requireFit(), first, second);
  }

  compareRates(): Promise<details.RateComparison> {
    return compareRates(this.requireFit());
  }

  async histograms(names: string[]): Promise<details.Histogram[]> {
    const histograms: details.Histogram[] = [];
    for (const name of this.loaded ? names : []) histograms.push(await histogramOf(this.loaded!.table, name));
    return histograms;
  }

  formFields(): details.FormField[] {
    return formFields(this.requireModel().predictor);
  }

  predictRow(values: string[]): Promise<details.RowPrediction> {
    return predictRow(this.requireModel().predictor, values);
  }

  /** `output` is an empty file. */
  predictFile(input: Input, output: string, chosen: ReadOptions = {}): Promise<Predictions> {
    const { predictor } = this.requireModel();
    return withDescriptor(output, (descriptor) => predict(predictor, input, chosen, { descriptor }));
  }

  evaluate(input: Input, chosen: ReadOptions = {}, targetFile?: Input): Promise<Evaluation> {
    return evaluate(this.requireModel().predictor, input, chosen, targetFile);
  }

  /** For opening a line of a file as it was read. */
  storageOf(input: Input, options: ReadOptions): Promise<Storage> {
    return storageOf(input, options.encoding);
  }

  modelText(): string {
    return writeModel(this.requireModel());
  }

  tableText(format: details.TableFormat): string {
    return tableText(this.requireModel().report, format);
  }

  async code(kind: details.CodeKind): Promise<string> {
    const data = this.files?.data;
    const origin = this.fitted && data && 'path' in data ? { fit: this.fitted, path: data.path } : undefined;
    const { exportCode } = await import('../export/code');
    return exportCode(kind, this.requireModel().predictor, origin);
  }

  private listenerFor(logIterations: boolean): Listener {
    return { ...this.listener, step: logIterations ? this.listener.step : undefined };
  }

  private requireFit(): Fit {
    if (this.fitted) return this.fitted;
    throw new FitError('There is no fit to look into. Fit again.');
  }

  private requireModel(): SavedModel {
    if (this.model) return this.model;
    throw new FitError('There is no fitted model yet.');
  }

  private async unload(): Promise<void> {
    const { table, test } = this.loaded ?? {};
    this.loaded = this.fitted = this.model = undefined;
    await Promise.all([table?.pool.close(), test?.pool.close()]);
  }
}
