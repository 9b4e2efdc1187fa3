package train

import (
	"path/filepath"
	"runtime"
	"runtime/debug"
	"testing"

	"unmask/model/nn/graph"
)

func withSpareMemory(t *testing.T, bytes int64) {
	spareMemory = func() (int64, bool) { return bytes, true }
	t.Cleanup(func() { spareMemory = systemSpareMemory })
}

func TestRefusesANetworkThatNoMachineHolds(t *testing.T) {
	j := toyJob(t, filepath.Join(t.TempDir(), "run"))
	must(t, j.Settings.Options.Set("width=10000000000"))
	refused(t, j, "GiB of memory")
	if exists(j.Dir) {
		t.Error("the folder was left behind")
	}
}

func TestMemoryNeedIsNearWhatARunHolds(t *testing.T) {
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	j := toyJob(t, t.TempDir())
	j.Settings.Steps, j.Settings.EvalEvery, j.Settings.Method = 2, 1, AdamW
	must(t, j.Settings.Options.Set("width=40000"))
	r := &run{Job: j}
	_, err := r.prepare(t.Context())
	must(t, err)
	need, err := r.memoryNeed()
	must(t, err)

	withSpareMemory(t, need-1)
	refused(t, j, graph.BytesText(need)+" of memory")

	withSpareMemory(t, need)
	before, oldLimit := heap(), debug.SetMemoryLimit(-1)
	var held, limit int64
	j.Progress = func(Record) { held, limit = heap()-before, debug.SetMemoryLimit(-1) }
	finish(t, j)
	if held > need || held < need/2 {
		t.Errorf("the run held %d bytes, against a need of %d", held, need)
	}
	if now := debug.SetMemoryLimit(-1); limit >= need || now != oldLimit {
		t.Errorf("the collector's limit was %d in the run and %d after it", limit, now)
	}
}
