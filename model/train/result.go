package train

import (
	"os"
	"path/filepath"
	"slices"

	"unmask/model/nn/modelfile"
)

// rank orders evaluations: by score, then by loss.
type rank struct {
	Score float64 `json:"score"`
	Loss  float64 `json:"loss"`
}

func (r rank) beats(other *rank) bool {
	return other == nil || r.Score > other.Score || r.Score == other.Score && r.Loss < other.Loss
}

// result is the evaluation that has done best on held-out data. The run ends with its weights.
type result struct {
	rank
	Spent     Budget  `json:"spent"`
	TrainLoss float64 `json:"train_loss"` // the mean over the steps that led up to it
	// Overfit counts the evaluations in a row, since this one, that show overfitting.
	Overfit int `json:"overfit"`
}

const (
	// clearlyHigher is the factor by which a held-out loss must rise to be more than a wobble.
	clearlyHigher = 1.03
	// grace keeps frequent evaluations from ending a run just after its best step.
	grace = 1.5
)

// judge makes an evaluation the run's result if it is the best so far. Otherwise it looks for
// overfitting: clearly worse on held-out data, yet better on the training data. A high learning
// rate makes both worse for a while, and that is no reason to stop.
func (r *run) judge(e Evaluation, m *modelfile.Model) {
	now := result{
		rank:      rank{Loss: e.Loss},
		Spent:     r.at.Spent,
		TrainLoss: r.at.LossSum / float64(r.at.Spent.Steps-r.at.EvalStep),
	}
	r.at.LossSum = 0
	if r.Preset.ByScore {
		now.Score = e.Score.Value
	}
	best := r.at.Result
	if best == nil || now.beats(&best.rank) {
		r.at.Result = &now
		r.resultWeights = m.Tensors
		return
	}
	worse := e.Loss > clearlyHigher*best.Loss
	if r.Preset.ByScore {
		worse = e.Score.High < best.Score
	}
	if worse && now.TrainLoss < best.TrainLoss {
		best.Overfit++
	} else {
		best.Overfit = 0
	}
}

// overfits reports whether the run should end before its budget does.
func (r *run) overfits() bool {
	best := r.at.Result
	if best == nil || r.Settings.Patience == 0 {
		return false
	}
	return best.Overfit >= r.Settings.Patience && float64(r.at.EvalStep) >= grace*float64(best.Spent.Steps)
}

// keep stores evaluated weights among the kept checkpoints, and as the best if
// they are.
func (r *run) keep(e Evaluation, m *modelfile.Model) error {
	if rank := (rank{e.Score.Value, e.Loss}); rank.beats(r.at.Best) {
		if err := m.Save(filepath.Join(r.Dir, bestFile)); err != nil {
			return err
		}
		r.at.Best = &rank
	}
	if r.Settings.Keep == 0 {
		return nil
	}
	if err := os.MkdirAll(filepath.Join(r.Dir, keptFolder), 0o777); err != nil {
		return err
	}
	if err := m.Save(keptPath(r.Dir, r.at.Spent.Steps)); err != nil {
		return err
	}
	// Any later ones were left by steps that a crash undid.
	steps := keptSteps(r.Dir)
	newest := slices.Index(steps, r.at.Spent.Steps)
	for i, step := range steps {
		if i > newest || i <= newest-r.Settings.Keep {
			_ = os.Remove(keptPath(r.Dir, step)) // a reader may hold it; the next evaluation tries again
		}
	}
	return nil
}
