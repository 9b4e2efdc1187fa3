package modelfile

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"unmask/model/files/safefile"
)

const (
	// VersionKey is in the metadata of every model file.
	VersionKey = "unmask_format"
	// version changes only when an older program would misread the file.
	version     = "1"
	statePrefix = "state/"
)

// Save writes the model to path, or leaves path as it was.
func (m *Model) Save(path string) error { return safefile.Write(path, m.Encode) }

// Encode writes the model in the safetensors format.
func (m *Model) Encode(w io.Writer) error {
	training, err := json.Marshal(m.Training)
	if err != nil {
		return err
	}
	f := File{Tensors: slices.Clone(m.Tensors), Metadata: map[string]string{
		VersionKey: version, "puzzle": m.Puzzle, "family": m.Family, "architecture": string(m.Config), "training": string(training),
	}}
	if len(m.Resume) > 0 {
		f.Metadata["resume"] = string(m.Resume)
	}
	for _, t := range m.State {
		t.Name = statePrefix + t.Name
		f.Tensors = append(f.Tensors, t)
	}
	return f.Encode(w)
}

// decode reads a model file of the given size.
func decode(r io.Reader, size int64) (*Model, error) {
	h, err := readHeader(r, size)
	meta := h.metadata
	m := &Model{Architecture: Architecture{meta["puzzle"], meta["family"], json.RawMessage(meta["architecture"])}}
	switch {
	case err != nil:
		return nil, err
	case meta[VersionKey] == "":
		return nil, errors.New("a safetensors file, but not an Unmask model: its header has no unmask_format (unmask weights import converts PyTorch's)")
	case meta[VersionKey] != version:
		return nil, fmt.Errorf("the file has format version %q and this program reads version %s: use a newer Unmask", meta[VersionKey], version)
	case m.Puzzle == "" || m.Family == "" || !json.Valid(m.Config):
		return nil, errors.New("the header does not describe the architecture")
	case meta["resume"] != "":
		m.Resume = json.RawMessage(meta["resume"])
	}
	if err := json.Unmarshal([]byte(cmp.Or(meta["training"], "{}")), &m.Training); err != nil {
		return nil, fmt.Errorf("the record of training is damaged: %w", err)
	}
	tensors, err := h.readTensors(r)
	if err != nil {
		return nil, err
	}
	for _, t := range tensors {
		var state bool
		if t.Name, state = strings.CutPrefix(t.Name, statePrefix); state {
			m.State = append(m.State, t)
		} else {
			m.Tensors = append(m.Tensors, t)
		}
	}
	return m, nil
}
