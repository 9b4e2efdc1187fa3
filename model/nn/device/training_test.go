package device_test

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"unmask/model/maze/mazenet"
	"unmask/model/nn/device"
	"unmask/model/nn/modelfile"
	"unmask/model/train"
)

// Whenever the GPU is lost, the run has to end on the CPU with the weights and
// the log of one that was never disturbed.
func TestTrainingOutlivesItsGPU(t *testing.T) {
	s := mazenet.Small.Settings()
	s.Steps, s.Batch, s.EvalEvery, s.EvalSamples = 6, 1, 2, 1
	for option := range strings.FieldsSeq("state=4 hidden=4 side=8 eval_side=8") {
		if err := s.Options.Set(option); err != nil {
			t.Fatal(err)
		}
	}
	run := func(dev device.Device) (m *modelfile.Model, h train.History, notes string) {
		job := train.Job{Preset: mazenet.Small, Settings: s, Dir: t.TempDir(), Device: dev, Note: func(note string) { notes += note + "\n" }}
		path, err := job.Run(t.Context())
		if err == nil {
			m, err = modelfile.Open(path, "")
		}
		if err == nil {
			h, _, err = train.History{Dir: job.Dir}.Update()
		}
		if err != nil {
			t.Fatal(err)
		}
		return m, h, notes
	}
	immortal, operations := device.Mortal(math.MaxInt32, new([]string))
	want, log, _ := run(immortal)

	// It is lost before the first checkpoint, before the second, and after that.
	for lifetime, resumed := range map[int]string{0: "", 2: "", 5: "after step 0", 20: "after step 0", operations() / 2: "after step 2"} {
		var messages []string
		card, _ := device.Mortal(lifetime, &messages)
		got, h, notes := run(card)
		if len(messages) != 1 || !strings.HasPrefix(got.Training.Device, "CPU") || !strings.Contains(notes, resumed) {
			t.Errorf("lost after %d: ended on %s, having said %q and\n%s", lifetime, got.Training.Device, messages, notes)
		}
		if !reflect.DeepEqual(got.Tensors, want.Tensors) || !slices.EqualFunc(h.Points, log.Points, func(a, b train.Point) bool { return a.Step == b.Step && a.Loss == b.Loss }) || len(h.Evals) != 3 || !h.Finished || h.Failure != "" {
			t.Errorf("lost after %d: other weights, or the losses %v and not %v, in %+v", lifetime, h.Points, log.Points, h.Manifest)
		}
	}
}
