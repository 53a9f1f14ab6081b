// Builds requests. What cannot travel is refused here, before anything is sent.

import { InvalidRequest, RequestTooLarge } from "./errors.js";

/**
 * @typedef {Record<string, string | number | boolean | undefined>} Parameters
 *
 * @typedef {object} Request
 * @property {string} method
 * @property {string} path
 * @property {Parameters} [query]
 * @property {Parameters} [headers]
 * @property {Buffer} [body]
 * @property {import("./upload.js").Upload} [upload] In place of `body`.
 * @property {string} [invocationId]
 * @property {AbortSignal} [signal]
 */

/**
 * One part of a path, which cannot lead to another route.
 * @param {string} value
 */
export function segment(value) {
  if (typeof value !== "string" || ["", ".", ".."].includes(value)) {
    throw new InvalidRequest(`${JSON.stringify(value)} is not a name`);
  }
  // Buffer replaces half of a surrogate pair, on which encodeURIComponent would throw.
  return encodeURIComponent(Buffer.from(value).toString());
}

/**
 * @param {unknown} body
 * @param {number} maxBytes
 */
export function encode(body, maxBytes) {
  let bytes;
  try {
    bytes = Buffer.from(JSON.stringify(body ?? null, refuseLossy));
  } catch (cause) {
    throw new InvalidRequest(`the body has no JSON form: ${cause}`, { cause });
  }
  if (bytes.length > maxBytes) {
    throw new RequestTooLarge(`the body has ${bytes.length} bytes, and the limit is ${maxBytes}`);
  }
  return bytes;
}

/**
 * @param {any} value
 * @returns {value is AsyncIterable<unknown> | Iterable<unknown>}
 */
export function isStream(value) {
  if (typeof value !== "object" || !value) return false;
  return Symbol.asyncIterator in value || (Symbol.iterator in value && "next" in value);
}

/**
 * Left to itself, JSON.stringify turns these into null or an object of another shape.
 * @this {Record<string, unknown>}
 * @param {string} key
 * @param {unknown} value
 */
function refuseLossy(key, value) {
  if (typeof value === "number" && !Number.isFinite(value)) {
    throw new TypeError(`it holds ${value}`);
  }
  const original = this[key];
  if (isStream(value)) throw new TypeError("only the whole input of a direct call can be a stream");
  const opaque = [Map, Set, Promise, ArrayBuffer].some((type) => original instanceof type);
  if (opaque || ArrayBuffer.isView(original)) {
    throw new TypeError(`it holds a value of type ${original?.constructor.name}`);
  }
  return value;
}

/** @param {Request} request */
export function targetOf({ path, query, upload }) {
  const search = new URLSearchParams(texts({ ...query, streamInput: upload?.form })).toString();
  return search ? `${path}?${search}` : path;
}

/**
 * @param {Request} request
 * @param {string} token
 */
export function headersOf({ headers, body, upload }, token) {
  const fields = texts({
    ...headers,
    Authorization: token ? `Bearer ${token}` : undefined,
    "Content-Type": body ? "application/json" : upload?.contentType,
    "Content-Length": body?.length,
  });
  for (const [name, value] of Object.entries(fields)) {
    if (/[^ -~]/.test(value)) throw new InvalidRequest(`${name} must be printable ASCII`);
  }
  return fields;
}

/**
 * Leaves out the parameters that are not set.
 * @param {Parameters} parameters
 */
function texts(parameters = {}) {
  const set = Object.entries(parameters).filter(([, value]) => value != null);
  return Object.fromEntries(set.map(([name, value]) => [name, String(value)]));
}
