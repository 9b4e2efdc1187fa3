package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestGeneratedLevelsSolveInEveryFormat(t *testing.T) {
	for _, format := range []string{"xsb", "boxoban", "sok", "slc", "jsonl"} {
		levels := succeed(t, "", "generate", "-n", "2", "--sampler", "plain", "--steps", "16", "--device", "cpu", "--format", format)
		if got := succeed(t, levels, "solve", "-", "--json"); strings.Count(got, `"status":"solved"`) != 2 {
			t.Errorf("%s: %s", format, got)
		}
	}
}

func TestStartSplitsAJob(t *testing.T) {
	part := func(start, n string) string {
		return succeed(t, "", "generate", "--raw", "--sampler", "plain", "--steps", "8", "--device", "cpu", "--seed", "5", "-f", "jsonl", "--start", start, "-n", n)
	}
	if whole := part("0", "5"); whole != part("0", "2")+part("2", "3") || strings.Count(whole, "\n") != 5 {
		t.Errorf("the parts differ from\n%s", whole)
	}
}

func TestGenerateFromASketch(t *testing.T) {
	sketch := "\ufeff########\r\n#@?????#\r\n" + strings.Repeat("#??????#\r\n", 5) + "########"
	var got struct{ Rows []string }
	if err := json.Unmarshal([]byte(succeed(t, sketch, "generate", "--from", "-", "-n", "1", "--device", "cpu", "-f", "jsonl")), &got); err != nil {
		t.Fatal(err)
	}
	if len(got.Rows) != 8 || !strings.HasPrefix(got.Rows[1], "#@") || strings.Contains(strings.Join(got.Rows, ""), "?") {
		t.Error(got.Rows)
	}
}

func TestAFailedGenerateKeepsTheOldFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pack.xsb")
	if err := os.WriteFile(path, []byte("mine"), 0o644); err != nil {
		t.Fatal(err)
	}
	refuse(t, "range", "", "generate", "-n", "1", "--device", "cpu", "--min-pushes", "900", "--attempts", "1", "-o", path)
	refuse(t, "spiral", "", "generate", "--order", "spiral", "-o", path)
	refuse(t, "-3", "", "generate", "-n", "-3", "--device", "cpu", "-o", path)
	if data, _ := os.ReadFile(path); string(data) != "mine" {
		t.Errorf("the file now holds %q", data)
	}
}
