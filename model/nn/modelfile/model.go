// Package modelfile reads and writes trained networks: safetensors files whose
// header says what the network is and how it was trained.
package modelfile

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"fmt"

	"unmask/model/nn/graph"
)

// The puzzles that models are made for.
const (
	Sokoban = "sokoban"
	Maze    = "maze"
	Arena   = "arena"
	// Design is for Sokoban's rooms, which a search then makes into levels to order.
	Design = "design"
	// Tiles is for any game whose levels are grids of symbols.
	Tiles = "tiles"
)

// Model is the contents of a model file.
type Model struct {
	// Name is what the model was opened by. It is not stored.
	Name string
	Architecture
	Training Training
	Tensors  []graph.Tensor
	// State is what a checkpoint holds beside the weights.
	State []graph.Tensor
	// Resume is a checkpoint's place in its run.
	Resume json.RawMessage
}

// Architecture is enough to build a network.
type Architecture struct {
	Puzzle string          `json:"puzzle"`
	Family string          `json:"family"`
	Config json.RawMessage `json:"config"` // an object that the family defines
}

// Training records how a model was made.
type Training struct {
	Program    string  `json:"program"`
	Command    string  `json:"command"`
	Preset     string  `json:"preset"`
	Data       string  `json:"data"`
	DataHash   string  `json:"data_hash,omitempty"`
	Steps      int     `json:"steps"`
	Batch      int     `json:"batch"`
	Device     string  `json:"device"`
	Seconds    float64 `json:"seconds"`
	CPUSeconds float64 `json:"cpu_seconds"`
	// Averaged, if above 0, says that the weights are the mean of so many models, of which this describes one.
	Averaged int `json:"averaged,omitempty"`
	// Network is the architecture that was trained, if the model has grown since.
	Network *Architecture `json:"network,omitempty"`
	// From is the training of the model that this one was fine-tuned from.
	From *Training `json:"from,omitempty"`
}

// NewArchitecture describes a network by a struct of its family's settings.
func NewArchitecture(puzzle, family string, config any) Architecture {
	data, err := json.Marshal(config)
	if err != nil {
		panic(err) // a config is plain data
	}
	return Architecture{Puzzle: puzzle, Family: family, Config: data}
}

// Decode fills config if the network is of that family. The values come from a
// file: check their ranges before building anything from them.
func (a Architecture) Decode(family string, config any) error {
	if a.Family != family {
		return fmt.Errorf("the model is a %q network for %s, not a %q network", a.Family, a.Puzzle, family)
	}
	decoder := json.NewDecoder(bytes.NewReader(a.Config))
	decoder.DisallowUnknownFields() // ignoring a newer setting would build another network
	if err := decoder.Decode(config); err != nil {
		return fmt.Errorf("cannot read the model's architecture: %w", err)
	}
	return nil
}

// Weights returns the tensors that params name, in that order and with their
// roles, ready for a device to load. They share the model's memory.
func (m *Model) Weights(params []graph.Param) ([]graph.Tensor, error) {
	indices, err := graph.Bind(params, m.Tensors)
	if err != nil {
		return nil, fmt.Errorf("model %s: %w", m.Name, err)
	}
	weights := make([]graph.Tensor, len(params))
	for i, p := range params {
		weights[i] = m.Tensors[indices[p.Name]]
		weights[i].Role = p.Role
	}
	return weights, nil
}

// Network is an architecture as its family's package reads it.
type Network interface{ Params() []graph.Param }

// Build reads a model's architecture with open, which checks it, and finds the weights of that network.
func Build[N Network](m *Model, open func(Architecture) (N, error)) (N, []graph.Tensor, error) {
	net, err := open(m.Architecture)
	if err != nil {
		return net, nil, fmt.Errorf("model %s: %w", m.Name, err)
	}
	weights, err := m.Weights(net.Params())
	return net, weights, err
}

// Parameters counts the trained values.
func (m *Model) Parameters() int { return graph.Count(m.Tensors) }

// Hash is a short fingerprint of the weights.
func (m *Model) Hash() string {
	h := sha256.New()
	for _, t := range m.Tensors {
		_ = binary.Write(h, binary.LittleEndian, t.Data) // a hash never fails to write
	}
	return hex.EncodeToString(h.Sum(nil)[:8])
}
