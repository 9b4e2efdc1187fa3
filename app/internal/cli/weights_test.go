package cli

import (
	"regexp"
	"strings"
	"testing"
)

func TestAModelDrawsTheSameAfterATripThroughPyTorchsNames(t *testing.T) {
	trained(t, tinyRun(t, "run")...)
	succeed(t, "", strings.Fields("weights export run -o state.safetensors")...)
	succeed(t, "", strings.Fields("weights import state.safetensors -o back.safetensors")...)
	boards := func(model string) string {
		levels := succeed(t, "", strings.Fields("generate -n 3 --raw --format jsonl --device cpu --model "+model)...)
		return strings.Join(regexp.MustCompile(`"rows":\[.*?\]`).FindAllString(levels, -1), "\n")
	}
	if before, after := boards("run"), boards("back.safetensors"); before != after || before == "" {
		t.Errorf("%s\nbecame\n%s", before, after)
	}
	for cause, line := range map[string]string{
		"only those of sokoban-paper": "export sokoban-small -o x", "would replace": "export run -o run/model.safetensors",
		"Unmask model already": "import back.safetensors -o x", "not a safetensors": "import levels.txt -o x", "with -o": "export run",
	} {
		refuse(t, cause, "", strings.Fields("weights "+line)...)
	}
}
