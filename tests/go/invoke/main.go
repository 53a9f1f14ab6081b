// Plays `invoke` for tests/support/resending.py, and `spawn` for lost_replies.py.
package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"log"
	"os"
	"time"

	"warmrun"
)

func main() {
	var order struct {
		warmrun.Server
		RetrySeconds float64
		Calls        int
		Spawn        bool
	}
	if err := json.Unmarshal([]byte(os.Args[1]), &order); err != nil {
		log.Fatal(err)
	}
	order.RetryFor = cmp.Or(time.Duration(order.RetrySeconds*float64(time.Second)), -1)
	client, err := warmrun.NewClient(order.Server)
	if err != nil {
		log.Fatal(err)
	}
	var outcome any
	for range order.Calls {
		options := warmrun.InvokeFunctionOptions{InvocationID: "mine"}
		outcome, err = client.InvokeFunction(context.Background(), "default", "f", nil, options)
		if failed := new(warmrun.Error); errors.As(err, &failed) {
			outcome = failed.Problem
		}
	}
	if order.Spawn {
		call, err := client.Spawn(context.Background(), "default", "f", nil, warmrun.SpawnFunctionOptions{})
		if err == nil {
			outcome, err = call.Result(context.Background())
		}
		if failed := new(warmrun.Error); errors.As(err, &failed) {
			outcome = failed.Problem
		}
	}
	json.NewEncoder(os.Stdout).Encode(outcome)
}
