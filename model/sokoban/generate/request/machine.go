package request

import "unmask/model/nn/device"

// Machine is where a request is carried out.
type Machine struct {
	// Device is called by a generator that can use one. If it is nil, that is the CPU.
	Device func() (device.Device, error)
	// Threads is 0 for all cores. It changes no level.
	Threads int
	// Learning, which may be nil, hears how much of a request's Like has been learned, from 0 to 1.
	Learning func(done float64)
}
