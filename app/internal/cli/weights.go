package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"unmask/model/modelfile"
	"unmask/model/pytorch"
)

func weightsCommand() *cobra.Command {
	return group("weights", "Move the weights of sokoban-paper and maze-dit to and from PyTorch", exportWeightsCommand(), importWeightsCommand())
}

var errNoWeightsFile = errors.New("name the file to write with -o")

func exportWeightsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "export MODEL",
		Short:   "Write a model as a state_dict",
		Example: "  unmask weights export runs/paper -o state.safetensors",
		Args:    takes(1, 1, "one model file or run folder"),
	}
	output := cmd.Flags().StringP("output", "o", "", "the `FILE` to write")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *output == "" {
			return errNoWeightsFile
		}
		m, err := modelfile.Open(args[0], "")
		if err != nil {
			return err
		}
		return writeOutput(cmd, *output, func(w io.Writer) error { return pytorch.Export(w, m) })
	}
	return cmd
}

func importWeightsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "import FILE",
		Short:   "Make a model from a state_dict",
		Example: "  unmask weights import state.safetensors -o mine.safetensors",
		Args:    takes(1, 1, "one safetensors file"),
	}
	var o pytorch.Options
	output := cmd.Flags().StringP("output", "o", "", "the model `FILE` to write")
	cmd.Flags().IntVar(&o.Heads, "heads", 0, "attention heads, which no shape tells (default: as exported, or as published)")
	cmd.Flags().IntVar(&o.Boxes, "boxes", 0, "boxes on a Sokoban board, for the refined sampler (default: as exported, or 4)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *output == "" {
			return errNoWeightsFile
		}
		m, err := pytorch.Import(args[0], o)
		if err != nil {
			return err
		}
		fmt.Fprintf(cmd.ErrOrStderr(), "%s, %d parameters: %s\n", m.Training.Preset, m.Parameters(), m.Config)
		return writeOutput(cmd, *output, m.Encode)
	}
	return cmd
}
