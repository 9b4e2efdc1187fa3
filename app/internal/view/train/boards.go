package train

import (
	"cmp"

	"unmask/app/internal/ui"
	"unmask/model/train"
)

// evaluation is the index of the one in sight, or -1.
func (p *panel) evaluation() int {
	run := p.view.runs.shown()
	if p.pinnedDir != run.Dir {
		p.pinned = -1
		p.pinnedDir = run.Dir
	}
	if p.pinned >= 0 && p.pinned < len(run.Evals) {
		return p.pinned
	}
	if run.Result() >= 0 {
		return run.Result()
	}
	return len(run.Evals) - 1
}

// model is the file of the evaluation in sight, or the checkpoint before the first.
func (p *panel) model() string {
	if run := p.view.runs.shown(); run.Last.Step > 0 {
		return run.Model(p.evaluation())
	}
	return ""
}

func (p *panel) showBoards(run train.History) {
	i := p.evaluation()
	heading := "Boards"
	empty := "Boards from fixed seeds appear here at each evaluation."
	var samples []train.Sample
	if i >= 0 {
		heading = "Boards at step " + ui.Count(run.Evals[i].Step)
		empty = "This preset shows no boards."
		samples = run.Evals[i].Eval.Samples
		if run.Model(i) == "" {
			heading += " (model not kept)"
		} else if i == run.Result() && len(run.Evals) > 1 {
			heading += " (the result)"
		} else if i == run.Best() && len(run.Evals) > 1 {
			heading += " (best score)"
		}
	}
	p.heading.SetText(heading)
	p.empty.SetText(empty)
	ui.Show(len(samples) == 0, p.empty)
	p.slider.Max = float64(max(len(run.Evals)-1, 1))
	p.slider.Value = float64(max(i, 0))
	p.slider.Refresh()
	ui.Show(len(run.Evals) > 1, p.slider)
	verb, _ := p.view.use()
	p.use.SetText(cmp.Or(verb, "Generate"))
	ui.Enable(p.view.canUse(), p.use)
	ui.Enable(p.model() != "", p.tune)
	ui.Enable(p.view.canCompare(), p.compare)
	for k, board := range p.boards {
		var sample train.Sample
		if k < len(samples) {
			sample = samples[k]
		}
		board.Set(run.Puzzle, sample, ui.Muted)
	}
}
