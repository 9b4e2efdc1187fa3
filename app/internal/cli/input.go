package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"unmask/model/files/textfile"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/level/foreign"
)

// encodingFlag adds --encoding, for readInput.
func encodingFlag(cmd *cobra.Command) {
	cmd.Flags().String("encoding", "", "the input's encoding, a `NAME` such as windows-1251 or shift_jis (default UTF-8, or what XML declares)")
}

// readInput reads a text file, where "-" is standard input, and names it in errors.
func readInput[T any](cmd *cobra.Command, path string, read func(io.Reader) (T, error)) (v T, err error) {
	decoded := func(r io.Reader) (T, error) {
		return read(textfile.Input{Reader: r, Encoding: flagText(cmd, "encoding")})
	}
	if path != "-" {
		return textfile.ReadFile(path, path, decoded)
	}
	if v, err = decoded(cmd.InOrStdin()); err != nil {
		err = fmt.Errorf("%s: %w", inputName(path), err)
	}
	return v, err
}

func isFolder(path string) bool { return path != "-" && textfile.IsFolder(path) }

// inputName is how messages refer to a file argument.
func inputName(path string) string {
	if path == "-" {
		return "standard input"
	}
	return path
}

// sayNotices tells how an input was read.
func sayNotices(cmd *cobra.Command, path string, notices []textfile.Notice) {
	saySome(cmd, "note: "+inputName(path)+": ", "note", notices)
}

// levelInputFlags adds --encoding and --legend, to a command that reads levels or a corpus.
func levelInputFlags(cmd *cobra.Command) {
	encodingFlag(cmd)
	cmd.Flags().Var(checkedText("LEGEND", foreign.ParseLegend), "legend", "the input's tiles: a list such as wall=W,box=B,goal=T, or one of "+
		strings.Join(foreign.LegendNames(), ", ")+" (default: told from its contents)")
	completeWith(cmd, "legend", foreign.LegendNames())
}

func levelOptions(cmd *cobra.Command) level.Options {
	legend, _ := foreign.ParseLegend(flagText(cmd, "legend")) // the flag has checked it, and without one it is nil
	return level.Options{Encoding: flagText(cmd, "encoding"), Legend: legend}
}

// openPack reads a file or a folder of levels, and leaves the pack's Problems to its caller.
func openPack(cmd *cobra.Command, path string, options level.Options) (p *level.Pack, err error) {
	if path == "-" {
		p, err = readInput(cmd, path, options.Read)
	} else {
		p, err = options.Open(cmd.Context(), path)
	}
	if err == nil {
		sayNotices(cmd, path, p.Notices)
	}
	return p, err
}

// readPack also warns of the levels that it cannot read.
func readPack(cmd *cobra.Command, path string, options level.Options) (*level.Pack, error) {
	p, err := openPack(cmd, path, options)
	if err == nil {
		saySome(cmd, "warning: "+inputName(path)+": ", "problem", p.Problems)
	}
	return p, err
}

// runOnPack completes a command whose one argument holds levels.
func runOnPack(cmd *cobra.Command, run func(*level.Pack) error) *cobra.Command {
	levelInputFlags(cmd)
	cmd.Args = oneLevelFile
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		p, err := readPack(cmd, args[0], levelOptions(cmd))
		if err != nil {
			return err
		}
		return run(p)
	}
	return cmd
}
