package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"unmask/model/sokoban/level"
)

// readPack reads a file argument that holds levels, and warns of those it cannot read.
func readPack(cmd *cobra.Command, path string) (*level.Pack, error) {
	in, err := openInput(cmd, path)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	if path == "-" {
		path = "standard input"
	}
	p, err := level.Read(in)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	const most = 20
	for _, problem := range p.Problems[:min(len(p.Problems), most)] {
		fmt.Fprintf(cmd.ErrOrStderr(), "warning: %s: %v\n", path, problem)
	}
	if more := len(p.Problems) - most; more > 0 {
		fmt.Fprintf(cmd.ErrOrStderr(), "warning: %s: and %d more problems\n", path, more)
	}
	return p, nil
}

// levelFormatFlag adds --format, and returns what gives the format for an output path.
func levelFormatFlag(cmd *cobra.Command) func(output string) level.Format {
	var format level.Format
	choiceFlag(cmd, &format, "format,f", "what to write, by default as the output file is named, or xsb", level.Formats())
	return func(output string) level.Format { return cmp.Or(format, level.FormatOf(output)) }
}
