import type { PanelState } from '../../report/protocol';
import type { FitResult } from '../../report/result';

export interface SectionProps {
  state: PanelState;
  result: FitResult;
  /** For the saved report, where nothing can be clicked open. */
  whole?: boolean;
}
