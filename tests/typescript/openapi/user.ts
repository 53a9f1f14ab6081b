// What someone writes who has only the OpenAPI file. It needs no cast.
import assert from "node:assert/strict";
import createClient from "openapi-fetch";
import type { paths } from "./api.js";

const [baseUrl, token, name] = process.argv.slice(2);
const client = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${token}` } });
const path = { namespace: "default", name };

const created = await client.POST("/v1/namespaces/{namespace}/functions", {
  params: { path },
  body: {
    apiVersion: "kruntimes.io/v1alpha1",
    kind: "Function",
    metadata: { name },
    spec: {
      runtime: "python",
      handler: "count.handler",
      source: { inlinePath: "count.py", inline: "def handler(e):\n  yield from range(e['to'])" },
    },
  },
});
assert.equal(created.data?.spec.replicas.toFixed(), "1");

const patched = await client.PATCH("/v1/namespaces/{namespace}/functions/{name}", {
  params: { path },
  body: { metadata: { labels: { user: name } } },
});
assert.equal(patched.data?.metadata.labels?.user, name);

for (let ready = false; !ready; ) {
  const { data } = await client.GET("/v1/namespaces/{namespace}/functions", {
    params: { path, query: { labelSelector: `user=${name}` } },
  });
  assert.equal(data?.items.length, 1);
  ready = data.items[0].status.readyReplicas === 1;
}

const call = await client.POST("/v1/namespaces/{namespace}/functions/{name}:invoke", {
  params: { path, query: { collect: true } },
  body: { to: 3 },
});
assert.deepEqual(call.data?.output, [0, 1, 2]);

const missing = await client.GET("/v1/namespaces/{namespace}/runs/{name}", { params: { path } });
assert.equal(missing.error?.code, "NotFound");
