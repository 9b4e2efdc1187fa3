package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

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
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *retime {
			if err := device.ForgetTimings(); err != nil {
				return err
			}
		}
		if *check {
			return checkDevices(cmd, *asJSON)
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
		if *asJSON {
			return json.NewEncoder(cmd.OutOrStdout()).Encode(map[string]any{
				"devices": infos, "in_use": dev.ID(), "reason": dev.Reason, "note": note,
			})
		}
		return printDevices(cmd.OutOrStdout(), infos, note, dev)
	}
	return cmd
}

func printDevices(w io.Writer, infos []device.Info, note string, inUse device.Device) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, info := range infos {
		mark, kind := " ", "CPU"
		if info.ID == inUse.ID() {
			mark = "*"
		}
		if info.GPU {
			kind = "GPU"
		}
		fmt.Fprintf(table, "%s %s\t%s\t%s\t%s\n", mark, info.ID, kind, info.Name, info.Detail)
	}
	fmt.Fprintf(table, "\n* %s\n", inUse.Reason)
	if !strings.Contains(inUse.Reason, note) {
		fmt.Fprintf(table, "No GPU can be used: %s.\n", note)
	}
	return table.Flush()
}

func checkDevices(cmd *cobra.Command, asJSON bool) error {
	name, _ := cmd.Flags().GetString("device")
	threads, _ := cmd.Flags().GetInt("threads")
	reports, err := device.Check(cmd.Context(), name, threads, func(r device.Report) {
		cmd.PrintErrf("Running %d checks on %s…\n", r.Checks, r.Name)
	})
	if err != nil {
		return err
	}
	var failed []string
	for _, r := range reports {
		if r.Passed < r.Checks {
			failed = append(failed, r.ID)
		}
		if err := printAs(cmd.OutOrStdout(), asJSON, r, reportText(r)); err != nil {
			return err
		}
	}
	if failed != nil {
		return fmt.Errorf("%s failed the check", strings.Join(failed, " and "))
	}
	return nil
}

func reportText(r device.Report) string {
	lines := append([]string{fmt.Sprintf("%s: %d of %d checks passed on %s", r.ID, r.Passed, r.Checks, r.Name)}, r.Failures...)
	if r.BuildLog != "" {
		lines = append(lines, "The compiler said:\n"+r.BuildLog)
	}
	return strings.Join(lines, "\n  ") + "\n"
}
