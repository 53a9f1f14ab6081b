package warmrun

import (
	"fmt"
	"time"
)

// Code names a kind of failure. Test for one with errors.Is.
type Code string

func (code Code) Error() string { return string(code) }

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
	problem := code.problem()
	problem.Code, problem.Detail = string(code), fmt.Sprintf(format, arguments...)
	if cause != nil {
		problem.Detail += ": " + cause.Error()
	}
	return &Error{Problem: problem, Cause: cause}
}
