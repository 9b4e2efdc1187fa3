package style

import (
	"testing"

	"unmask/model/sokoban"
)

func TestOf(t *testing.T) {
	for rows, want := range map[string]Style{
		"#######\n#@ $  #\n# .#. #\n#  $  #\n#######":          {Mirror, Apart, Roomy},
		"#######\n#@$..##\n##..$ #\n#######":                   {HalfTurn, Together, Tight},
		"#######\n#@    #\n# $$$ #\n#     #\n#.. . #\n#######": {NoSymmetry, "", Roomy},
	} {
		if got := Of(sokoban.MustParse(rows)); got != want {
			t.Errorf("got %+v, want %+v:\n%s", got, want, rows)
		}
	}
}
