// Generated from spec/warmrun.yaml. Do not edit; run `make generate`.

import { WarmrunError } from "./base.js";

/** The body, a header or a parameter is malformed. */
export class InvalidRequest extends WarmrunError {
  readonly code: "InvalidRequest";
}

/** The bearer token is missing, wrong or expired. */
export class Unauthenticated extends WarmrunError {
  readonly code: "Unauthenticated";
}

/** The caller may not do this. */
export class Forbidden extends WarmrunError {
  readonly code: "Forbidden";
}

/** There is no such object or route. */
export class NotFound extends WarmrunError {
  readonly code: "NotFound";
}

/** The handler has no tool of that name. */
export class UnknownTool extends WarmrunError {
  readonly code: "UnknownTool";
}

/** The route does not take this method. */
export class MethodNotAllowed extends WarmrunError {
  readonly code: "MethodNotAllowed";
}

/** The request arrived too slowly. */
export class RequestTimeout extends WarmrunError {
  readonly code: "RequestTimeout";
}

/** The name is taken. */
export class AlreadyExists extends WarmrunError {
  readonly code: "AlreadyExists";
}

/** The object has changed since it was read. */
export class Conflict extends WarmrunError {
  readonly code: "Conflict";
}

/** The watch began too far back. List again. */
export class WatchExpired extends WarmrunError {
  readonly code: "WatchExpired";
}

/** The body is over its limit. */
export class RequestTooLarge extends WarmrunError {
  readonly code: "RequestTooLarge";
}

/** The body is not JSON. */
export class UnsupportedMediaType extends WarmrunError {
  readonly code: "UnsupportedMediaType";
}

/** The input does not match the tool's parameters. */
export class InvalidInput extends WarmrunError {
  readonly code: "InvalidInput";
}

/** The `Idempotency-Key` names a call with another input. */
export class IdempotencyKeyReused extends WarmrunError {
  readonly code: "IdempotencyKeyReused";
}

/** The call has not ended, or its input was not kept. */
export class NotReplayable extends WarmrunError {
  readonly code: "NotReplayable";
}

/** No Run took a spawned call in time. Only its record holds this. */
export class CallExpired extends WarmrunError {
  readonly code: "CallExpired";
}

/** The database of call records cannot be used. Nothing was written. */
export class DatabaseUnavailable extends WarmrunError {
  readonly code: "DatabaseUnavailable";
}

/** The disk of that database is full. Nothing was written. */
export class DatabaseFull extends WarmrunError {
  readonly code: "DatabaseFull";
}

/** The Run or the server is at its limit, and has no queue. */
export class Busy extends WarmrunError {
  readonly code: "Busy";
}

/** The Run's queue is full. */
export class QueueFull extends WarmrunError {
  readonly code: "QueueFull";
}

/** The request line and headers are over their limit. */
export class HeadersTooLarge extends WarmrunError {
  readonly code: "HeadersTooLarge";
}

/** The call needs a feature that the Run's Pod lacks. */
export class Unsupported extends WarmrunError {
  readonly code: "Unsupported";
}

/** The Run is starting, draining or over. */
export class NotReady extends WarmrunError {
  readonly code: "NotReady";
}

/** The Pod that holds the Run cannot be reached. */
export class OwnerUnreachable extends WarmrunError {
  readonly code: "OwnerUnreachable";
}

/** No worker came free in time. */
export class QueueTimeout extends WarmrunError {
  readonly code: "QueueTimeout";
}

/** No worker could load the handler. */
export class StartupFailed extends WarmrunError {
  readonly code: "StartupFailed";
}

/** The caller's rights could not be checked. */
export class AuthorizationUnavailable extends WarmrunError {
  readonly code: "AuthorizationUnavailable";
}

/** Objects cannot be read or written. A write may have been applied. */
export class StoreUnavailable extends WarmrunError {
  readonly code: "StoreUnavailable";
}

/** The handler raised, or exited with a code other than 0. */
export class HandlerError extends WarmrunError {
  readonly code: "HandlerError";
}

/** A streamed input broke off after the handler had begun to read it. */
export class InputInterrupted extends WarmrunError {
  readonly code: "InputInterrupted";
}

/** The output is too large, or has no JSON form. */
export class InvalidOutput extends WarmrunError {
  readonly code: "InvalidOutput";
}

/** A fault in warmrun itself. */
export class Internal extends WarmrunError {
  readonly code: "Internal";
}

/** The worker died during the call. */
export class WorkerCrashed extends WarmrunError {
  readonly code: "WorkerCrashed";
}

/** A connection broke after the call was sent. */
export class ConnectionLost extends WarmrunError {
  readonly code: "ConnectionLost";
}

/** The Run ended during the call. */
export class Cancelled extends WarmrunError {
  readonly code: "Cancelled";
}

/** The call ran out of time. */
export class ExecutionTimeout extends WarmrunError {
  readonly code: "ExecutionTimeout";
}

/** A client could not connect. No server sends this. */
export class Unreachable extends WarmrunError {
  readonly code: "Unreachable";
}

/** An older evaluator does not know the executable. */
export class ExecutableRefused extends WarmrunError {
  readonly code: "ExecutableRefused";
}

/** The ResourceList is over its limit. */
export class ResourceListTooLarge extends WarmrunError {
  readonly code: "ResourceListTooLarge";
}

/** The KRM function exited with a code other than 0, or wrote no ResourceList. */
export class FunctionFailed extends WarmrunError {
  readonly code: "FunctionFailed";
}

/** The KRM function's image cannot be read from its registry. */
export class ImagePullFailed extends WarmrunError {
  readonly code: "ImagePullFailed";
}

/** The KRM function's Pod or executable could not start. */
export class LaunchFailed extends WarmrunError {
  readonly code: "LaunchFailed";
}

/** The evaluator or the function's Pod cannot be reached. */
export class EvaluatorUnreachable extends WarmrunError {
  readonly code: "EvaluatorUnreachable";
}
