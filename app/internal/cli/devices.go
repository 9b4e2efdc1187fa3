package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"unmask/model/nn/device"
)

func devicesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "devices",
		Short: "List the CPU and GPUs, and say which is used and why",
		Long: `List the CPU and the OpenCL devices, and say which one --device picks and why.

With --check, compare every operation and a short training run with the reference
implementation: on every device, or on those that --device names.

UNMASK_OPENCL=off in the environment turns OpenCL off, for every command and the window.`,
		Args: cobra.NoArgs,
	}
	open := deviceFlags(cmd)
	check := cmd.Flags().Bool("check", false, "test the devices' results")
	retime := cmd.Flags().Bool("retime", false, "forget the timings by which auto chooses, and take new ones")
	jsonFlag(cmd, "print JSON")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *retime {
			if err := device.ForgetTimings(); err != nil {
				return err
			}
		}
		if *check {
			return checkDevices(cmd)
		}
		dev, err := open()
		if err != nil {
			return err
		}
		infos, note := device.List(cmd.Context())
		if err := cmd.Context().Err(); err != nil {
			return err
		}
		if dev.ID() == "cpu" {
			infos[0].Name = dev.Name() // with the chosen threads
		}
		listing := map[string]any{"devices": infos, "in_use": dev.ID(), "reason": dev.Reason, "note": note}
		text := devicesText(infos, dev)
		if note != "" && strings.EqualFold(flagText(cmd, "device"), "cpu") { // for any other choice, the note is the Reason
			text += "No GPU can be used: " + note + ".\n"
		}
		return printResult(cmd, listing, text)
	}
	return cmd
}

func devicesText(infos []device.Info, inUse device.Device) string {
	var rows [][]string
	for _, info := range infos {
		row := []string{"  " + info.ID, "CPU", info.Name, info.Detail}
		if info.ID == inUse.ID() {
			row[0] = "* " + info.ID
		}
		if info.GPU {
			row[1] = "GPU"
		}
		rows = append(rows, row)
	}
	return columns(2, rows) + "\n* " + inUse.Reason + "\n"
}

func checkDevices(cmd *cobra.Command) error {
	threads, _ := cmd.Flags().GetInt("threads")
	reports, err := device.Check(cmd.Context(), flagText(cmd, "device"), threads, func(r device.Report) {
		say(cmd, "Running %d checks on %s…", r.Checks, r.Name)
	})
	if err != nil {
		return err
	}
	var text string
	var failed []string
	for _, r := range reports {
		lines := append([]string{fmt.Sprintf("%s: %d of %d checks passed on %s", r.ID, r.Passed, r.Checks, r.Name)}, r.Failures...)
		if r.BuildLog != "" {
			lines = append(lines, "The compiler said:\n"+r.BuildLog)
		}
		text += strings.Join(lines, "\n  ") + "\n"
		if r.Passed < r.Checks {
			failed = append(failed, r.ID)
		}
	}
	if err := printResults(cmd, reports, text); err != nil || failed == nil {
		return err
	}
	return fmt.Errorf("%s failed the check", strings.Join(failed, " and "))
}
