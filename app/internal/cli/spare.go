package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"unmask/model/arena"
	"unmask/model/files/textfile"
	"unmask/model/maze"
	"unmask/model/nn/modelfile"
	"unmask/model/sokoban/corpus"
	"unmask/model/train"
)

// inputFlags name something to read, in every command that has them.
var inputFlags = []string{"model", "from", "like", "data", "twin", "levels"}

// spareInputs is the check that runs before every command: -o may not be a file
// that the command reads, under any name.
//
// A command that writes its argument back gives unread, which says what that
// would lose. If nothing, the argument may be replaced.
func spareInputs(cmd *cobra.Command, args []string, unread func(io.Reader) error) error {
	path := outputPath(cmd)
	reveals := flagText(cmd, "reveals")
	for _, name := range inputFlags {
		switch input := flagInput(cmd, name); {
		case reads(cmd, input, reveals):
			return fmt.Errorf("--reveals %s would replace what --%s reads: write to another file", reveals, name)
		case reads(cmd, input, path):
			return fmt.Errorf("-o %s would replace what --%s reads: write to another file", path, name)
		}
	}
	if !slices.ContainsFunc(args, func(arg string) bool { return reads(cmd, arg, path) }) {
		return nil
	}
	if unread == nil || slices.ContainsFunc(args, isFolder) {
		return fmt.Errorf("-o %s would replace the input with the results: write to another file", path)
	}
	if _, err := readInput(cmd, path, func(r io.Reader) (any, error) { return nil, unread(r) }); err != nil {
		return fmt.Errorf("-o %s would replace the input and lose part of it (%w): write to another file", path, cmp.Or(errors.Unwrap(err), err))
	}
	return nil
}

// flagInput is the path that one of the inputFlags has a command read, if any.
func flagInput(cmd *cobra.Command, name string) string {
	value := flagText(cmd, name)
	switch {
	case name == "model" && slices.Contains(modelfile.Shipped(""), value):
		return ""
	case name == "data" && value == "" && cmd.Flag(name) != nil:
		value, _ = corpus.BoxobanPath()
	}
	return value
}

// reads reports whether the file at path is an input, or one of those that are read from its folder.
func reads(cmd *cobra.Command, input, path string) bool {
	output, missing := os.Stat(path)
	info, err := os.Stat(input)
	if stdin, ok := cmd.InOrStdin().(fs.File); ok && input == "-" {
		info, err = stdin.Stat()
	}
	switch {
	case path == "-", missing != nil, err != nil, !output.Mode().IsRegular():
		return false
	case !info.IsDir():
		return os.SameFile(info, output)
	case slices.ContainsFunc(train.Files(input), func(file string) bool { return reads(cmd, file, path) }):
		return true
	case !textfile.Holds(input, path):
		return false
	}
	_, notMazes := maze.ReadFile(path)
	_, notSet := arena.ReadSetFile(path)
	_, notLevels := levelOptions(cmd).Open(cmd.Context(), path)
	return notMazes == nil || notSet == nil || notLevels == nil || corpus.Takes(path)
}

// spareLevels is spareInputs for a command that writes its levels back.
func spareLevels(cmd *cobra.Command, args []string) error {
	return spareInputs(cmd, args, func(r io.Reader) error { return levelOptions(cmd).Unread(r, outputFormat(cmd)) })
}
