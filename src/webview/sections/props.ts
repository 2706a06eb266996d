import type { PanelState } from '../../report/protocol';
import type { FitResult } from '../../report/result';
import type { useRuns } from '../runs';

export interface SectionProps {
  state: PanelState;
  result: FitResult;
  runs: ReturnType<typeof useRuns>;
  /** For the saved report, where nothing can be clicked open. */
  whole?: boolean;
}
