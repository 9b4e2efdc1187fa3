package agent_test

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"unmask/model/arena/agent"
	"unmask/model/arena/agent/internal/world"
	"unmask/model/nn/cpu"
	"unmask/model/nn/graph"
	"unmask/model/nn/modelfile"
)

// rulesIn lists the packages with Sokoban's rules or solver that a package depends on.
func rulesIn(t *testing.T, pkg string) []string {
	out, err := exec.Command("go", "list", "-deps", pkg).Output()
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(strings.Fields(string(out)), func(dep string) bool {
		knows := strings.HasPrefix(dep, "unmask/model/sokoban") || strings.HasPrefix(dep, "unmask/model/arena")
		return !knows || dep == "unmask/model/arena/pixel" || dep == pkg || strings.HasPrefix(dep, "unmask/model/arena/agent/internal/")
	})
}

func TestThePlayingPackageImportsNoRules(t *testing.T) {
	if found := rulesIn(t, "unmask/model/arena/agent"); len(found) > 0 {
		t.Errorf("package agent depends on %v", found)
	}
	if len(rulesIn(t, "unmask/model/arena/agent/training")) == 0 {
		t.Error("the check misses the rules in the package that labels training data")
	}
}

func TestTheParameterCountIsCheckedAtLoad(t *testing.T) {
	config := world.Config{Width: 16, Blocks: 1}
	params := config.Params()
	m := &modelfile.Model{Architecture: config.Architecture(), Tensors: graph.Initial(params, 1)}
	spare := world.MaxParameters + 1 - m.Parameters()
	m.Tensors = append(m.Tensors, graph.Tensor{Name: "spare", Shape: graph.Shape{Rows: 1, Cols: spare}, Data: make([]float32, spare)})
	path := filepath.Join(t.TempDir(), "big.safetensors")
	if err := m.Save(path); err != nil {
		t.Fatal(err)
	}
	if _, err := agent.Open(path, cpu.New(1)); err == nil || !strings.Contains(err.Error(), "20000001 parameters") {
		t.Errorf("got %v", err)
	}
}
