package train

import (
	"cmp"
	"errors"
	"math"
	"time"

	"unmask/model/internal/valid"
	"unmask/model/nn/graph"
)

// The optimisers, the shapes of decay and the precisions.
const (
	AdamW    = "adamw"
	Muon     = "muon" // Muon for the matrices inside blocks, AdamW for the rest
	Linear   = "linear"
	Cosine   = "cosine"
	Float32  = "float32"
	BFloat16 = "bf16"
)

// Limits on settings.
const (
	MaxBatch   = 1 << 16
	MaxSamples = 50_000
	maxSteps   = 1_000_000_000
)

// Settings are everything that defines a run.
type Settings struct {
	Preset  string  `json:"preset"`
	Options Options `json:"options,omitempty"`
	Data    string  `json:"data,omitempty"` // a path; empty for the preset's own data
	From    string  `json:"from,omitempty"` // a model to fine-tune
	Seed    uint64  `json:"seed"`
	Batch   int     `json:"batch"`
	Optimizer
	Budget
	// Precision is that of a training step's products: BFloat16, or else Float32.
	// Weights, sums and evaluations are always float32.
	Precision string `json:"precision,omitempty"`

	// EvalEvery is the number of steps between evaluations. With 0 they come
	// often at first, then at each tenth of the run.
	EvalEvery int `json:"eval_every"`
	// EvalSamples is the number of boards behind each score.
	EvalSamples int `json:"eval_samples"`
	// Patience is how many evaluations in a row may show overfitting before the run
	// ends. With 0 it takes its whole budget.
	Patience int `json:"patience"`
	// Keep is how many of the evaluated models stay in the folder.
	Keep int `json:"keep"`
	// SaveSeconds is the most work that a crash may lose.
	SaveSeconds float64 `json:"save_seconds"`
}

// Optimizer says how gradients change the weights.
type Optimizer struct {
	Method          string  `json:"optimizer"` // AdamW or Muon
	Rate            float64 `json:"lr"`        // AdamW's, at its peak
	WeightDecay     float64 `json:"weight_decay"`
	Beta1           float64 `json:"beta1"`
	Beta2           float64 `json:"beta2"`
	MuonRate        float64 `json:"muon_lr"`
	MuonWeightDecay float64 `json:"muon_weight_decay"`
	Momentum        float64 `json:"momentum"`
	Clip            float64 `json:"clip"`
	Warmup          int     `json:"warmup"`
	Decay           string  `json:"decay"`    // Linear or Cosine
	Floor           float64 `json:"lr_floor"` // the last rate as a share of the peak
}

// Budget is a run's length. It ends at the first limit that is not zero.
type Budget struct {
	Steps      int     `json:"steps,omitempty"`
	Seconds    float64 `json:"seconds,omitempty"`
	CPUSeconds float64 `json:"cpu_seconds,omitempty"`
}

// defaults are the settings that a preset starts from.
func defaults() Settings {
	return Settings{
		Seed: 1, Batch: 64, Budget: Budget{Steps: 2000},
		Optimizer: Optimizer{
			Method: Muon, Rate: 3e-3, WeightDecay: 0.01, Beta1: 0.9, Beta2: 0.95,
			MuonRate: 0.01, MuonWeightDecay: 0.03, Momentum: 0.95,
			Clip: 1, Warmup: 50, Decay: Linear,
		},
		EvalSamples: 128, Patience: 2, Keep: 20, SaveSeconds: 30,
	}
}

// Check names the first setting that is out of range.
func (s Settings) Check() error {
	const huge, year = math.MaxFloat32, float64(366 * 24 * time.Hour / time.Second)
	switch {
	case s.Budget == Budget{}:
		return errors.New("a run needs a number of steps or a time budget above 0")
	case s.Rate <= 0 || s.Method == Muon && s.MuonRate <= 0:
		return errors.New("the learning rate must be above 0")
	}
	return cmp.Or(
		valid.OneOf("optimizer", s.Method, AdamW, Muon),
		valid.OneOf("precision", cmp.Or(s.Precision, Float32), Float32, BFloat16),
		valid.OneOf("decay", s.Decay, Linear, Cosine),
		valid.Within("the number of steps", s.Steps, 0, maxSteps),
		valid.Within("the time budget in seconds", s.Seconds, 0, year),
		valid.Within("the CPU budget in seconds", s.CPUSeconds, 0, 100*year),
		valid.Within("the batch size", s.Batch, 1, MaxBatch),
		valid.Within("the learning rate", s.Rate, 0, huge),
		valid.Within("Muon's learning rate", s.MuonRate, 0, huge),
		valid.Within("weight decay", s.WeightDecay, 0, 100),
		valid.Within("Muon's weight decay", s.MuonWeightDecay, 0, 100),
		valid.Within("beta1", s.Beta1, 0, 0.99999),
		valid.Within("beta2", s.Beta2, 0, 0.99999),
		valid.Within("momentum", s.Momentum, 0, 0.99999),
		valid.Within("the gradient clip", s.Clip, 0, huge),
		valid.Within("the number of warm-up steps", s.Warmup, 0, maxSteps),
		valid.Within("the floor of the learning rate", s.Floor, 0, 1),
		valid.Within("the number of steps between evaluations", s.EvalEvery, 0, maxSteps),
		valid.Within("the number of evaluation samples", s.EvalSamples, 1, MaxSamples),
		valid.Within("patience", s.Patience, 0, maxSteps),
		valid.Within("the number of kept checkpoints", s.Keep, 0, maxSteps),
		valid.Within("the time between saves in seconds", s.SaveSeconds, 0, year),
	)
}

// done is the share of the budget that has been spent.
func (b Budget) done(spent Budget) float64 {
	share := func(spent, limit float64) float64 {
		if limit == 0 {
			return 0
		}
		return min(1, spent/limit)
	}
	return max(share(float64(spent.Steps), float64(b.Steps)), share(spent.Seconds, b.Seconds), share(spent.CPUSeconds, b.CPUSeconds))
}

// Update gives a step its rates: a linear warm-up times a decay over the run.
func (o Optimizer) Update(step Step) graph.Update {
	left := 1 - step.Done
	if o.Decay == Cosine {
		left = (1 + math.Cos(math.Pi*step.Done)) / 2
	}
	scale := o.Floor + (1-o.Floor)*left
	if step.Number < o.Warmup {
		scale *= float64(step.Number) / float64(o.Warmup)
	}
	return graph.Update{
		Step: step.Number, Clip: o.Clip,
		AdamRate: scale * o.Rate, AdamDecay: o.WeightDecay, Beta1: o.Beta1, Beta2: o.Beta2,
		Muon: o.Method == Muon, MuonRate: scale * o.MuonRate, MuonDecay: o.MuonWeightDecay, Momentum: o.Momentum,
	}
}
