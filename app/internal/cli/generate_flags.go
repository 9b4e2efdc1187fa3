package cli

import (
	"encoding"
	"fmt"
	"slices"
	"strconv"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"unmask/model/diffusion"
	"unmask/model/sokoban/generate/boxoban"
	"unmask/model/sokoban/generate/design"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/generate/style"
)

// The flags here read straight into a request, where a zero leaves the choice to the generator.

// commonFlags adds the flags that every generator takes.
func commonFlags(cmd *cobra.Command, r *request.Request) {
	flags := cmd.Flags()
	modelFlag(cmd, &r.Model)
	seedFlag(cmd, &r.Seed)
	choiceFlag(cmd, &r.Ordering, "order", "which masked cell is revealed next, by default at random", diffusion.Orderings())
	flags.Float64Var(&r.Variation, "variation", 0, "with --from: the share of cells to draw again, up to 1")
	flags.IntVar(&r.MinPushes, "min-pushes", 0, "make only levels that need at least this many pushes")
	flags.IntVar(&r.MinMoves, "min-moves", 0, "make only levels that need at least this many moves")
}

// designFlags adds what a designer says of levels to order.
func designFlags(cmd *cobra.Command, r *request.Request) {
	flags := cmd.Flags()
	flags.Var(boardSize{&r.Width, &r.Height}, "size", fmt.Sprintf("to order: at most this side, or WIDTHxHEIGHT, walls included: %d to %d", design.MinSide, design.MaxSide))
	flags.Lookup("size").DefValue = ""
	flags.IntVar(&r.Boxes, "boxes", 0, fmt.Sprintf("to order: boxes in each level, 1 to %d", design.MaxBoxes))
	flags.Var(readsItself(&r.Difficulty, "A-B"), "difficulty", "to order: the levels' difficulty as rate gives it, from 0 to 100")
	choiceFlag(cmd, &r.Symmetry, "symmetry", "to order: that of walls and goals, by default a mix", style.Symmetries())
	choiceFlag(cmd, &r.Goals, "goals", "to order: one group of goals, or none touching", style.GoalLayouts())
	choiceFlag(cmd, &r.Room, "room", "to order: little floor for each box, or much", style.Rooms())
}

// searchFlags adds the flags that steer the search for levels to order.
func searchFlags(cmd *cobra.Command, r *request.Request) {
	flags := cmd.Flags()
	flags.Var(readsItself(&r.Depth, "N|A-B|max"), "depth", "to order: the fewest runs of pushes of one box that solve a level; N is at least N")
	flags.IntVar(&r.Budget, "budget", 0, "to order: the most rooms to evaluate for one level (default: as the request needs)")
	flags.Func("on-goals", "to order: at most `K` boxes start on goals (default: a third)", func(text string) error {
		k, err := strconv.Atoi(text)
		r.OnGoals = &k
		return err
	})
	choiceFlag(cmd, &r.Draft, "draft", "to order: what draws the rooms, by default the model", request.Drafters())
}

// boxobanFlags adds the flags for levels like Boxoban's.
func boxobanFlags(cmd *cobra.Command, r *request.Request) {
	flags := cmd.Flags()
	flags.BoolVar(&r.Raw, "raw", false, "keep every board as drawn, solvable or not")
	choiceFlag(cmd, &r.Sampler, "sampler", "one pass as published, the model going over its work (the default), or that in fewer calls", request.Samplers())
	flags.Func("temperature", "a `NUMBER`: below the default, 1, likely tiles become likelier; 0 always takes the likeliest", func(text string) error {
		t, err := strconv.ParseFloat(text, 64)
		r.Temperature = &t
		return err
	})
	flags.IntVar(&r.Steps, "steps", 0, "how many calls of the network share the cells (default: one for each)")
	flags.IntVar(&r.MaxPushes, "max-pushes", 0, "keep only levels that need at most this many pushes")
	flags.IntVar(&r.MinEffort, "min-effort", 0, "keep only levels that cost the solver at least this many positions")
	flags.IntVar(&r.MaxEffort, "max-effort", 0, "keep only levels that cost the solver at most this many positions")
	flags.IntVar(&r.Attempts, "attempts", 0, fmt.Sprintf("give up after this many draws for one level (default %d)", boxoban.DefaultAttempts))
}

// refuseZeros is for flags whose 0 a request would take for no choice at all.
func refuseZeros(cmd *cobra.Command) error {
	for _, name := range []string{"size", "boxes", "budget", "attempts", "changes"} {
		if cmd.Flags().Changed(name) && slices.Contains([]string{"0", "0x0"}, flagText(cmd, name)) {
			return fmt.Errorf("--%s must be at least 1, not 0", name)
		}
	}
	return nil
}

// readsItself is a flag for a type that has UnmarshalText.
func readsItself[T comparable](value *T, kind string) pflag.Value {
	return parsed(value, kind, func(text string) (read T, err error) {
		err = any(&read).(encoding.TextUnmarshaler).UnmarshalText([]byte(text))
		return read, err
	})
}
