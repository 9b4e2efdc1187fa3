//go:build unix

package cputime

import (
	"syscall"
	"time"
)

// Process is the user and system time of the whole process.
func Process() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // fails only on bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
