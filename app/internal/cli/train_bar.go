package cli

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"

	"unmask/model/train"
)

// trainBar shows a run: a progress bar under its messages on a terminal, a line now and then in a file.
type trainBar struct {
	out   io.Writer
	batch int
	pace  train.Pace
	loss  float64 // smoothed

	progress *mpb.Progress // nil without a terminal
	bar      *mpb.Bar
	status   atomic.Value // a string, which the bar reads on a goroutine of its own
	printed  time.Time
}

const barLength = 1000

func newTrainBar(w io.Writer, batch int) *trainBar {
	b := &trainBar{out: w, batch: batch}
	if isTerminal(w) {
		b.status.Store("starting")
		status := decor.Any(func(decor.Statistics) string { return b.status.Load().(string) })
		b.progress = mpb.New(mpb.WithOutput(w), mpb.WithWidth(14))
		b.bar = b.progress.AddBar(barLength+1, mpb.AppendDecorators(status)) // the last evaluation follows the last step
		b.out = b.progress
	}
	return b
}

func (b *trainBar) note(message string) { fmt.Fprintln(b.out, message) }

// close removes the bar, once its messages are out.
func (b *trainBar) close() {
	if b.progress != nil {
		b.bar.Abort(true)
		b.progress.Wait()
	}
}

func (b *trainBar) record(r train.Record) {
	b.pace.Add(r)
	if r.Eval != nil {
		b.note(evaluationLine(r))
		return
	}
	if b.loss == 0 {
		b.loss = r.Loss
	}
	b.loss += 0.1 * (r.Loss - b.loss)
	status := fmt.Sprintf("%3d%% step %d, loss %.4f, %s", int(100*r.Done), r.Step, b.loss, b.pace.Describe(b.batch))
	if b.progress != nil {
		b.status.Store(status)
		b.bar.SetCurrent(int64(r.Done * barLength))
	} else if time.Since(b.printed) >= 10*time.Second || r.Done == 1 {
		b.printed = time.Now()
		b.note(status)
	}
}

func evaluationLine(r train.Record) string {
	line := fmt.Sprintf("step %d (%s of CPU): validation loss %.4f", r.Step, train.Span(r.CPUSeconds), r.Eval.Loss)
	if r.Eval.Score.Name != "" {
		line += ", " + r.Eval.Score.String()
	}
	for _, name := range slices.Sorted(maps.Keys(r.Eval.Metrics)) {
		line += fmt.Sprintf(", %s %.4g", name, r.Eval.Metrics[name])
	}
	return line
}
