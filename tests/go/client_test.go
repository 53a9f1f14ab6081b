package tests

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"warmrun"
)

func deploy(t *testing.T, name, source string) (*warmrun.Client, warmrun.Function) {
	client := host(t).Client
	created := must(client.CreateFunction(t.Context(), "default", warmrun.Function{
		Metadata: warmrun.ObjectMeta{Name: name},
		Spec: warmrun.FunctionSpec{
			Runtime: "python",
			Handler: "app.handler",
			Source:  &warmrun.Source{InlinePath: "app.py", Inline: source},
		},
	}))
	options := warmrun.WatchFunctionsOptions{ResourceVersion: created.Metadata.ResourceVersion, TimeoutSeconds: 60}
	for event, err := range client.WatchFunctions(t.Context(), "default", options) {
		is(t, err, nil)
		if function := event.Object; function != nil && function.Metadata.Name == name && function.Status.ReadyReplicas == 1 {
			return client, *function
		}
	}
	panic(name + " did not get ready")
}

func TestCallsAndTypedErrors(t *testing.T) {
	client, function := deploy(t, "go-plain", "def handler(n):\n print('saw', n)\n return bytes([255 // n])")
	ctx := t.Context()
	result := must(client.InvokeFunction(ctx, "default", "go-plain", 1, warmrun.InvokeFunctionOptions{InvocationID: "one"}))
	var output []byte
	is(t, result.Decode(&output), nil)
	equal(t, []any{output, result.InvocationID, result.Logs}, []any{[]byte{255}, "one", "saw 1\n"})

	_, err := client.InvokeRun(ctx, "default", "python", function.Status.Runs[0].UID, 0, warmrun.InvokeRunOptions{})
	is(t, err, warmrun.ErrHandlerError)
	var failed *warmrun.Error
	errors.As(err, &failed)
	equal(t, []any{failed.ErrorType, failed.Executed}, []any{"ZeroDivisionError", warmrun.ExecutedYes})

	var lines []string
	for line, err := range client.ReadFunctionLogs(ctx, "default", "go-plain", warmrun.ReadFunctionLogsOptions{InvocationID: "one"}) {
		lines = append(lines, must(line, err).Message)
	}
	equal(t, lines, []string{"saw 1"})

	is(t, client.DeleteFunction(ctx, "default", "go-plain"), nil)
	_, err = client.GetRun(ctx, "default", "absent")
	is(t, err, warmrun.ErrNotFound)
}

func TestStreams(t *testing.T) {
	client, _ := deploy(t, "go-items", "def handler(n):\n yield 'a'\n yield None\n yield 1 // n")
	result := must(client.InvokeFunction(t.Context(), "default", "go-items", 1, warmrun.InvokeFunctionOptions{}))
	equal(t, string(result.Output), `["a",null,1]`)

	var outputs []string
	var last error
	for event, err := range client.StreamFunction(t.Context(), "default", "go-items", 0, warmrun.StreamFunctionOptions{}) {
		outputs, last = append(outputs, string(event.Output)), err
	}
	equal(t, outputs, []string{`"a"`, "null", ""})
	is(t, last, warmrun.ErrHandlerError)
}

func TestItemsOfAnyTextAndLengthComeBackAsTheyWere(t *testing.T) {
	client, _ := deploy(t, "go-each", "def handler(items):\n yield from items")
	random := rand.New(rand.NewPCG(1, 1))
	pieces := []string{"a", "é", "😀", "\n", "\r", "\u2028", `"`, `\`, `{"type":"end"}` + "\n"}
	for range 40 {
		items := make([]string, 1+random.IntN(20))
		for i := range items {
			// Long ones cross the boundaries of TLS records, at any byte.
			for range random.IntN(6) {
				items[i] += strings.Repeat(pieces[random.IntN(len(pieces))], random.IntN(1<<random.IntN(12)))
			}
		}
		var output []string
		result := must(client.InvokeFunction(t.Context(), "default", "go-each", items, warmrun.InvokeFunctionOptions{}))
		is(t, result.Decode(&output), nil)
		equal(t, output, items)
	}
}
