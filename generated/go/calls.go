// Code generated from codegen/runtime/go/calls.go. DO NOT EDIT.

package warmrun

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"iter"
	"net/http"
	"time"

	"warmrun/internal/facts"
)

const (
	firstPause   = 100 * time.Millisecond
	longestPause = time.Second
)

// ErrWaitTimeout means that a wait is over. The call that it was for goes on.
const ErrWaitTimeout Code = "WaitTimeout"

// SpawnedCall is a call that goes on without its caller.
type SpawnedCall struct {
	// With the namespace and the Function, it finds the call again: see [Client.Spawned].
	ID                  string
	Namespace, Function string
	client              *Client
}

// Decode stores the output in the value that target points to. Bytes go into a *[]byte.
func (r CallRecord) Decode(target any) error { return json.Unmarshal(r.Output, target) }

// Spawn starts a call, and returns once that is on disk. A lost reply makes no second call.
func (c *Client) Spawn(ctx context.Context, namespace, name string, input any, options SpawnFunctionOptions) (SpawnedCall, error) {
	options.IdempotencyKey = cmp.Or(options.IdempotencyKey, rand.Text())
	return c.submit(ctx, namespace, options.IdempotencyKey, func() (CallRecord, error) {
		return c.SpawnFunction(ctx, namespace, name, input, options)
	})
}

// Replay spawns a new call with the input of one that has ended.
func (c *Client) Replay(ctx context.Context, namespace, name, id string, options ReplayCallOptions) (SpawnedCall, error) {
	options.IdempotencyKey = cmp.Or(options.IdempotencyKey, rand.Text())
	return c.submit(ctx, namespace, options.IdempotencyKey, func() (CallRecord, error) {
		return c.ReplayCall(ctx, namespace, name, id, options)
	})
}

// Spawned finds a call again by its ID.
func (c *Client) Spawned(ctx context.Context, namespace, name, id string) (SpawnedCall, error) {
	if _, err := c.GetCall(ctx, namespace, name, id, GetCallOptions{}); err != nil {
		return SpawnedCall{}, err
	}
	return SpawnedCall{id, namespace, name, c}, nil
}

// Calls yields a Function's call records, the newest first. It reads a page when that is needed.
func (c *Client) Calls(ctx context.Context, namespace, name string, options ListCallsOptions) iter.Seq2[CallRecord, error] {
	return func(yield func(CallRecord, error) bool) {
		for next := options; ; {
			page, err := c.ListCalls(ctx, namespace, name, next)
			if err != nil {
				yield(CallRecord{}, err)
				return
			}
			for _, record := range page.Items {
				if !yield(record, nil) {
					return
				}
			}
			if next.ContinueToken = page.Metadata.Continue; next.ContinueToken == "" {
				return
			}
		}
	}
}

// Result waits for the call to end. If it did not succeed, the error is the one that
// [Client.InvokeFunction] would have given.
func (s SpawnedCall) Result(ctx context.Context) (CallRecord, error) {
	record, err := s.Wait(ctx)
	if err == nil && record.Phase != CallPhaseSucceeded {
		return record, &Error{Problem: *record.Error}
	}
	return record, err
}

// Wait gives the record once the call has ended, in whichever way. It outlasts a restart of the
// server. If the context ends first, the error is [ErrWaitTimeout].
func (s SpawnedCall) Wait(ctx context.Context) (CallRecord, error) {
	var giveUp time.Time
	pause, poll := firstPause, float64(facts.ClientPollSeconds)
	for {
		record, err := s.client.GetCall(ctx, s.Namespace, s.Function, s.ID, GetCallOptions{Wait: &poll})
		switch {
		case err == nil && !record.CompletionTime.IsZero():
			return record, nil
		case ctx.Err() != nil:
			return record, s.timedOut("was not seen to end", ctx.Err())
		case err == nil:
			giveUp, pause = time.Time{}, firstPause
			continue
		case !mayPass(err):
			return record, err
		case giveUp.IsZero():
			giveUp = time.Now().Add(facts.ClientPatienceSeconds * time.Second)
		case time.Now().After(giveUp):
			// It is not wrapped: its Executed is about this request, and would be read as the call's.
			return record, s.timedOut("cannot be read", errors.New(err.Error()))
		}
		sleep(ctx, pause)
		pause = min(2*pause, longestPause)
	}
}

// Record gives the record as it stands.
func (s SpawnedCall) Record(ctx context.Context) (CallRecord, error) {
	return s.client.GetCall(ctx, s.Namespace, s.Function, s.ID, GetCallOptions{})
}

// Cancel ends the call, and waits for that. A call that has ended already stays as it is.
func (s SpawnedCall) Cancel(ctx context.Context) (CallRecord, error) {
	if record, err := s.client.CancelCall(ctx, s.Namespace, s.Function, s.ID); err != nil {
		return record, err
	}
	return s.Wait(ctx)
}

func (s SpawnedCall) timedOut(state string, cause error) *Error {
	detail := s.ID + " " + state + ": " + cause.Error()
	problem := Problem{Code: string(ErrWaitTimeout), Detail: detail, Executed: ExecutedUnknown}
	return &Error{Problem: problem, Cause: cause}
}

// submit sends again if the reply was lost. The key keeps that from making a second call.
func (c *Client) submit(ctx context.Context, namespace, key string, send func() (CallRecord, error)) (SpawnedCall, error) {
	var doubt *Error
	var deadline time.Time
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		record, err := send()
		if err == nil {
			return SpawnedCall{record.ID, namespace, record.Function, c}, nil
		}
		// A later refusal does not undo an earlier try that may have been stored.
		if doubt == nil {
			if !errors.As(err, &doubt) || doubt.Executed == ExecutedNo {
				return SpawnedCall{}, err
			}
			deadline = time.Now().Add(cmp.Or(c.server.RetryFor, facts.ClientRetrySeconds*time.Second))
		}
		if !mayPass(err) || time.Now().Add(pause).After(deadline) || !sleep(ctx, pause) {
			doubt.Detail += ". The call may exist. To be sure of one, send it again with the idempotency key " + key
			return SpawnedCall{}, doubt
		}
	}
}

func mayPass(err error) bool {
	var e *Error
	return errors.As(err, &e) && (e.Executed == ExecutedUnknown ||
		e.Status == http.StatusTooManyRequests || e.Status == http.StatusServiceUnavailable)
}

// sleep reports whether the context is still live.
func sleep(ctx context.Context, pause time.Duration) bool {
	select {
	case <-time.After(pause):
		return true
	case <-ctx.Done():
		return false
	}
}
