package cli

import (
	"encoding/json"
	"os"
	"regexp"
	"strconv"
	"testing"
)

func TestTheShippedGeneratorIsAsSolvableAsItsPageSays(t *testing.T) {
	page, err := os.ReadFile("../../../docs/sokoban-model.md")
	if err != nil {
		t.Fatal(err)
	}
	const figure = ` \**([\d.]+)%[^|]*\|`
	row := regexp.MustCompile(`\| refined \| fast \| plain \|.*\n.*\n\| solvable \|` + figure + figure + figure).FindSubmatch(page)
	if row == nil {
		t.Fatal("the page has no table of refined, fast and plain sampling that starts with their solvable shares")
	}
	for i, sampler := range []string{"refined", "fast", "plain"} {
		claim, err := strconv.ParseFloat(string(row[i+1]), 64)
		if err != nil {
			t.Fatal(err)
		}
		var got struct {
			Interval [2]float64 `json:"solvable_interval"`
		}
		report := succeed(t, "", "eval", "-n", "64", "--sampler", sampler, "--no-repair", "--device", "cpu", "--json")
		if err := json.Unmarshal([]byte(report), &got); err != nil {
			t.Fatal(err)
		}
		low, high := 100*got.Interval[0], 100*got.Interval[1]
		t.Logf("%s: the page says %.1f%%, and a sample %.1f–%.1f%%", sampler, claim, low, high)
		if claim < low || claim > high {
			t.Fail()
		}
	}
}
