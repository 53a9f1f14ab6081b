import assert from "node:assert/strict";
import { EventEmitter, on, once } from "node:events";
import { createReadStream, readFileSync } from "node:fs";
import https from "node:https";
import type { AddressInfo } from "node:net";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { after, before, test } from "node:test";

import * as warmrun from "warmrun";

const SOURCE = `
import time

def echo(stream):
    yield "ready"
    yield from stream

def handler(stream, context):
    match context.invocation_id:
        case "echo": return echo(stream)
        case "size": return sum(map(len, stream))
        case "fail": raise KeyError(next(iter(stream)))
        case "stall": next(iter(stream)); time.sleep(1); return
    return list(stream)
`;

const server: warmrun.Server = JSON.parse(
  readFileSync(`${process.env.KRT_HOME}/connection.json`, "utf8"),
);
const client = new warmrun.Client(server);
const file = (content: string) => Readable.from([content], { objectMode: false });

async function invoke(invocationId: string, input: unknown, streamInput?: string) {
  const options = { invocationId, streamInput, timeout: 60 };
  return (await client.invokeFunction("default", "ts-upload", input, options)).output;
}

before(async () => {
  const source = { inlinePath: "app.py", inline: SOURCE };
  const created = await client.createFunction("default", {
    metadata: { name: "ts-upload" },
    spec: { runtime: "python", handler: "app.handler", source },
  });
  const { resourceVersion } = created.metadata;
  for await (const { object } of client.watchFunctions("default", { resourceVersion })) {
    if (object?.metadata.name === "ts-upload" && object.status?.readyReplicas === 1) break;
  }
});

after(() => client.close());

test("items and bytes arrive whole", async () => {
  assert.deepEqual(await invoke("list", Readable.from(["a\nb", { é: 1 }])), ["a\nb", { é: 1 }]);
  assert.deepEqual(await invoke("list", [].values()), []);
  assert.deepEqual(await invoke("list", file("1\n2\n"), "items"), [1, 2]);
  assert.equal(await invoke("size", file("x".repeat(5_000_000))), 5_000_000);
  const chunks = [1, 0, 2].map((size) => new Uint8Array(size));
  assert.equal(await invoke("size", chunks.values(), "bytes"), 3);
});

test("each item can depend on the reply so far", async () => {
  const replies = new EventEmitter();
  const turns = on(replies, "item");
  async function* input() {
    yield (await turns.next()).value[0];
    yield (await turns.next()).value[0];
  }
  const outputs = [];
  const options = { invocationId: "echo", timeout: 60 };
  for await (const event of client.streamFunction("default", "ts-upload", input(), options)) {
    if (event.type === "item") replies.emit("item", outputs.push(event.output));
  }
  assert.deepEqual(outputs, ["ready", 1, 2]);
});

test("an endless source is held back, and ends with the call", async () => {
  for (const id of ["stall", "fail"]) {
    const source = new EventEmitter();
    const ended = once(source, "end");
    async function* endless() {
      let count = 0;
      try {
        for (; ; count++) yield "x".repeat(100_000);
      } finally {
        source.emit("end", count);
      }
    }
    if (id === "fail") await assert.rejects(invoke(id, endless()), warmrun.HandlerError);
    else await invoke(id, endless());
    assert.ok((await ended)[0] < 500);
  }
});

test("a part does not pass for the whole", async () => {
  const cause = new Error("broken");
  async function* broken() {
    yield 1;
    throw cause;
  }
  const interrupted = { code: "InputInterrupted", executed: "yes" };
  await assert.rejects(invoke("list", broken()), { ...interrupted, cause });
  await assert.rejects(invoke("echo", broken()), { ...interrupted, cause });
  await assert.rejects(invoke("list", [NaN].values()), interrupted);
  await assert.rejects(invoke("size", createReadStream("missing")), /ENOENT/);
});

test("what cannot be streamed is refused", async () => {
  await assert.rejects(invoke("list", [1], "items"), warmrun.InvalidRequest);
  await assert.rejects(client.spawn("default", "ts-upload", file("1")), warmrun.InvalidRequest);
});

test("a stream is resent only while it is whole", async (t) => {
  const identity = readFileSync(process.env.PROXY_IDENTITY!);
  const bodies: string[] = [];
  // It refuses at once, and then after it has read, as behind a proxy that buffers.
  const proxy = https.createServer({ key: identity, cert: identity });
  proxy.on("checkContinue", async (request, response) => {
    if (bodies.length) response.writeContinue();
    bodies.push(bodies.length ? await text(request) : "unread");
    const problem = { code: "Busy", status: 503, detail: "full", executed: "no" };
    response.writeHead(503).end(JSON.stringify(problem));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const url = `https://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
  const proxied = new warmrun.Client({ url, caBundle: process.env.PROXY_CA! });
  t.after(() => (proxied.close(), proxy.close()));

  await assert.rejects(proxied.invokeFunction("default", "f", file("whole")), /input is spent/);
  assert.deepEqual(bodies, ["unread", "whole"]);
});
