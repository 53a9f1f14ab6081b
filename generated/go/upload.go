// Code generated from codegen/runtime/go/upload.go. DO NOT EDIT.

package warmrun

import (
	"cmp"
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"iter"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/textproto"
	"reflect"
	"sync/atomic"
)

// upload is a streamed input. It is not touched until the server asks for it, which is when the
// handler reads. So a call that was refused can be sent again whole.
type upload struct {
	writeTo func(io.Writer) error
	spent   atomic.Bool
	// Why the source broke off, if it did.
	failure atomic.Pointer[error]
}

// setInput is setBody for a call, whose input may also be an io.Reader or an iterator.
func (r *request) setInput(input any, maxBytes int, form string) {
	if reader, ok := input.(io.Reader); ok {
		form = cmp.Or(form, "bytes")
		r.upload = &upload{writeTo: func(w io.Writer) error {
			_, err := io.Copy(w, reader)
			return err
		}}
	} else if items := itemsOf(input); items != nil {
		form = cmp.Or(form, "items")
		r.upload = &upload{writeTo: func(w io.Writer) error { return writeItems(w, items, maxBytes, form) }}
	} else {
		r.setBody(input, maxBytes)
		if form != "" {
			r.mistake = failure(ErrInvalidRequest, nil, "a streamed input must be an io.Reader or an iterator")
		}
		return
	}
	r.query.Set("streamInput", form)
	r.header.Set("Expect", "100-continue")
	r.header.Set("Content-Type", "application/octet-stream")
	if form == "items" {
		r.header.Set("Content-Type", "application/x-ndjson")
	}
}

// itemsOf takes an iter.Seq[T] or an iter.Seq2[T, error] of any T. For other inputs it gives nil.
func itemsOf(input any) iter.Seq2[any, error] {
	source := reflect.ValueOf(input)
	switch {
	case source.Kind() != reflect.Func || source.IsNil():
		return nil
	case source.Type().CanSeq():
		return func(yield func(any, error) bool) {
			source.Seq()(func(item reflect.Value) bool { return yield(item.Interface(), nil) })
		}
	case source.Type().CanSeq2() && source.Type().In(0).In(1) == reflect.TypeFor[error]():
		return func(yield func(any, error) bool) {
			source.Seq2()(func(item, problem reflect.Value) bool {
				err, _ := problem.Interface().(error)
				return yield(item.Interface(), err)
			})
		}
	}
	return nil
}

func writeItems(w io.Writer, items iter.Seq2[any, error], maxBytes int, form string) error {
	for item, err := range items {
		if err != nil {
			return err
		}
		chunk, isBytes := item.([]byte)
		if form == "items" {
			line, mistake := encode(item, maxBytes)
			if mistake != nil {
				// It is not wrapped: its code would say that the call did not run.
				return fmt.Errorf("%v", mistake)
			}
			chunk = append(line, '\n')
		} else if !isBytes {
			return fmt.Errorf("a stream of bytes cannot hold a %T", item)
		}
		if _, err := w.Write(chunk); err != nil {
			return err
		}
	}
	return nil
}

// do sends the request once, and the input if the server asks for it. That goes on while the
// reply is read. The pipe has no buffer, so the source is read only as fast as the server reads.
func (u *upload) do(client *http.Client, outgoing *http.Request) (*http.Response, error) {
	body, pipe := io.Pipe()
	var hungUp atomic.Bool
	begin := func() {
		if u.spent.Swap(true) {
			return
		}
		go func() {
			err := u.writeTo(pipeWriter{pipe, &hungUp})
			if err != nil && !hungUp.Load() {
				u.failure.Store(&err)
				// Left as it is, an io.EOF would end the body, and a part would pass for the whole.
				pipe.CloseWithError(io.ErrUnexpectedEOF)
			}
			pipe.Close()
		}()
	}
	trace := &httptrace.ClientTrace{
		GotConn: func(info httptrace.GotConnInfo) {
			// net/http reports no failure until its read of the body returns, and the source may block.
			info.Conn.(*tls.Conn).NetConn().(*watchedConn).onClose(func() { pipe.CloseWithError(net.ErrClosed) })
		},
		Got1xxResponse: func(status int, _ textproto.MIMEHeader) error {
			if status == http.StatusContinue {
				begin()
			}
			return nil
		},
	}
	outgoing = outgoing.WithContext(httptrace.WithClientTrace(outgoing.Context(), trace))
	outgoing.Body, outgoing.GetBody, outgoing.ContentLength = body, nil, -1
	response, err := client.Do(outgoing)
	// A generator may begin its reply before it reads.
	if err == nil && response.StatusCode == http.StatusOK && response.ContentLength < 0 {
		begin()
	}
	return response, err
}

// pipeWriter notes a failed write, which is the connection's failure and not the source's.
type pipeWriter struct {
	pipe   *io.PipeWriter
	failed *atomic.Bool
}

func (w pipeWriter) Write(chunk []byte) (int, error) {
	count, err := w.pipe.Write(chunk)
	if err != nil {
		w.failed.Store(true)
	}
	return count, err
}

// watchedConn tells the last upload that used it when it is closed.
type watchedConn struct {
	net.Conn
	closed atomic.Bool
	notify atomic.Pointer[func()]
}

func watched(dialer *net.Dialer) func(context.Context, string, string) (net.Conn, error) {
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := dialer.DialContext(ctx, network, address)
		if err != nil {
			return nil, err
		}
		return &watchedConn{Conn: conn}, nil
	}
}

func (c *watchedConn) onClose(notify func()) {
	c.notify.Store(&notify)
	if c.closed.Load() {
		notify()
	}
}

func (c *watchedConn) Close() error {
	c.closed.Store(true)
	if notify := c.notify.Load(); notify != nil {
		(*notify)()
	}
	return c.Conn.Close()
}
