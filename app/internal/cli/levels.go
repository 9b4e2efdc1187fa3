package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"unmask/model/files/textfile"
	"unmask/model/sokoban/corpus"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/level/foreign"
)

// readPack reads an argument that holds levels, a file or a folder, and warns of those it cannot read.
func readPack(cmd *cobra.Command, path string) (*level.Pack, error) {
	options := levelOptions(cmd)
	options.Sketch = path == flagText(cmd, "from")
	p, err := readPackBy(cmd, options, path)
	if err == nil {
		printSome(cmd, "warning: "+inputName(path)+": ", "problem", p.Problems)
	}
	return p, err
}

// readPackBy leaves the pack's Problems to its caller.
func readPackBy(cmd *cobra.Command, options level.Options, path string) (p *level.Pack, err error) {
	if path == "-" {
		p, err = readInput(cmd, path, options.Read)
	} else {
		p, err = options.Open(cmd.Context(), path)
	}
	if err == nil {
		printSome(cmd, "note: "+inputName(path)+": ", "note", p.Notices)
	}
	return p, err
}

// printSome prints the first few of a kind of message.
func printSome[T any](cmd *cobra.Command, prefix, kind string, messages []T) {
	const most = 20
	for _, message := range messages[:min(len(messages), most)] {
		fmt.Fprintln(cmd.ErrOrStderr(), textfile.Printable(prefix+fmt.Sprint(message)))
	}
	if more := len(messages) - most; more > 0 {
		fmt.Fprintf(cmd.ErrOrStderr(), "%sand %s\n", prefix, counted(more, "more "+kind))
	}
}

func levelOptions(cmd *cobra.Command) level.Options {
	options := level.Options{Encoding: flagText(cmd, "encoding")}
	if flag := cmd.Flag("legend"); flag != nil {
		options.Legend = *flag.Value.(parsedValue[*foreign.Legend]).value
	}
	return options
}

// addReadingFlags gives --legend and --encoding to every command that reads levels or a corpus:
// those of the root's own that read any file, and data info.
func addReadingFlags(root *cobra.Command) {
	info, _, _ := root.Find([]string{"data", "info"})
	for _, cmd := range append([]*cobra.Command{info}, root.Commands()...) {
		hasEncoding := cmd.Flags().Lookup("encoding") != nil
		if !hasEncoding && cmd.Flags().Lookup("data") == nil && cmd != info {
			continue
		}
		if !hasEncoding {
			encodingFlag(cmd)
		}
		cmd.Flags().Var(parsed(new(*foreign.Legend), "LEGEND", foreign.ParseLegend), "legend", "the input's tiles: a list such as wall=W,box=B,goal=T, or one of "+
			strings.Join(foreign.LegendNames(), ", ")+" (default: told from its contents)")
		completeWith(cmd, "legend", foreign.LegendNames())
		run := cmd.RunE
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			cmd.SetContext(corpus.WithReading(textfile.WithEncoding(cmd.Context(), flagText(cmd, "encoding")), levelOptions(cmd)))
			return run(cmd, args)
		}
	}
}
