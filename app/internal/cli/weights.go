package cli

import (
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/spf13/cobra"

	"unmask/model/nn/modelfile"
	"unmask/model/nn/pytorch"
)

func weightsCommand() *cobra.Command {
	return group("weights", "Average models, or move the published networks to and from PyTorch", averageWeightsCommand(), exportWeightsCommand(), importWeightsCommand())
}

// weightsFileFlag adds an -o that has to be given: weights are not for a terminal.
func weightsFileFlag(cmd *cobra.Command, help string) *string {
	output := cmd.Flags().StringP("output", "o", "", help)
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if *output == "" {
			return errors.New("name the file to write with -o")
		}
		return nil
	}
	return output
}

func averageWeightsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "average MODEL MODEL...",
		Short:   "Make a model from the mean of several, such as a run's checkpoints",
		Example: "  unmask weights average runs/a/checkpoints/* -o mean.safetensors",
		Args:    takes(2, math.MaxInt, "two or more model files or run folders"),
	}
	output := weightsFileFlag(cmd, "the model `FILE` to write")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		m, err := modelfile.Average(args[0], args[1:]...)
		if err != nil {
			return err
		}
		return writeOutput(cmd, *output, m.Encode)
	}
	return cmd
}

func exportWeightsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "export MODEL",
		Short:   "Write a model as a state_dict",
		Example: "  unmask weights export runs/paper -o state.safetensors",
		Args:    takes(1, 1, "one model file or run folder"),
	}
	output := weightsFileFlag(cmd, "the `FILE` to write")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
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
		Example: "  unmask weights import state.safetensors --heads 8 -o mine.safetensors",
		Args:    takes(1, 1, "one safetensors file"),
	}
	var o pytorch.Options
	output := weightsFileFlag(cmd, "the model `FILE` to write")
	cmd.Flags().IntVar(&o.Heads, "heads", 0, "attention heads, which no shape tells (needed unless weights export wrote the file)")
	cmd.Flags().IntVar(&o.Boxes, "boxes", 0, "boxes on a Sokoban board, for the refined sampler (default: as exported, or 4)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		m, err := pytorch.Import(args[0], o)
		if err != nil {
			return err
		}
		fmt.Fprintf(cmd.ErrOrStderr(), "%s, %d parameters: %s\n", m.Training.Preset, m.Parameters(), m.Config)
		return writeOutput(cmd, *output, m.Encode)
	}
	return cmd
}
