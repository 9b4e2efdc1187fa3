package study

import (
	"reflect"
	"strings"
	"testing"

	"unmask/model/diffusion"
	"unmask/model/nn/modelfile"
)

func TestNamesTellModelsApart(t *testing.T) {
	for paths, want := range map[string]string{
		"small runs/a/model.safetensors runs/a/best.safetensors runs/b/best.safetensors": "small; a; a, best; b, best",
		"a/checkpoints/step-0000020.safetensors a/model.safetensors":                     "step 20; final",
		"/x/old/a /x/new/a": "old/a; new/a",
		"runs/a":            "a",
	} {
		if got := strings.Join(Models("").Names(strings.Fields(paths)), "; "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestFineTuningCountsTheTrainingBefore(t *testing.T) {
	m := &modelfile.Model{Training: modelfile.Training{
		Steps: 10, Batch: 2, CPUSeconds: 1, Device: "CPU (AVX2, 1 thread)",
		From: &modelfile.Training{Steps: 100, Batch: 8, CPUSeconds: 30},
	}}
	spent := func() Cost { return new(Puzzle).spent(&m.Training, 0) }
	if got, want := spent(), (Cost{Steps: 110, Boards: 820, CPUSeconds: 31}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	if m.Training.From.Device = "Card"; !spent().GPU {
		t.Error("the earlier run's GPU went unnoticed")
	}
}

var everyKind = &Puzzle{Axes: []Axis{
	Models("small"), Orderings(diffusion.Random), Temperatures(10), Files,
	{Name: "steps", Kind: Whole, Low: 2, High: 100, Zero: "any", Default: "0"},
	{Name: "size", Kind: Size, Low: 5, High: 16, Default: "8"},
}}

func FuzzVariation(f *testing.F) {
	for _, seed := range []string{"order", "temperature=0.6, .8;1", "steps=-0", "model=a b,c", "file=", "=", "Ordering=RANDOM", "size=5X9,7"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		v, err := everyKind.ParseVariation(text)
		if err != nil {
			return
		}
		s, err := Study{Puzzle: everyKind, Vary: []Variation{v}}.checked()
		if err != nil {
			return
		}
		if again, err := s.checked(); err != nil || !reflect.DeepEqual(again.Vary, s.Vary) || len(s.rows()) != len(s.Vary[0].Values) {
			t.Errorf("%v became %v, %v", s.Vary, again.Vary, err)
		}
	})
}
