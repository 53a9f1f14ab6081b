import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { after, test } from "node:test";

import * as warmrun from "warmrun";
import { Sandbox } from "warmrun";

const home = process.env.KRT_HOME;
const client = new warmrun.Client(JSON.parse(readFileSync(`${home}/connection.json`, "utf8")));
const create = (options: warmrun.SandboxOptions = {}) =>
  Sandbox.create(client, "default", { isolated: true, warn: assert.fail, ...options });

after(() => client.close());

test("variables outlive a timeout, and their loss is reported", async () => {
  const box = await create();
  const pid = (await box.runCode("import os, time; x = 41; os.getpid()")).value;
  const slow = await box.runCode("time.sleep(600)", { timeout: 0.3 });
  assert.deepEqual([slow.timedOut, slow.stateLost], [true, false]);
  const again = await Sandbox.connect(client, "default", box.name);
  assert.equal((await again.runCode("print(x + 1)")).stdout, "42\n");
  assert.match((await box.runCode("1 / 0")).error ?? "", /ZeroDivisionError/);

  await box.run(`kill -9 ${pid}; while kill -0 ${pid}; do sleep 0.05; done`);
  await assert.rejects(box.runCode("x"), warmrun.StateLost);
  assert.equal((await box.runCode("import os; os._exit(1)")).stateLost, true);
});

test("commands and large files", async () => {
  const box = await create({ env: { WORD: "set" } });
  for (const size of [0, 2 ** 20, 2 ** 20 + 7]) {
    const content = Buffer.alloc(size, Uint8Array.of(0, 255, 7));
    await box.writeFile("data/blob", content);
    assert.ok(content.equals(await box.readFile("data/blob")));
  }
  const result = await box.run("ls; cat; echo $WORD >&2; exit 3", { cwd: "data", stdin: "in" });
  assert.deepEqual(result, { stdout: "blob\nin", stderr: "set\n", exitCode: 3, timedOut: false });
  await assert.rejects(box.readFile("absent"), { code: "ENOENT", path: "absent" });
  await assert.rejects(box.run("true", { timeout: 0 }), warmrun.InvalidRequest);
});

test("a closed sandbox is gone, and its name is free", async () => {
  const first = await create({ name: "ts-named" });
  await first.close();
  const second = await create({ name: "ts-named" });
  await assert.rejects(first.runCode("1"), warmrun.SandboxGone);
  await first.close();
  assert.equal((await second.runCode("1")).value, "1");
});

test("one that cannot start says why, and is not left behind", async () => {
  const options = { name: "ts-refused", requirements: ["./local"] };
  await assert.rejects(create(options), /only wheels from an index/);
  await assert.rejects(Sandbox.connect(client, "default", options.name), warmrun.SandboxGone);
});

test("an isolated sandbox reaches neither the token nor a listener", async (t) => {
  const listener = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
  t.after(() => listener.close());
  await once(listener, "listening");
  const { port } = listener.address() as AddressInfo;
  const probes = `test -e ${home}/token && echo token; (: </dev/tcp/127.0.0.1/${port}) && echo port`;
  const reached = async (options: warmrun.SandboxOptions) =>
    (await (await create(options)).run(probes)).stdout;

  const warnings: string[] = [];
  const warn = (message: string) => warnings.push(message);
  assert.equal(await reached({ isolated: false, warn }), "token\nport\n");
  assert.match(warnings.join(), /no isolation.*isolated: true/);
  assert.equal(await reached({}), "port\n");
  assert.equal(await reached({ isolated: false, network: false }), "");
});
