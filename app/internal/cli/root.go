// Package cli is the command line: one file per command. It parses and prints,
// and leaves the work to the packages under model.
//
// Flags that many commands share, such as -o and --json, are added by one function
// and read by name in another, so no command has to carry them about.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"unmask/model"
	"unmask/model/files/textfile"
	"unmask/model/nn/modelfile"
	"unmask/model/sokoban/corpus"
)

// Env is what the commands may touch outside their arguments.
type Env struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	OpenWindow     func(context.Context) error
}

// statusInterrupted is what shells report for a program ended by Ctrl-C.
const statusInterrupted = 130

// Run runs one command line and returns its exit status.
func Run(ctx context.Context, args []string, env Env) int {
	ctx, release := untilSignal(ctx)
	defer release()

	root := rootCommand(env)
	root.SetArgs(append([]string{}, args...)) // cobra reads os.Args when given nil
	root.SetIn(env.Stdin)
	root.SetOut(env.Stdout)
	root.SetErr(env.Stderr)
	switch err := root.ExecuteContext(ctx); {
	case err == nil:
		return 0
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(env.Stderr, "unmask: interrupted")
		return statusInterrupted
	default:
		fmt.Fprintln(env.Stderr, "unmask:", textfile.Printable(err.Error()))
		return 1
	}
}

func rootCommand(env Env) *cobra.Command {
	root := &cobra.Command{
		Use:           "unmask",
		Short:         "A studio for masked diffusion on grid puzzles",
		Long:          "A studio for masked diffusion on grid puzzles. With no command it opens the window.",
		Version:       model.Version,
		Args:          onlyCommands,
		SilenceUsage:  true,
		SilenceErrors: true,
		RunE:          func(cmd *cobra.Command, _ []string) error { return env.OpenWindow(cmd.Context()) },
	}
	root.AddCommand(
		generateCommand(), deepenCommand(), solveCommand(), rateCommand(), checkCommand(), tidyCommand(), convertCommand(),
		dataCommand(), trainCommand(), evalCommand(), ablateCommand(), curveCommand(), weightsCommand(),
		mazeCommand(), arenaCommand(), devicesCommand(), benchCommand(),
	)
	root.PersistentPreRunE = func(cmd *cobra.Command, args []string) error {
		// Presets and studies open their own data, and find in the context how to read it.
		options := levelOptions(cmd)
		cmd.SetContext(corpus.WithReading(textfile.WithEncoding(cmd.Context(), options.Encoding), options))
		return spareInputs(cmd, args, nil)
	}
	completeSharedFlags(root, modelfile.Sokoban)
	return root
}
