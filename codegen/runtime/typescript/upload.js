// Sends a streamed input while its reply is being read, so that both can flow at once.

import { once } from "node:events";
import { Readable } from "node:stream";

import { InvalidRequest } from "./errors.js";
import { encode, isStream } from "./request.js";

/** @import { ClientRequest } from "node:http" */

const NEWLINE = Buffer.from("\n");

/**
 * The fields of a request that carry a call's input.
 * @param {unknown} input
 * @param {number} maxBytes
 * @param {string | undefined} form
 */
export function inputOf(input, maxBytes, form) {
  if (isStream(input)) return { upload: new Upload(input, maxBytes, form) };
  if (form) throw new InvalidRequest("a streamed input must be an async iterable or an iterator");
  return { body: encode(input, maxBytes) };
}

/**
 * The input is not touched until the server asks for it, which is when the handler reads. So a
 * call that was refused can be sent again whole.
 */
export class Upload {
  spent = false;
  /** @type {{ cause: unknown } | undefined} Why the source broke off, if it did. */
  failure;
  #source;
  #maxBytes;
  #isRaw;

  /**
   * @param {AsyncIterable<unknown> | Iterable<unknown>} source
   * @param {number} maxBytes The limit of one item.
   * @param {string | undefined} form
   */
  constructor(source, maxBytes, form) {
    const isFile = source instanceof Readable && !source.readableObjectMode;
    // An early error, as of a missing file, would end the process. Reading throws it again.
    if (source instanceof Readable) source.on("error", () => {});
    this.form = form || (isFile ? "bytes" : "items");
    this.contentType = this.form === "items" ? "application/x-ndjson" : "application/octet-stream";
    this.#source = source;
    this.#maxBytes = maxBytes;
    this.#isRaw = isFile || this.form === "bytes";
  }

  /**
   * Sends the request's head, and the input if the server asks for it.
   * @param {ClientRequest} outgoing
   */
  offer(outgoing) {
    outgoing.once("continue", () => this.#send(outgoing));
    outgoing.once("response", (response) => {
      // A generator may begin its reply before it reads.
      if (response.statusCode === 200 && !response.headers["content-length"]) this.#send(outgoing);
      response.once("close", () => outgoing.writableFinished || outgoing.destroy());
    });
    outgoing.setHeader("Expect", "100-continue").flushHeaders();
  }

  /** @param {ClientRequest} outgoing */
  async #send(outgoing) {
    if (this.spent) return;
    this.spent = true;
    const closed = new AbortController();
    outgoing.once("close", () => closed.abort());
    try {
      for await (const item of this.#source) {
        if (!outgoing.destroyed && !outgoing.write(this.#encode(item))) {
          // The reader of the reply reports a broken connection.
          await once(outgoing, "drain", { signal: closed.signal }).catch(() => {});
        }
        if (outgoing.destroyed) return;
      }
      outgoing.end();
    } catch (cause) {
      this.failure = { cause };
      // With no last chunk, so that the handler cannot take a part for the whole.
      outgoing.destroy();
    }
  }

  /** @param {unknown} item */
  #encode(item) {
    if (item instanceof Uint8Array) {
      if (this.#isRaw) return item;
      throw new TypeError('an item is bytes, which JSON lacks. Pass streamInput: "bytes"');
    }
    if (this.#isRaw) throw new TypeError(`a stream of bytes cannot hold a ${typeof item}`);
    return Buffer.concat([encode(item, this.#maxBytes), NEWLINE]);
  }
}
