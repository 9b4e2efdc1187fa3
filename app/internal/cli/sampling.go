package cli

import (
	"github.com/spf13/cobra"

	"unmask/model/diffusion"
	"unmask/model/generate"
)

// samplingFlags adds the flags that choose a Sokoban model and how it samples,
// with s as their defaults. What it returns reads them into s and opens the model.
func samplingFlags(cmd *cobra.Command, s *generate.Settings) func() (*generate.Generator, error) {
	flags := cmd.Flags()
	model := flags.String("model", generate.DefaultModel, "a built-in model, a model file or a run folder: `NAME|FILE`")
	flags.Uint64Var(&s.Seed, "seed", s.Seed, "the same seed and settings give the same boards")
	sampler := flags.String("sampler", string(s.Sampler), "plain (one pass) or refined (the model goes over its work)")
	order := flags.String("order", string(s.Order), "which cells are revealed first: random, confidence, raster or entropy")
	flags.Float64Var(&s.Temperature, "temperature", s.Temperature, "below 1 is safer, above 1 is wilder")
	flags.IntVar(&s.Steps, "steps", s.Steps, "network calls in the first pass (default: one for each cell)")
	completeWith(cmd, "sampler", []generate.Sampler{generate.Plain, generate.Refined})
	completeWith(cmd, "order", diffusion.Orders())
	openDevice := deviceFlags(cmd)
	return func() (_ *generate.Generator, err error) {
		if s.Sampler, err = generate.ParseSampler(*sampler); err != nil {
			return nil, err
		}
		if s.Order, err = diffusion.ParseOrder(*order); err != nil {
			return nil, err
		}
		if err := s.Check(); err != nil {
			return nil, err
		}
		device, err := openDevice()
		if err != nil {
			return nil, err
		}
		return generate.Open(*model, device)
	}
}
