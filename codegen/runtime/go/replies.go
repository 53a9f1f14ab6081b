package warmrun

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"iter"
	"net/http"
	"strconv"
	"time"

	"warmrun/internal/facts"
)

// Decode stores the output in the value that target points to. Bytes go into a *[]byte.
func (r InvokeResult) Decode(target any) error { return json.Unmarshal(r.Output, target) }

// Decode stores an item's output in the value that target points to. Bytes go into a *[]byte.
func (e StreamEvent) Decode(target any) error { return json.Unmarshal(e.Output, target) }

func (r *request) lost(cause error) *Error {
	err := failure(ErrConnectionLost, cause, "the connection broke after the request was sent")
	if r.upload != nil && r.upload.failure.Load() != nil {
		err = failure(ErrInputInterrupted, *r.upload.failure.Load(), "the input broke off")
	}
	err.InvocationID = r.invocationID
	return err
}

// unreadable tells a reply that is not ours from one that was cut short.
func (r *request) unreadable(cause error) *Error {
	if errors.As(cause, new(*json.SyntaxError)) || errors.As(cause, new(*json.UnmarshalTypeError)) {
		return failure(ErrInternal, cause, "the reply is not the JSON that was expected")
	}
	return r.lost(cause)
}

// refusal reads the error in a reply. One from a proxy proves nothing about whether the request ran.
func (r *request) refusal(response *http.Response) *Error {
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return r.lost(err)
	}
	var problem Problem
	if json.Unmarshal(body, &problem) != nil || problem.Code == "" || problem.Executed == "" {
		return failure(ErrInternal, nil, "HTTP %d: %.300s", response.StatusCode, body)
	}
	seconds, _ := strconv.Atoi(response.Header.Get("Retry-After"))
	return &Error{Problem: problem, RetryAfter: time.Duration(seconds) * time.Second}
}

// stream yields each line of a streamed reply, or the body of a plain one. An error comes last.
// The request is sent when the loop begins, and leaving the loop hangs up.
func stream[T any](ctx context.Context, c *Client, r *request) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		var none T
		response, refused := c.send(ctx, r)
		if refused != nil {
			yield(none, refused)
			return
		}
		defer response.Body.Close()
		r.revision = response.Header.Get(facts.RevisionHeader)
		for decoder := json.NewDecoder(response.Body); ; {
			var value T
			err := decoder.Decode(&value)
			if err != nil && !errors.Is(err, io.EOF) {
				yield(none, r.unreadable(err))
			}
			if err != nil || !yield(value, nil) {
				return
			}
		}
	}
}

func fetch[T any](ctx context.Context, c *Client, r *request) (T, error) {
	var last T
	for value, err := range stream[T](ctx, c, r) {
		if err != nil {
			return value, err
		}
		last = value
	}
	return last, nil
}

// reply yields a call's reply as it travels. Only a result or an end event makes it whole, since a
// proxy may end a reply in good order after it has lost the server.
func (c *Client) reply(ctx context.Context, r *request) iter.Seq2[StreamEvent, error] {
	return func(yield func(StreamEvent, error) bool) {
		ended := false
		for event, err := range stream[StreamEvent](ctx, c, r) {
			if event.Error != nil {
				err = &Error{Problem: *event.Error}
			}
			if ended = event.Type == "" || event.Type == "end"; ended {
				event.Revision = r.revision
			}
			if !yield(event, err) || err != nil {
				return
			}
		}
		if !ended {
			yield(StreamEvent{}, r.lost(io.ErrUnexpectedEOF))
		}
	}
}

// events yields a call's reply as stream events. A plain reply is a stream of one item.
func (c *Client) events(ctx context.Context, r *request) iter.Seq2[StreamEvent, error] {
	return func(yield func(StreamEvent, error) bool) {
		for event, err := range c.reply(ctx, r) {
			if err == nil && event.Type == "" {
				if !yield(StreamEvent{Type: "item", Output: event.Output, ContentType: event.ContentType}, nil) {
					return
				}
				event.Type, event.Output, event.ContentType = "end", nil, ""
			}
			if !yield(event, err) {
				return
			}
		}
	}
}

// result reads a call's reply as one result. A stream's output is a list of its items.
func (c *Client) result(ctx context.Context, r *request) (InvokeResult, error) {
	var last StreamEvent
	items := []json.RawMessage{}
	for event, err := range c.reply(ctx, r) {
		if err != nil {
			return InvokeResult{}, err
		}
		if event.Type == "item" {
			items = append(items, event.Output)
		}
		last = event
	}
	if last.Type != "" {
		// Each item has been read as JSON, so this cannot fail.
		last.Output, _ = json.Marshal(items)
	}
	return InvokeResult{
		InvocationID: last.InvocationID,
		Output:       last.Output,
		ContentType:  last.ContentType,
		Outputs:      last.Outputs,
		Logs:         last.Logs,
		Revision:     last.Revision,
	}, nil
}
