// Plays `invoke` for tests/support/resending.py, and `spawn` for lost_replies.py.

import { Client, WarmrunError } from "warmrun";

const { calls, spawn, ...server } = JSON.parse(process.argv[2]);
const client = new Client(server);
let outcome;
for (let call = 0; call < calls; call++) {
  try {
    outcome = await client.invokeFunction("default", "f", null, { invocationId: "mine" });
  } catch (error) {
    if (!(error instanceof WarmrunError)) throw error;
    outcome = error;
  }
}
if (spawn) {
  try {
    outcome = { output: await (await client.spawn("default", "f")).result() };
  } catch (error) {
    if (!(error instanceof WarmrunError)) throw error;
    outcome = error;
  }
}
console.log(JSON.stringify(outcome));
