package tests

import (
	"errors"
	"reflect"
	"testing"

	"warmrun/sandbox"
)

// must is for steps that a test cannot go on without.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func host(t *testing.T) sandbox.Host { return must(sandbox.Discover(t.Context())) }

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got %.200v, want %.200v", any(got), any(want))
	}
}

func is(t *testing.T, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got the error %v, want %v", err, want)
	}
}
