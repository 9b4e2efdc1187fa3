package cli

import (
	"errors"
	"io"
	"math"

	"github.com/spf13/cobra"

	"unmask/model/nn/modelfile"
	"unmask/model/nn/pytorch"
)

func weightsCommand() *cobra.Command {
	return group("weights", "Average models, or move the published networks to and from PyTorch", averageWeightsCommand(), exportWeightsCommand(), importWeightsCommand())
}

// writesWeights completes a command with an -o that has to be given: weights are not for a terminal.
func writesWeights(cmd *cobra.Command, help string, read func(args []string) (*modelfile.Model, error), write func(*modelfile.Model, io.Writer) error) *cobra.Command {
	cmd.Flags().StringP("output", "o", "", help)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if outputPath(cmd) == "" {
			return errors.New("name the file to write with -o")
		}
		m, err := read(args)
		if err != nil {
			return err
		}
		return writeOutput(cmd, func(w io.Writer) error { return write(m, w) })
	}
	return cmd
}

func averageWeightsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "average MODEL MODEL...",
		Short:   "Make a model from the mean of several, such as a run's checkpoints",
		Example: "  unmask weights average runs/a/checkpoints/* -o mean.safetensors",
		Args:    takes(2, math.MaxInt, "two or more model files or run folders"),
	}
	average := func(args []string) (*modelfile.Model, error) { return modelfile.Average(args[0], args[1:]...) }
	return writesWeights(cmd, "the model `FILE` to write", average, (*modelfile.Model).Encode)
}

func exportWeightsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "export MODEL",
		Short:   "Write a model as a state_dict",
		Example: "  unmask weights export runs/paper -o state.safetensors",
		Args:    takes(1, 1, "one model file or run folder"),
	}
	open := func(args []string) (*modelfile.Model, error) { return modelfile.Open(args[0], "") }
	return writesWeights(cmd, "the `FILE` to write", open, pytorch.Export)
}

func importWeightsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "import FILE",
		Short:   "Make a model from a state_dict",
		Example: "  unmask weights import state.safetensors --heads 8 -o mine.safetensors",
		Args:    takes(1, 1, "one safetensors file"),
	}
	var o pytorch.Options
	cmd.Flags().IntVar(&o.Heads, "heads", 0, "attention heads, which no shape tells (needed unless weights export wrote the file)")
	cmd.Flags().IntVar(&o.Boxes, "boxes", 0, "boxes on a Sokoban board, for the refined sampler (default: as exported, or 4)")
	return writesWeights(cmd, "the model `FILE` to write", func(args []string) (*modelfile.Model, error) {
		m, err := pytorch.Import(args[0], o)
		if err == nil {
			say(cmd, "%s, %d parameters: %s", m.Training.Preset, m.Parameters(), m.Config)
		}
		return m, err
	}, (*modelfile.Model).Encode)
}
