// Generated from spec/warmrun.yaml. Do not edit; run `make generate`.

import { WarmrunError } from "./base.js";

export class InvalidRequest extends WarmrunError {
  static defaults = /** @type {const} */ ({
    code: "InvalidRequest",
    status: 400,
    executed: "no",
  });
}

export class Unauthenticated extends WarmrunError {
  static defaults = /** @type {const} */ ({
    code: "Unauthenticated",
    status: 401,
    executed: "no",
  });
}

export class Forbidden extends WarmrunError {
  static defaults = /** @type {const} */ ({
    code: "Forbidden",
    status: 403,
    executed: "no",
  });
}

export class NotFound extends WarmrunError {
  static defaults = /** @type {const} */ ({
    code: "NotFound",
    status: 404,
    executed: "no",
  });
}

export class UnknownTool extends WarmrunError {
  static defaults = /** @type {const} */ ({
    code: "UnknownTool",
    status: 404,
    executed: "no",
  });
}

export class MethodNotAllowed extends WarmrunError {
  static defaults = /** @type {const} */ ({
    code: "MethodNotAllowed",
    status: 405,
    executed: "no",
  });
}

export class RequestTimeout extends WarmrunError {
  static defaults = /** @type {const} */ ({
    code: "RequestTimeout",
    status: 408,
    executed: "no",
  });
}

export class AlreadyExists extends WarmrunError {
  static defaults = /** @type {const} */ ({
    code: "AlreadyExists",
    status: 409,
    executed: "no",
  });
}

export class Conflict extends WarmrunError {
  static defaults = /** @type {const} */ ({
    code: "Conflict",
    status: 409,
    executed: "no",
  });
}

export class WatchExpired extends WarmrunError {
  static defaults = /** @type {const} */ ({
    code: "WatchExpired",
    status: 410,
    executed: "no",
  });
}

export class RequestTooLarge extends WarmrunError {
  static defaults = /** @type {const} */ ({
    code: "RequestTooLarge",
    status: 413,
    executed: "no",
  });
}

export class UnsupportedMediaType extends WarmrunError {
  static defaults = /** @type {const} */ ({
    code: "UnsupportedMediaType",
    status: 415,
    executed: "no",
  });
}

export class InvalidInput extends WarmrunError {
  static defaults = /** @type {const} */ ({
    code: "InvalidInput",
    status: 422,
    executed: "no",
  });
}

export class IdempotencyKeyReused extends WarmrunError {
  static defaults = /** @type {const} */ ({
    code: "IdempotencyKeyReused",
    status: 422,
    executed: "no",
  });
}

export class NotReplayable extends WarmrunError {
  static defaults = /** @type {const} */ ({
    code: "NotReplayable",
    status: 409,
    executed: "no",
  });
}

export class CallExpired extends WarmrunError {
  static defaults = /** @type {const} */ ({
    code: "CallExpired",
    status: 504,
    executed: "no",
  });
}

export class DatabaseUnavailable extends WarmrunError {
  static defaults = /** @type {const} */ ({
    code: "DatabaseUnavailable",
    status: 503,
    executed: "no",
  });
}

export class DatabaseFull extends WarmrunError {
  static defaults = /** @type {const} */ ({
    code: "DatabaseFull",
    status: 507,
    executed: "no",
  });
}

export class Busy extends WarmrunError {
  static defaults = /** @type {const} */ ({
    code: "Busy",
    status: 429,
    executed: "no",
  });
}

export class QueueFull extends WarmrunError {
  static defaults = /** @type {const} */ ({
    code: "QueueFull",
    status: 429,
    executed: "no",
  });
}

export class HeadersTooLarge extends WarmrunError {
  static defaults = /** @type {const} */ ({
    code: "HeadersTooLarge",
    status: 431,
    executed: "no",
  });
}

export class Unsupported extends WarmrunError {
  static defaults = /** @type {const} */ ({
    code: "Unsupported",
    status: 501,
    executed: "no",
  });
}

export class NotReady extends WarmrunError {
  static defaults = /** @type {const} */ ({
    code: "NotReady",
    status: 503,
    executed: "no",
  });
}

export class OwnerUnreachable extends WarmrunError {
  static defaults = /** @type {const} */ ({
    code: "OwnerUnreachable",
    status: 503,
    executed: "no",
  });
}

export class QueueTimeout extends WarmrunError {
  static defaults = /** @type {const} */ ({
    code: "QueueTimeout",
    status: 503,
    executed: "no",
  });
}

export class StartupFailed extends WarmrunError {
  static defaults = /** @type {const} */ ({
    code: "StartupFailed",
    status: 503,
    executed: "no",
  });
}

export class AuthorizationUnavailable extends WarmrunError {
  static defaults = /** @type {const} */ ({
    code: "AuthorizationUnavailable",
    status: 503,
    executed: "no",
  });
}

export class StoreUnavailable extends WarmrunError {
  static defaults = /** @type {const} */ ({
    code: "StoreUnavailable",
    status: 503,
    executed: "unknown",
  });
}

export class HandlerError extends WarmrunError {
  static defaults = /** @type {const} */ ({
    code: "HandlerError",
    status: 500,
    executed: "yes",
  });
}

export class InputInterrupted extends WarmrunError {
  static defaults = /** @type {const} */ ({
    code: "InputInterrupted",
    status: 400,
    executed: "yes",
  });
}

export class InvalidOutput extends WarmrunError {
  static defaults = /** @type {const} */ ({
    code: "InvalidOutput",
    status: 500,
    executed: "yes",
  });
}

export class Internal extends WarmrunError {
  static defaults = /** @type {const} */ ({
    code: "Internal",
    status: 500,
    executed: "unknown",
  });
}

export class WorkerCrashed extends WarmrunError {
  static defaults = /** @type {const} */ ({
    code: "WorkerCrashed",
    status: 502,
    executed: "unknown",
  });
}

export class ConnectionLost extends WarmrunError {
  static defaults = /** @type {const} */ ({
    code: "ConnectionLost",
    status: 502,
    executed: "unknown",
  });
}

export class Cancelled extends WarmrunError {
  static defaults = /** @type {const} */ ({
    code: "Cancelled",
    status: 502,
    executed: "unknown",
  });
}

export class ExecutionTimeout extends WarmrunError {
  static defaults = /** @type {const} */ ({
    code: "ExecutionTimeout",
    status: 504,
    executed: "unknown",
  });
}

export class Unreachable extends WarmrunError {
  static defaults = /** @type {const} */ ({
    code: "Unreachable",
    status: 503,
    executed: "no",
  });
}

export class ExecutableRefused extends WarmrunError {
  static defaults = /** @type {const} */ ({
    code: "ExecutableRefused",
    status: 403,
    executed: "no",
  });
}

export class ResourceListTooLarge extends WarmrunError {
  static defaults = /** @type {const} */ ({
    code: "ResourceListTooLarge",
    status: 413,
    executed: "no",
  });
}

export class FunctionFailed extends WarmrunError {
  static defaults = /** @type {const} */ ({
    code: "FunctionFailed",
    status: 500,
    executed: "yes",
  });
}

export class ImagePullFailed extends WarmrunError {
  static defaults = /** @type {const} */ ({
    code: "ImagePullFailed",
    status: 502,
    executed: "no",
  });
}

export class LaunchFailed extends WarmrunError {
  static defaults = /** @type {const} */ ({
    code: "LaunchFailed",
    status: 503,
    executed: "no",
  });
}

export class EvaluatorUnreachable extends WarmrunError {
  static defaults = /** @type {const} */ ({
    code: "EvaluatorUnreachable",
    status: 503,
    executed: "no",
  });
}
