package compare

import (
	"unmask/model/metrics"
	"unmask/model/modelfile"
)

// Cost is an amount of training.
type Cost struct{ Steps, Boards, CPUSeconds float64 }

// Spent is all the training of a model, that of the models it was fine-tuned from included.
func Spent(t *modelfile.Training) Cost {
	var c Cost
	for ; t != nil; t = t.From {
		c.Steps += float64(t.Steps)
		c.Boards += float64(t.Steps) * float64(t.Batch)
		c.CPUSeconds += t.CPUSeconds
	}
	return c
}

// Milestone is a score after some training.
type Milestone struct {
	Cost
	Score metrics.Estimate
}

// PaperRate is how many boards a second PyTorch trained the paper's network at
// on one AVX2 core. The paper used a GPU, so its CPU time is an estimate from this.
const PaperRate = 17

// PublishedProgress is the Sokoban paper's solvable share as training went on.
func PublishedProgress() []Milestone {
	const batch = 1536
	at := func(steps, solvable float64) Milestone {
		return Milestone{Cost{steps, steps * batch, steps * batch / PaperRate}, metrics.Exactly(solvable)}
	}
	return []Milestone{at(5000, .400), at(55_000, .655), at(105_000, .722), at(155_000, .721), at(205_000, .741), at(255_000, .773), at(292_000, .774)}
}
