package cli

import (
	"github.com/spf13/cobra"

	"unmask/model/compute"
)

// deviceFlags adds --device and --threads, and returns what opens the choice.
func deviceFlags(cmd *cobra.Command) func() (compute.Device, error) {
	name := cmd.Flags().String("device", "auto", "where to compute: auto, cpu or opencl[:N]")
	threads := cmd.Flags().Int("threads", 0, "CPU threads to use (default: all cores)")
	return func() (compute.Device, error) {
		device, err := compute.Open(*name, *threads)
		return device.Notifying(func(message string) { cmd.PrintErrln(message) }), err
	}
}
