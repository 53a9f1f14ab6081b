package tests

import (
	"context"
	"errors"
	"testing"
	"time"

	"warmrun"
)

func TestSpawnedCalls(t *testing.T) {
	client, _ := deploy(t, "go-calls", "def handler(n):\n return 84 // n")
	ctx := t.Context()
	spawn := func(input int, options warmrun.SpawnFunctionOptions) warmrun.SpawnedCall {
		return must(client.Spawn(ctx, "default", "go-calls", input, options))
	}

	keyed := warmrun.SpawnFunctionOptions{IdempotencyKey: "once"}
	first := spawn(2, keyed)
	equal(t, spawn(2, keyed).ID, first.ID)
	var output int
	found := must(client.Spawned(ctx, "default", "go-calls", first.ID))
	equal(t, must(found.Result(ctx)).Decode(&output), nil)
	equal(t, output, 42)

	failing := spawn(0, warmrun.SpawnFunctionOptions{})
	_, err := failing.Result(ctx)
	var failed *warmrun.Error
	is(t, err, warmrun.ErrHandlerError)
	errors.As(err, &failed)
	equal(t, failed.ErrorType, "ZeroDivisionError")
	again := must(client.Replay(ctx, "default", "go-calls", failing.ID, warmrun.ReplayCallOptions{}))
	equal(t, must(again.Wait(ctx)).ReplayOf, failing.ID)

	later := spawn(1, warmrun.SpawnFunctionOptions{StartTime: time.Now().Add(time.Hour).Format(time.RFC3339)})
	short, stop := context.WithTimeout(ctx, 50*time.Millisecond)
	defer stop()
	_, err = later.Result(short)
	is(t, err, warmrun.ErrWaitTimeout)
	is(t, err, context.DeadlineExceeded)
	equal(t, must(later.Cancel(ctx)).Phase, warmrun.CallPhaseCancelled)

	var ids []string
	for record, err := range client.Calls(ctx, "default", "go-calls", warmrun.ListCallsOptions{Limit: 3}) {
		ids = append(ids, must(record, err).ID)
	}
	equal(t, ids, []string{later.ID, again.ID, failing.ID, first.ID})
}
