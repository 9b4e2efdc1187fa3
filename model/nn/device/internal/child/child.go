// Package child asks a question of a second copy of the running program, so
// that code which crashes or hangs takes only that copy with it.
//
// The copy is caught by Serve while its packages are initialised. Its main
// never runs, so this works in tests too.
package child

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"strings"
	"time"
)

const (
	// flag is a child's first argument, and the question is its second. A variable
	// in the environment would be handed on to whatever the child starts.
	flag = "--unmask-probe"
	// mark starts a child's own lines: drivers print on standard output too.
	mark = "unmask-probe "
	// exitWait bounds the wait for a child to end. One stuck in the kernel never does.
	exitWait = 2 * time.Second
)

// ErrCannotStart says that the question was never put.
var ErrCannotStart = errors.New("the program cannot start a copy of itself")

// message is a line from a child. The first only shows that it started.
type message[A any] struct {
	Answer A
	Final  bool
}

// Serve answers the question and ends the process, if this is a child.
// Otherwise it returns at once. Call it from an init function.
func Serve[Q, A any](answer func(question Q, progress func(A)) A) {
	var question Q
	if len(os.Args) != 3 || os.Args[1] != flag || json.Unmarshal([]byte(os.Args[2]), &question) != nil {
		return
	}
	signal.Ignore(os.Interrupt) // Ctrl-C is for the parent, which would take our death for a crash
	go func() {
		// Standard input ends with the parent, however that ends.
		_, _ = io.Copy(io.Discard, os.Stdin)
		if self, err := os.FindProcess(os.Getpid()); err == nil {
			_ = self.Kill() // Exit can wait for a stuck library on Windows
		}
	}()
	send := func(m message[A]) {
		line, err := json.Marshal(m)
		if err != nil {
			panic(err)
		}
		fmt.Printf("\n%s%s\n", mark, line)
	}
	send(message[A]{})
	send(message[A]{answer(question, func(a A) { send(message[A]{Answer: a}) }), true})
	os.Exit(0)
}

// Ask puts a question to a new child, which may be silent for the limit at a
// time. With an error, the answer is the last that it sent as progress.
func Ask[Q, A any](ctx context.Context, question Q, limit time.Duration) (answer A, err error) {
	ctx, kill := context.WithCancelCause(ctx)
	defer kill(nil)
	output, input := io.Pipe()
	context.AfterFunc(ctx, func() { output.Close() })
	cmd, err := start(ctx, question, input)
	if err != nil {
		return answer, errors.Join(ErrCannotStart, err)
	}
	ended := make(chan struct{})
	go func() {
		_ = cmd.Wait() // the missing answer tells of a crash
		input.Close()
		close(ended)
	}()
	defer func() {
		output.Close()
		select { // a GPU may serve one process at a time
		case <-ended:
		case <-time.After(exitWait):
		}
	}()
	silence := time.AfterFunc(limit, func() { kill(fmt.Errorf("gave no answer in %g s", limit.Seconds())) })
	defer silence.Stop()
	started := false
	for lines := bufio.NewReader(output); ; {
		line, err := lines.ReadString('\n')
		text, ours := strings.CutPrefix(line, mark)
		var m message[A]
		switch {
		case err != nil && started:
			return answer, cmp.Or(context.Cause(ctx), errors.New("crashed"))
		case err != nil:
			return answer, cmp.Or(context.Cause(ctx), ErrCannotStart)
		case !ours || json.Unmarshal([]byte(text), &m) != nil:
			continue
		case m.Final:
			return m.Answer, nil
		}
		answer = m.Answer
		started = true
		silence.Reset(limit)
	}
}

func start(ctx context.Context, question any, output io.Writer) (*exec.Cmd, error) {
	text, err := json.Marshal(question)
	if err != nil {
		return nil, err
	}
	path := "/proc/self/exe" // still this program after an upgrade has replaced its file
	if runtime.GOOS != "linux" {
		if path, err = os.Executable(); err != nil {
			return nil, err
		}
	}
	cmd := exec.CommandContext(ctx, path, flag, string(text))
	cmd.Args[0] = os.Args[0]
	cmd.Stdout = output
	cmd.WaitDelay = exitWait
	cmd.SysProcAttr = windowless()
	if _, err := cmd.StdinPipe(); err != nil {
		return nil, err
	}
	return cmd, cmd.Start()
}
