package lookalike

import (
	"testing"

	"unmask/model/sokoban"
)

func TestNearInAnyOrientationAndEitherWayRound(t *testing.T) {
	level := ShapeOf(sokoban.MustParse("########\n#@  #  #\n# $$  .#\n#  #  .#\n#     ##\n########"))
	for text, want := range map[string]bool{
		"########\n#   #  #\n# $ $@.#\n#  #$ .#\n#   . ##\n########":           true,  // another box
		"#########\n##@  #  #\n#  $$  .#\n##  #  .#\n##     ##\n#########":     true,  // a niche
		"########\n#@ #   #\n#.$ $# #\n# #  . #\n#   #  #\n########":           false, // another room
		"########\n#@  #  #\n# $$  .#\n#  #  .#\n#     ##\n#     ##\n########": false, // another row
	} {
		for s := range sokoban.Symmetries {
			other := ShapeOf(sokoban.MustParse(text).Transform(s))
			if level.Near(other) != want || other.Near(level) != want {
				t.Errorf("under symmetry %d, want %v for\n%s", s, want, text)
			}
		}
	}
}
