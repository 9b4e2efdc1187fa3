package modelfile

import (
	"bytes"
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"unmask/model/nn/graph"
)

type config struct {
	Width int `json:"width"`
}

// example is the model that testdata/v1.safetensors holds.
func example() *Model {
	return &Model{
		Architecture: NewArchitecture(Maze, "example", config{3}),
		Training:     Training{Program: "unmask 0.1.0", Command: "unmask train", Data: "none", Steps: 7, CPUSeconds: 1.5},
		Tensors: []graph.Tensor{
			{Name: "weight", Shape: graph.Shape{Rows: 2, Cols: 3}, Data: []float32{1, 2, 3, 4, 5, -0.5}},
			{Name: "bias", Shape: graph.Shape{Rows: 1, Cols: 3}, Data: []float32{7, 8, 9}},
		},
		State:  []graph.Tensor{{Name: "carry", Shape: graph.Shape{Rows: 1, Cols: 1}, Data: []float32{10}}},
		Resume: []byte(`{"step":7}`),
	}
}

func encoded(m *Model) []byte {
	var buf bytes.Buffer
	if err := m.Encode(&buf); err != nil {
		panic(err)
	}
	return buf.Bytes()
}

func decoded(data []byte) (*Model, error) { return decode(bytes.NewReader(data), int64(len(data))) }

// edited is the example's file with a part of its header replaced.
func edited(old, replacement string) []byte {
	data := encoded(example())
	end := 8 + binary.LittleEndian.Uint64(data)
	header := strings.Replace(string(data[8:end]), old, replacement, 1)
	return slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), []byte(header), data[end:])
}

func names(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got %v, want an error naming %q", err, cause)
	}
}

func TestOpensVersion1(t *testing.T) {
	want := example()
	want.Name = "testdata/v1.safetensors"
	if got, err := Open(want.Name, Maze); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := example()
		want.Training.Command, want.Tensors = rapid.String().Draw(t, "command"), nil
		for _, name := range rapid.SliceOfDistinct(rapid.StringMatching(`[a-z."é]+`), rapid.ID).Draw(t, "names") {
			shape := graph.Shape{Rows: rapid.IntRange(1, 5).Draw(t, "rows"), Cols: rapid.IntRange(1, 5).Draw(t, "cols")}
			data := rapid.SliceOfN(rapid.Float32(), shape.Len(), shape.Len()).Draw(t, "data")
			want.Tensors = append(want.Tensors, graph.Tensor{Name: name, Shape: shape, Data: data})
		}
		if got, err := decoded(encoded(want)); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v, %v", got, err)
		}
	})
}

func badFiles() map[string][]byte {
	good, broken := encoded(example()), example()
	broken.Tensors[1].Data[2] = float32(math.Inf(1))
	return map[string][]byte{
		"not a safetensors file":        []byte("#####\n#@$.#\n#####\n"),
		"cut short":                     good[:len(good)-1],
		"1 stray bytes":                 append(slices.Clone(good), 0),
		"larger than the limit of 4":    append(binary.LittleEndian.AppendUint64(nil, math.MaxUint64), '{'),
		"not an Unmask model":           edited("unmask_format", "format"),
		"newer Unmask":                  edited(`"unmask_format":"1"`, `"unmask_format":"2"`),
		"header is damaged":             edited(`"bias":`, `"bias"`),
		"does not describe":             edited(`"example"`, `""`),
		`type "BF16"`:                   edited("F32", "BF16"),
		"not a vector or a matrix":      edited("[2,3]", "[-2,-3]"),
		"limit of 67108864 values":      edited("[2,3]", "[4294967296,4294967296]"),
		`offsets of tensor "bias"`:      edited("[24,36]", "[20,32]"),
		`"bias" holds NaN or infinite`:  encoded(broken),
		"record of training is damaged": edited(`\"steps\":7`, `\"steps\":[]`),
	}
}

func TestRefusesBadFiles(t *testing.T) {
	for cause, data := range badFiles() {
		_, err := decoded(data)
		names(t, err, cause)
	}
	_, err := decode(strings.NewReader(""), 3<<30)
	names(t, err, "limit of 2 GiB")
}

func TestChecksTheNetwork(t *testing.T) {
	m := example()
	var c config
	if err := m.Decode("example", &c); err != nil || c.Width != 3 {
		t.Errorf("got %+v, %v", c, err)
	}
	names(t, m.Decode("other", &c), `not a "other" network`)
	names(t, m.Decode("example", &struct{}{}), `unknown field "width"`)

	bias := graph.Param{Name: "bias", Shape: graph.Shape{Rows: 1, Cols: 3}, Role: graph.Hidden}
	if got, err := m.Weights([]graph.Param{bias}); err != nil || got[0].Role != graph.Hidden || got[0].Data[0] != 7 {
		t.Errorf("got %+v, %v", got, err)
	}
	bias.Cols = 4
	_, err := m.Weights([]graph.Param{bias})
	names(t, err, "needs 1×4")
}

func TestFindsModels(t *testing.T) {
	other := example()
	other.Puzzle = Sokoban
	built := shipped
	defer func() { shipped = built }()
	shipped = fstest.MapFS{"models/a.safetensors": {Data: encoded(example())}, "models/b.safetensors": {Data: encoded(other)}}
	if got := Shipped(Sokoban); !slices.Equal(got, []string{"b"}) {
		t.Errorf("shipped for Sokoban: %v", got)
	}
	run := t.TempDir()
	_, err := Open(run, "")
	names(t, err, "holds no model.safetensors")
	if err := other.Save(filepath.Join(run, RunModel)); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"b", run, filepath.Join(run, RunModel)} {
		if m, err := Open(name, Sokoban); err != nil || m.Name != name || m.Parameters() != 9 {
			t.Errorf("%s: got %+v, %v", name, m, err)
		}
	}
	_, err = Open("a", Sokoban)
	names(t, err, "made for maze, not sokoban")
	_, err = Open("c", Maze)
	names(t, err, "the built-in models are a")
}

func TestShippedModelsSayHowTheyWereMade(t *testing.T) {
	for _, name := range Shipped("") {
		m, err := Open(name, "")
		if err != nil {
			t.Fatal(err)
		}
		if r := m.Training; !strings.HasPrefix(r.Command, "unmask train") || r.Data == "" || r.CPUSeconds <= 0 || len(m.State) > 0 {
			t.Errorf("%s records %+v, with %d tensors of training state", name, r, len(m.State))
		}
	}
}

func FuzzDecode(f *testing.F) {
	frozen, err := os.ReadFile("testdata/v1.safetensors")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(frozen)
	for _, data := range badFiles() {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := decoded(data)
		if err != nil {
			return
		}
		if again, err := decoded(encoded(m)); err != nil || !reflect.DeepEqual(again.Tensors, m.Tensors) {
			t.Errorf("what was read does not survive writing: %v", err)
		}
	})
}

func TestLabel(t *testing.T) {
	for name, want := range map[string]string{
		"sokoban-small": "sokoban-small", "/home/me/runs/a/": "a", "/home/me/mine.safetensors": "mine", "best.safetensors": "best",
		"runs/a/model.safetensors": "a", "runs/a/best.safetensors": "a, best", "runs/a/checkpoints/step-0000020.safetensors": "a, step 20",
		"checkpoints/step-0000020.safetensors": "step 20", "/home/me/step-0000020.safetensors": "step-0000020",
	} {
		if got := Label(name); got != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
}
