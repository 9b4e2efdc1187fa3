// Package pytorch converts the two published networks to and from PyTorch's
// state_dict, kept as safetensors.
package pytorch

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"unmask/model"
	"unmask/model/internal/valid"
	"unmask/model/nn/graph"
	"unmask/model/nn/modelfile"
	"unmask/model/nn/nets"
)

// architectureKey is where an exported file keeps what its shapes do not tell.
const architectureKey = "unmask_architecture"

type stateDict map[string]graph.Tensor

// Export writes a model's weights as a state_dict.
func Export(m *modelfile.Model, w io.Writer) error {
	at := slices.IndexFunc(networks, func(n network) bool { return n.family == m.Family })
	if at < 0 {
		return fmt.Errorf("model %s is a %q network: only those of sokoban-paper and maze-dit have PyTorch's names", m.Name, m.Family)
	}
	c := numbers(m.Config)
	if err := check(m.Architecture); err != nil {
		return fmt.Errorf("model %s: %w", m.Name, err)
	}
	left := stateDict{}
	for _, t := range m.Tensors {
		left[t.Name] = t
	}
	f := modelfile.File{Metadata: map[string]string{"format": "pt", architectureKey: string(m.Config)}, Vectors: map[string]bool{}}
	for _, l := range networks[at].layers(c) {
		from := left[l.ours]
		if from.Cols != l.cols || from.Rows < l.rows {
			return fmt.Errorf("model %s: tensor %q does not fit its architecture", m.Name, l.ours)
		}
		t := graph.Tensor{Name: l.theirs, Shape: graph.Shape{Rows: l.rows, Cols: l.cols}, Data: from.Data[:l.rows*l.cols]}
		from.Rows -= l.rows
		from.Data = from.Data[len(t.Data):]
		left[l.ours] = from
		if l.turned {
			t = transposed(t)
		}
		f.Tensors = append(f.Tensors, t)
		f.Vectors[t.Name] = !l.turned && l.rows == 1 && !strings.HasSuffix(t.Name, "_emb.weight")
	}
	for _, t := range m.Tensors {
		if left[t.Name].Rows > 0 {
			return fmt.Errorf("model %s: tensor %q does not fit its architecture", m.Name, t.Name)
		}
	}
	return f.Encode(w)
}

// Options give what the shapes of a state_dict do not tell. With 0 a value is
// that which Export recorded.
type Options struct {
	Heads int // needed if none was recorded
	Boxes int // on a Sokoban board; Boxoban's four if none was recorded
}

// Import reads a state_dict, and tells from its names and shapes which network it is.
func Import(path string, o Options) (*modelfile.Model, error) {
	f, err := modelfile.OpenFile(path)
	if err != nil {
		return nil, err
	}
	m, err := convert(f, o)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	m.Name = path
	m.Training.Data = "unknown, imported from " + filepath.Base(path)
	return m, nil
}

