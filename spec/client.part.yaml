limits:
  documentBytes: {value: 16777216, doc: "A manifest, an input or a `.env` file that `krt` reads."}
  yamlDepth: {value: 100, doc: The nesting of a YAML document.}
  yamlAliasNodes: {value: 200000, doc: The values that the aliases of a YAML file may stand for.}
  clientConnectSeconds: {value: 10, doc: How long a client waits for a connection.}
  clientIdleSeconds: {value: 30, doc: How long a client keeps an unused connection.}
  clientRetrySeconds: {value: 3, doc: "How long a client goes on sending a request that did not run, unless told otherwise."}
  deployImportSeconds: {value: 300, doc: "How long a handler that `krt deploy` sent may take to import, unless told otherwise."}
  finishedRunSeconds: {value: 3600, doc: "How long the Run of a `krt run` or of a sandbox is kept once it has ended."}
  sandboxIdleSeconds: {value: 900, doc: "How long a sandbox may go unused, unless told otherwise."}
  sandboxCallSeconds: {value: 60, doc: "How long a command or code may run in a sandbox, unless told otherwise."}
  sandboxInterruptSeconds: {value: 2, doc: How long interrupted code in a sandbox has to stop before it is killed.}
  sandboxOutputBytes: {value: 65536, doc: "What a sandbox keeps of one call's stdout, and of its stderr."}
  sandboxChunkBytes: {value: 524288, doc: The part of a file that travels to or from a sandbox in one call.}

names:
  sandboxLabel: {value: kruntimes.io/sandbox, doc: "On a Run: it is a sandbox. The value is the version of its tools."}
  sandboxVersion: {value: v1, doc: The value of the sandbox label.}
  envSecretSuffix: {value: .env, doc: "After the name of a Function or Run: the Secret that holds the values of its `--env-file`."}

errors:
  Unreachable: {status: 503, grpc: UNAVAILABLE, executed: "no", doc: A client could not connect. No server sends this.}
