package train

import (
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"unmask/model"
	"unmask/model/nn/graph"
	"unmask/model/nn/modelfile"
)

// position is a run's place, as its checkpoint keeps it.
type position struct {
	Spent    Budget  `json:"spent"`
	LogSize  int64   `json:"log_size"`
	EvalStep int     `json:"eval_step"` // of the last evaluation
	EvalDone float64 `json:"eval_done"`
	LossSum  float64 `json:"loss_sum"`       // of the steps since then
	Best     *rank   `json:"best,omitempty"` // of bestFile
	Result   *result `json:"result,omitempty"`
}

// The names of a checkpoint's State begin with these.
var moments = []struct {
	prefix string
	slot   graph.Slot
}{{"moment1/", graph.Moment1}, {"moment2/", graph.Moment2}}

const (
	taskPrefix   = "task/"
	resultPrefix = "result/"
)

// snapshot reads the weights into a model.
func (r *run) snapshot() (*modelfile.Model, error) {
	weights, err := r.session.Read(graph.Weights)
	if err != nil {
		return nil, err
	}
	if !modelfile.Finite(weights...) {
		return nil, r.diverged("a weight", r.at.Spent.Steps)
	}
	return r.model(weights, r.at.Spent), nil
}

func (r *run) model(weights []graph.Tensor, spent Budget) *modelfile.Model {
	return &modelfile.Model{
		Architecture: r.about.Architecture,
		Tensors:      weights,
		Training: modelfile.Training{
			Program: "unmask " + model.Version, Command: r.manifest.Command, Preset: r.Settings.Preset,
			Data: r.about.Data, DataHash: r.about.DataHash, Device: r.Device.Name(),
			Steps: spent.Steps, Batch: r.Settings.Batch,
			Seconds: short(spent.Seconds), CPUSeconds: short(spent.CPUSeconds),
			From: r.origin,
		},
	}
}

// save writes the checkpoint. It is one file, so it is whole or it is the old one.
func (r *run) save() error {
	m, err := r.snapshot()
	if err != nil {
		return err
	}
	keep := func(prefix string, tensors []graph.Tensor) {
		for _, t := range tensors {
			t.Name = prefix + t.Name
			m.State = append(m.State, t)
		}
	}
	for _, moment := range moments {
		tensors, err := r.session.Read(moment.slot)
		if err != nil {
			return err
		}
		keep(moment.prefix, tensors)
	}
	if task, ok := r.task.(Stateful); ok {
		keep(taskPrefix, task.State())
	}
	keep(resultPrefix, r.resultWeights)
	if err := r.log.Sync(); err != nil {
		return err
	}
	if r.at.LogSize, err = r.log.Seek(0, io.SeekEnd); err != nil {
		return err
	}
	if m.Resume, err = json.Marshal(r.at); err != nil {
		return err
	}
	if err := m.Save(filepath.Join(r.Dir, checkpointFile)); err != nil {
		return err
	}
	r.saved = r.at.Spent
	return nil
}

// restore puts everything but the weights back as save found it.
func (r *run) restore(m *modelfile.Model) error {
	if json.Unmarshal(m.Resume, &r.at) != nil || r.at.Spent.Steps < 0 || r.at.LogSize < 0 {
		return fmt.Errorf("%s does not say where to resume", m.Name)
	}
	if steps := r.Settings.Steps; steps > 0 && steps < r.at.Spent.Steps {
		return fmt.Errorf("the run in %s is at step %d, already past %d", r.Dir, r.at.Spent.Steps, steps)
	}
	r.saved = r.at.Spent
	part := func(prefix string) *modelfile.Model {
		part := &modelfile.Model{Name: m.Name}
		for _, t := range m.State {
			if name, ok := strings.CutPrefix(t.Name, prefix); ok {
				t.Name = name
				part.Tensors = append(part.Tensors, t)
			}
		}
		return part
	}
	for _, moment := range moments {
		tensors, err := part(moment.prefix).Weights(r.about.Params)
		if err != nil {
			return err
		}
		if err := r.session.Write(moment.slot, tensors); err != nil {
			return err
		}
	}
	if r.at.Result != nil {
		var err error
		if r.resultWeights, err = part(resultPrefix).Weights(r.about.Params); err != nil {
			return err
		}
	}
	if task, ok := r.task.(Stateful); ok {
		if err := task.Restore(part(taskPrefix).Tensors); err != nil {
			return fmt.Errorf("%s: %w", m.Name, err)
		}
	}
	return nil
}
