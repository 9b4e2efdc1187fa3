package train

import (
	"fmt"
	"reflect"
	"testing"
)

func TestDifferencesAreOnlyWhatDiffers(t *testing.T) {
	a, b := Manifest{Settings: toyJob(t, "").Settings}, Manifest{Settings: toyJob(t, "").Settings}
	b.Settings.Rate, b.Settings.Precision, b.Settings.Options["newer"] = 0.5, BFloat16, []byte("1")
	must(t, b.Settings.Options.Set("width=8"))
	want := [][]string{{"width 16", "lr 0.02", "precision float32"}, {"width 8", "lr 0.5", "precision bf16"}}
	if got := Differences(a, b); !reflect.DeepEqual(got, want) || Differences(a, a)[1] != nil {
		t.Errorf("the runs differ in %q", got)
	}
}

func TestAHistoryHasEachStepsRateNormAndTime(t *testing.T) {
	var h History
	for _, r := range []Record{{Step: 1, Seconds: 1, Rate: 0.1, Norm: 5}, {Step: 1, Seconds: 9, Eval: &Evaluation{}}, {Step: 2, Seconds: 11, Rate: 0.2, Norm: 4}} {
		h.add(r)
	}
	if got := fmt.Sprint(h.Points); got != "[{1 0 0.1 5 1 NaN} {2 0 0.2 4 2 NaN}]" {
		t.Errorf("rates, norms and durations are %v", got)
	}
}
