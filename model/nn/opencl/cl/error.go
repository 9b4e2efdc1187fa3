package cl

import (
	"cmp"
	"fmt"

	"unmask/model/nn/graph"
)

// The statuses of a list that is empty.
const (
	deviceNotFound   = -1
	platformNotFound = -1001
)

// statuses are those that a person can act on. Drivers allocate lazily, so any call
// can be the one that runs out of memory.
var statuses = map[int32]struct {
	meaning     string
	outOfMemory bool
}{
	-2:  {"the device is not available", false},
	-3:  {"the driver has no compiler", false},
	-4:  {"the device is out of memory", true},
	-5:  {"the device is out of resources", true},
	-6:  {"the driver is out of memory", true},
	-11: {"the kernels did not build", false},
	-54: {"a work-group is too large for the device", false},
	-61: {"a buffer is too large for the device", true},
}

// Error is a call that failed. It comes inside a graph.Fault.
type Error struct {
	Call   string
	Status int32
}

func (e Error) Error() string {
	return fmt.Sprintf("%s (%s returned %d)", cmp.Or(statuses[e.Status].meaning, "the driver failed"), e.Call, e.Status)
}

func failure(call string, status int32) error {
	if status == 0 {
		return nil
	}
	return &graph.Fault{Err: Error{call, status}, OutOfMemory: statuses[status].outOfMemory}
}

func noDriver(evidence string) error {
	return fmt.Errorf("no OpenCL driver is installed (%s)", evidence)
}
