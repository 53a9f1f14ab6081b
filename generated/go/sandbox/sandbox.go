// Code generated from codegen/runtime/go/sandbox/sandbox.go. DO NOT EDIT.

// Package sandbox gives an agent a place to run commands and Python, and to keep files.
package sandbox

import (
	"cmp"
	"context"
	"crypto/rand"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"strings"
	"time"

	"warmrun"
	"warmrun/internal/facts"
)

// The handler that runs inside a sandbox.
//
//go:embed tools.py
var toolsSource string

// ErrGone means that the sandbox was closed, expired or lost its Pod, and its files went with it.
var ErrGone = errors.New("the sandbox is gone")

// Sandbox comes from Create or Connect. Calls from several goroutines take turns.
type Sandbox struct {
	host Host
	run  warmrun.Run
}

// Options describe a new sandbox. Each may be left out.
type Options struct {
	// For Connect. Made up if empty.
	Name string
	// A Runtime that runs Python. "python" if empty.
	Runtime string
	// Packages to install, as in requirements.txt.
	Requirements []string
	// Variables for its commands and code.
	Env map[string]string
	// The sandbox expires once it has gone unused for this long.
	IdleTimeout time.Duration
	// Keeps it from the server's files and from other Runs. Create fails if that cannot be had.
	Isolated bool
	// Isolates it too, and lets it connect to no other host.
	NoNetwork bool
	// Is told if the sandbox is not isolated. slog.Warn if nil.
	Warn func(message string)
}

// Create waits until the sandbox is ready, or the context ends.
func (h Host) Create(ctx context.Context, options Options) (*Sandbox, error) {
	wanted := options.run()
	isolated := options.isolation() != nil
	if !isolated {
		weakness, err := h.lackOfIsolation(ctx, wanted.Spec.Runtime)
		if err != nil {
			return nil, err
		}
		options.warn(weakness)
	}
	if err := h.freeName(ctx, wanted.Metadata.Name); err != nil {
		return nil, err
	}
	run, err := h.Client.CreateRun(ctx, h.Namespace, wanted)
	if err != nil {
		return nil, err
	}
	sandbox := &Sandbox{h, run}
	if err := sandbox.awaitReady(ctx, isolated); err != nil {
		return nil, errors.Join(err, sandbox.Close(context.WithoutCancel(ctx)))
	}
	return sandbox, nil
}

// Connect finds a sandbox that this or another program has created.
func (h Host) Connect(ctx context.Context, name string) (*Sandbox, error) {
	run, err := h.Client.GetRun(ctx, h.Namespace, name)
	switch {
	case errors.Is(err, warmrun.ErrNotFound):
		return nil, fmt.Errorf("%w: %w", ErrGone, err)
	case err != nil:
		return nil, err
	case !isSandbox(run):
		return nil, fmt.Errorf("run/%s is not a sandbox", name)
	case isOver(run):
		return nil, fmt.Errorf("%w: %s", ErrGone, run.Status.Message)
	}
	return &Sandbox{h, run}, nil
}

// Name is what Connect takes.
func (s *Sandbox) Name() string { return s.run.Metadata.Name }

// Close ends the sandbox's processes, and deletes its files.
func (s *Sandbox) Close(ctx context.Context) error {
	run, err := s.host.Client.GetRun(ctx, s.host.Namespace, s.Name())
	if err == nil && run.Metadata.UID == s.run.Metadata.UID {
		err = s.host.Client.DeleteRun(ctx, s.host.Namespace, s.Name())
	}
	return unlessNotFound(err)
}

func (s *Sandbox) awaitReady(ctx context.Context, isolated bool) error {
	var status warmrun.RunStatus
	err := poll(ctx, func() (bool, error) {
		now, err := s.host.Connect(ctx, s.Name())
		if err == nil {
			status = now.run.Status
		}
		return status.Phase == warmrun.RunPhaseReady, err
	})
	switch {
	case err != nil && ctx.Err() != nil && status.Message != "":
		return fmt.Errorf("%w: %s", err, status.Message)
	case err == nil && isolated && status.Isolation == "":
		return errors.New("this server or Runtime image is too old to isolate a sandbox")
	}
	return err
}

