//go:build !headless && cgo && linux

package app

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"

	"unmask/model"
)

// TestMain lets a test run the program in a process of its own.
func TestMain(m *testing.M) {
	if os.Getenv("UNMASK_TEST_MAIN") != "" {
		os.Exit(Main(nil))
	}
	os.Exit(m.Run())
}

func TestWithNoDisplayItSaysSoInOneLine(t *testing.T) {
	// The second names a display that cannot be reached.
	for _, display := range []string{"", "nonsense"} {
		cmd := exec.Command(os.Args[0])
		cmd.Env = []string{"UNMASK_TEST_MAIN=1", "LANG=C.UTF-8", "HOME=" + t.TempDir(), "XDG_RUNTIME_DIR=" + t.TempDir(), "DISPLAY=" + display}
		out, err := cmd.CombinedOutput()
		if err == nil || strings.Count(string(out), "\n") != 1 || !strings.Contains(string(out), "no display") {
			t.Errorf("DISPLAY=%q gave %v and:\n%s", display, err, out)
		}
	}
}

func TestPackageMetadataMatchesTheProgram(t *testing.T) {
	var file struct{ Details struct{ ID, Version string } }
	if _, err := toml.DecodeFile("../FyneApp.toml", &file); err != nil {
		t.Fatal(err)
	}
	if file.Details.ID != appID || file.Details.Version != model.Version {
		t.Errorf("FyneApp.toml has %+v, the program %s %s", file.Details, appID, model.Version)
	}
}
