package arena

import (
	"os"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"unmask/app/internal/view"
	editview "unmask/app/internal/view/edit"
	packview "unmask/app/internal/view/pack"
	"unmask/app/internal/window"
	"unmask/app/internal/window/windowtest"
	"unmask/canvas"
	"unmask/model/arena/host"
	"unmask/model/sokoban"
	"unmask/model/sokoban/level"
)

var views = []window.Entry{
	windowtest.View("Pack", packview.New),
	windowtest.View("Edit", editview.New),
	windowtest.View("Arena", New),
}

func openArena(t *testing.T) (*windowtest.Harness, *View) {
	h := windowtest.Open(t, views...)
	v := window.Show[*View](h.Shell)
	h.Settle()
	return h, v
}

func TestArenaWatchALevel(t *testing.T) {
	h, v := openArena(t)
	h.Sees("Solved in")
	h.Sees("Its plan")
	h.Screenshot("arena")
	start := *v.stage.board.Picture().(canvas.Frame).Pixels
	h.Press(fyne.KeyPeriod)
	if *v.stage.board.Picture().(canvas.Frame).Pixels == start {
		t.Error("a step forward shows the same frame")
	}
	h.Press(fyne.KeyHome)
	h.Settle()
	h.Sees("1 box,")
	if _, err := os.Stat(host.DefaultPath()); err == nil {
		t.Error("looking at the view made a database")
	}
}

func TestArenaTriesTheEditorsLevel(t *testing.T) {
	h, _ := openArena(t)
	edit := func(rows string) {
		window.Show[view.Editor](h.Shell).EditLevel(level.Level{Title: "Mine", Board: sokoban.MustParse(rows)}, 0)
		window.Show[*View](h.Shell)
		h.Tap("Try the editor's level")
	}
	edit("######\n#@   #\n# $ .#\n#    #\n######")
	h.Settle()
	h.Sees("Mine")
	h.Sees("solvable in 3 steps")
	h.Sees("Solved in")
	h.Tap("Play every level")
	h.Settle()
	h.Sees("solved 1 of 1 level")

	edit("##########\n#@$     .#\n##########")
	if problem := h.SettleProblem(); !strings.Contains(problem, "8×8") {
		t.Errorf("a wide level gave %q", problem)
	}
}

func TestArenaLeaderboardAndReplay(t *testing.T) {
	h, v := openArena(t)
	h.Tap("Leaderboard")
	h.Settle()
	h.Sees("No scores yet")
	h.Set("Player", "Random")
	h.Set("Play the baselines too", false)
	h.Set("Levels", fromRound)
	h.Tap("Play every level") // before the levels have loaded
	h.Settle()
	h.Sees("random (local)")
	played := v.runs[v.watched][v.gallery.Selected()].Actions

	v.standings.list.Select(0)
	h.Settle()
	h.Sees("played by “random (local)”")
	if v.stage.run.Actions != played || len(v.chart.Shown.Series[0].Points) != 4 {
		t.Errorf("the replay has the moves %q, want %q, and a bar for each tier", v.stage.run.Actions, played)
	}
}

func TestArenaStopLeavesNoPartialScore(t *testing.T) {
	h, v := openArena(t)
	h.Tap("Play every level")
	h.Until("a level is played", func() bool { return len(v.chart.Shown.Series) > 0 })
	v.playing.Stop()
	h.Settle()
	if len(v.chart.Shown.Series) != 0 {
		t.Error("an unfinished game is charted")
	}
}

func TestArenaSplits(t *testing.T) {
	h, v := openArena(t)
	h.Set("Player", "Policy alone")
	h.Set("Play the baselines too", false)
	h.Set("Levels", "W: warm-up")
	h.Settle()
	h.Sees("Level W1")
	h.Sees("Solved in")
	h.Set("Model", "arena-small")
	h.Settle()
	h.Sees("cannot play 10-pixel tiles")

	h.Set("Per split", "5")
	h.Set("Levels", allSplits)
	h.Tap("Play every level")
	h.Settle()
	summary := v.summary.Text()
	if got := strings.Join(v.chart.Shown.X.Categories, ""); got != "WABCDE" || !strings.Contains(summary, "of 100") || !strings.Contains(summary, "W, C and E") {
		t.Errorf("the chart has %q, and the summary is %q", got, summary)
	}
}
