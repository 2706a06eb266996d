import { createBirpc, type BirpcReturn } from 'birpc';
import { errorOf, problemOf, type Problem } from './problem';

export interface Channel {
  post(message: unknown): unknown;
  listen(receive: (message: unknown) => void): unknown;
}

export type Remote<Api extends object> = BirpcReturn<Api, object>;

/** Typed calls over a channel. Errors keep their message and cures, and a call may take as long as it needs. */
export function connect<Api extends object>(channel: Channel, local: object): Remote<Api> {
  return createBirpc<Api, object>(local, {
    post: (message) => void channel.post(message),
    // With a result here, birpc would post each call a tick late: after this thread has done its own share.
    on: (receive) => void channel.listen(receive),
    serialize: (message: { e?: unknown }) => (message.e ? { ...message, e: problemOf(message.e) } : message),
    deserialize: (message: { e?: Problem }) => (message.e ? { ...message, e: errorOf(message.e) } : message),
    bind: 'functions',
    timeout: -1,
  });
}