// freeName deletes a sandbox that has ended or is being closed, and waits until it is gone.
func (h Host) freeName(ctx context.Context, name string) error {
	return unlessNotFound(poll(ctx, func() (bool, error) {
		run, err := h.Client.GetRun(ctx, h.Namespace, name)
		if err != nil || !isSandbox(run) || !isOver(run) {
			return true, err
		}
		return false, h.Client.DeleteRun(ctx, h.Namespace, name)
	}))
}

func (h Host) lackOfIsolation(ctx context.Context, name string) (string, error) {
	runtime, err := h.Client.GetRuntime(ctx, h.Namespace, name)
	if errors.Is(err, warmrun.ErrForbidden) {
		return "You may not read the Runtime " + name + ", so this sandbox may share its Pod.", nil
	}
	runs := fmt.Sprint(cmp.Or(runtime.Spec.Capacity.Resources[facts.RunsResource], any(facts.DefaultRunsPerPod)))
	switch runs {
	case "1":
		return "", err
	case fmt.Sprint(facts.LocalRunsPerPod):
		return "There is no isolation: on a local server, this sandbox's code runs as your user, " +
			"with your files and your network.", err
	}
	return fmt.Sprintf("The Runtime %s puts up to %s Runs in a Pod, where they can reach each other.", name, runs), err
}

func (o Options) warn(weakness string) {
	const advice = " For untrusted code, set Options.Isolated."
	if weakness != "" && o.Warn != nil {
		o.Warn(weakness + advice)
	} else if weakness != "" {
		slog.Warn(weakness + advice)
	}
}

func (o Options) isolation() *warmrun.Isolation {
	if !o.Isolated && !o.NoNetwork {
		return nil
	}
	network := !o.NoNetwork
	return &warmrun.Isolation{Network: &network}
}

func (o Options) run() warmrun.Run {
	source := toolsSource
	if len(o.Requirements) > 0 {
		list, _ := json.Marshal(o.Requirements)
		source = fmt.Sprintf("# /// script\n# dependencies = %s\n# ///\n%s", list, source)
	}
	var env []warmrun.EnvVar
	for name, value := range o.Env {
		env = append(env, warmrun.EnvVar{Name: name, Value: value})
	}
	idle := math.Ceil(cmp.Or(o.IdleTimeout.Seconds(), facts.SandboxIdleSeconds))
	module, _, _ := strings.Cut(facts.SandboxHandler, ".")
	return warmrun.Run{
		Metadata: warmrun.ObjectMeta{
			Name:   cmp.Or(o.Name, "sandbox-"+strings.ToLower(rand.Text()[:8])),
			Labels: map[string]string{facts.SandboxLabel: facts.SandboxVersion},
		},
		Spec: warmrun.RunSpec{
			Runtime: cmp.Or(o.Runtime, "python"),
			Mode: warmrun.RunMode{
				Function: &warmrun.FunctionMode{
					Handler:            facts.SandboxHandler,
					IdleTimeoutSeconds: count(int32(idle)),
					Isolation:          o.isolation(),
				},
			},
			Source: &warmrun.Source{InlinePath: module + ".py", Inline: source},
			Env:    env,
			// One worker, never replaced, for which calls take turns.
			Pool:                    &warmrun.Pool{MinWorkers: count(1), MaxWorkers: count(1), MaxRequestsPerWorker: count(0)},
			TTLSecondsAfterFinished: count(facts.FinishedRunSeconds),
		},
	}
}

func count(number int32) *int32 { return &number }

func isSandbox(run warmrun.Run) bool { return run.Metadata.Labels[facts.SandboxLabel] != "" }

func isOver(run warmrun.Run) bool {
	return !run.Status.CompletionTime.IsZero() || !run.Metadata.DeletionTimestamp.IsZero()
}

func unlessNotFound(err error) error {
	if errors.Is(err, warmrun.ErrNotFound) {
		return nil
	}
	return err
}

func poll(ctx context.Context, done func() (bool, error)) error {
	for pause := 10 * time.Millisecond; ; pause = min(pause*3/2, time.Second) {
		if finished, err := done(); finished || err != nil {
			return err
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
