// A sandbox is a function Run, whose handler this package brings.

import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";

import { WarmrunError } from "./base.js";
import { WaitTimeout } from "./calls.js";
import { Forbidden, InvalidRequest, NotFound, NotReady, Unsupported } from "./errors.js";
import * as facts from "./sandbox-facts.js";

/** @import { Client } from "./calls.js" */
/** @import { Run } from "./models.js" */
/** @import { Sandbox as Declared, SandboxOptions } from "./sandbox.js" */

const FIRST_PAUSE = 5;
const LONGEST_PAUSE = 1000;

export class SandboxGone extends WarmrunError {
  static defaults = { ...WarmrunError.defaults, code: "SandboxGone" };
}

export class StateLost extends WarmrunError {
  /** @type {typeof WarmrunError.defaults} */
  static defaults = { ...WarmrunError.defaults, code: "StateLost", executed: "no" };
}

export class SandboxFileError extends Error {
  /**
   * @param {string} code
   * @param {string} message
   * @param {string} [path]
   */
  constructor(code, message, path) {
    super(`${code}: ${message}${path ? `: ${path}` : ""}`);
    this.name = "SandboxFileError";
    this.code = code;
    this.path = path;
  }
}

export class Sandbox {
  #client;
  #namespace;
  #run;

  /**
   * @param {Client} client
   * @param {string} namespace
   * @param {Run} run
   */
  constructor(client, namespace, run) {
    this.#client = client;
    this.#namespace = namespace;
    this.#run = run;
    this.name = run.metadata.name ?? "";
  }

  /**
   * @param {Client} client
   * @param {string} namespace
   * @param {SandboxOptions} options
   */
  static async create(client, namespace, options = {}) {
    const { signal, timeout = facts.DEPLOY_IMPORT_SECONDS, warn = emitWarning } = options;
    const wanted = manifest(options);
    const isolated = !!wanted.spec.mode.function?.isolation;
    const weakness = !isolated && (await lackOfIsolation(client, namespace, wanted.spec.runtime));
    if (weakness) warn(weakness);
    const pause = pauses(timeout, signal);
    if (options.name) await freeName(client, namespace, options.name, pause);
    // No signal here: a Run that was made without our knowing would be left behind.
    let run = await client.createRun(namespace, wanted);
    const sandbox = new Sandbox(client, namespace, run);
    try {
      while (run.status?.phase !== "Ready") {
        await pause(`the sandbox ${sandbox.name} is not ready: ${run.status?.message}`);
        run = await living(client, namespace, sandbox.name, signal);
      }
      if (isolated && !run.status.isolation) {
        throw new Unsupported("this server or Runtime image is too old to isolate a sandbox");
      }
      return sandbox;
    } catch (error) {
      await sandbox.close().catch(() => {});
      throw error;
    }
  }

  /**
   * @param {Client} client
   * @param {string} namespace
   * @param {string} name
   * @param {{signal?: AbortSignal | undefined}} options
   */
  static async connect(client, namespace, name, { signal } = {}) {
    return new Sandbox(client, namespace, await living(client, namespace, name, signal));
  }

  async close() {
    const run = await this.#client.getRun(this.#namespace, this.name).catch(unlessNotFound);
    if (run && run.metadata.uid === this.#run.metadata.uid) {
      await this.#client.deleteRun(this.#namespace, this.name).catch(unlessNotFound);
    }
  }

  /** @type {Declared["run"]} */
  async run(command, { cwd = ".", env = {}, stdin = "", ...options } = {}) {
    const argv = typeof command === "string" ? ["bash", "-c", command] : command;
    if (!argv.length) throw new InvalidRequest("the command is empty");
    const reply = await this.#execute({ tool: "command", argv, cwd, env, stdin }, options);
    const { stdout, stderr, exitCode, timedOut } = reply;
    return { stdout, stderr, exitCode, timedOut };
  }

