// Code generated from spec/warmrun.yaml. DO NOT EDIT.

package warmrun

const (
	// The body, a header or a parameter is malformed.
	ErrInvalidRequest Code = "InvalidRequest"
	// The bearer token is missing, wrong or expired.
	ErrUnauthenticated Code = "Unauthenticated"
	// The caller may not do this.
	ErrForbidden Code = "Forbidden"
	// There is no such object or route.
	ErrNotFound Code = "NotFound"
	// The handler has no tool of that name.
	ErrUnknownTool Code = "UnknownTool"
	// The route does not take this method.
	ErrMethodNotAllowed Code = "MethodNotAllowed"
	// The request arrived too slowly.
	ErrRequestTimeout Code = "RequestTimeout"
	// The name is taken.
	ErrAlreadyExists Code = "AlreadyExists"
	// The object has changed since it was read.
	ErrConflict Code = "Conflict"
	// The watch began too far back. List again.
	ErrWatchExpired Code = "WatchExpired"
	// The body is over its limit.
	ErrRequestTooLarge Code = "RequestTooLarge"
	// The body is not JSON.
	ErrUnsupportedMediaType Code = "UnsupportedMediaType"
	// The input does not match the tool's parameters.
	ErrInvalidInput Code = "InvalidInput"
	// The Idempotency-Key names a call with another input.
	ErrIdempotencyKeyReused Code = "IdempotencyKeyReused"
	// The call has not ended, or its input was not kept.
	ErrNotReplayable Code = "NotReplayable"
	// No Run took a spawned call in time. Only its record holds this.
	ErrCallExpired Code = "CallExpired"
	// The database of call records cannot be used. Nothing was written.
	ErrDatabaseUnavailable Code = "DatabaseUnavailable"
	// The disk of that database is full. Nothing was written.
	ErrDatabaseFull Code = "DatabaseFull"
	// The Run or the server is at its limit, and has no queue.
	ErrBusy Code = "Busy"
	// The Run's queue is full.
	ErrQueueFull Code = "QueueFull"
	// The request line and headers are over their limit.
	ErrHeadersTooLarge Code = "HeadersTooLarge"
	// The call needs a feature that the Run's Pod lacks.
	ErrUnsupported Code = "Unsupported"
	// The Run is starting, draining or over.
	ErrNotReady Code = "NotReady"
	// The Pod that holds the Run cannot be reached.
	ErrOwnerUnreachable Code = "OwnerUnreachable"
	// No worker came free in time.
	ErrQueueTimeout Code = "QueueTimeout"
	// No worker could load the handler.
	ErrStartupFailed Code = "StartupFailed"
	// The caller's rights could not be checked.
	ErrAuthorizationUnavailable Code = "AuthorizationUnavailable"
	// Objects cannot be read or written. A write may have been applied.
	ErrStoreUnavailable Code = "StoreUnavailable"
	// The handler raised, or exited with a code other than 0.
	ErrHandlerError Code = "HandlerError"
	// A streamed input broke off after the handler had begun to read it.
	ErrInputInterrupted Code = "InputInterrupted"
	// The output is too large, or has no JSON form.
	ErrInvalidOutput Code = "InvalidOutput"
	// A fault in warmrun itself.
	ErrInternal Code = "Internal"
	// The worker died during the call.
	ErrWorkerCrashed Code = "WorkerCrashed"
	// A connection broke after the call was sent.
	ErrConnectionLost Code = "ConnectionLost"
	// The Run ended during the call.
	ErrCancelled Code = "Cancelled"
	// The call ran out of time.
	ErrExecutionTimeout Code = "ExecutionTimeout"
	// A client could not connect. No server sends this.
	ErrUnreachable Code = "Unreachable"
	// An older evaluator does not know the executable.
	ErrExecutableRefused Code = "ExecutableRefused"
	// The ResourceList is over its limit.
	ErrResourceListTooLarge Code = "ResourceListTooLarge"
	// The KRM function exited with a code other than 0, or wrote no ResourceList.
	ErrFunctionFailed Code = "FunctionFailed"
	// The KRM function's image cannot be read from its registry.
	ErrImagePullFailed Code = "ImagePullFailed"
	// The KRM function's Pod or executable could not start.
	ErrLaunchFailed Code = "LaunchFailed"
	// The evaluator or the function's Pod cannot be reached.
	ErrEvaluatorUnreachable Code = "EvaluatorUnreachable"
)

