import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";

import * as warmrun from "warmrun";

const SOURCE = `
import asyncio, itertools

async def handler(event):
    print("called")
    match event:
        case "fail": raise KeyError("as asked")
        case "bytes": return b"\\xff\\0"
        case "hang": await asyncio.sleep(600)
        case "items": return (item for item in ["a\\u2028é", None, b"\\xff"])
        case "endless": return (number for number in itertools.count())
        case {"each": items}: return (item for item in items)
        case "halfway": return (1 // number for number in [1, 0])
    return event
`;

const server: warmrun.Server = JSON.parse(
  readFileSync(`${process.env.KRT_HOME}/connection.json`, "utf8"),
);
const client = new warmrun.Client(server);
const invoke = (event: unknown) => client.invokeFunction("default", "ts", event);

before(async () => {
  const created = await client.createFunction("default", {
    metadata: { name: "ts", labels: { by: "typescript" } },
    spec: {
      runtime: "python",
      handler: "app.handler",
      source: { inlinePath: "app.py", inline: SOURCE },
      pool: { maxWorkers: 1 },
    },
  });
  const { resourceVersion } = created.metadata;
  for await (const { object } of client.watchFunctions("default", { resourceVersion })) {
    if (object?.status?.readyReplicas === 1) break;
  }
});

after(() => client.close());

test("a call gives its output, ID and logs", async () => {
  const options = { invocationId: "mine", timeout: 60 };
  const result = await client.invokeFunction<{ n: number }>("default", "ts", { n: 1 }, options);
  assert.deepEqual(
    [result.output.n + 1, result.invocationId, result.logs],
    [2, "mine", "called\n"],
  );
  assert.deepEqual((await invoke("bytes")).output, Buffer.from([255, 0]));
  const large = "é".repeat(400_000);
  assert.equal((await invoke(large)).output, large);

  const following = { invocationId: "mine", follow: true };
  for await (const line of client.readFunctionLogs("default", "ts", following)) {
    assert.equal(line.message, "called");
    break;
  }
});

test("thousands of calls at once all finish", async () => {
  const numbers = [...Array(2000).keys()];
  const outputs = (await Promise.all(numbers.map(invoke))).map((result) => result.output);
  assert.deepEqual(outputs, numbers);
});

test("each error has its class", async () => {
  const error = await invoke("fail").catch((error: unknown) => error);
  assert.ok(error instanceof warmrun.HandlerError && error instanceof warmrun.WarmrunError);
  assert.deepEqual([error.executed, error.errorType], ["yes", "KeyError"]);
  assert.match(error.traceback ?? "", /as asked/);
  await assert.rejects(client.getFunction("default", "missing"), warmrun.NotFound);
  const stranger = new warmrun.Client({ ...server, token: async () => "wrong" });
  await assert.rejects(stranger.listRuns("default"), warmrun.Unauthenticated);
});

test("what cannot travel is refused before it is sent", async () => {
  for (const event of [NaN, 1n, new Map(), { data: Buffer.alloc(1) }, () => {}]) {
    await assert.rejects(invoke(event), { code: "InvalidRequest", message: /no JSON form/ });
  }
  await assert.rejects(invoke("x".repeat(2 ** 21)), warmrun.RequestTooLarge);
  await assert.rejects(client.deleteFunction("default", ".."), /is not a name/);
  await assert.rejects(client.invokeFunction("default", "ts", 1, { invocationId: "\n" }), /ASCII/);
  assert.throws(() => new warmrun.Client({ url: "http://gateway.test" }), /https/);
  assert.throws(() => new warmrun.Client({ ...server, caFile: "missing.pem" }), /missing.pem/);
});

test("a stream gives its items, and then its end or its error", async () => {
  const read = async (event: unknown, seen: unknown[] = []) => {
    for await (const each of client.streamFunction("default", "ts", event)) {
      seen.push(each.type === "item" ? each.output : each.type);
    }
    return seen;
  };
  const items = ["a\u2028é", null, Buffer.from([255])];
  assert.deepEqual(await read("items"), [...items, "end"]);
  assert.deepEqual((await invoke("items")).output, items);
  assert.deepEqual(await read(7), [7, "end"]);

  const seen: unknown[] = [];
  await assert.rejects(read("halfway", seen), warmrun.HandlerError);
  assert.deepEqual(seen, [1]);
});

test("items of any text and length come back as they were", async () => {
  let seed = 1;
  const below = (bound: number) => (seed = (seed * 48271) % (2 ** 31 - 1)) % bound;
  const pieces = ["a", "é", "😀", "\n", "\r", "\u2028", '"', "\\", '{"type":"end"}\n'];
  // Long ones cross the boundaries of TLS records, at any byte.
  const run = () => pieces[below(pieces.length)]!.repeat(below(2 ** below(12)));
  const item = () => Array.from({ length: below(6) }, run).join("");
  for (let round = 0; round < 40; round++) {
    const each = Array.from({ length: 1 + below(20) }, item);
    assert.deepEqual((await invoke({ each })).output, each);
  }
});

test("an open stream keeps no call waiting, and a signal ends it", async () => {
  const narrow = new warmrun.Client({ ...server, maxInFlight: 1 });
  const stop = new AbortController();
  const lines = narrow.readFunctionLogs("default", "ts", { follow: true, signal: stop.signal });
  await lines.next();
  assert.equal((await narrow.invokeFunction("default", "ts", 1)).output, 1);
  stop.abort(new Error("enough"));
  await assert.rejects(async () => {
    for await (const _ of lines);
  }, /enough/);
});

