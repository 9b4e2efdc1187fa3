package compute

import "unmask/model/internal/engine/graph"

// Appetite is [Device.Capacity].
//
// Deprecated: use Capacity.
func (d Device) Appetite() graph.Capacity { return d.Capacity() }
