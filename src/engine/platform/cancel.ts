// A busy thread reads no messages, so cancelling is a flag in shared memory that every long loop looks at.
import { FitError } from '../../report/problem';

let flag: Int32Array = new Int32Array(new SharedArrayBuffer(4));

export function cancelFlag(): Int32Array {
  return flag;
}

export function obeyCancelFlag(shared: Int32Array): void {
  flag = shared;
}

export function cancelled(): FitError {
  return new FitError('Cancelled.', [], 'cancelled');
}

export function stopIfCancelled(): void {
  if (Atomics.load(flag, 0)) throw cancelled();
}
