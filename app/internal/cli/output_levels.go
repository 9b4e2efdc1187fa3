package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"unmask/app/internal/output"
	"unmask/canvas"
	"unmask/model/files/safefile"
	"unmask/model/files/textfile"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/level/export"
)

// pngSheet is the one format that canvas draws.
const pngSheet level.Format = "png"

// levelOutputFlags adds -o and --format, for writeLevels or writePack.
func levelOutputFlags(cmd *cobra.Command) {
	outputFlag(cmd)
	choiceFlag(cmd, new(level.Format), "format,f", "what to write, by default as the output file is named, or xsb", append(export.Formats(), pngSheet))
	figureSizeFlag(cmd)
	beforeRun(cmd, func() error { return checkLevelOutput(cmd) })
}

func checkLevelOutput(cmd *cobra.Command) error {
	_, misnamed := export.FormatFor(outputPath(cmd))
	switch format := outputFormat(cmd); {
	case misnamed != nil && format != pngSheet && !cmd.Flags().Changed("format"):
		return orFormatFlag(misnamed)
	case cmd.Flags().Changed("figure-size") && format != pngSheet && format != export.SVG:
		return fmt.Errorf("--figure-size is for a picture, png or svg, and the output is %s", format)
	case export.IsFolder(format) && outputPath(cmd) == "":
		return fmt.Errorf("%s is several files: give -o a folder, a .zip, or - for a zip on standard output", format)
	case fillsFolder(format, outputPath(cmd)):
		return nil // which is made if it is missing
	}
	return checkWritable(cmd)
}

// fillsFolder reports whether levels go to files of their own, and not to one file or a zip.
func fillsFolder(format level.Format, path string) bool {
	return export.IsFolder(format) && !isStandardOutput(path) && textfile.Ending(path) != "zip"
}

// outputFormat is that of --format, or else the one that -o suggests.
func outputFormat(cmd *cobra.Command) level.Format {
	suggested, _ := export.FormatFor(outputPath(cmd)) // checkLevelOutput refuses a wrong ending
	if textfile.Ending(outputPath(cmd)) == "png" {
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

// writeLevels writes the levels that produce adds, at once if the format allows. If it
// fails or is interrupted, those that it finished are kept, and replace no file.
func writeLevels(cmd *cobra.Command, format level.Format, produce func(add func(level.Level) error) error) error {
	if !slices.Contains(level.Formats(), format) {
		var p level.Pack
		failure := produce(func(l level.Level) error {
			p.Levels = append(p.Levels, l)
			return nil
		})
		return savePack(cmd, &p, cmp.Or(failure, cmd.Context().Err()))
	}
	return sayKept(cmd, "level", writeOutput(cmd, func(w io.Writer) error {
		out := level.NewWriter(w, format, level.Pack{})
		count := 0
		failure := produce(func(l level.Level) error {
			err := out.Write(l)
			if err == nil {
				count++
			}
			return err
		})
		return output.Finish(count, cmp.Or(failure, cmd.Context().Err()), out.Close)
	}))
}

// writePack writes a pack that was read. If levels were lost in reading, the rest are written as unfinished.
func writePack(cmd *cobra.Command, p *level.Pack) error {
	if err := cmd.Context().Err(); err != nil {
		return err
	}
	var failure error
	if all := len(p.Places()); all > len(p.Levels) {
		failure = fmt.Errorf("%d of %s could not be read", all-len(p.Levels), counted(all, "level"))
	}
	return savePack(cmd, p, failure)
}

// savePack takes the failure that left the pack unfinished, if one did.
func savePack(cmd *cobra.Command, p *level.Pack, failure error) (err error) {
	path := outputPath(cmd)
	format := outputFormat(cmd)
	n := len(p.Levels)
	switch {
	case n == 0 && failure != nil:
		return failure
	case !export.HoldsRatings(format), flagText(cmd, "rate") == "false":
	case n > export.MostRated && !cmd.Flags().Changed("rate"):
		say(cmd, "note: more than %d levels get no par or difficulty, unless by convert --rate", export.MostRated)
	default:
		progress := nowAndThen(cmd)
		p, err = export.Rate(cmd.Context(), format, p, func(done int) { progress("par and difficulty for %d of %d levels", done, n) })
		if err != nil && failure == nil { // what Ctrl-C left unfinished goes unrated
			return err
		}
	}
	if fillsFolder(format, path) {
		if failure != nil && export.Replaces(path, format, n) != "" {
			path = safefile.FreeName(path, "partial")
		}
		saved, err := export.Save(path, format, p)
		return cmp.Or(sumUp(cmd, err, "wrote %s", saved), failure)
	}
	return sayKept(cmd, "level", writeOutput(cmd, func(w io.Writer) error {
		return output.Finish(n, failure, func() error { return encodePack(cmd, w, format, p) })
	}))
}

// encodePack is export.Write, and also draws contact sheets at the stated size.
func encodePack(cmd *cobra.Command, w io.Writer, format level.Format, p *level.Pack) error {
	switch size := statedSize(cmd); format {
	case export.SVG:
		return export.WriteSheet(w, p, size.Width, size.Height)
	case pngSheet:
		var pictures []canvas.Captioned
		for i, l := range p.Levels {
			pictures = append(pictures, canvas.Captioned{Picture: canvas.Scene{Board: l.Board}, Caption: export.Caption(l, i)})
		}
		return canvas.WriteSheet(context.WithoutCancel(cmd.Context()), w, pictures, canvas.Page(size), canvas.Light)
	}
	return export.Write(w, format, p)
}

// sayKept says where unfinished levels went, and returns why they are unfinished.
func sayKept(cmd *cobra.Command, what string, err error) error {
	short, ok := errors.AsType[*output.Short](err)
	if !ok {
		return err
	}
	if short.Path != "" {
		say(cmd, "kept %s in %s", counted(short.Count, what), short.Path)
	}
	return short.Cause
}
