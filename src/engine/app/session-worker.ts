import type { Listener } from '../../report/result';
import { serveThread } from '../platform/thread';
import { Session } from './session';

const host = serveThread<Required<Listener>>(
  new Session({
    stage: (text): void => void host.stage.asEvent(text),
    curve: (history): void => void host.curve.asEvent(history),
    step: (step): void => void host.step.asEvent(step),
  }),
);
