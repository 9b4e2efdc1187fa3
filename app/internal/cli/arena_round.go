package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"unmask/model/arena"
	"unmask/model/arena/host"
	"unmask/model/arena/protocol"
)

func roundText(r protocol.Round) string {
	return fmt.Sprintf("round        %d\nseed         %s\nseed hash    %s\nlevels hash  %s\n", r.Number, cmp.Or(r.Seed, "secret"), r.SeedHash, r.LevelsHash)
}

func arenaCloseCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "close",
		Short: "End the round and reveal its seed",
		Long: `End the round and reveal its seed. Open scorecards close as they stand.

A running server then publishes the seed and takes no more scores. The next
"unmask arena serve" opens a new round.`,
		Args: cobra.NoArgs,
	}
	path := arenaDatabaseFlag(cmd)
	jsonFlag(cmd, "print JSON")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		round, err := host.WithLedger(*path, (*host.Ledger).CloseRound)
		if err != nil {
			return err
		}
		return printResult(cmd, round, roundText(round))
	}
	return cmd
}

func arenaVerifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify",
		Short: "Check a revealed seed against the hashes that its round published",
		Long: `Check a revealed seed against the hashes that its round published.

With --url, whatever is not given comes from the server. Only a hash that you
noted while the round was open shows that the host kept to its seed.`,
		Example: `  unmask arena verify --seed SEED --hash HASH
  unmask arena verify --url http://127.0.0.1:8000 --hash HASH`,
		Args: cobra.NoArgs,
	}
	var given protocol.Round
	cmd.Flags().StringVar(&given.Seed, "seed", "", "the revealed seed")
	cmd.Flags().StringVar(&given.SeedHash, "hash", "", "the seed's published SHA-256")
	cmd.Flags().StringVar(&given.LevelsHash, "levels-hash", "", "the levels' published SHA-256")
	cmd.Flags().IntVar(&given.Number, "round", host.Latest, "the round on the server (default: the latest)")
	url := cmd.Flags().String("url", "", "the server")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		var served protocol.Round
		if *url != "" {
			client, err := arenaClient(cmd, *url, "")
			if err == nil {
				served, err = client.Round(cmd.Context(), given.Number)
			}
			if err != nil {
				return err
			}
		}
		seed := cmp.Or(given.Seed, served.Seed)
		published := arena.Commitment{SeedHash: cmp.Or(given.SeedHash, served.SeedHash), LevelsHash: cmp.Or(given.LevelsHash, served.LevelsHash)}
		switch {
		case seed == "" && served.Open:
			return fmt.Errorf("round %d is still open, so its seed is secret", served.Number)
		case seed == "" || published.SeedHash == "":
			return errors.New("give --seed and --hash, or --url")
		}
		set, err := published.Verify(cmd.Context(), seed)
		if err != nil {
			return err
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "verified: seed %q has the published hash, and makes %d levels with hash %s\n", seed, len(set), arena.Commit(seed, set).LevelsHash)
		return err
	}
	return cmd
}

func arenaLeaderboardCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "leaderboard", Short: "Show the latest round's standings", Args: cobra.NoArgs}
	path := arenaDatabaseFlag(cmd)
	url := cmd.Flags().String("url", "", "ask this server instead of reading a database")
	jsonFlag(cmd, "print JSON")
	cmd.MarkFlagsMutuallyExclusive("db", "url")

	fetch := func() (protocol.Leaderboard, error) {
		if *url == "" {
			return host.LocalLeaderboard(*path)
		}
		client, err := arenaClient(cmd, *url, "")
		if err != nil {
			return protocol.Leaderboard{}, err
		}
		return client.Leaderboard(cmd.Context())
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		board, err := fetch()
		if err != nil {
			return err
		}
		table := [][]string{{"rank", "name", "solved", "move efficiency", "corner deadlocks", "date"}}
		for _, e := range board.Entries {
			table = append(table, []string{
				fmt.Sprint(e.Rank), e.Name, fmt.Sprintf("%d/%d", e.Solved, e.Episodes),
				fmt.Sprintf("%.4f", e.MoveEfficiency), fmt.Sprintf("%.0f%%", 100*e.DeadlockRate), e.Date,
			})
		}
		return printResult(cmd, board, columns(2, table))
	}
	return cmd
}
