package boxoban

import (
	"cmp"
	"errors"
	"fmt"

	"unmask/model/diffusion"
	"unmask/model/internal/valid"
	"unmask/model/sokoban/generate/boxoban/internal/network"
	"unmask/model/sokoban/generate/request"
)

// Options names the options of a request that this generator takes.
var Options = []string{"raw", "sampler", "temperature", "steps", "max-pushes", "min-effort", "max-effort", "attempts", "reveals", "device"}

const (
	// MaxTemperature is the highest that a request may have.
	MaxTemperature = 100
	// DefaultAttempts bounds the draws for one verified level, unless a request says.
	DefaultAttempts = 200
)

func withDefaults(r request.Request) request.Request {
	r.Sampler = cmp.Or(r.Sampler, request.Refined)
	r.Ordering = cmp.Or(r.Ordering, diffusion.Random)
	r.Temperature = cmp.Or(r.Temperature, new(1.0))
	r.Attempts = cmp.Or(r.Attempts, DefaultAttempts)
	return r
}

// Check names the first thing that is wrong with a request, whatever the model.
func Check(r request.Request) error {
	r = withDefaults(r)
	err := cmp.Or(
		valid.OneOf("sampler", r.Sampler, request.Samplers()...),
		r.Ordering.Check(),
		valid.Within("the temperature", *r.Temperature, 0, MaxTemperature),
		valid.Within("the strength of a variation", r.Variation, 0, 1),
	)
	switch {
	case err != nil:
		return err
	case r.Steps < 0:
		return fmt.Errorf("the number of steps cannot be negative, and is %d", r.Steps)
	case r.Variation > 0 && r.From == nil:
		return errors.New("a variation needs a board to start from")
	case min(r.MinPushes, r.MaxPushes, r.MinMoves, r.MinEffort, r.MaxEffort) < 0:
		return errors.New("limits on pushes, moves and effort cannot be negative")
	case r.MaxPushes > 0 && r.MinPushes > r.MaxPushes:
		return fmt.Errorf("no level has at least %d and at most %d pushes", r.MinPushes, r.MaxPushes)
	case r.MaxEffort > 0 && r.MinEffort > r.MaxEffort:
		return fmt.Errorf("no level has an effort of at least %d and at most %d", r.MinEffort, r.MaxEffort)
	case r.MinEffort > budget.Nodes:
		return fmt.Errorf("no level has an effort of %d: the solver stops at %d", r.MinEffort, budget.Nodes)
	case r.Raw && max(r.MinPushes, r.MaxPushes, r.MinMoves, r.MinEffort, r.MaxEffort) > 0:
		return errors.New("raw output drops no board, so it cannot keep to a range of pushes, moves or effort")
	case r.Attempts < 1:
		return fmt.Errorf("the number of attempts must be at least 1, not %d", r.Attempts)
	}
	return nil
}

// FixedOrder reports whether the model was trained in raster order, and so is always sampled in it.
func (g *Generator) FixedOrder() bool { return g.net.FixedOrder() }

// suit fills in a request's defaults. For a model of fixed order the default
// ordering becomes raster, and what the model has not learned is refused.
func (g *Generator) suit(r request.Request) (request.Request, error) {
	r = withDefaults(r)
	switch {
	case !g.FixedOrder():
		return r, nil
	case r.Ordering != diffusion.Random && r.Ordering != diffusion.Raster:
		return r, fmt.Errorf("model %s was trained in raster order, and cannot be sampled in %s order", g.model.Name, r.Ordering)
	case g.net.Objective == network.Autoregressive && r.Steps > 0 && r.Steps < g.net.Cells():
		return r, errors.New("an autoregressive model predicts only the next cell, so it needs a step for each")
	}
	r.Ordering = diffusion.Raster
	return r, nil
}
