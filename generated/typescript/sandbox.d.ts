// Generated from codegen/runtime/typescript/sandbox.d.ts. Do not edit; run `make generate`.

import { type RequestOptions, WarmrunError } from "./base.js";
import type { Client } from "./calls.js";

/** The sandbox was closed, expired or lost its Pod, and its files went with it. */
export class SandboxGone extends WarmrunError {}

/** The sandbox lost its Python variables. The code was not run, and the next call starts afresh. */
export class StateLost extends WarmrunError {}

/** What the sandbox's operating system refused. */
export class SandboxFileError extends Error {
  constructor(code: string, message: string, path?: string);
  /** As in Node's own errors, such as `ENOENT`. */
  readonly code: string;
  readonly path: string | undefined;
}

export interface SandboxOptions extends RequestOptions {
  /** For `connect`. Made up if absent. */
  name?: string | undefined;
  /** A Runtime that runs Python. `python` if absent. */
  runtime?: string | undefined;
  /** Packages to install, as in requirements.txt. */
  requirements?: string[] | undefined;
  /** Variables for its commands and code. */
  env?: Record<string, string> | undefined;
  /** The sandbox expires once it has gone unused for this many seconds. */
  idleTimeout?: number | undefined;
  /** The seconds that it may take to become ready. */
  timeout?: number | undefined;
  /** Keeps it from the server's files and from other Runs. `create` throws if that cannot be had. */
  isolated?: boolean | undefined;
  /** With `false` it is isolated, and cannot connect to other hosts. */
  network?: boolean | undefined;
  /** Is told if the sandbox is not isolated. `process.emitWarning` if absent. */
  warn?: ((message: string) => void) | undefined;
}

export interface CodeOptions extends RequestOptions {
  /** The seconds after which it is stopped. */
  timeout?: number | undefined;
}

export interface CommandOptions extends CodeOptions {
  cwd?: string | undefined;
  env?: Record<string, string> | undefined;
  stdin?: string | undefined;
}

export interface CommandResult {
  stdout: string;
  stderr: string;
  exitCode: number;
  timedOut: boolean;
}

export interface CodeResult {
  stdout: string;
  stderr: string;
  /** The repr of a last expression, unless that is None. */
  value: string | undefined;
  /** The traceback, if the code failed. */
  error: string | undefined;
  /** The code was interrupted. */
  timedOut: boolean;
  /** The interpreter died, and the next call starts with no variables. Files are kept. */
  stateLost: boolean;
}

/** A place for an agent to run commands and Python, and to keep files. */
export class Sandbox {
  private constructor();
  /** Waits until the sandbox is ready. */
  static create(client: Client, namespace: string, options?: SandboxOptions): Promise<Sandbox>;
  /** Finds a sandbox that this or another program has created. */
  static connect(
    client: Client,
    namespace: string,
    name: string,
    options?: RequestOptions,
  ): Promise<Sandbox>;

  /** What `connect` takes. */
  readonly name: string;
  /** Runs a line of Bash, or a program and its arguments. Any exit code is a result. */
  run(command: string | string[], options?: CommandOptions): Promise<CommandResult>;
  /** Runs Python among the variables of earlier calls. */
  runCode(code: string, options?: CodeOptions): Promise<CodeResult>;
  /** Reads a file of any size. */
  readFile(path: string, options?: RequestOptions): Promise<Uint8Array>;
  /** Makes any missing folders. The file is replaced at once, or not at all. */
  writeFile(path: string, content: Uint8Array | string, options?: RequestOptions): Promise<void>;
  /** Ends the sandbox's processes, and deletes its files. */
  close(): Promise<void>;
}
