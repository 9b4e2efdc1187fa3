package compare

import (
	"strings"

	"unmask/model/internal/graph"
	"unmask/model/internal/levelnet"
	"unmask/model/metrics"
	"unmask/model/modelfile"
	"unmask/model/nets"
)

// Cost is an amount of training.
type Cost struct {
	Steps, Boards, CPUSeconds float64
	// FLOPs is the arithmetic of the products. It is 0 except for Sokoban, where
	// every board costs the same.
	FLOPs float64
	// GPU says that another device did some of the work, which CPUSeconds leaves out.
	GPU bool
}

// Spent is all the training of a model, that of the models it was fine-tuned from included.
func Spent(m *modelfile.Model) Cost {
	var c Cost
	for t := &m.Training; t != nil; t = t.From {
		c.Steps += float64(t.Steps)
		c.Boards += float64(t.Steps) * float64(t.Batch)
		c.CPUSeconds += t.CPUSeconds
		c.GPU = c.GPU || t.Device != "" && !strings.HasPrefix(t.Device, "CPU (")
	}
	if net, err := levelnet.Open(m.Architecture); err == nil {
		c.FLOPs = c.Boards * boardFLOPs(net)
	}
	return c
}

// boardFLOPs is the cost of learning from a board: the forward pass, and twice that backward.
func boardFLOPs(net *levelnet.Net) float64 {
	b := graph.New()
	plan, err := b.Plan(net.Answers(b, 1)...)
	if err != nil {
		return 0
	}
	return 3 * plan.FLOPs()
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
	flops := boardFLOPs(&levelnet.Net{Layout: levelnet.Layout{Width: 10, Height: 10}, Paper: &nets.PublishedPaper})
	at := func(steps, solvable float64) Milestone {
		boards := steps * batch
		return Milestone{Cost{Steps: steps, Boards: boards, CPUSeconds: boards / PaperRate, FLOPs: boards * flops}, metrics.Exactly(solvable)}
	}
	return []Milestone{at(5000, .400), at(55_000, .655), at(105_000, .722), at(155_000, .721), at(205_000, .741), at(255_000, .773), at(292_000, .774)}
}
