package modelfile

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"unmask/model/nn/graph"
)

// Limits on a file.
const (
	maxFileSize   = 2 << 30
	maxHeaderSize = 4 << 20
	maxTensorLen  = 1 << 26
)

const metadataKey = "__metadata__"

var (
	errTorchSave = errors.New(`it is a PyTorch checkpoint, which only Python can read. Convert it to safetensors with: ` +
		`python -c "import sys, torch; from safetensors.torch import save_file; c = torch.load(sys.argv[1], map_location='cpu', weights_only=True); ` +
		`save_file(c.get('model_state_dict', c), 'state.safetensors')" FILE.pt && unmask weights import state.safetensors --heads N -o model.safetensors`)
	errCutShort = errors.New("the file is cut short")
)

// File is a safetensors file, ours or another program's: named F32 vectors and matrices.
type File struct {
	Metadata map[string]string
	// Tensors hold a vector as a matrix of one row.
	Tensors []graph.Tensor
	// Vectors names the tensors that Encode writes with one dimension.
	Vectors map[string]bool
}

// entry locates a tensor among the bytes that follow the header.
type entry struct {
	name    string
	Type    string   `json:"dtype"`
	Shape   []int64  `json:"shape"`
	Offsets [2]int64 `json:"data_offsets"`
}

// Encode writes the file.
func (f File) Encode(w io.Writer) error {
	header := map[string]any{metadataKey: f.Metadata}
	var offset int64
	for _, t := range f.Tensors {
		e := entry{t.Name, "F32", []int64{int64(t.Rows), int64(t.Cols)}, [2]int64{offset, offset + 4*int64(len(t.Data))}}
		if f.Vectors[t.Name] {
			e.Shape = e.Shape[1:]
		}
		header[t.Name] = e
		offset = e.Offsets[1]
	}
	text, err := json.Marshal(header)
	if err != nil {
		return err
	}
	for len(text)%8 != 0 { // other readers map the tensors, and want them aligned
		text = append(text, ' ')
	}
	if _, err := w.Write(append(binary.LittleEndian.AppendUint64(nil, uint64(len(text))), text...)); err != nil {
		return err
	}
	for _, t := range f.Tensors {
		if err := binary.Write(w, binary.LittleEndian, t.Data); err != nil {
			return err
		}
	}
	return nil
}

// header is the start of a file.
type header struct {
	metadata map[string]string
	entries  map[string]json.RawMessage
	rest     int64 // the bytes that follow
}

func readHeader(r io.Reader, size int64) (h header, err error) {
	if size > maxFileSize {
		return h, fmt.Errorf("the file is larger than the limit of %d GiB", maxFileSize>>30)
	}
	var start [9]byte
	_, err = io.ReadFull(r, start[:])
	length := binary.LittleEndian.Uint64(start[:])
	switch other := err != nil || start[8] != '{' || length < 2; {
	case other && isTorchSave(io.MultiReader(bytes.NewReader(start[:]), r)):
		return h, errTorchSave
	case other:
		return h, errors.New("not a safetensors file")
	case length > maxHeaderSize:
		return h, fmt.Errorf("the header is larger than the limit of %d MiB", maxHeaderSize>>20)
	}
	h.rest = size - 8 - int64(length)
	text := make([]byte, length)
	text[0] = '{'
	if _, err := io.ReadFull(r, text[1:]); err != nil {
		return h, errCutShort
	}
	err = json.Unmarshal(text, &h.entries)
	if text, present := h.entries[metadataKey]; present && err == nil {
		err = json.Unmarshal(text, &h.metadata)
		delete(h.entries, metadataKey)
	}
	if err != nil {
		return h, fmt.Errorf("the header is damaged: %w", err)
	}
	return h, nil
}

// isTorchSave knows what torch.save writes: a zip that begins with a pickle, or before
// PyTorch 1.6 the pickle alone.
func isTorchSave(r io.Reader) bool {
	start, _ := io.ReadAll(io.LimitReader(r, 512))
	zipped := bytes.HasPrefix(start, []byte("PK")) && bytes.Contains(start, []byte("data.pkl"))
	return zipped || bytes.HasPrefix(start, []byte("\x80\x02\x8a"))
}

// readTensors checks that they fill the rest of the file with no gap or overlap, so a
// header cannot have it allocate more than the file holds.
func (h header) readTensors(r io.Reader) (tensors []graph.Tensor, err error) {
	entries := make([]entry, len(h.entries))
	for i, name := range slices.Sorted(maps.Keys(h.entries)) {
		entries[i].name = name
		if err := json.Unmarshal(h.entries[name], &entries[i]); err != nil {
			return nil, fmt.Errorf("the entry of tensor %q is damaged: %w", name, err)
		}
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(a.Offsets[0], b.Offsets[0]) })
	var offset int64
	for _, e := range entries {
		shape, err := e.shape()
		end := offset + 4*int64(shape.Len())
		switch {
		case err != nil:
			return nil, fmt.Errorf("tensor %q %w", e.name, err)
		case e.Offsets != [2]int64{offset, end}:
			return nil, fmt.Errorf("the offsets of tensor %q do not fit its shape and its neighbours", e.name)
		case end > h.rest:
			return nil, errCutShort
		}
		t := graph.Tensor{Name: e.name, Shape: shape, Data: make([]float32, shape.Len())}
		if err := binary.Read(r, binary.LittleEndian, t.Data); err != nil {
			return nil, fmt.Errorf("cannot read tensor %q: %w", t.Name, err)
		}
		if !strings.HasPrefix(t.Name, statePrefix) && !Finite(t) {
			return nil, fmt.Errorf("tensor %q holds NaN or infinite values", t.Name)
		}
		tensors = append(tensors, t)
		offset = end
	}
	if offset < h.rest {
		return nil, fmt.Errorf("%d stray bytes follow the last tensor", h.rest-offset)
	}
	return tensors, nil
}

// shape reads a vector as a matrix of one row.
func (e entry) shape() (none graph.Shape, err error) {
	dims := e.Shape
	if len(dims) == 1 {
		dims = []int64{1, dims[0]}
	}
	switch {
	case e.Type != "F32":
		return none, fmt.Errorf("has type %q; only F32 is supported", e.Type)
	case len(dims) != 2 || dims[0] < 1 || dims[1] < 1:
		return none, errors.New("is not a vector or a matrix")
	case dims[0] > maxTensorLen/dims[1]:
		return none, fmt.Errorf("is larger than the limit of %d values", maxTensorLen)
	}
	return graph.Shape{Rows: int(dims[0]), Cols: int(dims[1])}, nil
}

// Finite reports whether the tensors are free of NaN and infinite values.
func Finite(tensors ...graph.Tensor) bool {
	return !slices.ContainsFunc(tensors, func(t graph.Tensor) bool {
		return slices.ContainsFunc(t.Data, func(v float32) bool { return !graph.Finite(float64(v)) })
	})
}
