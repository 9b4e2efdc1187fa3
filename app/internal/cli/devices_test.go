package cli

import (
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"testing"

	"unmask/model/nn/device"
)

func TestDevicesSaysWhichIsInUse(t *testing.T) {
	if got := succeed(t, "", "devices", "--device", "cpu", "--threads", "3"); !strings.HasPrefix(got, "* cpu") || !strings.Contains(got, "3 threads") {
		t.Errorf("printed %q", got)
	}
	var listing struct {
		Devices []device.Info
		InUse   string `json:"in_use"`
		Reason  string
	}
	if err := json.Unmarshal([]byte(succeed(t, "", "devices", "--json")), &listing); err != nil {
		t.Fatal(err)
	}
	for _, d := range listing.Devices {
		if d.ID == listing.InUse && (d.GPU || d.ID == "cpu") && listing.Reason != "" {
			return
		}
	}
	t.Errorf("auto took neither a GPU nor the built-in CPU: %+v", listing)
}

func TestDevicesSaysOnceWhyThereIsNoGPU(t *testing.T) {
	if os.Getenv("UNMASK_OPENCL") != "off" { // a process looks for drivers only once
		again := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		again.Env = append(os.Environ(), "UNMASK_OPENCL=off")
		if out, err := again.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		return
	}
	_, note := device.List(t.Context())
	for _, name := range []string{"auto", "cpu", "opencl"} {
		if got := succeed(t, "", "devices", "--device", name); note == "" || strings.Count(got, note) != 1 {
			t.Errorf("with %s it printed %q", name, got)
		}
	}
}

func TestDevicesRefusesAnUnknownName(t *testing.T) {
	refuse(t, `unknown device "cuda"`, "", "devices", "--device", "cuda")
	refuse(t, `unknown device "cuda"`, "", "devices", "--check", "--device", "cuda")
}

func TestDevicesChecksTheCPU(t *testing.T) {
	var report device.Report
	if err := json.Unmarshal([]byte(succeed(t, "", "devices", "--check", "--device", "cpu", "--json")), &report); err != nil {
		t.Fatal(err)
	}
	if report.ID != "cpu" || report.Checks < 100 || report.Passed != report.Checks {
		t.Errorf("got %+v", report)
	}
}
