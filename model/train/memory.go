package train

import (
	"fmt"
	"math"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"unmask/model/nn/cpu"
	"unmask/model/nn/graph"
)

// spareMemory is a variable so that tests need not fill a machine.
var spareMemory = systemSpareMemory

// reserveMemory refuses a run that cannot fit, before any weight is allocated.
// Until release it has the collector keep within what there is, since garbage
// may otherwise grow as large as the run.
func (r *run) reserveMemory() (release func(), err error) {
	need, err := r.memoryNeed()
	if err != nil {
		return nil, err
	}
	spare, known := spareMemory()
	if known && need > spare {
		advice := "choose a smaller network"
		if r.onCPU() && r.Device.Capacity().Programs > 1 {
			advice += " or fewer threads, or train on a GPU"
		}
		return nil, fmt.Errorf("training this network needs about %s of memory, and %s is available: %s", graph.BytesText(need), graph.BytesText(spare), advice)
	}
	old := debug.SetMemoryLimit(-1)
	if !known || 2*need < spare || old < spare {
		return func() {}, nil
	}
	debug.SetMemoryLimit(spare / 10 * 9)
	return func() { debug.SetMemoryLimit(old) }, nil
}

func (r *run) onCPU() bool { return !strings.HasPrefix(r.Device.ID(), "opencl") }

// memoryNeed is the bytes of main memory that the run holds as it saves a
// checkpoint. A GPU looks after its own.
func (r *run) memoryNeed() (int64, error) {
	// Four bytes a float, and an eighth more for the data, scratch space and garbage.
	bytes := func(floats int64) int64 { return floats * 9 / 2 }
	parameters := int64(graph.Count(r.about.Params))
	checkpoint := int64(2+len(moments)) * parameters // the newest weights and the best
	if !r.onCPU() {
		return bytes(checkpoint + parameters), nil // and the copy for falling back on the CPU
	}
	var dry dryRun
	capacity := r.Device.Capacity()
	if err := r.task.Start(&dry, capacity); err != nil {
		return 0, err
	}
	floats := checkpoint + int64(graph.NumSlots)*parameters + cpu.PackedFloats(dry.plans...)
	for _, plan := range dry.plans {
		// Each thread that gets a part of the batch has a workspace.
		floats += int64(plan.Workspace) * int64(min(capacity.Programs, runsOf(plan, r.Settings.Batch)))
	}
	return bytes(floats), nil
}

// runsOf is how many runs of a plan a batch takes, going by the first op that works board by board.
func runsOf(plan *graph.Plan, batch int) int {
	for _, s := range plan.Steps {
		if cells := max(s.Cells, s.Height*s.Width); cells > 0 {
			boards := max(1, s.In[0].Rows/cells)
			return (batch + boards - 1) / boards
		}
	}
	return 1
}

// dryRun is a session that only notes the plans it is given. A task that starts runs none.
type dryRun struct {
	graph.Session
	plans []*graph.Plan
}

func (d *dryRun) Compile(plan *graph.Plan) (graph.Program, error) {
	if !slices.Contains(d.plans, plan) {
		d.plans = append(d.plans, plan)
	}
	return nil, nil
}

// systemSpareMemory is the most bytes that this process could come to hold: the
// least of what the system, a container or a cluster's job, and ulimit allow.
func systemSpareMemory() (bytes int64, known bool) {
	least := uint64(math.MaxInt64)
	for _, provider := range append(systemLimits(), memlimit.FromCgroup) {
		if limit, err := provider(); err == nil {
			least = min(least, limit)
		}
	}
	return int64(least), least < math.MaxInt64
}
