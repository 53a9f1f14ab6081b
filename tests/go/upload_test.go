package tests

import (
	"bytes"
	"context"
	"encoding/pem"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/iotest"

	"warmrun"
)

const reader = `
import time

def echo(stream):
    yield "ready"
    yield from stream

def handler(stream, context):
    match context.invocation_id:
        case "echo": return echo(stream)
        case "size": return sum(map(len, stream))
        case "fail": raise KeyError(next(iter(stream)))
        case "stall": next(iter(stream)); time.sleep(1); return
    return list(stream)
`

func TestStreamedInput(t *testing.T) {
	client, _ := deploy(t, "go-upload", reader)
	ctx := t.Context()
	invoke := func(id, form string, input any) (string, error) {
		options := warmrun.InvokeFunctionOptions{InvocationID: id, StreamInput: form, Timeout: 60}
		result, err := client.InvokeFunction(ctx, "default", "go-upload", input, options)
		return string(result.Output), err
	}

	equal(t, must(invoke("list", "", slices.Values([]string{"a\nb", "é"}))), `["a\nb","é"]`)
	equal(t, must(invoke("list", "", slices.Values([]int{}))), "[]")
	equal(t, must(invoke("list", "items", strings.NewReader("1\n2\n"))), "[1,2]")
	equal(t, must(invoke("size", "", bytes.NewReader(make([]byte, 5_000_000)))), "5000000")
	equal(t, must(invoke("size", "bytes", slices.Values([][]byte{{1}, {}, {2, 3}}))), "3")

	t.Run("each item can depend on the reply so far", func(t *testing.T) {
		turns := make(chan int, 1)
		input := func(yield func(int) bool) { _ = yield(<-turns) && yield(<-turns) }
		var outputs []string
		options := warmrun.StreamFunctionOptions{InvocationID: "echo", Timeout: 60}
		for event, err := range client.StreamFunction(ctx, "default", "go-upload", input, options) {
			if must(event, err).Type == "item" {
				outputs = append(outputs, string(event.Output))
				turns <- len(outputs)
			}
		}
		equal(t, outputs, []string{`"ready"`, "1", "2"})
	})

	t.Run("an endless source is held back, and ends with the call", func(t *testing.T) {
		for id, want := range map[string]error{"stall": nil, "fail": warmrun.ErrHandlerError} {
			sent := make(chan int)
			_, err := invoke(id, "", func(yield func(string) bool) {
				count := 0
				for item := strings.Repeat("x", 100_000); yield(item); {
					count++
				}
				sent <- count
			})
			is(t, err, want)
			equal(t, <-sent < 500, true)
		}
	})

	t.Run("a part does not pass for the whole", func(t *testing.T) {
		broken := errors.New("broken")
		_, err := invoke("size", "", io.MultiReader(strings.NewReader("ab"), iotest.ErrReader(broken)))
		is(t, err, warmrun.ErrInputInterrupted)
		is(t, err, broken)
		_, err = invoke("echo", "", func(yield func(int, error) bool) { _ = yield(1, nil) && yield(0, io.EOF) })
		is(t, err, warmrun.ErrInputInterrupted)
		equal(t, err.(*warmrun.Error).Executed, warmrun.ExecutedYes)
	})

	t.Run("the context ends a call whose source blocks", func(t *testing.T) {
		short, stop := context.WithCancel(ctx)
		input := func(func(int) bool) { stop(); <-t.Context().Done() }
		_, err := client.InvokeFunction(short, "default", "go-upload", input, warmrun.InvokeFunctionOptions{})
		is(t, err, context.Canceled)
	})

	_, err := invoke("list", "items", []int{1})
	is(t, err, warmrun.ErrInvalidRequest)
	_, err = client.Spawn(ctx, "default", "go-upload", strings.NewReader("1"), warmrun.SpawnFunctionOptions{})
	is(t, err, warmrun.ErrInvalidRequest)
}

func TestAStreamIsResentOnlyWhileItIsWhole(t *testing.T) {
	var tries atomic.Int32
	bodies := make(chan string, 100)
	// It refuses at once, and then after it has read, as behind a proxy that buffers.
	proxy := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if tries.Add(1) > 1 {
			bodies <- string(must(io.ReadAll(r.Body)))
		}
		w.WriteHeader(http.StatusServiceUnavailable)
		io.WriteString(w, `{"code": "Busy", "status": 503, "detail": "full", "executed": "no"}`)
	}))
	defer proxy.Close()
	bundle := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: proxy.Certificate().Raw})
	client := must(warmrun.NewClient(warmrun.Server{URL: proxy.URL, CABundle: string(bundle)}))

	_, err := client.InvokeFunction(t.Context(), "default", "f", strings.NewReader("whole"), warmrun.InvokeFunctionOptions{})
	is(t, err, warmrun.ErrInvalidRequest)
	equal(t, tries.Load(), 2)
	equal(t, <-bodies, "whole")
}
