package tests

import (
	"bytes"
	"fmt"
	"io/fs"
	"net"
	"os"
	"strings"
	"testing"
	"time"

	"warmrun/sandbox"
)

func create(t *testing.T, options sandbox.Options) *sandbox.Sandbox {
	var warning string
	options.Warn = func(message string) { warning = message }
	created := must(host(t).Create(t.Context(), options))
	equal(t, strings.HasPrefix(warning, "There is no isolation"), true)
	return created
}

func TestVariablesOutliveATimeoutAndTheirLossIsReported(t *testing.T) {
	s, ctx := create(t, sandbox.Options{}), t.Context()
	pid := must(s.RunCode(ctx, "import os, time; x = 41; os.getpid()", 0)).Value
	slow := must(s.RunCode(ctx, "time.sleep(600)", 300*time.Millisecond))
	equal(t, []bool{slow.TimedOut, slow.StateLost}, []bool{true, false})
	again := must(host(t).Connect(ctx, s.Name()))
	equal(t, must(again.RunCode(ctx, "print(x + 1)", 0)).Stdout, "42\n")

	must(s.Run(ctx, sandbox.Shell("kill -9 "+pid+"; while kill -0 "+pid+"; do sleep 0.05; done")))
	_, err := s.RunCode(ctx, "x", 0)
	is(t, err, sandbox.ErrStateLost)
	equal(t, must(s.RunCode(ctx, "import os; os._exit(1)", 0)).StateLost, true)
}

func TestCommandsAndLargeFiles(t *testing.T) {
	s, ctx := create(t, sandbox.Options{Env: map[string]string{"WORD": "set"}}), t.Context()
	for _, content := range [][]byte{nil, bytes.Repeat([]byte{0, 255, 7}, 1<<20)} {
		is(t, s.WriteFile(ctx, "data/blob", content), nil)
		equal(t, must(s.ReadFile(ctx, "data/blob")), content)
	}
	result := must(s.Run(ctx, sandbox.Shell("ls data; echo $WORD >&2; exit 3")))
	equal(t, result, sandbox.CommandResult{Stdout: "blob\n", Stderr: "set\n", ExitCode: 3})
	_, err := s.ReadFile(ctx, "absent")
	is(t, err, fs.ErrNotExist)
}

func TestAClosedSandboxIsGoneAndItsNameIsFree(t *testing.T) {
	first, ctx := create(t, sandbox.Options{Name: "go-named"}), t.Context()
	is(t, first.Close(ctx), nil)
	second := create(t, sandbox.Options{Name: "go-named"})
	_, err := first.RunCode(ctx, "1", 0)
	is(t, err, sandbox.ErrGone)
	is(t, first.Close(ctx), nil)
	equal(t, must(second.RunCode(ctx, "1", 0)).Value, "1")
}

func TestAnIsolatedSandboxReachesNeitherTheTokenNorAListener(t *testing.T) {
	listener, ctx := must(net.Listen("tcp", "127.0.0.1:0")), t.Context()
	defer listener.Close()
	probes := fmt.Sprintf("test -e %s/token && echo token; (: </dev/tcp/127.0.0.1/%d) && echo listener",
		os.Getenv("KRT_HOME"), listener.Addr().(*net.TCPAddr).Port)
	reached := func(s *sandbox.Sandbox) string { return must(s.Run(ctx, sandbox.Shell(probes))).Stdout }
	warn := func(message string) { t.Error(message) }
	equal(t, reached(create(t, sandbox.Options{})), "token\nlistener\n")
	equal(t, reached(must(host(t).Create(ctx, sandbox.Options{Isolated: true, Warn: warn}))), "listener\n")
	equal(t, reached(must(host(t).Create(ctx, sandbox.Options{NoNetwork: true, Warn: warn}))), "")
}
