// Generated from codegen/runtime/typescript/calls.js. Do not edit; run `make generate`.

// Spawned calls, and handles on them.

import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";

import { WarmrunError } from "./base.js";
import { Client as Routes } from "./client.js";
import * as limits from "./limits.js";
import { PASSING_STATUSES, decoded, fromProblem } from "./replies.js";

/** @import { Server } from "./base.js" */
/** @import { CallRecord } from "./models.js" */
/** @import { Client as Declared, SpawnedCall as Handle } from "./calls.js" */

const FIRST_PAUSE = 100;
const LONGEST_PAUSE = 1000;

export class WaitTimeout extends WarmrunError {
  static defaults = { ...WarmrunError.defaults, code: "WaitTimeout" };
}

export class Client extends Routes {
  #server;
  // Waits for spawned calls take turns of their own, so they hold up no other request.
  #polling;

  /** @param {Server} server */
  constructor(server) {
    super(server);
    this.#server = { ...server };
    this.#polling = new Routes(server);
  }

  close() {
    super.close();
    this.#polling.close();
  }

  /** @type {Declared["spawn"]} */
  async spawn(namespace, name, input, { startTime, idempotencyKey = randomUUID(), ...rest } = {}) {
    const start = startTime instanceof Date ? startTime.toISOString() : startTime;
    const options = { ...rest, startTime: start, idempotencyKey };
    const send = () => this.spawnFunction(namespace, name, input, options);
    return this.#handle(namespace, await this.#submit(send, idempotencyKey));
  }

  /** @type {Declared["replay"]} */
  async replay(namespace, name, id, { idempotencyKey = randomUUID(), ...rest } = {}) {
    const send = () => this.replayCall(namespace, name, id, { ...rest, idempotencyKey });
    return this.#handle(namespace, await this.#submit(send, idempotencyKey));
  }

  /** @type {Declared["spawned"]} */
  async spawned(namespace, name, id, options) {
    return this.#handle(namespace, await this.getCall(namespace, name, id, options));
  }

  /** @type {Declared["calls"]} */
  async *calls(namespace, name, options = {}) {
    let { continueToken } = options;
    do {
      const page = await this.listCalls(namespace, name, { ...options, continueToken });
      yield* page.items;
      continueToken = page.metadata.continue;
    } while (continueToken);
  }

  /**
   * Sends again if the reply was lost. The key keeps that from making a second call.
   * @param {() => Promise<CallRecord>} send
   * @param {string} key
   */
  async #submit(send, key) {
    const patience = 1000 * (this.#server.retrySeconds ?? limits.CLIENT_RETRY_SECONDS);
    /** @type {WarmrunError | undefined} */
    let doubt;
    let deadline = Infinity;
    for (let pause = FIRST_PAUSE; ; pause = Math.min(2 * pause, LONGEST_PAUSE)) {
      try {
        return await send();
      } catch (error) {
        if (!(error instanceof WarmrunError) || (error.executed === "no" && !doubt)) throw error;
        // A later refusal does not undo an earlier try that may have been stored.
        doubt ??= error;
        deadline = Math.min(deadline, performance.now() + patience);
        if (!mayPass(error) || performance.now() + pause >= deadline) {
          const advice = `To be sure of one, send it again with the idempotency key ${key}`;
          const detail = `${doubt.detail}. The call may exist. ${advice}`;
          throw fromProblem({ ...doubt, detail });
        }
      }
      await sleep(pause);
    }
  }

  /**
   * @param {string} namespace
   * @param {CallRecord} record
   * @returns {Handle<any>}
   */
  #handle(namespace, { id, function: name, invocationId }) {
    const longest = Math.min(
      limits.CLIENT_POLL_SECONDS,
      (this.#server.readSeconds || Infinity) / 2,
    );

    /**
     * Outlasts a restart of the server, as the call does.
     * @param {Routes} routes
     * @param {AbortSignal | undefined} signal
     */
    const untilEnded = async (routes, signal) => {
      let [pause, failingSince] = [FIRST_PAUSE, Infinity];
      while (true) {
        try {
          const record = await routes.getCall(namespace, name, id, { wait: longest, signal });
          if (record.completionTime) return record;
          [pause, failingSince] = [FIRST_PAUSE, Infinity];
        } catch (error) {
          if (!mayPass(error)) throw error;
          failingSince = Math.min(failingSince, performance.now());
          if (performance.now() - failingSince > 1000 * limits.CLIENT_PATIENCE_SECONDS) {
            throw unreadable(error);
          }
          // After an abort, the next request throws the signal's reason.
          await sleep(pause, undefined, { signal }).catch(() => {});
          pause = Math.min(2 * pause, LONGEST_PAUSE);
        }
      }
    };

    /**
     * The cause's `executed: no` is about one request, and would be read as the call's.
     * @param {unknown} cause
     */
    const unreadable = (cause) =>
      new WaitTimeout(`${id} cannot be read: ${cause}`, { invocationId, cause });

    /** @type {Handle["wait"]} */
    const wait = async ({ timeout = Infinity, signal } = {}) => {
      const expiry = timeout < 2 ** 31 / 1000 && AbortSignal.timeout(Math.ceil(1000 * timeout));
      const either = AbortSignal.any([expiry, signal].filter((each) => !!each));
      try {
        return await untilEnded(this.#polling, either);
      } catch (error) {
        if (!expiry || error !== expiry.reason) throw error;
      }
      // Other waits may have kept this one from its turn, so the last look does not queue with them.
      const record = await this.getCall(namespace, name, id, { signal }).catch((error) => {
        throw mayPass(error) ? unreadable(error) : error;
      });
      if (record.completionTime) return record;
      const why = record.obstacle ?? record.error?.detail;
      const state = why ? `${record.phase}: ${why}` : record.phase;
      throw new WaitTimeout(`${id} is still ${state}`, { invocationId });
    };

    return {
      id,
      function: name,
      invocationId,
      wait,
      record: (options) => this.getCall(namespace, name, id, options),
      result: async (options) => {
        const record = await wait(options);
        if (record.phase !== "Succeeded" && record.error) throw fromProblem(record.error);
        return decoded(record).output;
      },
      cancel: async (options) => {
        const record = await this.cancelCall(namespace, name, id, options);
        return record.completionTime ? record : untilEnded(this, options?.signal);
      },
    };
  }
}

/** @param {unknown} error */
function mayPass(error) {
  if (!(error instanceof WarmrunError)) return false;
  return error.executed === "unknown" || PASSING_STATUSES.includes(error.status);
}
