package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// released is a module: a package's folder, then its declarations.
const released = `
internal/graph: type Size[T comparable] struct{ Rows T; spare int }; func (Size[T]) Halve() {}; func Hidden() {}
internal/stats: type Unused int
stats: type Share struct{ Count int }; func (Share) Value() {}
device: import ("m/internal/graph"; "m/stats"); func Open() (s graph.Size[int], n stats.Share) { return }; func List() {}
`

func module(t *testing.T, text string) string {
	t.Helper()
	dir := t.TempDir()
	files := map[string]string{"go.mod": "module m\ngo 1.26"}
	for line := range strings.Lines(strings.TrimSpace(text)) {
		folder, code, _ := strings.Cut(line, ":")
		files[folder+"/code.go"] = "package " + filepath.Base(folder) + "\n" + code
	}
	for path, code := range files {
		path = filepath.Join(dir, path)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(code), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestOnlyBreakingChangesFail(t *testing.T) {
	var data bytes.Buffer
	if err := write(&data, module(t, released)); err != nil {
		t.Fatal(err)
	}
	if bytes.Contains(data.Bytes(), []byte("code.go")) {
		t.Error("the export data names a file")
	}
	saved := filepath.Join(t.TempDir(), "released.api")
	if err := os.WriteFile(saved, data.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
	moveShare := []string{"internal/stats: type Unused int\nstats:", "stats: import \"m/internal/stats\"; type Share = stats.Share\ninternal/stats:"}
	for _, c := range []struct {
		name, complaint string
		edits           []string
	}{
		{"an internal type moves and is renamed", "", []string{"graph", "engine", "Size", "Batch", "Hidden", "Other", "spare", "left"}},
		{"a public type moves behind an alias", "", moveShare},
		{"a function goes", "device.List: removed", []string{"List", "list"}},
		{"a package moves", "stats.Share: removed", []string{"\nstats:", "\nnew/stats:", "m/stats", "m/new/stats"}},
		{"a renamed internal type loses a field", "Rows: removed", []string{"Size", "Batch", "Rows", "Cells"}},
		{"an internal type can no longer be compared", "comparable", []string{"spare int", "spare []int"}},
		{"a moved type loses a method", "Value: removed", append([]string{"Value", "Mean"}, moveShare...)},
	} {
		out, err := exec.Command("sh", "check.sh", saved, module(t, strings.NewReplacer(c.edits...).Replace(released))).CombinedOutput()
		if (err != nil) != (c.complaint != "") || !strings.Contains(string(out), c.complaint) {
			t.Errorf("%s: %v, want %q in\n%s", c.name, err, c.complaint, out)
		}
	}
}
