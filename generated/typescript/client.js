// Generated from spec/warmrun.yaml. Do not edit; run `make generate`.

import { callEvents, callResult } from "./replies.js";
import { encode, segment } from "./request.js";
import { Session } from "./session.js";
import { inputOf } from "./upload.js";

/** @typedef {import("./client.js").Client} Declared */

export class Client {
  #session;

  /** @param {import("./base.js").Server} server */
  constructor(server) {
    this.#session = new Session(server);
  }

  close() {
    this.#session.close();
  }

  /** @type {Declared["invokeFunction"]} */
  async invokeFunction(namespace, name, body, options = {}) {
    const request = {
      method: "POST",
      path: `/v1/namespaces/${segment(namespace)}/functions/${segment(name)}:invoke`,
      query: {
        "tool": options.tool,
        "collect": options.collect,
        "streamInput": options.streamInput,
      },
      headers: {
        "X-Kruntime-Invocation-ID": options.invocationId,
        "X-Kruntime-Timeout": options.timeout,
        "X-Kruntime-Priority": options.priority,
        "traceparent": options.traceparent,
        "X-Kruntime-Depth": options.depth,
        "X-Kruntime-Time-Left": options.timeLeft,
      },
      ...inputOf(body, 1048576, options.streamInput),
      invocationId: options.invocationId,
      signal: options.signal,
    };
    return callResult(this.#session.stream(request), request);
  }

  /** @type {Declared["streamFunction"]} */
  async *streamFunction(namespace, name, body, options = {}) {
    const request = {
      method: "POST",
      path: `/v1/namespaces/${segment(namespace)}/functions/${segment(name)}:invoke`,
      query: {
        "tool": options.tool,
        "collect": options.collect,
        "streamInput": options.streamInput,
      },
      headers: {
        "X-Kruntime-Invocation-ID": options.invocationId,
        "X-Kruntime-Timeout": options.timeout,
        "X-Kruntime-Priority": options.priority,
        "traceparent": options.traceparent,
        "X-Kruntime-Depth": options.depth,
        "X-Kruntime-Time-Left": options.timeLeft,
      },
      ...inputOf(body, 1048576, options.streamInput),
      invocationId: options.invocationId,
      signal: options.signal,
    };
    yield* callEvents(this.#session.stream(request), request);
  }

  /** @type {Declared["invokeRun"]} */
  async invokeRun(namespace, runtime, uid, body, options = {}) {
    const request = {
      method: "POST",
      path: `/v1/namespaces/${segment(namespace)}/runtimes/${segment(runtime)}/functions/${segment(uid)}:invoke`,
      query: {
        "tool": options.tool,
        "collect": options.collect,
        "streamInput": options.streamInput,
      },
      headers: {
        "X-Kruntime-Invocation-ID": options.invocationId,
        "X-Kruntime-Timeout": options.timeout,
        "X-Kruntime-Priority": options.priority,
        "traceparent": options.traceparent,
        "X-Kruntime-Depth": options.depth,
        "X-Kruntime-Time-Left": options.timeLeft,
      },
      ...inputOf(body, 1048576, options.streamInput),
      invocationId: options.invocationId,
      signal: options.signal,
    };
    return callResult(this.#session.stream(request), request);
  }

  /** @type {Declared["streamRun"]} */
  async *streamRun(namespace, runtime, uid, body, options = {}) {
    const request = {
      method: "POST",
      path: `/v1/namespaces/${segment(namespace)}/runtimes/${segment(runtime)}/functions/${segment(uid)}:invoke`,
      query: {
        "tool": options.tool,
        "collect": options.collect,
        "streamInput": options.streamInput,
      },
      headers: {
        "X-Kruntime-Invocation-ID": options.invocationId,
        "X-Kruntime-Timeout": options.timeout,
        "X-Kruntime-Priority": options.priority,
        "traceparent": options.traceparent,
        "X-Kruntime-Depth": options.depth,
        "X-Kruntime-Time-Left": options.timeLeft,
      },
      ...inputOf(body, 1048576, options.streamInput),
      invocationId: options.invocationId,
      signal: options.signal,
    };
    yield* callEvents(this.#session.stream(request), request);
  }

  /** @type {Declared["spawnFunction"]} */
  async spawnFunction(namespace, name, body, options = {}) {
    const request = {
      method: "POST",
      path: `/v1/namespaces/${segment(namespace)}/functions/${segment(name)}:spawn`,
      query: {
        "tool": options.tool,
      },
      headers: {
        "X-Kruntime-Invocation-ID": options.invocationId,
        "X-Kruntime-Timeout": options.timeout,
        "X-Kruntime-Priority": options.priority,
        "traceparent": options.traceparent,
        "Idempotency-Key": options.idempotencyKey,
        "X-Kruntime-Start-Time": options.startTime,
        "X-Kruntime-Depth": options.depth,
      },
      body: encode(body, 1048576),
      invocationId: options.invocationId,
      signal: options.signal,
    };
    return this.#session.fetch(request);
  }

  /** @type {Declared["listCalls"]} */
  async listCalls(namespace, name, options = {}) {
    const request = {
      method: "GET",
      path: `/v1/namespaces/${segment(namespace)}/functions/${segment(name)}/calls`,
      query: {
        "phase": options.phase,
        "limit": options.limit,
        "continue": options.continueToken,
      },
      signal: options.signal,
    };
    return this.#session.fetch(request);
  }

  /** @type {Declared["getCall"]} */
  async getCall(namespace, name, callId, options = {}) {
    const request = {
      method: "GET",
      path: `/v1/namespaces/${segment(namespace)}/functions/${segment(name)}/calls/${segment(callId)}`,
      query: {
        "wait": options.wait,
        "withInput": options.withInput,
      },
      signal: options.signal,
    };
    return this.#session.fetch(request);
  }

  /** @type {Declared["cancelCall"]} */
  async cancelCall(namespace, name, callId, options = {}) {
    const request = {
      method: "POST",
      path: `/v1/namespaces/${segment(namespace)}/functions/${segment(name)}/calls/${segment(callId)}:cancel`,
      signal: options.signal,
    };
    return this.#session.fetch(request);
  }

  /** @type {Declared["replayCall"]} */
  async replayCall(namespace, name, callId, options = {}) {
    const request = {
      method: "POST",
      path: `/v1/namespaces/${segment(namespace)}/functions/${segment(name)}/calls/${segment(callId)}:replay`,
      headers: {
        "Idempotency-Key": options.idempotencyKey,
      },
      signal: options.signal,
    };
    return this.#session.fetch(request);
  }

  /** @type {Declared["listFunctionTools"]} */
  async listFunctionTools(namespace, name, options = {}) {
    const request = {
      method: "GET",
      path: `/v1/namespaces/${segment(namespace)}/functions/${segment(name)}/tools`,
      signal: options.signal,
    };
    return this.#session.fetch(request);
  }

  /** @type {Declared["listTools"]} */
  async listTools(namespace, options = {}) {
    const request = {
      method: "GET",
      path: `/v1/namespaces/${segment(namespace)}/tools`,
      signal: options.signal,
    };
    return this.#session.fetch(request);
  }

  /** @type {Declared["readHistory"]} */
  async readHistory(namespace, name, options = {}) {
    const request = {
      method: "GET",
      path: `/v1/namespaces/${segment(namespace)}/functions/${segment(name)}/history`,
      signal: options.signal,
    };
    return this.#session.fetch(request);
  }

  /** @type {Declared["rollBackFunction"]} */
  async rollBackFunction(namespace, name, options = {}) {
    const request = {
      method: "POST",
      path: `/v1/namespaces/${segment(namespace)}/functions/${segment(name)}:rollback`,
      query: {
        "to": options.to,
      },
      signal: options.signal,
    };
    return this.#session.fetch(request);
  }

  /** @type {Declared["promoteFunction"]} */
  async promoteFunction(namespace, name, options = {}) {
    const request = {
      method: "POST",
      path: `/v1/namespaces/${segment(namespace)}/functions/${segment(name)}:promote`,
      signal: options.signal,
    };
    return this.#session.fetch(request);
  }

  /** @type {Declared["readRunLogs"]} */
  async *readRunLogs(namespace, name, options = {}) {
    const request = {
      method: "GET",
      path: `/v1/namespaces/${segment(namespace)}/runs/${segment(name)}/logs`,
      query: {
        "follow": options.follow,
        "invocationId": options.invocationId,
        "tail": options.tail,
      },
      signal: options.signal,
    };
    yield* this.#session.stream(request);
  }

  /** @type {Declared["readFunctionLogs"]} */
  async *readFunctionLogs(namespace, name, options = {}) {
    const request = {
      method: "GET",
      path: `/v1/namespaces/${segment(namespace)}/functions/${segment(name)}/logs`,
      query: {
        "follow": options.follow,
        "invocationId": options.invocationId,
        "tail": options.tail,
      },
      signal: options.signal,
    };
    yield* this.#session.stream(request);
  }

  /** @type {Declared["putSecret"]} */
  async putSecret(namespace, name, body, options = {}) {
    const request = {
      method: "PUT",
      path: `/v1/namespaces/${segment(namespace)}/secrets/${segment(name)}`,
      body: encode(body, 1048576),
      signal: options.signal,
    };
    return this.#session.fetch(request);
  }

  /** @type {Declared["deleteSecret"]} */
  async deleteSecret(namespace, name, options = {}) {
    const request = {
      method: "DELETE",
      path: `/v1/namespaces/${segment(namespace)}/secrets/${segment(name)}`,
      signal: options.signal,
    };
    return this.#session.fetch(request);
  }

  /** @type {Declared["putConfigMap"]} */
  async putConfigMap(namespace, name, body, options = {}) {
    const request = {
      method: "PUT",
      path: `/v1/namespaces/${segment(namespace)}/configmaps/${segment(name)}`,
      body: encode(body, 1048576),
      signal: options.signal,
    };
    return this.#session.fetch(request);
  }

  /** @type {Declared["deleteConfigMap"]} */
  async deleteConfigMap(namespace, name, options = {}) {
    const request = {
      method: "DELETE",
      path: `/v1/namespaces/${segment(namespace)}/configmaps/${segment(name)}`,
      signal: options.signal,
    };
    return this.#session.fetch(request);
  }

  /** @type {Declared["readRuntimeMetrics"]} */
  async readRuntimeMetrics(options = {}) {
    const request = {
      method: "GET",
      path: `/api/runtime/metrics`,
      query: {
        "namespace": options.namespace,
      },
      signal: options.signal,
    };
    return this.#session.fetch(request);
  }

  /** @type {Declared["checkHealth"]} */
  async checkHealth(options = {}) {
    const request = {
      method: "GET",
      path: `/healthz`,
      signal: options.signal,
    };
    return this.#session.fetch(request);
  }

  /** @type {Declared["checkReadiness"]} */
  async checkReadiness(options = {}) {
    const request = {
      method: "GET",
      path: `/readyz`,
      signal: options.signal,
    };
    return this.#session.fetch(request);
  }

  /** @type {Declared["readOpenApi"]} */
  async readOpenApi(options = {}) {
    const request = {
      method: "GET",
      path: `/openapi.json`,
      signal: options.signal,
    };
    return this.#session.fetch(request);
  }

  /** @type {Declared["evaluate"]} */
  async evaluate(namespace, body, options = {}) {
    const request = {
      method: "POST",
      path: `/v1/namespaces/${segment(namespace)}/krm:evaluate`,
      headers: {
        "X-Kruntime-Timeout": options.timeout,
      },
      body: encode(body, 13631488),
      signal: options.signal,
    };
    return this.#session.fetch(request);
  }

  /** @type {Declared["createRun"]} */
  async createRun(namespace, body, options = {}) {
    const request = {
      method: "POST",
      path: `/v1/namespaces/${segment(namespace)}/runs`,
      body: encode({ apiVersion: "kruntimes.io/v1alpha1", kind: "Run", ...body }, 1441792),
      signal: options.signal,
    };
    return this.#session.fetch(request);
  }

  /** @type {Declared["listRuns"]} */
  async listRuns(namespace, options = {}) {
    const request = {
      method: "GET",
      path: `/v1/namespaces/${segment(namespace)}/runs`,
      query: {
        "labelSelector": options.labelSelector,
        "limit": options.limit,
        "continue": options.continueToken,
        "omitSource": options.omitSource,
      },
      signal: options.signal,
    };
    return this.#session.fetch(request);
  }

  /** @type {Declared["watchRuns"]} */
  async *watchRuns(namespace, options = {}) {
    const request = {
      method: "GET",
      path: `/v1/namespaces/${segment(namespace)}/runs`,
      query: {
        "watch": true,
        "labelSelector": options.labelSelector,
        "resourceVersion": options.resourceVersion,
        "timeoutSeconds": options.timeoutSeconds,
        "omitSource": options.omitSource,
      },
      signal: options.signal,
    };
    yield* this.#session.stream(request);
  }

  /** @type {Declared["getRun"]} */
  async getRun(namespace, name, options = {}) {
    const request = {
      method: "GET",
      path: `/v1/namespaces/${segment(namespace)}/runs/${segment(name)}`,
      signal: options.signal,
    };
    return this.#session.fetch(request);
  }

  /** @type {Declared["patchRun"]} */
  async patchRun(namespace, name, body, options = {}) {
    const request = {
      method: "PATCH",
      path: `/v1/namespaces/${segment(namespace)}/runs/${segment(name)}`,
      body: encode(body, 1441792),
      signal: options.signal,
    };
    return this.#session.fetch(request);
  }

  /** @type {Declared["deleteRun"]} */
  async deleteRun(namespace, name, options = {}) {
    const request = {
      method: "DELETE",
      path: `/v1/namespaces/${segment(namespace)}/runs/${segment(name)}`,
      signal: options.signal,
    };
    return this.#session.fetch(request);
  }

  /** @type {Declared["createFunction"]} */
  async createFunction(namespace, body, options = {}) {
    const request = {
      method: "POST",
      path: `/v1/namespaces/${segment(namespace)}/functions`,
      body: encode({ apiVersion: "kruntimes.io/v1alpha1", kind: "Function", ...body }, 1441792),
      signal: options.signal,
    };
    return this.#session.fetch(request);
  }

  /** @type {Declared["listFunctions"]} */
  async listFunctions(namespace, options = {}) {
    const request = {
      method: "GET",
      path: `/v1/namespaces/${segment(namespace)}/functions`,
      query: {
        "labelSelector": options.labelSelector,
        "limit": options.limit,
        "continue": options.continueToken,
        "omitSource": options.omitSource,
      },
      signal: options.signal,
    };
    return this.#session.fetch(request);
  }

  /** @type {Declared["watchFunctions"]} */
  async *watchFunctions(namespace, options = {}) {
    const request = {
      method: "GET",
      path: `/v1/namespaces/${segment(namespace)}/functions`,
      query: {
        "watch": true,
        "labelSelector": options.labelSelector,
        "resourceVersion": options.resourceVersion,
        "timeoutSeconds": options.timeoutSeconds,
        "omitSource": options.omitSource,
      },
      signal: options.signal,
    };
    yield* this.#session.stream(request);
  }

  /** @type {Declared["getFunction"]} */
  async getFunction(namespace, name, options = {}) {
    const request = {
      method: "GET",
      path: `/v1/namespaces/${segment(namespace)}/functions/${segment(name)}`,
      signal: options.signal,
    };
    return this.#session.fetch(request);
  }

  /** @type {Declared["patchFunction"]} */
  async patchFunction(namespace, name, body, options = {}) {
    const request = {
      method: "PATCH",
      path: `/v1/namespaces/${segment(namespace)}/functions/${segment(name)}`,
      body: encode(body, 1441792),
      signal: options.signal,
    };
    return this.#session.fetch(request);
  }

  /** @type {Declared["deleteFunction"]} */
  async deleteFunction(namespace, name, options = {}) {
    const request = {
      method: "DELETE",
      path: `/v1/namespaces/${segment(namespace)}/functions/${segment(name)}`,
      signal: options.signal,
    };
    return this.#session.fetch(request);
  }

  /** @type {Declared["listRevisions"]} */
  async listRevisions(namespace, options = {}) {
    const request = {
      method: "GET",
      path: `/v1/namespaces/${segment(namespace)}/revisions`,
      query: {
        "labelSelector": options.labelSelector,
        "limit": options.limit,
        "continue": options.continueToken,
        "omitSource": options.omitSource,
      },
      signal: options.signal,
    };
    return this.#session.fetch(request);
  }

  /** @type {Declared["watchRevisions"]} */
  async *watchRevisions(namespace, options = {}) {
    const request = {
      method: "GET",
      path: `/v1/namespaces/${segment(namespace)}/revisions`,
      query: {
        "watch": true,
        "labelSelector": options.labelSelector,
        "resourceVersion": options.resourceVersion,
        "timeoutSeconds": options.timeoutSeconds,
        "omitSource": options.omitSource,
      },
      signal: options.signal,
    };
    yield* this.#session.stream(request);
  }

  /** @type {Declared["getRevision"]} */
  async getRevision(namespace, name, options = {}) {
    const request = {
      method: "GET",
      path: `/v1/namespaces/${segment(namespace)}/revisions/${segment(name)}`,
      signal: options.signal,
    };
    return this.#session.fetch(request);
  }

  /** @type {Declared["listRuntimes"]} */
  async listRuntimes(namespace, options = {}) {
    const request = {
      method: "GET",
      path: `/v1/namespaces/${segment(namespace)}/runtimes`,
      query: {
        "labelSelector": options.labelSelector,
      },
      signal: options.signal,
    };
    return this.#session.fetch(request);
  }

  /** @type {Declared["getRuntime"]} */
  async getRuntime(namespace, name, options = {}) {
    const request = {
      method: "GET",
      path: `/v1/namespaces/${segment(namespace)}/runtimes/${segment(name)}`,
      signal: options.signal,
    };
    return this.#session.fetch(request);
  }

  /** @type {Declared["createSchedule"]} */
  async createSchedule(namespace, body, options = {}) {
    const request = {
      method: "POST",
      path: `/v1/namespaces/${segment(namespace)}/schedules`,
      body: encode({ apiVersion: "kruntimes.io/v1alpha1", kind: "Schedule", ...body }, 1441792),
      signal: options.signal,
    };
    return this.#session.fetch(request);
  }

  /** @type {Declared["listSchedules"]} */
  async listSchedules(namespace, options = {}) {
    const request = {
      method: "GET",
      path: `/v1/namespaces/${segment(namespace)}/schedules`,
      query: {
        "labelSelector": options.labelSelector,
        "limit": options.limit,
        "continue": options.continueToken,
        "omitSource": options.omitSource,
      },
      signal: options.signal,
    };
    return this.#session.fetch(request);
  }

  /** @type {Declared["watchSchedules"]} */
  async *watchSchedules(namespace, options = {}) {
    const request = {
      method: "GET",
      path: `/v1/namespaces/${segment(namespace)}/schedules`,
      query: {
        "watch": true,
        "labelSelector": options.labelSelector,
        "resourceVersion": options.resourceVersion,
        "timeoutSeconds": options.timeoutSeconds,
        "omitSource": options.omitSource,
      },
      signal: options.signal,
    };
    yield* this.#session.stream(request);
  }

  /** @type {Declared["getSchedule"]} */
  async getSchedule(namespace, name, options = {}) {
    const request = {
      method: "GET",
      path: `/v1/namespaces/${segment(namespace)}/schedules/${segment(name)}`,
      signal: options.signal,
    };
    return this.#session.fetch(request);
  }

  /** @type {Declared["patchSchedule"]} */
  async patchSchedule(namespace, name, body, options = {}) {
    const request = {
      method: "PATCH",
      path: `/v1/namespaces/${segment(namespace)}/schedules/${segment(name)}`,
      body: encode(body, 1441792),
      signal: options.signal,
    };
    return this.#session.fetch(request);
  }

  /** @type {Declared["deleteSchedule"]} */
  async deleteSchedule(namespace, name, options = {}) {
    const request = {
      method: "DELETE",
      path: `/v1/namespaces/${segment(namespace)}/schedules/${segment(name)}`,
      signal: options.signal,
    };
    return this.#session.fetch(request);
  }
}
