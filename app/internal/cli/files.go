package cli

import (
	"io"
	"os"

	"github.com/spf13/cobra"

	"unmask/model/safefile"
)

// outputFlag adds -o to a command that prints results.
func outputFlag(cmd *cobra.Command) *string {
	return cmd.Flags().StringP("output", "o", "", "write to `FILE` instead of standard output")
}

// writeOutput sends results to standard output, or to a file that is replaced
// only if write succeeds.
func writeOutput(cmd *cobra.Command, path string, write func(io.Writer) error) error {
	if path != "" && path != "-" {
		return safefile.Write(path, write)
	}
	return write(cmd.OutOrStdout())
}

// openInput opens a file argument; "-" is standard input.
func openInput(cmd *cobra.Command, path string) (io.ReadCloser, error) {
	if path == "-" {
		return io.NopCloser(cmd.InOrStdin()), nil
	}
	return os.Open(path)
}
