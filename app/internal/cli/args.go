package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

// takes accepts so many arguments, and otherwise says what the command wants.
func takes(least, most int, what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("%s takes %s, and got %d", strings.TrimPrefix(cmd.CommandPath(), "unmask "), what, len(args))
		}
		return nil
	}
}

var (
	oneLevelFile = takes(1, 1, "one level file or folder, or - for standard input")
	oneMazeFile  = takes(1, 1, "one maze file or folder, or - for standard input")
)

// onlyCommands is for a command that has others under it.
func onlyCommands(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	cmd.SuggestionsMinimumDistance = 2
	if like := cmd.SuggestionsFor(args[0]); len(like) > 0 {
		return fmt.Errorf("unknown command %q: did you mean %s?", args[0], like[0])
	}
	return fmt.Errorf("unknown command %q: see %s --help", args[0], cmd.CommandPath())
}

// group gathers commands under a name, and alone prints their list.
func group(use, short string, commands ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{Use: use, Short: short, Args: onlyCommands, RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() }}
	cmd.AddCommand(commands...)
	return cmd
}
