limits:
  documentBytes: {value: 16777216, doc: "A manifest, an input or a `.env` file that `krt` reads."}
  yamlDepth: {value: 100, doc: The nesting of a YAML document.}
  yamlAliasNodes: {value: 200000, doc: The values that the aliases of a YAML file may stand for.}
  deployImportSeconds: {value: 300, doc: "How long a handler that `krt deploy` sent may take to import, unless told otherwise."}
  finishedRunSeconds: {value: 3600, doc: "How long the Run of a `krt run` or of a sandbox is kept once it has ended."}
  sandboxIdleSeconds: {value: 900, doc: "How long a sandbox may go unused, unless told otherwise."}
  sandboxCallSeconds: {value: 60, doc: "How long a command or code may run in a sandbox, unless told otherwise."}
  sandboxInterruptSeconds: {value: 2, doc: How long interrupted code in a sandbox has to stop before it is killed.}
  sandboxOutputBytes: {value: 65536, doc: "What a sandbox keeps of one call's stdout, and of its stderr."}
  sandboxChunkBytes: {value: 524288, doc: The part of a file that travels to or from a sandbox in one call.}

names:
  sandboxLabel: {value: kruntimes.io/sandbox, doc: "On a Run: it is a sandbox. The value is the version of its tools."}
  envSecretSuffix: {value: .env, doc: "After the name of a Function or Run: the Secret that holds the values of its `--env-file`."}
