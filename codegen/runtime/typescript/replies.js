// What replies mean, and when a request may be sent again. No I/O happens here.

import { WarmrunError } from "./base.js";
import * as errors from "./errors.js";

/** @import { Problem } from "./models.js" */
/** @import { Request } from "./request.js" */
/** @typedef {any} Document A JSON object. Its route says of which type. */

const BYTES = "application/octet-stream";
export const PASSING_STATUSES = [429, 503];
/** @type {Map<string, typeof WarmrunError>} */
const ERRORS = new Map(Object.entries(errors));

/** Paces the tries of one request. */
export class Resends {
  #deadline;
  #backoff = 50;

  /** @param {number} seconds */
  constructor(seconds) {
    this.#deadline = performance.now() + 1000 * seconds;
  }

  /**
   * The milliseconds to wait. Throws the error unless the request did not run, and yet may.
   * @param {unknown} error
   */
  pauseAfter(error) {
    if (!(error instanceof WarmrunError)) throw error;
    this.#backoff *= 2;
    const pause = error.retryAfter ? 1000 * error.retryAfter : this.#backoff;
    const inTime = performance.now() + pause < this.#deadline;
    if (error.executed === "no" && PASSING_STATUSES.includes(error.status) && inTime) return pause;
    throw error;
  }
}

/**
 * @param {Request} request
 * @param {unknown} cause
 */
export function lost({ invocationId, upload }, cause) {
  if (upload?.failure) {
    const detail = `the input broke off: ${upload.failure.cause}`;
    return new errors.InputInterrupted(detail, { invocationId, ...upload.failure });
  }
  const detail = `the connection broke after the request was sent: ${cause}`;
  return new errors.ConnectionLost(detail, { invocationId, cause });
}

/**
 * The error in a reply. One from a proxy proves nothing about whether the request ran.
 * @param {number} status
 * @param {string} body
 * @param {string | undefined} retryAfter
 */
export function failure(status, body, retryAfter) {
  const problem = objectIn(body);
  if (problem && ["code", "detail", "executed"].every((key) => key in problem)) {
    return fromProblem({ ...problem, retryAfter: Number(retryAfter) || undefined });
  }
  return new errors.Internal(`HTTP ${status}: ${body.slice(0, 300)}`);
}

/**
 * A body, or one line of a stream. Throws the error with which a stream ends.
 * @param {string} text
 * @param {string | string[]} [revision] The one that answered a call, for its result or its end.
 * @returns {Document}
 */
export function parse(text, revision) {
  const document = objectIn(text);
  if (!document) throw new errors.Internal(`the reply is not a JSON object: ${text.slice(0, 300)}`);
  if (document.type === "error") throw fromProblem(document.error);
  if (revision && document.type !== "item") document.revision = revision;
  return document;
}

/**
 * A call's reply as stream events. A plain reply is a stream of one item.
 * @param {AsyncIterable<Document>} documents
 * @param {Request} request
 * @returns {AsyncGenerator<Document, void>}
 */
export async function* callEvents(documents, request) {
  for await (const document of wholeReply(documents, request)) {
    if ("type" in document) {
      yield document;
    } else {
      const { output, contentType, ...rest } = document;
      yield { type: "item", output, ...(contentType && { contentType }) };
      yield { type: "end", ...rest };
    }
  }
}

/**
 * A call's reply as one result. A stream gives an array of its items.
 * @param {AsyncIterable<Document>} documents
 * @param {Request} request
 * @returns {Promise<Document>}
 */
export async function callResult(documents, request) {
  const items = [];
  let result;
  for await (const { type, ...fields } of wholeReply(documents, request)) {
    if (type === "item") items.push(fields.output);
    else result = type ? { ...fields, output: items } : fields;
  }
  return result;
}

/**
 * Decodes bytes. Only a result or an `end` event makes the reply whole, since a proxy may end it in
 * good order after it has lost the server.
 * @param {AsyncIterable<Document>} documents
 * @param {Request} request
 */
async function* wholeReply(documents, request) {
  let ended = false;
  for await (const document of documents) {
    ended = (document.type ?? "end") === "end";
    yield decoded(document);
  }
  if (!ended) throw lost(request, "the reply stopped before the call's end");
}

/**
 * With an output of bytes as a Buffer.
 * @param {Document} document
 * @returns {Document}
 */
export function decoded(document) {
  if (document.contentType !== BYTES) return document;
  return { ...document, output: Buffer.from(document.output, "base64") };
}

/** @param {Problem} problem */
export function fromProblem(problem) {
  return new (ERRORS.get(problem.code) ?? WarmrunError)(problem.detail, problem);
}

/**
 * @param {string} text
 * @returns {Document | undefined}
 */
function objectIn(text) {
  try {
    const value = JSON.parse(text);
    return typeof value === "object" && !Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
