package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"unmask/app/internal/output"
	"unmask/model/files/safefile"
	"unmask/model/files/textfile"
)

// outputFlag adds -o, for writeOutput.
func outputFlag(cmd *cobra.Command) {
	cmd.Flags().StringP("output", "o", "", "write to `FILE` instead of standard output")
}

func outputPath(cmd *cobra.Command) string { return flagText(cmd, "output") }

func isStandardOutput(path string) bool { return path == "" || path == "-" }

// checkWritable refuses an -o that cannot be written, before any work that would then be lost.
func checkWritable(cmd *cobra.Command) error {
	if isStandardOutput(outputPath(cmd)) {
		return nil
	}
	return safefile.Check(outputPath(cmd))
}

// writeOutput sends results where -o says, and to standard output if the command has none.
func writeOutput(cmd *cobra.Command, write func(io.Writer) error) error {
	return writeTo(cmd, outputPath(cmd), write)
}

// writeTo sends results to standard output, or to a file as output.Write does.
func writeTo(cmd *cobra.Command, path string, write func(io.Writer) error) error {
	if isStandardOutput(path) {
		return write(cmd.OutOrStdout())
	}
	// Ctrl-C also ends what feeds a pipe, and the input then only seems complete.
	return output.Write(path, func(w io.Writer) error { return cmp.Or(write(w), cmd.Context().Err()) })
}

// jsonFlag adds --json, for a printer.
func jsonFlag(cmd *cobra.Command, help string) { cmd.Flags().Bool("json", false, help) }

func wantsJSON(cmd *cobra.Command) bool { return flagText(cmd, "json") == "true" }

// reportFlag is outputFlag for results that are no puzzles: text, or a format with one of the endings given.
func reportFlag(cmd *cobra.Command, endings ...string) {
	outputFlag(cmd)
	beforeRun(cmd, func() error { return checkReportName(cmd, endings...) })
}

// checkReportName warns of an -o with another format's ending, and refuses it if that could cost a file.
func checkReportName(cmd *cobra.Command, endings ...string) error {
	if wantsJSON(cmd) {
		endings = []string{"json", "jsonl", "ndjson"}
	}
	path := outputPath(cmd)
	misnamed := textfile.CheckEnding(path, endings...)
	switch info, err := os.Stat(path); {
	case misnamed == nil:
	case err == nil && info.Size() > 0, output.NamesLevels(path):
		return fmt.Errorf("%w, and these results are not: write to another file", misnamed)
	case endings == nil:
		say(cmd, "warning: %v, but it gets a plain text report; --json gives JSON", misnamed)
	default:
		say(cmd, "warning: %v, but it gets %s", misnamed, strings.ToUpper(endings[0]))
	}
	return checkWritable(cmd)
}

// A printer writes one result: with --json its value on a line, and otherwise its text.
type printer func(value any, text string) error

func printerTo(cmd *cobra.Command, w io.Writer) printer {
	return func(value any, text string) error {
		if wantsJSON(cmd) {
			return json.NewEncoder(w).Encode(value)
		}
		_, err := io.WriteString(w, text)
		return err
	}
}

// writeReport is writeOutput for results that come as the work goes on.
func writeReport(cmd *cobra.Command, work func(show printer) error) error {
	return writeOutput(cmd, func(w io.Writer) error { return work(printerTo(cmd, w)) })
}

// printResult is writeReport for one result that is there already.
func printResult(cmd *cobra.Command, value any, text string) error {
	return writeReport(cmd, func(show printer) error { return show(value, text) })
}

// printResults is printResult for several, each with a JSON line of its own. The text tells of them all.
func printResults[T any](cmd *cobra.Command, values []T, text string) error {
	if !wantsJSON(cmd) {
		return printResult(cmd, nil, text)
	}
	return writeReport(cmd, func(show printer) (err error) {
		for _, value := range values {
			err = cmp.Or(err, show(value, ""))
		}
		return err
	})
}

// columns lines up a table's cells, with a gap of so many spaces.
func columns(gap int, rows [][]string) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, gap, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	_ = table.Flush() // a Builder takes every write
	return text.String()
}
