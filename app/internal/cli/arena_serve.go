package cli

import (
	"errors"
	"log"

	"github.com/spf13/cobra"

	"unmask/app/internal/server"
	"unmask/model/arena/host"
)

func arenaServeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Host a round of the benchmark over HTTP",
		Long: `Host a round of the benchmark over HTTP, until interrupted.

The database's open round goes on; if it has none, a new round opens with a
secret, random seed. "unmask arena close" ends the round and reveals the seed.`,
		Args: cobra.NoArgs,
	}
	address := cmd.Flags().String("addr", "127.0.0.1:8000", "listen on `HOST:PORT`; give 0.0.0.0 as the host to let other machines in")
	path := arenaDatabaseFlag(cmd)
	seed := cmd.Flags().String("seed", "", "make a new round's levels from this `TEXT` (default: random)")
	keys := cmd.Flags().Int("keys-per-day", host.DefaultKeysPerDay, "keys that one address may register in a day")
	rate := cmd.Flags().Int("rate", server.DefaultRate, "requests that one address may make in a second")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *keys < 1 || *rate < 1 || *rate > 1e6 {
			return errors.New("--keys-per-day must be at least 1, and --rate from 1 to 1000000")
		}
		listener, err := server.Listen(*address)
		if err != nil {
			return err
		}
		defer listener.Close()
		h, err := host.Open(cmd.Context(), *path, *seed)
		if err != nil {
			return err
		}
		defer h.Close()
		h.KeysPerDay = *keys
		round, err := h.Round(host.Latest)
		if err != nil {
			return err
		}
		if *seed != "" && len(*seed) < 20 {
			say(cmd, "warning: a short seed can be guessed from its hash; leave out --seed in a real contest")
		}
		say(cmd, "%sserving %s at http://%s", roundText(round), *path, listener.Addr())
		faults := log.New(cmd.ErrOrStderr(), "", log.LstdFlags)
		return server.Serve(cmd.Context(), listener, server.Handler(h, *rate, faults), faults)
	}
	return cmd
}
