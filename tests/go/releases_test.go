package tests

import (
	"testing"

	"warmrun"
)

func TestACanaryIsPromotedAndRolledBack(t *testing.T) {
	const name = "go-canary"
	client, first := deploy(t, name, "def handler(event): return 1")
	ctx := t.Context()
	reach := func(edited warmrun.Function, reason string) string {
		options := warmrun.WatchFunctionsOptions{ResourceVersion: edited.Metadata.ResourceVersion, TimeoutSeconds: 60}
		for event, err := range client.WatchFunctions(ctx, "default", options) {
			is(t, err, nil)
			if f := event.Object; f != nil && f.Metadata.Name == name && f.Status.ObservedGeneration == edited.Metadata.Generation {
				for _, condition := range f.Status.Conditions {
					if condition.Reason == reason {
						return f.Status.Revision
					}
				}
			}
		}
		panic(name + " did not reach " + reason)
	}
	answering := func() string {
		return must(client.InvokeFunction(ctx, "default", name, nil, warmrun.InvokeFunctionOptions{})).Revision
	}

	spec := map[string]any{"source": map[string]any{"inline": "def handler(event): return 2"}, "canary": warmrun.Canary{Percent: 10}}
	canary := reach(must(client.PatchFunction(ctx, "default", name, map[string]any{"spec": spec})), "Canary")
	newest := must(client.ReadHistory(ctx, "default", name)).Items[0]
	equal(t, []any{newest.Revision, newest.State}, []any{canary, "Canary"})
	reach(must(client.PromoteFunction(ctx, "default", name)), "RolledOut")
	equal(t, answering(), canary)
	reach(must(client.RollBackFunction(ctx, "default", name, warmrun.RollBackFunctionOptions{})), "RolledOut")
	equal(t, answering(), first.Status.Revision)
}
