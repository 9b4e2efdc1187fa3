package pytorch

import (
	"archive/zip"
	"errors"
	"io"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"unmask/model/files/safefile"
	"unmask/model/nn/graph"
	"unmask/model/nn/modelfile"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func byName(tensors []graph.Tensor) stateDict {
	d := stateDict{}
	for _, t := range tensors {
		d[t.Name] = t
	}
	return d
}

// PyTorch wrote each state_dict (scripts/check_weights.py --keep) from the model whose
// logits the test of that model's own package holds to PyTorch's.
func TestWeightsGoToAndFromPyTorch(t *testing.T) {
	for theirs, ours := range map[string]string{
		"testdata/paper.safetensors": "../../sokoban/generate/boxoban/training/testdata/paper-pytorch.safetensors",
		"testdata/dit.safetensors":   "../../maze/mazenet/testdata/dit-pytorch.safetensors",
	} {
		m, err := modelfile.Open(ours, "")
		must(t, err)
		want := numbers(m.Config)
		imported, err := Import(theirs, Options{Heads: want["heads"], Boxes: want["max_boxes"]})
		must(t, err)
		if !reflect.DeepEqual(byName(imported.Tensors), byName(m.Tensors)) || imported.Family != m.Family {
			t.Errorf("%s is not imported as %s", theirs, ours)
		}

		path := filepath.Join(t.TempDir(), "exported.safetensors")
		must(t, safefile.Write(path, func(w io.Writer) error { return Export(m, w) }))
		exported, err := modelfile.OpenFile(path)
		must(t, err)
		original, err := modelfile.OpenFile(theirs)
		must(t, err)
		if !reflect.DeepEqual(byName(exported.Tensors), byName(original.Tensors)) {
			t.Errorf("%s is not exported as %s", ours, theirs)
		}
		back, err := Import(path, Options{})
		must(t, err)
		if got := numbers(back.Config); !reflect.DeepEqual(got, want) {
			t.Errorf("%v came back as %v", want, got)
		}
	}
}

func TestAStateDictOfAnotherNetworkIsRefused(t *testing.T) {
	f, err := modelfile.OpenFile("testdata/paper.safetensors")
	must(t, err)
	d := byName(f.Tensors)
	without := func(name string) []graph.Tensor {
		return slices.DeleteFunc(slices.Clone(f.Tensors), func(t graph.Tensor) bool { return t.Name == name })
	}
	extra := d["final_norm.bias"]
	extra.Name = "scale"
	for cause, tensors := range map[string][]graph.Tensor{
		"neither": without("token_emb.weight"), `lacks the tensor "final_norm.bias"`: without("final_norm.bias"),
		`no place for the tensor "scale"`: append(without(""), extra), "twice": append(without(""), d["final_norm.bias"]),
		`"output_proj.weight" is`: append(without("output_proj.weight"), transposed(d["output_proj.weight"])),
		"heads must divide":       f.Tensors,
	} {
		if _, err := convert(modelfile.File{Tensors: tensors}, Options{Heads: 7}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: %v", cause, err)
		}
	}
}

func TestTheNumberOfHeadsIsNeverGuessed(t *testing.T) {
	for _, path := range []string{"testdata/paper.safetensors", "testdata/dit.safetensors"} {
		if _, err := Import(path, Options{}); err == nil || !strings.Contains(err.Error(), "--heads") {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestACheckpointOfTorchSaveIsToldHowToConvert(t *testing.T) {
	path := filepath.Join(t.TempDir(), "best.pt")
	must(t, safefile.Write(path, func(w io.Writer) error {
		archive := zip.NewWriter(w)
		_, err := archive.CreateHeader(&zip.FileHeader{Name: "best/data.pkl"})
		return errors.Join(err, archive.Close())
	}))
	_, imported := Import(path, Options{Heads: 8})
	_, opened := modelfile.Open(path, "")
	for _, err := range []error{imported, opened} {
		if err == nil || !strings.Contains(err.Error(), "save_file(c.get('model_state_dict'") {
			t.Errorf("got %v", err)
		}
	}
}
