package cli

import (
	"fmt"
	"io"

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
	cmd := &cobra.Command{Use: "levels", Short: "Write the 100 levels of a seed as JSON", Args: cobra.NoArgs}
	seed := cmd.Flags().String("seed", "1", "any `TEXT`")
	output := reportFlag(cmd, "json", "jsonl")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		set, err := arena.Ramp(cmd.Context(), *seed)
		if err != nil {
			return err
		}
		return writeOutput(cmd, *output, func(w io.Writer) error { return set.Write(w, "seed "+*seed) })
	}
	return cmd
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
