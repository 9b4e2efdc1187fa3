package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"unmask/model/sokoban/pack"
)

func checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check FILE",
		Short: "List malformed levels, wrong solutions and duplicates",
		Long: `Print a line for each fault of a level file:

  unreadable       a level, or a part of one, that could not be read
  malformed        a level without one player, or without as many goals as boxes
  wrong_solution   a game that is saved as a solution and does not solve its level
  duplicate        a level that repeats an earlier one, perhaps turned or mirrored

The status is 1 if there is one. Nothing is searched: solve tells whether levels can be
solved. In JSON, indexes count from 0.`,
		Example: `  unmask check pack.sok
  unmask check pack.sok --json | jq -r .fault`,
		Args: oneLevelFile,
	}
	reportFlag(cmd)
	jsonFlag(cmd, "print a JSON line for each fault")
	levelInputFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		options := levelOptions(cmd)
		options.NoReplay = true
		p, err := openPack(cmd, args[0], options)
		if err != nil {
			return err
		}
		faults, err := pack.Check(cmd.Context(), p)
		if err != nil {
			return err
		}
		var text strings.Builder
		for _, f := range faults {
			fmt.Fprintf(&text, "line %d, %v\n", f.Line, f)
		}
		err = printResults(cmd, faults, text.String())
		sum := counted(len(faults), "fault") + " in " + counted(len(p.Places()), "level")
		if len(faults) > 0 {
			return cmp.Or(err, errors.New(sum))
		}
		return sumUp(cmd, err, "%s", sum)
	}
	return cmd
}
