package cli

import (
	"slices"
	"strings"
	"testing"
)

func TestCheckHasALineForEachFault(t *testing.T) {
	const levels = `{"title":"Sound","rows":["######","#@$ .#","######"],"solution":"RR"}
{"rows":["##
{"title":"Mirrored","rows":["#######","#. $@##","#######"]}
{"title":"Odd","rows":["######","#@$$.#","######"]}
{"title":"Wrong","rows":["#####","#@$.#","#####"],"games":[{"title":"Solution","moves":"uR"},{"title":"Snapshot","moves":"l"}]}
`
	got := run(t, levels, "check", "-")
	lines := strings.Split(strings.TrimSpace(got.stdout), "\n")
	want := []string{
		"line 2, level 2: unreadable",
		`line 3, level 3 "Mirrored": a duplicate of level 1 "Sound"`,
		`line 4, level 4 "Odd": malformed: 2 boxes but 1 goal`,
		`line 5, level 5 "Wrong": the saved solution does not solve it: move 1 is blocked`,
	}
	if strings.Count(got.stderr, "\n") != 1 {
		t.Errorf("faults are printed twice: %s", got.stderr)
	}
	if got.status != 1 || !slices.EqualFunc(lines, want, strings.HasPrefix) {
		t.Errorf("got %+v", got)
	}
	if got := run(t, levels, "check", "-", "--json"); !strings.Contains(got.stdout, `{"index":2,"title":"Mirrored","line":3,"fault":"duplicate",`) || got.status != 1 {
		t.Errorf("got %+v", got)
	}
	if got := run(t, onePush, "check", "-"); got.status != 0 || got.stdout != "" {
		t.Errorf("a sound file gave %+v", got)
	}
}