// problem gives the code's status, and whether its call ran.
func (code Code) problem() Problem {
	switch code {
	case ErrInvalidRequest:
		return Problem{Status: 400, Executed: ExecutedNo}
	case ErrUnauthenticated:
		return Problem{Status: 401, Executed: ExecutedNo}
	case ErrForbidden:
		return Problem{Status: 403, Executed: ExecutedNo}
	case ErrNotFound:
		return Problem{Status: 404, Executed: ExecutedNo}
	case ErrUnknownTool:
		return Problem{Status: 404, Executed: ExecutedNo}
	case ErrMethodNotAllowed:
		return Problem{Status: 405, Executed: ExecutedNo}
	case ErrRequestTimeout:
		return Problem{Status: 408, Executed: ExecutedNo}
	case ErrAlreadyExists:
		return Problem{Status: 409, Executed: ExecutedNo}
	case ErrConflict:
		return Problem{Status: 409, Executed: ExecutedNo}
	case ErrWatchExpired:
		return Problem{Status: 410, Executed: ExecutedNo}
	case ErrRequestTooLarge:
		return Problem{Status: 413, Executed: ExecutedNo}
	case ErrUnsupportedMediaType:
		return Problem{Status: 415, Executed: ExecutedNo}
	case ErrInvalidInput:
		return Problem{Status: 422, Executed: ExecutedNo}
	case ErrIdempotencyKeyReused:
		return Problem{Status: 422, Executed: ExecutedNo}
	case ErrNotReplayable:
		return Problem{Status: 409, Executed: ExecutedNo}
	case ErrCallExpired:
		return Problem{Status: 504, Executed: ExecutedNo}
	case ErrDatabaseUnavailable:
		return Problem{Status: 503, Executed: ExecutedNo}
	case ErrDatabaseFull:
		return Problem{Status: 507, Executed: ExecutedNo}
	case ErrBusy:
		return Problem{Status: 429, Executed: ExecutedNo}
	case ErrQueueFull:
		return Problem{Status: 429, Executed: ExecutedNo}
	case ErrHeadersTooLarge:
		return Problem{Status: 431, Executed: ExecutedNo}
	case ErrUnsupported:
		return Problem{Status: 501, Executed: ExecutedNo}
	case ErrNotReady:
		return Problem{Status: 503, Executed: ExecutedNo}
	case ErrOwnerUnreachable:
		return Problem{Status: 503, Executed: ExecutedNo}
	case ErrQueueTimeout:
		return Problem{Status: 503, Executed: ExecutedNo}
	case ErrStartupFailed:
		return Problem{Status: 503, Executed: ExecutedNo}
	case ErrAuthorizationUnavailable:
		return Problem{Status: 503, Executed: ExecutedNo}
	case ErrStoreUnavailable:
		return Problem{Status: 503, Executed: ExecutedUnknown}
	case ErrHandlerError:
		return Problem{Status: 500, Executed: ExecutedYes}
	case ErrInputInterrupted:
		return Problem{Status: 400, Executed: ExecutedYes}
	case ErrInvalidOutput:
		return Problem{Status: 500, Executed: ExecutedYes}
	case ErrInternal:
		return Problem{Status: 500, Executed: ExecutedUnknown}
	case ErrWorkerCrashed:
		return Problem{Status: 502, Executed: ExecutedUnknown}
	case ErrConnectionLost:
		return Problem{Status: 502, Executed: ExecutedUnknown}
	case ErrCancelled:
		return Problem{Status: 502, Executed: ExecutedUnknown}
	case ErrExecutionTimeout:
		return Problem{Status: 504, Executed: ExecutedUnknown}
	case ErrUnreachable:
		return Problem{Status: 503, Executed: ExecutedNo}
	case ErrExecutableRefused:
		return Problem{Status: 403, Executed: ExecutedNo}
	case ErrResourceListTooLarge:
		return Problem{Status: 413, Executed: ExecutedNo}
	case ErrFunctionFailed:
		return Problem{Status: 500, Executed: ExecutedYes}
	case ErrImagePullFailed:
		return Problem{Status: 502, Executed: ExecutedNo}
	case ErrLaunchFailed:
		return Problem{Status: 503, Executed: ExecutedNo}
	case ErrEvaluatorUnreachable:
		return Problem{Status: 503, Executed: ExecutedNo}
	}
	return Problem{Executed: ExecutedUnknown}
}
