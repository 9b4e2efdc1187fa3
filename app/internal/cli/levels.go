package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"unmask/model/sokoban/level"
)

// readPack reads a file argument that holds levels, and warns of those it cannot read.
func readPack(cmd *cobra.Command, path string) (*level.Pack, error) {
	p, err := readInput(cmd, path, level.Read)
	if err != nil {
		return nil, err
	}
	path = inputName(path)
	const most = 20
	for _, problem := range p.Problems[:min(len(p.Problems), most)] {
		fmt.Fprintf(cmd.ErrOrStderr(), "warning: %s: %v\n", path, problem)
	}
	if more := len(p.Problems) - most; more > 0 {
		fmt.Fprintf(cmd.ErrOrStderr(), "warning: %s: and %s\n", path, counted(more, "more problem"))
	}
	return p, nil
}

// levelOutputFlags adds -o and --format, which are settled before the command runs.
func levelOutputFlags(cmd *cobra.Command) (*string, *level.Format) {
	output, format := outputFlag(cmd), new(level.Format)
	choiceFlag(cmd, format, "format,f", "what to write, by default as the output file is named, or xsb", level.Formats())
	cmd.PreRunE = func(*cobra.Command, []string) (err error) {
		if *format == "" {
			*format, err = level.FormatFor(*output)
		}
		return orFormatFlag(err)
	}
	return output, format
}

// orFormatFlag adds the way round a refused ending.
func orFormatFlag(err error) error {
	if err != nil {
		err = fmt.Errorf("%w; to keep the name, choose one with --format", err)
	}
	return err
}
