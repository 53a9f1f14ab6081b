// Sends requests. It uses node:https, since fetch cannot be given certificates to trust, and does
// not say whether a request that failed was ever sent.

import { readFileSync } from "node:fs";
import https from "node:https";
import { setTimeout as sleep } from "node:timers/promises";

import { InvalidRequest, Unreachable } from "./errors.js";
import * as limits from "./limits.js";
import * as replies from "./replies.js";
import { headersOf, targetOf } from "./request.js";

/** @import { IncomingMessage } from "node:http" */
/** @import { Server } from "./base.js" */
/** @import { Document } from "./replies.js" */
/** @import { Request } from "./request.js" */

const NDJSON = "application/x-ndjson";

/** Keeps connections to one server open. */
export class Session {
  #server;
  #address;
  #agent;
  #turns;
  #closed = false;

  /** @param {Server} server */
  constructor(server) {
    this.#server = { ...server };
    this.#address = addressOf(server);
    this.#turns = new Turns(server.maxInFlight || limits.CLIENT_REQUESTS_IN_FLIGHT);
    this.#agent = new https.Agent({
      keepAlive: true,
      timeout: 1000 * limits.CLIENT_IDLE_SECONDS,
      ca: certificatesOf(server),
      rejectUnauthorized: true,
      ...(server.serverName && { servername: server.serverName }),
    });
  }

  close() {
    this.#closed = true;
    this.#agent.destroy();
  }

  /**
   * The reply's body, if it has one.
   * @param {Request} request
   * @returns {Promise<Document>}
   */
  async fetch(request) {
    let body;
    for await (const document of this.stream(request)) body = document;
    return body;
  }

  /**
   * Each line of a streamed reply, or the body of a plain one. Leaving the loop hangs up.
   * @param {Request} request
   * @returns {AsyncGenerator<Document, void>}
   */
  async *stream(request) {
    const response = await this.#send(request);
    const streams = response.headers["content-type"]?.startsWith(NDJSON);
    const revision = response.headers["x-kruntime-revision"];
    let rest = "";
    for await (const chunk of this.#read(request, response)) {
      rest += chunk;
      if (streams && chunk.includes("\n")) {
        const lines = rest.split("\n");
        rest = lines.pop() ?? "";
        for (const line of lines) if (line.trim()) yield replies.parse(line, revision);
      }
    }
    if (rest.trim()) yield replies.parse(rest, revision);
  }

  /** @param {Request} request */
  async #send(request) {
    const { signal } = request;
    // A turn ends when the reply begins, so that open streams keep no request waiting.
    await this.#turns.take(signal);
    try {
      const resends = new replies.Resends(this.#server.retrySeconds ?? limits.CLIENT_RETRY_SECONDS);
      while (true) {
        try {
          return await this.#sendOnce(request);
        } catch (error) {
          await sleep(resends.pauseAfter(error), undefined, { signal });
        }
      }
    } catch (error) {
      throw signal?.aborted ? signal.reason : error;
    } finally {
      this.#turns.give();
    }
  }

  /** @param {Request} request */
  async #sendOnce(request) {
    const { token = "" } = this.#server;
    const current = typeof token === "function" ? await token() : token;
    if (this.#closed) throw new Error("the client is closed");
    const response = await this.#exchange(request, headersOf(request, current.trim()));
    const status = response.statusCode ?? 0;
    if (status < 300) return response;
    let body = "";
    for await (const chunk of this.#read(request, response)) body += chunk;
    const error = replies.failure(status, body, response.headers["retry-after"]);
    // A proxy may ask for the body before the server has.
    if (request.upload?.spent && error.executed === "no") {
      const detail = `${error.code}: ${error.detail}. It is not resent, as its input is spent`;
      throw new InvalidRequest(detail, { invocationId: request.invocationId, cause: error });
    }
    throw error;
  }

  /**
   * @param {Request} request
   * @param {Record<string, string>} headers
   * @returns {Promise<IncomingMessage>}
   */
  #exchange(request, headers) {
    const { method, body, upload, signal } = request;
    const path = this.#address.pathname.replace(/\/+$/, "") + targetOf(request);
    const agent = this.#agent;
    const outgoing = https.request(this.#address, { method, path, headers, agent, signal });
    let timer = destroyAfter(limits.CLIENT_CONNECT_SECONDS, outgoing);
    let sent = false;
    // Nothing is written until the server has proven itself, so an earlier failure ran nothing.
    const send = () => {
      sent = true;
      clearTimeout(timer);
      timer = destroyAfter(this.#server.readSeconds, outgoing);
      if (upload) upload.offer(outgoing);
      else outgoing.end(body);
    };
    outgoing.once("socket", (socket) => {
      if (outgoing.reusedSocket) send();
      else socket.once("secureConnect", send);
    });
    return new Promise((resolve, reject) => {
      outgoing.once("response", resolve);
      outgoing.on("error", (cause) => {
        // Where a name has several addresses, the causes are inside.
        const reason = cause instanceof AggregateError ? cause.errors.join("; ") : cause.message;
        const detail = `cannot connect to ${this.#server.url}: ${reason}`;
        reject(sent ? replies.lost(request, cause) : new Unreachable(detail, { cause }));
      });
    }).finally(() => clearTimeout(timer));
  }

  /**
   * @param {Request} request
   * @param {IncomingMessage} response
   * @returns {AsyncGenerator<string, void>}
   */
  async *#read(request, response) {
    const { signal } = request;
    let timer = destroyAfter(this.#server.readSeconds, response);
    try {
      for await (const chunk of response.setEncoding("utf8")) {
        // The time that the caller takes is not the server's silence.
        clearTimeout(timer);
        yield chunk;
        timer = destroyAfter(this.#server.readSeconds, response);
      }
    } catch (cause) {
      throw signal?.aborted ? signal.reason : replies.lost(request, cause);
    } finally {
      clearTimeout(timer);
    }
  }
}

/** A semaphore that serves its waiters in order. */
class Turns {
  #free;
  /** @type {Set<() => void>} */
  #waiting = new Set();

  /** @param {number} count */
  constructor(count) {
    this.#free = count;
  }

  /** @param {AbortSignal | undefined} signal */
  async take(signal) {
    signal?.throwIfAborted();
    if (this.#free > 0) {
      this.#free -= 1;
      return;
    }
    await new Promise((resolve, reject) => {
      const proceed = () => {
        signal?.removeEventListener("abort", leave);
        resolve(undefined);
      };
      const leave = () => {
        this.#waiting.delete(proceed);
        reject(signal?.reason);
      };
      this.#waiting.add(proceed);
      signal?.addEventListener("abort", leave, { once: true });
    });
  }

  give() {
    const [next] = this.#waiting;
    if (next) {
      this.#waiting.delete(next);
      next();
    } else {
      this.#free += 1;
    }
  }
}

/**
 * @param {number | undefined} seconds
 * @param {{ destroy(error: Error): void }} stream
 */
function destroyAfter(seconds, stream) {
  if (!seconds || seconds === Infinity) return undefined;
  return setTimeout(
    () => stream.destroy(new Error(`timed out after ${seconds} s`)),
    1000 * seconds,
  );
}

/** @param {Server} server */
function addressOf({ url }) {
  if (URL.canParse(url) && new URL(url).protocol === "https:") return new URL(url);
  throw new InvalidRequest(`${JSON.stringify(url)} must look like https://host:port`);
}

/** @param {Server} server */
function certificatesOf({ caFile, caBundle }) {
  const certificates = [];
  try {
    if (caFile) certificates.push(readFileSync(caFile, "utf8"));
    if (caBundle) certificates.push(isPem(caBundle) ? caBundle : atob(caBundle));
    if (!certificates.every(isPem)) throw new Error("it holds no PEM certificate");
  } catch (cause) {
    const origin = caFile || "the CA bundle";
    throw new InvalidRequest(`cannot read certificates from ${origin}: ${cause}`, { cause });
  }
  return certificates.length ? certificates : undefined;
}

/** @param {string} text */
function isPem(text) {
  return text.includes("-----BEGIN");
}