func convert(f modelfile.File, o Options) (*modelfile.Model, error) {
	if f.Metadata[modelfile.VersionKey] != "" {
		return nil, errors.New("it is an Unmask model already")
	}
	d := stateDict{}
	for _, t := range f.Tensors {
		// DistributedDataParallel and torch.compile wrap a model under these names.
		name := strings.TrimPrefix(strings.TrimPrefix(strings.TrimPrefix(t.Name, "_orig_mod."), "module."), "_orig_mod.")
		if _, twice := d[name]; twice {
			return nil, fmt.Errorf("it has the tensor %q twice", name)
		}
		d[name] = t
	}
	at := slices.IndexFunc(networks, func(n network) bool { return d[n.marker].Rows > 0 })
	if at < 0 {
		return nil, errors.New(`it has neither the "token_emb.weight" of sokoban-paper nor the "embed.weight" of maze-dit`)
	}
	n := networks[at]
	a, err := n.architecture(d, f.Metadata[architectureKey], o)
	if err != nil {
		return nil, err
	}
	m := &modelfile.Model{Architecture: a}
	m.Training = modelfile.Training{Program: "unmask " + model.Version, Command: "unmask weights import", Preset: n.preset}
	for _, l := range n.layers(numbers(a.Config)) {
		t, present := d[l.theirs]
		want := graph.Shape{Rows: l.rows, Cols: l.cols}
		if l.turned {
			want = graph.Shape{Rows: l.cols, Cols: l.rows}
		}
		switch {
		case !present:
			return nil, fmt.Errorf("it lacks the tensor %q of %s", l.theirs, n.preset)
		case t.Shape != want:
			return nil, fmt.Errorf("tensor %q is %d×%d, and %s needs %d×%d", l.theirs, t.Rows, t.Cols, n.preset, want.Rows, want.Cols)
		case l.turned:
			t = transposed(t)
		}
		delete(d, l.theirs)
		if last := len(m.Tensors) - 1; last >= 0 && m.Tensors[last].Name == l.ours {
			m.Tensors[last].Rows += t.Rows
			m.Tensors[last].Data = slices.Concat(m.Tensors[last].Data, t.Data)
		} else {
			t.Name = l.ours
			m.Tensors = append(m.Tensors, t)
		}
	}
	if len(d) > 0 {
		return nil, fmt.Errorf("%s has no place for the tensor %q", n.preset, slices.Min(slices.Collect(maps.Keys(d))))
	}
	return m, check(a)
}

// architecture takes the usual values, then the recorded ones, the options and the shapes.
func (n network) architecture(d stateDict, recorded string, o Options) (none modelfile.Architecture, err error) {
	all := map[string]any{}
	maps.Copy(all, n.usual)
	if recorded != "" && (json.Unmarshal([]byte(recorded), &all) != nil || all == nil) {
		return none, errors.New("its record of the architecture is damaged")
	}
	if o.Heads != 0 {
		all["heads"] = o.Heads
	}
	switch {
	case all["heads"] == nil:
		// Any divisor of the width would load, and all but one would compute nonsense.
		return none, fmt.Errorf("no tensor tells its number of attention heads: give it with --heads (the published %s has %d)", n.preset, n.publishedHeads)
	case o.Boxes != 0 && n.puzzle != modelfile.Sokoban:
		return none, errors.New("it is a maze solver, which has no boxes")
	case o.Boxes != 0:
		all["min_boxes"], all["max_boxes"] = o.Boxes, o.Boxes
	}
	maps.Copy(all, n.measure(d))
	return modelfile.NewArchitecture(n.puzzle, n.family, all), nil
}

// numbers keeps the whole numbers of an architecture.
func numbers(text json.RawMessage) (c config) {
	_ = json.Unmarshal(text, &c) // it goes on past values of other types
	return c
}

func check(a modelfile.Architecture) error {
	c := numbers(a.Config)
	if a.Puzzle == modelfile.Sokoban {
		const maxSide = 64
		return cmp.Or(
			nets.Paper{Channels: c["channels"], Blocks: c["blocks"], Heads: c["heads"], Hidden: c["hidden"]}.Check(),
			valid.Within("the height", c["height"], 1+2*c["border"], maxSide),
			valid.Within("the width", c["width"], 1+2*c["border"], maxSide),
			valid.Within("the border", c["border"], 0, 1),
			valid.Within("the number of boxes", c["max_boxes"], 1, c["height"]*c["width"]-1),
		)
	}
	if c["heads"] < 1 || c["width"]%c["heads"] != 0 {
		return fmt.Errorf("heads must divide the width of %d, and %d does not", c["width"], c["heads"])
	}
	return cmp.Or(valid.Within("width", c["width"], 4, 2048), valid.Within("blocks", c["blocks"], 1, 32))
}

func transposed(t graph.Tensor) graph.Tensor {
	data := make([]float32, len(t.Data))
	for i, x := range t.Data {
		data[i%t.Cols*t.Rows+i/t.Cols] = x
	}
	t.Rows, t.Cols, t.Data = t.Cols, t.Rows, data
	return t
}
