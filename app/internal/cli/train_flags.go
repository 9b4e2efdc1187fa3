package cli

import (
	"time"

	"github.com/spf13/cobra"

	"unmask/model/train"
)

// settingFlags adds a flag for each setting, and returns what lays the given
// ones over a run's or a preset's values.
func settingFlags(cmd *cobra.Command) func(*train.Settings) error {
	var s train.Settings
	f := cmd.Flags()
	overrides := map[string]func(){} // by flag
	text := func(to *string, name, usage string) { overrides[name] = copier(to, f.String(name, "", usage)) }
	count := func(to *int, name, usage string) { overrides[name] = copier(to, f.Int(name, 0, usage)) }
	number := func(to *float64, name, usage string) { overrides[name] = copier(to, f.Float64(name, 0, usage)) }
	word := func(to *string, name, usage string, choices ...string) {
		var v string
		choiceFlag(cmd, &v, name, usage, choices)
		overrides[name] = copier(to, &v)
	}
	span := func(to *float64, name, usage string) {
		var v time.Duration
		f.Var(secondsOrDuration(&v), name, usage)
		overrides[name] = func() { *to = v.Seconds() }
	}

	text(&s.Data, "data", "training data at `PATH`; see the presets above")
	text(&s.From, "from", "fine-tune the model `NAME|FILE`, keeping its architecture")
	count(&s.Steps, "steps", "length of the run in steps")
	span(&s.Seconds, "time", "length of the run on the clock, such as 90s or 1h30m")
	span(&s.CPUSeconds, "cpu-time", "length of the run in CPU time, summed over threads")
	overrides["seed"] = copier(&s.Seed, f.Uint64("seed", 0, "seed of the starting weights and the batches (default 1)"))
	count(&s.Batch, "batch", "boards in a step")
	options := f.StringArray("set", nil, "change one of the preset's options, as `key=value`; may be repeated")
	word(&s.Method, "optimizer", "AdamW, or Muon for the matrices inside blocks and AdamW for the rest", train.AdamW, train.Muon)
	word(&s.Precision, "precision", "of the products in a step; bf16 needs NVIDIA's tensor cores or AVX-512 BF16 (default float32)", train.Float32, train.BFloat16)
	number(&s.Rate, "lr", "AdamW's peak learning rate")
	number(&s.WeightDecay, "weight-decay", "AdamW's weight decay")
	number(&s.Beta1, "beta1", "AdamW's decay of the first moment")
	number(&s.Beta2, "beta2", "AdamW's decay of the second moment")
	number(&s.MuonRate, "muon-lr", "Muon's peak learning rate")
	number(&s.MuonWeightDecay, "muon-weight-decay", "Muon's weight decay")
	number(&s.Momentum, "momentum", "Muon's momentum")
	number(&s.Clip, "clip", "largest gradient norm; 0 for no limit")
	count(&s.Warmup, "warmup", "steps over which the learning rates rise")
	word(&s.Decay, "decay", "how the learning rates fall", train.Linear, train.Cosine)
	number(&s.Floor, "lr-floor", "the last learning rate as a share of the peak")
	count(&s.EvalEvery, "eval-every", "steps between evaluations (default: often at first, then each tenth of the run)")
	count(&s.EvalSamples, "eval-samples", "boards behind each evaluation's score")
	count(&s.Patience, "patience", "end the run after this many evaluations in a row show overfitting; 0 never does (default 2)")
	count(&s.Keep, "keep", "how many evaluated models to keep in DIR/checkpoints (default 20)")
	span(&s.SaveSeconds, "save-every", "time between checkpoints (default 30s)")

	return func(settings *train.Settings) error {
		s = *settings
		if f.Changed("steps") || f.Changed("time") || f.Changed("cpu-time") {
			s.Budget = train.Budget{}
		}
		for name, override := range overrides {
			if f.Changed(name) {
				override()
			}
		}
		for _, assignment := range *options {
			if err := s.Options.Set(assignment); err != nil {
				return err
			}
		}
		*settings = s
		return s.Check()
	}
}

func copier[T any](to, from *T) func() { return func() { *to = *from } }
