// Code generated from codegen/runtime/go/sandbox/tools.go. DO NOT EDIT.

package sandbox

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"warmrun"
	"warmrun/internal/facts"
)

// ErrStateLost means that the sandbox lost its Python variables since the last call. The code was
// not run. The next call starts afresh, with the same files.
var ErrStateLost = errors.New("the sandbox has lost its variables, so the code was not run")

// Command is a program to run. Only Args is needed.
type Command struct {
	Args  []string
	Dir   string
	Env   map[string]string
	Stdin string
	// When it is killed.
	Timeout time.Duration
}

// Shell is the Command that runs a line of Bash.
func Shell(line string) Command { return Command{Args: []string{"bash", "-c", line}} }

// CommandResult is what a command did.
type CommandResult struct {
	Stdout   string
	Stderr   string
	ExitCode int
	TimedOut bool
}

// CodeResult is what Python code did.
type CodeResult struct {
	Stdout string
	Stderr string
	// The repr of a last expression, unless that is None.
	Value string
	// The traceback, if the code failed.
	Error string
	// The code was interrupted.
	TimedOut bool
	// The interpreter died, and the next call starts with no variables. Files are kept.
	StateLost bool
}

type arguments = map[string]any

// Run runs a command. An exit code other than 0 is a result, not an error.
func (s *Sandbox) Run(ctx context.Context, command Command) (CommandResult, error) {
	var result CommandResult
	event := arguments{"tool": "command", "argv": command.Args, "cwd": command.Dir, "env": command.Env, "stdin": command.Stdin}
	err := s.execute(ctx, event, command.Timeout, &result)
	return result, err
}

// RunCode runs Python among the variables of earlier calls, and interrupts it at the timeout.
// A timeout of 0 means the usual one.
func (s *Sandbox) RunCode(ctx context.Context, code string, timeout time.Duration) (CodeResult, error) {
	var reply struct {
		CodeResult
		Refused bool
	}
	event := arguments{"tool": "code", "code": code, "interruptSeconds": facts.SandboxInterruptSeconds}
	err := s.execute(ctx, event, timeout, &reply)
	if reply.Refused {
		err = ErrStateLost
	}
	return reply.CodeResult, err
}

// ReadFile reads a file of any size. If it cannot be read, the error is an *fs.PathError.
func (s *Sandbox) ReadFile(ctx context.Context, path string) ([]byte, error) {
	var content []byte
	for {
		var chunk struct{ Data []byte }
		event := arguments{"tool": "read", "path": path, "offset": len(content), "size": facts.SandboxChunkBytes}
		if err := s.use(ctx, event, 0, &chunk); err != nil {
			return nil, err
		}
		content = append(content, chunk.Data...)
		if len(chunk.Data) < facts.SandboxChunkBytes {
			return content, nil
		}
	}
}

// WriteFile makes any missing folders. The file is replaced at once, or not at all.
func (s *Sandbox) WriteFile(ctx context.Context, path string, content []byte) error {
	upload := rand.Text()
	for offset := 0; ; offset += facts.SandboxChunkBytes {
		end := min(offset+facts.SandboxChunkBytes, len(content))
		data, last := base64.StdEncoding.EncodeToString(content[offset:end]), end == len(content)
		event := arguments{"tool": "write", "path": path, "upload": upload, "offset": offset, "data": data, "last": last}
		if err := s.use(ctx, event, 0, &struct{}{}); err != nil || last {
			return err
		}
	}
}

func (s *Sandbox) execute(ctx context.Context, event arguments, timeout time.Duration, reply any) error {
	if timeout < 0 {
		return fmt.Errorf("the timeout %v is negative", timeout)
	}
	seconds := cmp.Or(timeout.Seconds(), facts.SandboxCallSeconds)
	event["timeout"], event["outputBytes"] = seconds, facts.SandboxOutputBytes
	return s.use(ctx, event, seconds, reply)
}

func (s *Sandbox) use(ctx context.Context, event arguments, seconds float64, reply any) error {
	// The tools keep time themselves. The server's limit would cost the worker, so it is later.
	options := warmrun.InvokeRunOptions{Timeout: seconds + facts.SandboxCallSeconds}
	result, err := s.host.Client.InvokeRun(ctx, s.host.Namespace, s.run.Spec.Runtime, s.run.Metadata.UID, event, options)
	if errors.Is(err, warmrun.ErrNotFound) || errors.Is(err, warmrun.ErrNotReady) {
		now, gone := s.host.Connect(ctx, s.Name())
		if gone == nil && now.run.Metadata.UID != s.run.Metadata.UID {
			gone = fmt.Errorf("%w: another has taken the name %s", ErrGone, s.Name())
		}
		return cmp.Or(gone, err)
	}
	if err != nil {
		return err
	}
	var failed systemError
	if result.Decode(&failed) == nil && failed.Errno != "" {
		return &fs.PathError{Op: fmt.Sprint(event["tool"]), Path: failed.Path, Err: failed}
	}
	return result.Decode(reply)
}

// systemError is what the sandbox's operating system refused.
type systemError struct{ Errno, Message, Path string }

func (e systemError) Error() string { return e.Message }

func (e systemError) Unwrap() error {
	return map[string]error{"ENOENT": fs.ErrNotExist, "EEXIST": fs.ErrExist, "EACCES": fs.ErrPermission}[e.Errno]
}
