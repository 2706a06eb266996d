// What is open and what is typed in a panel. It changes no result, so undo leaves it alone.

export interface View {
  tab: string;
  showsMore: boolean;
  showsColumns: boolean;
  search: string;
  logX: boolean;
  logY: boolean;
  /** The parameters of the contour plot. */
  axes: string[];
  comparesRates: boolean;
  /** Of the confusion matrix, in percent. */
  threshold: number;
  /** The cells of the row to predict, by column. */
  form: [name: string, text: string][];
  /** What is typed into Minimize, and has not been run. */
  formula: Partial<Record<'formula' | 'start' | 'rate' | 'given', string>>;
}

export const FIRST_VIEW: View = {
  tab: 'Summary',
  showsMore: false,
  showsColumns: true,
  search: '',
  logX: true,
  logY: false,
  axes: [],
  comparesRates: false,
  threshold: 50,
  form: [],
  formula: {},
};
