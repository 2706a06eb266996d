import type { Notice } from '../../report/problem';
import type { Convergence, Listener } from '../../report/result';
import type { Vector } from '../algebra/vector';
import { History } from '../optimize/history';
import type { Optimum } from '../optimize/newton';
import type { Parameterization } from './parameters';

export interface Solution {
  /** In the working frame. */
  parameters: Vector;
  /** What rounding took from them. */
  roundoff?: Vector;
  /** What Newton's method found, also where it only checked the descent. */
  optimum?: Optimum;
  /** Its parameters are in the shown frame. */
  history: History;
  convergence: Convergence;
  notices: Notice[];
}

export function newHistory({ spec }: Parameterization, listener: Listener): History {
  return new History(listener, (index) => spec.layout.isIntercept(index));
}