test("leaving the loop hangs up", async () => {
  for await (const event of client.streamFunction<number>("default", "ts", "endless")) {
    if (event.type === "item" && event.output > 2) break;
  }
  assert.equal((await invoke(1)).output, 1);
});

test("a signal ends a call, sent or waiting, and so does the server's silence", async () => {
  const narrow = new warmrun.Client({ ...server, maxInFlight: 1 });
  for (const outcome of await Promise.allSettled(
    [200, 50].map((ms) =>
      narrow.invokeFunction("default", "ts", "hang", { signal: AbortSignal.timeout(ms) }),
    ),
  )) {
    assert.equal(outcome.status === "rejected" && outcome.reason.name, "TimeoutError");
  }
  assert.equal((await narrow.invokeFunction("default", "ts", 1)).output, 1);

  const impatient = new warmrun.Client({ ...server, readSeconds: 0.1 });
  await assert.rejects(impatient.invokeFunction("default", "ts", "hang"), warmrun.ConnectionLost);
});

test("a spawned call is found again, and gives what a call would", async () => {
  const spawn = (event: unknown, options?: warmrun.SpawnOptions) =>
    client.spawn("default", "ts", event, options);
  const first = await spawn("bytes", { idempotencyKey: "once" });
  assert.equal((await spawn("bytes", { idempotencyKey: "once" })).id, first.id);
  const found = await client.spawned<Buffer>("default", "ts", first.id);
  assert.deepEqual(await found.result(), Buffer.from([255, 0]));

  const failing = await spawn("fail");
  await assert.rejects(failing.result({ timeout: 60 }), warmrun.HandlerError);
  const again = await client.replay("default", "ts", failing.id);
  assert.equal((await again.wait()).replayOf, failing.id);

  const later = await spawn(1, { startTime: new Date(Date.now() + 3_600_000) });
  await assert.rejects(later.result({ timeout: 0.05 }), warmrun.WaitTimeout);
  await assert.rejects(later.result({ signal: AbortSignal.abort() }), { name: "AbortError" });
  assert.equal((await later.cancel()).phase, "Cancelled");

  const ids = [];
  for await (const record of client.calls("default", "ts", { limit: 3 })) {
    if (record.origin === "spawn") ids.push(record.id);
  }
  assert.deepEqual(ids, [later.id, again.id, failing.id, first.id]);
});

test("objects are listed, patched and deleted", async () => {
  await client.patchFunction("default", "ts", { metadata: { labels: { tier: "a" } } });
  const { items } = await client.listFunctions("default", { labelSelector: "tier=a,by" });
  assert.equal(items[0].metadata.name, "ts");
  assert.equal(await client.deleteFunction("default", "ts"), undefined);
});

export function mistakesDoNotCompile(error: warmrun.WarmrunError) {
  // @ts-expect-error: the option is misspelt
  client.invokeFunction("default", "ts", 1, { timeuot: 1 });
  // @ts-expect-error: the spec is missing
  client.createRun("default", { metadata: { name: "r" } });
  // @ts-expect-error: no such value
  return error.executed === "maybe";
}

test("a tool is listed and called", async () => {
  const inline = "import warmrun\n@warmrun.tool\ndef double(n: int): return 2 * n";
  const source = { inlinePath: "app.py", inline };
  await client.createFunction("default", {
    metadata: { name: "ts-tools" },
    spec: { runtime: "python", handler: "app.*", source },
  });
  const call = (input: unknown) =>
    client.invokeFunction("default", "ts-tools", input, { tool: "double" });
  assert.equal((await call({ n: 21 })).output, 42);
  await assert.rejects(call({}), warmrun.InvalidInput);
  const [tool] = (await client.listFunctionTools("default", "ts-tools")).items;
  assert.ok(tool);
  assert.deepEqual(warmrun.anthropicTool(tool).input_schema, tool.inputSchema);
  assert.equal(warmrun.openAiTool(tool).function.name, "double");
});

test("a canary is promoted and rolled back", async () => {
  const name = "ts-canary";
  const source = (word: string) => ({ inlinePath: "a.py", inline: `def h(event): return ${word}` });
  const reach = async ({ metadata }: warmrun.Function, reason: string) => {
    const { resourceVersion, generation } = metadata;
    for await (const { object } of client.watchFunctions("default", { resourceVersion })) {
      const status = object?.metadata.name === name ? object.status : undefined;
      const reached = status?.conditions?.some((condition) => condition.reason === reason);
      if (reached && status?.observedGeneration === generation) return status?.revision;
    }
  };
  const answering = async () => (await client.invokeFunction("default", name, null)).revision;

  const spec = { runtime: "python", handler: "a.h", source: source("1") };
  const created = await client.createFunction("default", { metadata: { name }, spec });
  const stable = await reach(created, "RolledOut");
  const patch = { spec: { source: source("2"), canary: { percent: 10 } } };
  const canary = await reach(await client.patchFunction("default", name, patch), "Canary");
  const { items } = await client.readHistory("default", name);
  const shares = items.map((each) => `${each.revision} ${each.percent}`);
  assert.deepEqual(shares, [`${canary} 10`, `${stable} 90`]);
  await reach(await client.promoteFunction("default", name), "RolledOut");
  assert.equal(await answering(), canary);
  await reach(await client.rollBackFunction("default", name), "RolledOut");
  assert.equal(await answering(), stable);
  await client.deleteFunction("default", name);
});
