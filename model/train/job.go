package train

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"unmask/model/nn/device"
	"unmask/model/nn/graph"
	"unmask/model/nn/modelfile"
)

// Job is a run to start, or to resume if its folder already holds it.
type Job struct {
	Preset   Preset
	Settings Settings
	Dir      string
	Device   device.Device

	// Note, if set, receives messages for a person.
	Note func(string)
	// Progress, if set, receives each line of the log.
	Progress func(Record)
	// Paused, if set, holds the run between two steps while it is true, with its clocks stopped.
	Paused *atomic.Bool
}

// Run trains until the budget ends or the model overfits, and returns the path of the model:
// the weights that did best on held-out data. When the context ends it saves a checkpoint
// and returns the context's error.
func (j Job) Run(ctx context.Context) (string, error) {
	if err := j.Settings.Check(); err != nil {
		return "", err
	}
	release, err := claim(j.Dir)
	if err != nil {
		return "", err
	}
	defer release()
	for {
		err := (&run{Job: j}).attempt(ctx)
		if err == nil {
			return filepath.Join(j.Dir, modelfile.RunModel), nil
		}
		// What a failed GPU held is lost, so the next device starts from the checkpoint.
		var retry bool
		j.Device, retry = j.Device.Fallback(err)
		if !retry {
			return "", err
		}
	}
}

// run is one attempt at a job, from its last checkpoint.
type run struct {
	Job
	task     Task
	about    Description
	origin   *modelfile.Training // of the model that is fine-tuned
	resumed  bool
	manifest Manifest
	session  graph.Session
	log      *os.File
	events   *events
	at       position
	saved    Budget // the spending at the last checkpoint

	wall time.Time // at the last lap
	cpu  time.Duration

	resultWeights []graph.Tensor // those of at.Result
}

func (r *run) attempt(ctx context.Context) error {
	start, err := r.prepare(ctx)
	if err != nil {
		return err
	}
	release, err := r.reserveMemory()
	if err != nil {
		return err
	}
	defer release()
	weights := graph.Initial(r.about.Params, r.Settings.Seed)
	if start != nil {
		if weights, err = start.Weights(r.about.Params); err != nil {
			return fmt.Errorf("%w; the data or the options do not suit it", err)
		}
	}
	if r.session, err = r.Device.LoadToTrain(weights); err != nil {
		return err
	}
	defer r.session.Close()
	if r.Settings.Precision == BFloat16 {
		r.session = graph.Rounding{Session: r.session}
		if !r.Device.HasBFloat16() {
			r.note("%s has no bf16 products, so the run uses float32", r.Device.Name())
		}
	}
	if err := r.task.Start(r.session, r.Device.Capacity()); err != nil {
		return err
	}
	if r.resumed {
		if err := r.restore(start); err != nil {
			return err
		}
	}
	if r.log, err = openLog(r.Dir, r.at.LogSize); err != nil {
		return err
	}
	defer r.log.Close()
	if r.events, err = openEvents(r.Dir, r.log, r.Settings.Batch, r.at.Spent); err != nil {
		return err
	}
	defer r.events.Close()
	if err := r.begin(); err != nil {
		return err
	}
	return r.end(r.loop(ctx))
}

// prepare makes the task, and finds the weights it starts from, if any.
func (r *run) prepare(ctx context.Context) (start *modelfile.Model, err error) {
	if r.Settings.Data != "" {
		r.Settings.Data = absolute(r.Settings.Data)
	}
	if exists(r.Settings.From) && !slices.Contains(modelfile.Shipped(""), r.Settings.From) {
		r.Settings.From = absolute(r.Settings.From)
	}
	r.resumed = exists(filepath.Join(r.Dir, checkpointFile))
	switch {
	case r.resumed:
		start, err = r.openCheckpoint()
	case exists(filepath.Join(r.Dir, modelfile.RunModel)) || exists(filepath.Join(r.Dir, bestFile)):
		err = fmt.Errorf("%s holds a model but no %s to resume from: use another folder", r.Dir, checkpointFile)
	case r.Settings.From != "":
		start, err = r.openOrigin()
	}
	if err != nil {
		return nil, err
	}

	setup := Setup{Settings: r.Settings}
	if start != nil {
		setup.Architecture = &start.Architecture
	}
	if r.task, err = r.Preset.New(ctx, setup); err != nil {
		return nil, err
	}
	r.about = r.task.Describe()
	if start != nil && start.Family != r.about.Architecture.Family {
		return nil, fmt.Errorf("model %s is a %q network, which preset %s does not train", start.Name, start.Family, r.Preset.Name)
	}
	if r.resumed && r.manifest.DataHash != r.about.DataHash {
		return nil, fmt.Errorf("%s holds a run on other data (%s): resume with that data, or use another folder", r.Dir, r.manifest.Data)
	}
	return start, nil
}

