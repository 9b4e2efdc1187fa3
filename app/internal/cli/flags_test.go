package cli

import (
	"strings"
	"testing"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"unmask/model/diffusion"
)

func TestFlagsTakeWhatPeopleType(t *testing.T) {
	var width, height int
	for text, want := range map[string]string{"10": "10x10", "12X8": "12x8", "12 × 8": "12x8"} {
		if size := (boardSize{&width, &height}); size.Set(text) != nil || size.String() != want {
			t.Errorf("%q is %s", text, size)
		}
	}
	for text, want := range map[string]time.Duration{"90": 90 * time.Second, "0.5": time.Second / 2, "1h30m": 90 * time.Minute} {
		if d := new(time.Duration); secondsOrDuration(d).Set(text) != nil || *d != want {
			t.Errorf("%q is %s", text, d)
		}
	}
	if got := succeed(t, "#####\n#@$.#\n#####", "convert", "-", "--format", "JSONL"); !strings.HasPrefix(got, "{") {
		t.Errorf("got %s", got)
	}
}

// Whatever a flag accepts, it has to accept again as it prints it.
func FuzzFlags(f *testing.F) {
	for _, seed := range []string{"0", "10", "12x8", "x", "1e3", "NaN", "-1h2.5s", " Raster"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		cmd := new(cobra.Command)
		choiceFlag(cmd, new(string), "order", "", texts(diffusion.Orderings()))
		for _, flag := range []pflag.Value{boardSize{new(int), new(int)}, secondsOrDuration(new(time.Duration)), cmd.Flag("order").Value} {
			if flag.Set(text) != nil {
				continue
			}
			if printed := flag.String(); flag.Set(printed) != nil || flag.String() != printed {
				t.Errorf("%q became %q, and then %q", text, printed, flag)
			}
		}
	})
}
