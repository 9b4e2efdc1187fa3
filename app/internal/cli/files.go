package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"unmask/model/safefile"
	"unmask/model/textfile"
)

// outputFlag adds -o to a command that prints results.
func outputFlag(cmd *cobra.Command) *string {
	return cmd.Flags().StringP("output", "o", "", "write to `FILE` instead of standard output")
}

// reportFlag is outputFlag for results that are no puzzles. It warns of a file
// named as a format that they are not in: text, or that of the endings given.
func reportFlag(cmd *cobra.Command, endings ...string) *string {
	path := outputFlag(cmd)
	cmd.PreRun = func(cmd *cobra.Command, _ []string) {
		suitable, format := endings, "a plain text report; --json gives JSON"
		if flagText(cmd, "json") == "true" {
			suitable = []string{"json", "jsonl", "ndjson"}
		}
		if len(suitable) > 0 {
			format = strings.ToUpper(suitable[0])
		}
		if err := textfile.CheckEnding(*path, suitable...); err != nil {
			fmt.Fprintf(cmd.ErrOrStderr(), "warning: %v, but it gets %s\n", err, format)
		}
	}
	return path
}

// writeOutput sends results to standard output, or to a file that is replaced
// only if write succeeds.
func writeOutput(cmd *cobra.Command, path string, write func(io.Writer) error) error {
	if path == "" || path == "-" {
		return write(cmd.OutOrStdout())
	}
	// Ctrl-C also ends what feeds a pipe, and the input then only seems complete.
	return safefile.Write(path, func(w io.Writer) error { return cmp.Or(write(w), cmd.Context().Err()) })
}

// openInput opens a file argument; "-" is standard input.
func openInput(cmd *cobra.Command, path string) (io.ReadCloser, error) {
	if path == "-" {
		return io.NopCloser(cmd.InOrStdin()), nil
	}
	return os.Open(path)
}

// inputName is how messages refer to a file argument.
func inputName(path string) string {
	if path == "-" {
		return "standard input"
	}
	return path
}
