// Code generated from spec/warmrun.yaml. DO NOT EDIT.

package warmrun

import (
	"fmt"
	"time"
)

// Code names a kind of failure. Test for one with errors.Is.
type Code string

func (code Code) Error() string { return string(code) }

const (
	// The body, a header or a parameter is malformed.
	ErrInvalidRequest Code = "InvalidRequest"
	// The bearer token is missing, wrong or expired.
	ErrUnauthenticated Code = "Unauthenticated"
	// The caller may not do this.
	ErrForbidden Code = "Forbidden"
	// There is no such object or route.
	ErrNotFound Code = "NotFound"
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
	// No FunctionConfig names the executable that was asked for.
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

// Error is a failed request. It is safe to send it again only if Executed is ExecutedNo.
type Error struct {
	Problem
	// How long the server asks to be left alone.
	RetryAfter time.Duration
	// What the network or the context reported, if the failure began there.
	Cause error
}

func (e *Error) Error() string { return e.Code + ": " + e.Detail }

// Unwrap lets errors.Is find the Code and the Cause.
func (e *Error) Unwrap() []error {
	if e.Cause == nil {
		return []error{Code(e.Code)}
	}
	return []error{Code(e.Code), e.Cause}
}

// failure makes an error that the client found itself.
func failure(code Code, cause error, format string, arguments ...any) *Error {
	problem := Problem{Code: string(code), Detail: fmt.Sprintf(format, arguments...)}
	if cause != nil {
		problem.Detail += ": " + cause.Error()
	}
	switch code {
	case ErrInvalidRequest:
		problem.Status, problem.Executed = 400, ExecutedNo
	case ErrRequestTooLarge:
		problem.Status, problem.Executed = 413, ExecutedNo
	case ErrUnauthenticated:
		problem.Status, problem.Executed = 401, ExecutedNo
	case ErrUnreachable:
		problem.Status, problem.Executed = 503, ExecutedNo
	case ErrConnectionLost:
		problem.Status, problem.Executed = 502, ExecutedUnknown
	case ErrInternal:
		problem.Status, problem.Executed = 500, ExecutedUnknown
	}
	return &Error{Problem: problem, Cause: cause}
}
