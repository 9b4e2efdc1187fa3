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
	seed := cmd.Flags().String("seed", "1", "any `TEXT`")
	split, count := arenaSplitFlags(cmd, "write")
	output := reportFlag(cmd, "json", "jsonl")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		set, err := arenaLevels(cmd, *seed, *count, split.list()...)
		if err != nil {
			return err
		}
		return writeOutput(cmd, *output, func(w io.Writer) error {
			if split.Split != "" {
				return split.Write(w, *seed, set)
			}
			return set.Write(w, "seed "+*seed)
		})
	}
	return cmd
}

// arenaLevels makes the levels of some splits, or with none the standard set.
func arenaLevels(cmd *cobra.Command, seed string, count int, splits ...arena.Split) (arena.Set, error) {
	switch {
	case len(splits) > 0:
		return arena.SplitLevels(cmd.Context(), seed, count, splits...)
	case cmd.Flags().Changed("count"):
		return nil, errors.New("-n is for a split, since the standard set always has 100 levels: add --split")
	}
	return arena.Ramp(cmd.Context(), seed)
}

// splitFlag is the value of --split, which is empty for the standard set.
type splitFlag struct{ arena.Split }

func (s *splitFlag) Type() string   { return "LETTER" }
func (s *splitFlag) String() string { return string(s.Split) }

func (s *splitFlag) Set(text string) (err error) {
	s.Split, err = arena.ParseSplit(text)
	return err
}

func (s *splitFlag) list() []arena.Split {
	if s.Split == "" {
		return nil
	}
	return []arena.Split{s.Split}
}

func arenaSplitFlags(cmd *cobra.Command, verb string) (split *splitFlag, count *int) {
	var choices []string
	for _, s := range arena.Splits() {
		choices = append(choices, fmt.Sprintf("%s (%s)", s, s.Tests()))
	}
	split = new(splitFlag)
	cmd.Flags().Var(split, "split", verb+" a split in place of the standard set: "+strings.Join(choices, ", "))
	completeWith(cmd, "split", texts(arena.Splits()))
	return split, cmd.Flags().IntP("count", "n", arena.Episodes, "levels in a split")
}

func arenaDatabaseFlag(cmd *cobra.Command) *string {
	return cmd.Flags().String("db", host.DefaultPath(), "the arena's SQLite `FILE`")
}

// arenaClient connects to a server, and tells the user of each retry.
func arenaClient(cmd *cobra.Command, url, key string) (*remote.Client, error) {
	client, err := remote.New(url, key)
	if err == nil {
		client.Retrying = func(err error) { fmt.Fprintln(cmd.ErrOrStderr(), "trying again:", err) }
	}
	return client, err
}
