package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"unmask/model/arena"
	"unmask/model/arena/host"
	"unmask/model/arena/remote"
)

func arenaCommand() *cobra.Command {
	return group("arena", "Host or play the Sokoban-from-pixels benchmark",
		arenaPlayCommand(), arenaServeCommand(), arenaLeaderboardCommand(), arenaCloseCommand(), arenaVerifyCommand(), arenaLevelsCommand())
}

func arenaLevelsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "levels",
		Short: "Write the 100 levels of a seed, or a split, as JSON",
		Example: `  unmask arena levels --seed 7
  unmask arena levels --split B --seed 7 -n 20 -o B.json`,
		Args: cobra.NoArgs,
	}
	levels := arenaSplitFlags(cmd, "write")
	cmd.Flags().StringVar(&levels.seed, "seed", "1", "any `TEXT`")
	reportFlag(cmd, "json", "jsonl")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		set, err := levels.make(cmd)
		if err != nil {
			return err
		}
		return writeOutput(cmd, func(w io.Writer) error { return set.Write(w, levels.seed) })
	}
	return cmd
}

// arenaLevels is the flags that choose the levels of a seed.
type arenaLevels struct {
	seed  string
	split arena.Split // empty for the standard set
	count int
}

func arenaSplitFlags(cmd *cobra.Command, verb string) *arenaLevels {
	var choices []string
	for _, s := range arena.Splits() {
		choices = append(choices, fmt.Sprintf("%s (%s)", s, s.Tests()))
	}
	l := new(arenaLevels)
	cmd.Flags().Var(parsed(&l.split, "LETTER", arena.ParseSplit), "split", verb+" a split in place of the standard set: "+strings.Join(choices, ", "))
	completeWith(cmd, "split", texts(arena.Splits()))
	cmd.Flags().IntVarP(&l.count, "count", "n", arena.Episodes, "levels in a split")
	return l
}

func (l *arenaLevels) make(cmd *cobra.Command) (arena.Set, error) {
	switch {
	case l.split != "":
		return arena.SplitLevels(cmd.Context(), l.seed, l.count, l.split)
	case cmd.Flags().Changed("count"):
		return nil, errors.New("-n is for a split, since the standard set always has 100 levels: add --split")
	}
	return arena.Ramp(cmd.Context(), l.seed)
}

func arenaDatabaseFlag(cmd *cobra.Command) *string {
	return cmd.Flags().String("db", host.DefaultPath(), "the arena's SQLite `FILE`")
}

// arenaClient connects to a server, and tells the user of each retry.
func arenaClient(cmd *cobra.Command, url, key string) (*remote.Client, error) {
	client, err := remote.New(url, key)
	if err == nil {
		client.Retrying = func(err error) { say(cmd, "trying again: %v", err) }
	}
	return client, err
}