  /** @type {Declared["runCode"]} */
  async runCode(code, options = {}) {
    const event = { tool: "code", code, interruptSeconds: facts.SANDBOX_INTERRUPT_SECONDS };
    const reply = await this.#execute(event, options);
    if (reply.refused) {
      throw new StateLost(`the sandbox ${this.name} has lost its variables, so no code was run`);
    }
    const { stdout, stderr, value, error, timedOut, stateLost = false } = reply;
    return { stdout, stderr, value, error, timedOut, stateLost };
  }

  /** @type {Declared["readFile"]} */
  async readFile(path, { signal } = {}) {
    const [chunks, size] = [/** @type {Buffer[]} */ ([]), facts.SANDBOX_CHUNK_BYTES];
    while (true) {
      const event = { tool: "read", path, offset: chunks.length * size, size };
      const chunk = Buffer.from((await this.#use(event, 0, signal)).data, "base64");
      chunks.push(chunk);
      if (chunk.length < size) return Buffer.concat(chunks);
    }
  }

  /** @type {Declared["writeFile"]} */
  async writeFile(path, content, { signal } = {}) {
    const [bytes, size, upload] = [Buffer.from(content), facts.SANDBOX_CHUNK_BYTES, randomUUID()];
    for (let offset = 0, last = false; !last; offset += size) {
      last = offset + size >= bytes.length;
      const data = bytes.toString("base64", offset, offset + size);
      await this.#use({ tool: "write", path, upload, offset, data, last }, 0, signal);
    }
  }

  /**
   * @param {object} event
   * @param {import("./sandbox.js").CodeOptions} options
   */
  #execute(event, { timeout = facts.SANDBOX_CALL_SECONDS, signal }) {
    if (!(timeout > 0)) throw new InvalidRequest(`timeout must be above 0, not ${timeout}`);
    const bounded = { ...event, timeout, outputBytes: facts.SANDBOX_OUTPUT_BYTES };
    return this.#use(bounded, timeout, signal);
  }

  /**
   * @param {object} event
   * @param {number} seconds
   * @param {AbortSignal | undefined} signal
   * @returns {Promise<any>}
   */
  async #use(event, seconds, signal) {
    const [client, namespace, { spec, metadata }] = [this.#client, this.#namespace, this.#run];
    // The tools keep time themselves. The server's limit would cost the worker, so it is later.
    const options = { timeout: seconds + facts.SANDBOX_CALL_SECONDS, signal };
    /** @type {any} */
    let reply;
    try {
      const uid = metadata.uid ?? "";
      reply = (await client.invokeRun(namespace, spec.runtime, uid, event, options)).output;
    } catch (error) {
      if (!(error instanceof NotFound || error instanceof NotReady)) throw error;
      const now = await living(client, namespace, this.name, signal);
      if (now.metadata.uid === metadata.uid) throw error;
      throw new SandboxGone(`another sandbox has taken the name ${this.name}`, { cause: error });
    }
    if (reply.errno) throw new SandboxFileError(reply.errno, reply.message, reply.path);
    return reply;
  }
}

/**
 * @param {SandboxOptions} options
 * @returns {Run}
 */
function manifest({ name, runtime = "python", requirements = [], env = {}, ...options }) {
  const { idleTimeout = facts.SANDBOX_IDLE_SECONDS, isolated = false, network = true } = options;
  const header = `# /// script\n# dependencies = ${JSON.stringify(requirements)}\n# ///\n`;
  return {
    metadata: {
      name: name ?? `sandbox-${randomUUID().slice(0, 8)}`,
      labels: { [facts.SANDBOX_LABEL]: facts.SANDBOX_VERSION },
    },
    spec: {
      runtime,
      mode: {
        function: {
          handler: facts.SANDBOX_HANDLER,
          idleTimeoutSeconds: Math.ceil(idleTimeout),
          ...(isolated || !network ? { isolation: { network } } : {}),
        },
      },
      source: {
        inlinePath: `${facts.SANDBOX_HANDLER.split(".")[0]}.py`,
        inline: (requirements.length ? header : "") + facts.SOURCE,
      },
      env: Object.entries(env).map(([name, value]) => ({ name, value })),
      // One worker, never replaced.
      pool: {
        minWorkers: 1,
        maxWorkers: 1,
        maxRequestsPerWorker: 0,
        maxConcurrentRequestsPerWorker: facts.SANDBOX_CALLS,
      },
      ttlSecondsAfterFinished: facts.FINISHED_RUN_SECONDS,
    },
  };
}

/**
 * @param {Client} client
 * @param {string} namespace
 * @param {string} name
 * @param {AbortSignal | undefined} signal
 */
async function living(client, namespace, name, signal) {
  const run = await client.getRun(namespace, name, { signal }).catch(unlessNotFound);
  if (!run) throw new SandboxGone(`there is no sandbox named ${name}`);
  if (!isSandbox(run)) throw new InvalidRequest(`run/${name} is not a sandbox`);
  if (!isOver(run)) return run;
  const cause = run.status?.completionTime ? run.status.message : "it was closed";
  throw new SandboxGone(`the sandbox ${name} has ended: ${cause}`);
}

/**
 * A sandbox that has ended or is being closed gives up its name.
 * @param {Client} client
 * @param {string} namespace
 * @param {string} name
 * @param {ReturnType<typeof pauses>} pause
 */
async function freeName(client, namespace, name, pause) {
  while (true) {
    const run = await client.getRun(namespace, name).catch(unlessNotFound);
    if (!run || !isSandbox(run) || !isOver(run)) return;
    await client.deleteRun(namespace, name).catch(unlessNotFound);
    await pause(`the earlier sandbox ${name} is still being closed`);
  }
}

/**
 * @param {Client} client
 * @param {string} namespace
 * @param {string} name
 */
async function lackOfIsolation(client, namespace, name) {
  const advice = "For untrusted code, pass `isolated: true`.";
  let runs;
  try {
    const { capacity } = (await client.getRuntime(namespace, name)).spec;
    runs = Number(capacity?.resources?.[facts.RUNS_RESOURCE] ?? facts.DEFAULT_RUNS_PER_POD);
  } catch (error) {
    if (!(error instanceof Forbidden)) throw error;
    return `You may not read the Runtime ${name}, so this sandbox may share its Pod. ${advice}`;
  }
  if (runs === 1) return undefined;
  return runs === facts.LOCAL_RUNS_PER_POD
    ? "There is no isolation: on a local server, this sandbox's code runs as your user, " +
        `with your files and your network. ${advice}`
    : `The Runtime ${name} puts up to ${runs} Runs in a Pod, where they can reach each other. ` +
        advice;
}

/**
 * Each pause is longer than the last. Once `seconds` have passed, the next throws its complaint.
 * @param {number} seconds
 * @param {AbortSignal | undefined} signal
 */
function pauses(seconds, signal) {
  const began = performance.now();
  return async (/** @type {string} */ complaint) => {
    const spent = performance.now() - began;
    if (spent > 1000 * seconds) throw new WaitTimeout(`after ${seconds} s, ${complaint}`);
    await sleep(Math.min(FIRST_PAUSE + spent / 10, LONGEST_PAUSE), undefined, { signal }).catch(
      () => signal?.throwIfAborted(),
    );
  };
}

/** @param {string} message */
const emitWarning = (message) => process.emitWarning(message, "IsolationWarning");

/** @param {Run} run */
const isSandbox = (run) => !!run.metadata.labels?.[facts.SANDBOX_LABEL];

/** @param {Run} run */
const isOver = (run) => !!(run.status?.completionTime || run.metadata.deletionTimestamp);

/** @param {unknown} error */
function unlessNotFound(error) {
  if (error instanceof NotFound) return undefined;
  throw error;
}