// openCheckpoint reads the run that the folder holds, unless the job's settings conflict with it.
func (r *run) openCheckpoint() (m *modelfile.Model, err error) {
	if r.manifest, err = ReadManifest(r.Dir); err != nil {
		return nil, err
	}
	if m, err = modelfile.Open(filepath.Join(r.Dir, checkpointFile), ""); err != nil {
		return nil, err
	}
	r.origin = m.Training.From
	old := r.manifest.Settings
	if old.From != "" {
		r.Settings.Options = r.Settings.Options.follow(m.Architecture)
	}
	// An option that the preset has gained since the run began was at its default.
	for key, usual := range r.Preset.Settings().Options {
		if old.Options[key] == nil && r.Settings.Options[key] != nil {
			old.Options[key] = usual
		}
	}
	if conflict := r.Settings.conflict(old); conflict != "" {
		return nil, fmt.Errorf("%s holds a run with %s: repeat its settings to resume, or use another folder", r.Dir, conflict)
	}
	return m, nil
}

// openOrigin reads the model to fine-tune.
func (r *run) openOrigin() (*modelfile.Model, error) {
	m, err := modelfile.Open(r.Settings.From, r.Preset.Puzzle)
	if err == nil && r.Preset.Grow != nil {
		m, err = r.Preset.Grow(m, r.Settings)
	}
	if err != nil {
		return nil, err
	}
	r.origin = &m.Training
	r.Settings.Options = r.Settings.Options.follow(m.Architecture)
	return m, nil
}

func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}

// begin writes the manifest, and a first checkpoint so that there always is one.
func (r *run) begin() error {
	r.manifest = Manifest{
		Format: runFormat, Command: r.Settings.command(r.Dir), Puzzle: r.Preset.Puzzle, Settings: r.Settings,
		Data: r.about.Data, DataHash: r.about.DataHash, Warnings: r.about.Warnings, Device: r.Device.Name(),
		Parameters: graph.Count(r.about.Params),
	}
	if err := r.manifest.write(r.Dir); err != nil {
		return err
	}
	r.note("%s: %d parameters, on %s", r.Preset.Name, r.manifest.Parameters, r.Device.Name())
	r.note("data: %s", r.about.Data)
	for _, warning := range r.about.Warnings {
		r.note("warning: %s", warning)
	}
	r.lap()
	switch {
	case !r.resumed:
		return r.save()
	case r.finished():
		r.note("the run had already finished, at step %d", r.at.Spent.Steps)
	default:
		r.note("resuming after step %d", r.at.Spent.Steps)
	}
	return nil
}

// end stores the outcome of the loop.
func (r *run) end(err error) error {
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		stopped := err
		if err = r.save(); err == nil {
			r.note("stopped and saved after step %d", r.at.Spent.Steps)
			return stopped
		}
	}
	if err == nil {
		err = r.saveResult()
	}
	if err != nil {
		r.manifest.Failure = err.Error()
		_ = r.manifest.write(r.Dir) // on a full disk the first error is the one to report
		return err
	}
	r.manifest.Finished = true
	return r.manifest.write(r.Dir)
}

func (r *run) saveResult() error {
	m, err := r.snapshot() // a run that an earlier release finished has only its last weights
	if err != nil {
		return err
	}
	if r.at.Result != nil {
		m = r.model(r.resultWeights, r.at.Result.Spent)
	}
	r.manifest.ResultStep = m.Training.Steps
	if r.done() < 1 {
		r.note("ended at step %d, since the model had begun to overfit; --patience 0 goes on", r.at.Spent.Steps)
	}
	if m.Training.Steps < r.at.Spent.Steps {
		r.note("the model has the weights of step %d, which did best on held-out data", m.Training.Steps)
	}
	return m.Save(filepath.Join(r.Dir, modelfile.RunModel))
}

func (j Job) note(format string, args ...any) {
	if j.Note != nil {
		j.Note(fmt.Sprintf(format, args...))
	}
}
