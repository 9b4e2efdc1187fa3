package modelfile

import (
	"bytes"
	"fmt"

	"unmask/model/nn/graph"
)

// Average is the mean of the weights of models with one architecture, such as the
// checkpoints of a run. It keeps the record of the one that took the most steps.
func Average(first string, rest ...string) (*Model, error) {
	var mean *Model
	var params []graph.Param
	for i, name := range append([]string{first}, rest...) {
		m, err := Open(name, "")
		if err != nil {
			return nil, err
		}
		if i == 0 {
			mean = &Model{Architecture: m.Architecture, Tensors: m.Tensors}
			for _, t := range m.Tensors {
				params = append(params, graph.Param{Name: t.Name, Shape: t.Shape})
			}
		}
		if m.Family != mean.Family || !bytes.Equal(m.Config, mean.Config) {
			return nil, fmt.Errorf("%s and %s have different architectures", first, name)
		}
		weights, err := m.Weights(params)
		if err != nil {
			return nil, err
		}
		for k, t := range weights {
			for j, w := range t.Data {
				mean.Tensors[k].Data[j] += (w - mean.Tensors[k].Data[j]) / float32(i+1)
			}
		}
		if m.Training.Steps >= mean.Training.Steps {
			mean.Training = m.Training
		}
	}
	mean.Training.Averaged = 1 + len(rest)
	return mean, nil
}
