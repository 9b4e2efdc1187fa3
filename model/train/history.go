package train

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/gofrs/flock"

	"unmask/model/nn/modelfile"
)

// maxPoints bounds the Points of a History.
const maxPoints = 4096

// History is a run as its folder tells it, whoever is training it. Start from
// History{Dir: dir} and Update it. A History is never changed once returned.
type History struct {
	Dir string
	Manifest
	Running bool
	// Points has one for each step, or in a long run for each few steps.
	Points []Point
	Evals  []Record
	Last   Record
	Pace   Pace

	kept     []int
	merged   int   // each of Points stands for 2^merged steps
	open     int   // the steps in the last of Points
	offset   int64 // of the first line not yet read
	lastLine []byte
}

// Point is the mean of the steps since the point before, up to Step.
type Point struct {
	Step                      int
	Loss, Rate, Norm, Seconds float64
	Accuracy                  float64 // NaN unless the task logs that metric
}

// toward moves a point by a share of the way to a later one.
func (p Point) toward(q Point, share float64) Point {
	mix := func(a, b float64) float64 { return a + share*(b-a) }
	return Point{q.Step, mix(p.Loss, q.Loss), mix(p.Rate, q.Rate), mix(p.Norm, q.Norm), mix(p.Seconds, q.Seconds), mix(p.Accuracy, q.Accuracy)}
}

// Update reads what has been added to the folder.
func (h History) Update() (_ History, changed bool, err error) {
	old := h
	h.Running = inUse(h.Dir) // asked first, so that a run seen to have ended is read to its end
	if h.Manifest, err = ReadManifest(h.Dir); err != nil {
		return old, false, err
	}
	h.kept = keptSteps(h.Dir)
	if err := h.catchUp(); err != nil {
		return old, false, fmt.Errorf("cannot read %s: %w", filepath.Join(h.Dir, logFile), err)
	}
	same := h.Running == old.Running && bytes.Equal(h.lastLine, old.lastLine) &&
		slices.Equal(h.kept, old.kept) && reflect.DeepEqual(h.Manifest, old.Manifest)
	return h, !same, nil
}

func inUse(dir string) bool {
	lock := flock.New(filepath.Join(dir, lockFile), flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	free, err := lock.TryRLock()
	return err == nil && !free
}

func (h *History) catchUp() error {
	f, err := os.Open(filepath.Join(h.Dir, logFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	defer f.Close()
	// Resuming after a crash cuts the log back, and then it is read afresh.
	seen := make([]byte, len(h.lastLine))
	if _, err := f.ReadAt(seen, h.offset-int64(len(seen))); err != nil || !bytes.Equal(seen, h.lastLine) {
		*h = History{Dir: h.Dir, Manifest: h.Manifest, Running: h.Running, kept: h.kept}
	}
	return h.read(io.NewSectionReader(f, h.offset, math.MaxInt64-h.offset))
}

func (h *History) read(log io.Reader) error {
	h.Points = slices.Clone(h.Points)
	h.Evals = slices.Clip(h.Evals)
	h.lastLine = slices.Clone(h.lastLine)
	return readLog(log, func(line []byte, r *Record) {
		h.lastLine = append(h.lastLine[:0], line...)
		h.offset += int64(len(line))
		if r != nil {
			h.add(*r)
		}
	})
}

func (h *History) add(r Record) {
	p := Point{r.Step, r.Loss, r.Rate, r.Norm, r.Seconds - h.Last.Seconds, math.NaN()}
	if accuracy, logged := r.Metrics["accuracy"]; logged {
		p.Accuracy = accuracy
	}
	h.Last = r
	h.Pace.Add(r)
	switch last := len(h.Points) - 1; {
	case r.Eval != nil:
		h.Evals = append(h.Evals, r)
		return
	case last >= 0 && h.open < 1<<h.merged:
		h.open++
		h.Points[last] = h.Points[last].toward(p, 1/float64(h.open))
		return
	case len(h.Points) == maxPoints:
		for i := range maxPoints / 2 {
			h.Points[i] = h.Points[2*i].toward(h.Points[2*i+1], 0.5)
		}
		h.Points = h.Points[:maxPoints/2]
		h.merged++
	}
	h.Points = append(h.Points, p)
	h.open = 1
}

// Name is the name of the run's folder.
func (h History) Name() string { return filepath.Base(h.Dir) }

// Best is the index among Evals of the one with the best score, or -1.
func (h History) Best() int {
	index := -1
	best := (*rank)(nil)
	for i, r := range h.Evals {
		if rank := (rank{r.Eval.Score.Value, r.Eval.Loss}); rank.beats(best) {
			index = i
			best = &rank
		}
	}
	return index
}

// Result is the index among Evals of the one that a finished run ended with, or -1.
func (h History) Result() int {
	if !h.Finished {
		return -1
	}
	step := cmp.Or(h.ResultStep, h.Last.Step)
	return slices.IndexFunc(h.Evals, func(r Record) bool { return r.Step == step })
}

// Model is the file that holds the weights of evaluation i, or "" if none does.
// With i = -1 it is the last checkpoint.
func (h History) Model(i int) string {
	if i < 0 {
		return filepath.Join(h.Dir, checkpointFile)
	}
	switch step := h.Evals[i].Step; {
	case i == h.Result():
		return filepath.Join(h.Dir, modelfile.RunModel)
	case slices.Contains(h.kept, step):
		return keptPath(h.Dir, step)
	case i == h.Best():
		return filepath.Join(h.Dir, bestFile)
	}
	return ""
}
