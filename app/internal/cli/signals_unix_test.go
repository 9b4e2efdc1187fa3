//go:build unix

package cli

import (
	"errors"
	"os/signal"
	"syscall"
	"testing"
	"time"
)

// A hang-up that is not caught ends the test program.
func TestHangUpsAskForAStop(t *testing.T) {
	if signal.Ignored(syscall.SIGHUP) {
		t.Skip("under nohup")
	}
	ctx, release := untilSignal(t.Context())
	defer release()
	hangUp := func() error { return syscall.Kill(syscall.Getpid(), syscall.SIGHUP) }
	first := hangUp()
	select {
	case <-ctx.Done():
	case <-time.After(time.Minute):
		t.Fatal("the work goes on")
	}
	if err := errors.Join(first, hangUp()); err != nil {
		t.Fatal(err)
	}
	time.Sleep(50 * time.Millisecond) // for the second to arrive
}
