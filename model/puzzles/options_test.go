package puzzles

import "testing"

func TestEveryOptionOfEveryPresetIsExplained(t *testing.T) {
	for _, p := range Presets() {
		if got, want := len(p.Describe()), len(p.Settings().Options); got != want {
			t.Errorf("%s describes %d options, and has %d", p.Name, got, want)
		}
		for _, o := range p.Describe() {
			if o.Help == "" {
				t.Errorf("nothing explains %s of %s", o.Key, p.Name)
			}
		}
	}
}
