// Package app joins the command line and the window into one program.
package app

import (
	"context"
	"os"

	"unmask/app/internal/cli"
)

// Main runs the program with the given arguments and returns its exit status.
func Main(args []string) int {
	return cli.Run(context.Background(), args, cli.Env{
		Stdin:      os.Stdin,
		Stdout:     os.Stdout,
		Stderr:     os.Stderr,
		OpenWindow: openWindow,
	})
}
