package arena

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"unmask/app/internal/ui"
	"unmask/app/internal/window"
	"unmask/charts"
	"unmask/model/arena"
	"unmask/model/arena/agent"
	"unmask/model/arena/agent/trial"
	"unmask/model/arena/host"
	"unmask/model/files/table"
	"unmask/model/nn/modelfile"
)

// play is a job's work of letting players play a set.
func play(ctx context.Context, j *window.Job, model string, set arena.Set, players []trial.Kind, ended func(trial.Kind, trial.Run)) ([]trial.Report, error) {
	device, err := j.Device()
	if err != nil {
		return nil, err
	}
	a, err := agent.Open(model, device)
	if err != nil {
		return nil, err
	}
	defer a.Close()
	return trial.Trial{Agent: a, Ended: ended}.Play(ctx, set, players...)
}

// playOne has the watched player play a level, and then shows that.
func (v *View) playOne(index int, animate bool) {
	model, set, player := v.model.Name(), v.set[index:index+1], v.watched
	var run trial.Run
	v.trying = v.shell.Run("", func(ctx context.Context, j *window.Job) error {
		_, err := play(ctx, j, model, set, []trial.Kind{player}, func(_ trial.Kind, r trial.Run) { run = r })
		return err
	}, func(err error) {
		if err != nil {
			v.stage.outcome.Set("Not played", ui.Muted)
			return
		}
		run.Index = index
		v.keep(v.watched, run)
		v.gallery.Reload(len(v.set), index)
		v.showLevel(animate)
	})
}

// playAll plays the whole set. Games of the local round go on its leaderboard.
func (v *View) playAll() {
	v.loadFirst()
	v.playNext = v.loading.Running()
	if v.playNext {
		return
	}
	v.forget()
	players := []trial.Kind{v.kind()}
	if v.baselines {
		players = append(players, slices.DeleteFunc(trial.Kinds(), func(k trial.Kind) bool { return k == v.kind() })...)
	}
	set := v.set
	ranked := v.origin == fromRound
	path := v.standings.path
	model := v.model.Name()
	var reports []trial.Report
	v.playing = v.shell.Run("Playing the arena", func(ctx context.Context, j *window.Job) (err error) {
		reports, err = play(ctx, j, model, set, players, func(player trial.Kind, r trial.Run) {
			j.Post(func() { v.arrive(player, r) })
			j.Latest(func() { v.showProgress(players) })
			j.Progress(slices.Index(players, player)*len(set)+r.Index+1, len(players)*len(set), fmt.Sprintf("%s, level %d", player, r.Index+1))
		})
		for i := 0; i < len(reports) && ranked && err == nil; i++ {
			err = host.EnterLocal(path, reports[i].Name(modelfile.Label(model)), set, reports[i].Results)
		}
		return err
	}, func(err error) {
		v.showReports(reports) // only the games that were finished
		if _, played := v.runs[v.watched][v.gallery.Selected()]; !played {
			v.stage.outcome.Set("Not played", ui.Muted)
		}
		if err == nil {
			v.shell.Say("%s: solved %d of %s", playerNames[slices.Index(trial.Kinds(), players[0])], reports[0].Solved, ui.Plural(len(set), "level", "levels"))
		}
		if err == nil && ranked {
			v.tabs.Choose(1)
		}
	})
	v.showLevel(true)
}

// arrive takes in an episode of a game over the whole set.
func (v *View) arrive(player trial.Kind, run trial.Run) {
	v.keep(player, run)
	if player == v.watched && run.Index == v.gallery.Selected() {
		v.showLevel(true)
	}
}

// showProgress scores each player on the levels that it has played so far.
func (v *View) showProgress(players []trial.Kind) {
	var reports []trial.Report
	for _, player := range players {
		if runs := slices.Collect(maps.Values(v.runs[player])); len(runs) > 0 {
			reports = append(reports, trial.Tally(player, v.set[:len(runs)], runs))
		}
	}
	v.showReports(reports)
}

// showReports shows games over the whole set in the gallery, the chart and the summary.
func (v *View) showReports(reports []trial.Report) {
	v.gallery.Reload(len(v.set), v.gallery.Selected())
	chart := charts.Arena(v.set, reports)
	chart.Empty = "Press “Play every level”"
	chart.Settings = []table.Setting{{Name: "levels", Value: v.setName}}
	if !v.replaying() {
		chart.Settings = append(chart.Settings, table.Setting{Name: "model", Value: modelfile.Label(v.model.Name())})
	}
	v.chart.Set(chart)

	var r trial.Report
	if len(reports) > 0 {
		r = reports[0]
	}
	gap := " "
	words := []string{"The agent sees only the two pictures. It has learned what moves do, and plans by imagining them."}
	if r.Profile != nil {
		gap = "\n"
		words = []string{r.Profile.String()}
	}
	if r.Notice != "" {
		words = append(words, ui.Sentence(r.Notice)+".")
	} else if r.Parameters > 0 {
		words = append(words,
			fmt.Sprintf("It took %.1f ms and imagined %.0f moves for each step.", r.MeanMillis, r.MeanCalls),
			fmt.Sprintf("It has %s parameters, trained on %s transitions.", ui.Count(r.Parameters), ui.Count(r.Transitions)))
	}
	v.summary.SetText(strings.Join(words, gap))
}
