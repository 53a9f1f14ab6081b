import type { Executed, InvokeResult, Problem, StreamEvent } from "./models.js";

/** Where a server is, and how it and its caller prove who they are. */
export interface Server {
  /** Such as `https://127.0.0.1:8443`. */
  url: string;
  /** A function is asked before each request, for tokens that expire. */
  token?: string | (() => string | Promise<string>) | undefined;
  /** A file with the certificates to trust in place of Node's. */
  caFile?: string | undefined;
  /** The same as PEM text or its base64, as in an Endpoint. */
  caBundle?: string | undefined;
  /** The name in the server's certificate, if the URL leads through a tunnel. */
  serverName?: string | undefined;
  /** How long to go on sending a request that provably did not run. 0 sends it once. */
  retrySeconds?: number | undefined;
  /** How long the server may be silent. By default its own time limits are relied on. */
  readSeconds?: number | undefined;
  /** How many requests may await a reply. More wait their turn, unsent. */
  maxInFlight?: number | undefined;
}

export interface RequestOptions {
  /** Hangs up, and throws the signal's reason. The request may have run. */
  signal?: AbortSignal | undefined;
}

/** What a call returned. Bytes come as a `Uint8Array`, and a generator's items as an array. */
export type CallResult<Output = unknown> = InvokeResult & { output: Output };

/** Items come first, and then one `end`. */
export type CallEvent<Output = unknown> = StreamEvent &
  ({ type: "item"; output: Output } | { type: "end" });

/** A failure. Only where `executed` is "no" is it safe to send the call again. */
export class WarmrunError extends Error {
  /** The code, status and `executed` of a subclass. */
  static readonly defaults: Omit<Problem, "detail">;
  constructor(detail: string, more?: Partial<Problem> & { cause?: unknown; retryAfter?: number });
  /** The error's name. One from a later release has no subclass. */
  readonly code: string;
  readonly status: number;
  /** Whether the handler ran. */
  readonly executed: Executed;
  /** The cause, for people. */
  readonly detail: string;
  readonly invocationId?: string;
  /** The class of the handler's exception. */
  readonly errorType?: string;
  readonly traceback?: string;
  /** The tail of what the call printed. */
  readonly logs?: string;
  /** The seconds for which the server asks to be left alone. */
  readonly retryAfter?: number;
}
