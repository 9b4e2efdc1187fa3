package window

import (
	"os"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"unmask/canvas"
	"unmask/model/arena/host"
	"unmask/model/sokoban"
	"unmask/model/sokoban/level"
)

func openArena(t *testing.T) (*harness, *arenaView) {
	h := newHarness(t)
	v := show[*arenaView](h.shell)
	h.settle()
	return h, v
}

func TestArenaWatchALevel(t *testing.T) {
	h, v := openArena(t)
	h.sees("Solved in")
	h.sees("Its plan")
	h.screenshot("arena")
	start := *v.stage.board.Picture().(canvas.Frame).Pixels
	h.press(fyne.KeyPeriod)
	if *v.stage.board.Picture().(canvas.Frame).Pixels == start {
		t.Error("a step forward shows the same frame")
	}
	h.press(fyne.KeyHome)
	h.settle()
	h.sees("1 box,")
	if _, err := os.Stat(host.DefaultPath()); err == nil {
		t.Error("looking at the view made a database")
	}
}

func TestArenaTriesTheEditorsLevel(t *testing.T) {
	h, _ := openArena(t)
	edit := func(rows string) {
		show[*editView](h.shell).load(level.Level{Title: "Mine", Board: sokoban.MustParse(rows)})
		show[*arenaView](h.shell)
		h.tap("Try the editor's level")
	}
	edit("######\n#@   #\n# $ .#\n#    #\n######")
	h.settle()
	h.sees("Mine")
	h.sees("solvable in 3 steps")
	h.sees("Solved in")
	h.tap("Play every level")
	h.settle()
	h.sees("solved 1 of 1 level")

	edit("##########\n#@$     .#\n##########")
	if problem := h.settleProblem(); !strings.Contains(problem, "8×8") {
		t.Errorf("a wide level gave %q", problem)
	}
}

func TestArenaLeaderboardAndReplay(t *testing.T) {
	h, v := openArena(t)
	h.tap("Leaderboard")
	h.settle()
	h.sees("No scores yet")
	h.set("Player", "Random")
	h.set("Play the baselines too", false)
	h.set("Levels", arenaFromRound)
	h.tap("Play every level") // before the levels have loaded
	h.settle()
	h.sees("random (local)")
	played := v.runs[v.watched][v.gallery.Selected()].Actions

	v.standings.list.Select(0)
	h.settle()
	h.sees("played by “random (local)”")
	if v.stage.run.Actions != played || len(v.chart.chart.Series[0].Points) != 4 {
		t.Errorf("the replay has the moves %q, want %q, and a bar for each tier", v.stage.run.Actions, played)
	}
}

func TestArenaStopLeavesNoPartialScore(t *testing.T) {
	h, v := openArena(t)
	h.tap("Play every level")
	h.until("a level is played", func() bool { return len(v.reports) > 0 })
	v.playing.stop()
	h.settle()
	if len(v.chart.chart.Series) != 0 {
		t.Error("an unfinished game is charted")
	}
}
