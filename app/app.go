// Package app joins the command line and the window into one program.
package app

import (
	"context"
	"io"
	"os"

	"unmask/app/internal/cli"
	"unmask/app/internal/console"
)

// Main runs the program with the given arguments and returns its exit status.
func Main(args []string) int {
	return console.Run(len(args) > 0, func(stderr io.Writer) int {
		return cli.Run(context.Background(), args, cli.Env{
			Stdin:      os.Stdin,
			Stdout:     os.Stdout,
			Stderr:     stderr,
			OpenWindow: openWindow,
		})
	})
}
