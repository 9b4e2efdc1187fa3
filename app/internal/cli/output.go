package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"unmask/app/internal/output"
	"unmask/canvas"
	"unmask/model/files/safefile"
	"unmask/model/files/textfile"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/level/export"
)

// outputFlag adds -o to a command that prints results.
func outputFlag(cmd *cobra.Command) *string {
	return cmd.Flags().StringP("output", "o", "", "write to `FILE` instead of standard output")
}

// reportFlag is outputFlag for results that are no puzzles: text, or a format with one of the endings given.
func reportFlag(cmd *cobra.Command, endings ...string) *string {
	path := outputFlag(cmd)
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		suitable := endings
		format := "a plain text report; --json gives JSON"
		if flagText(cmd, "json") == "true" {
			suitable = []string{"json", "jsonl", "ndjson"}
		}
		if len(suitable) > 0 {
			format = strings.ToUpper(suitable[0])
		}
		misnamed := textfile.CheckEnding(*path, suitable...)
		if misnamed == nil {
			return nil
		}
		if info, err := os.Stat(*path); err == nil && info.Size() > 0 || output.NamesLevels(*path) {
			return fmt.Errorf("%w, and these results are not: write to another file", misnamed)
		}
		cmd.PrintErrf("warning: %v, but it gets %s\n", misnamed, format)
		return nil
	}
	return path
}

// writeOutput sends results to standard output, or to a file as output.Write does.
func writeOutput(cmd *cobra.Command, path string, write func(io.Writer) error) error {
	if isStandardOutput(path) {
		return write(cmd.OutOrStdout())
	}
	// Ctrl-C also ends what feeds a pipe, and the input then only seems complete.
	return output.Write(path, func(w io.Writer) error { return cmp.Or(write(w), cmd.Context().Err()) })
}

func isStandardOutput(path string) bool { return path == "" || path == "-" }

// pngSheet is the one format that canvas draws.
const pngSheet level.Format = "png"

// levelOutputFlags adds -o and --format, for writeLevels or writePack.
func levelOutputFlags(cmd *cobra.Command) (*string, *level.Format) {
	path := outputFlag(cmd)
	format := new(level.Format)
	choiceFlag(cmd, format, "format,f", "what to write, by default as the output file is named, or xsb", append(export.Formats(), pngSheet))
	figureSizeFlag(cmd)
	cmd.PreRunE = func(*cobra.Command, []string) error {
		_, misnamed := export.FormatFor(*path)
		switch *format = outputFormat(cmd); {
		case misnamed != nil && *format != pngSheet && !cmd.Flags().Changed("format"):
			return orFormatFlag(misnamed)
		case cmd.Flags().Changed("figure-size") && *format != pngSheet && *format != export.SVG:
			return fmt.Errorf("--figure-size is for a picture, png or svg, and the output is %s", *format)
		case export.IsFolder(*format) && *path == "":
			return fmt.Errorf("%s is several files: give -o a folder, a .zip, or - for a zip on standard output", *format)
		}
		return nil
	}
	return path, format
}

// outputFormat is that of --format, or else the one that -o suggests.
func outputFormat(cmd *cobra.Command) level.Format {
	suggested, _ := export.FormatFor(flagText(cmd, "output")) // levelOutputFlags refuses a wrong ending
	if textfile.Ending(flagText(cmd, "output")) == "png" {
		suggested = pngSheet
	}
	return cmp.Or(level.Format(flagText(cmd, "format")), suggested, level.XSB)
}

// orFormatFlag adds the way round a refused ending.
func orFormatFlag(err error) error {
	if err != nil {
		err = fmt.Errorf("%w; to keep the name, choose one with --format", err)
	}
	return err
}

// writeLevels writes the levels that produce adds, as -o and --format say. If it
// fails or is interrupted, those that it finished are kept, and replace no file.
func writeLevels(cmd *cobra.Command, produce func(add func(level.Level) error) error) error {
	format := outputFormat(cmd)
	run := func(add func(level.Level) error) error { return cmp.Or(produce(add), cmd.Context().Err()) }
	if !slices.Contains(level.Formats(), format) {
		var p level.Pack
		failure := run(func(l level.Level) error {
			p.Levels = append(p.Levels, l)
			return nil
		})
		if failure != nil && len(p.Levels) == 0 {
			return failure
		}
		return savePack(cmd, format, &p, failure)
	}
	count := 0
	err := writeOutput(cmd, flagText(cmd, "output"), func(w io.Writer) error {
		out := level.NewWriter(w, format, level.Pack{})
		failure := run(func(l level.Level) error {
			err := out.Write(l)
			if err == nil {
				count++
			}
			return err
		})
		if failure != nil && count == 0 {
			return failure
		}
		return cmp.Or(out.Close(), output.Unfinished(failure))
	})
	return sayKept(cmd, count, err)
}

// writePack writes a pack that was read, as -o and --format say. If levels
// were lost in reading, the rest are written as unfinished.
func writePack(cmd *cobra.Command, p *level.Pack) error {
	if err := cmd.Context().Err(); err != nil {
		return err
	}
	var failure error
	if all := len(p.Places()); all > len(p.Levels) {
		failure = fmt.Errorf("%d of %s could not be read", all-len(p.Levels), counted(all, "level"))
	}
	return savePack(cmd, outputFormat(cmd), p, failure)
}

// savePack takes the failure that left the pack unfinished, if one did.
func savePack(cmd *cobra.Command, format level.Format, p *level.Pack, failure error) (err error) {
	path, n := flagText(cmd, "output"), len(p.Levels)
	switch {
	case !export.HoldsRatings(format), flagText(cmd, "rate") == "false":
	case n > export.MostRated && !cmd.Flags().Changed("rate"):
		cmd.PrintErrf("note: more than %d levels get no par or difficulty, unless by convert --rate\n", export.MostRated)
	default:
		say := nowAndThen(cmd)
		p, err = export.Rate(cmd.Context(), format, p, func(done int) { say("par and difficulty for %d of %d levels", done, n) })
		if err != nil && failure == nil { // what Ctrl-C left unfinished goes unrated
			return err
		}
	}
	if export.IsFolder(format) && !isStandardOutput(path) && textfile.Ending(path) != "zip" {
		if failure != nil && export.Replaces(path, format, n) != "" {
			path = safefile.FreeName(path, "partial")
		}
		saved, err := export.Save(path, format, p)
		if err == nil {
			cmd.PrintErrln("wrote", saved)
		}
		return cmp.Or(err, failure)
	}
	return sayKept(cmd, n, writeOutput(cmd, path, func(w io.Writer) error {
		switch size := statedSize(cmd); format {
		case pngSheet:
			err = canvas.WriteSheet(context.WithoutCancel(cmd.Context()), w, p, canvas.Page(size), canvas.Light)
		case export.SVG:
			err = export.WriteSheet(w, p, size.Width, size.Height)
		default:
			err = export.Write(w, format, p)
		}
		return cmp.Or(err, output.Unfinished(failure))
	}))
}

// sayKept says where unfinished levels went, and returns why they are unfinished.
func sayKept(cmd *cobra.Command, count int, err error) error {
	short, ok := errors.AsType[*output.Short](err)
	if !ok {
		return err
	}
	if short.Path != "" {
		cmd.PrintErrf("kept %s in %s\n", counted(count, "level"), short.Path)
	}
	return short.Cause
}
