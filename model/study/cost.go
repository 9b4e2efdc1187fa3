package study

import (
	"strings"

	"unmask/model/nn/modelfile"
	"unmask/model/stats"
)

// Cost is an amount of training.
type Cost struct {
	Steps, Boards, CPUSeconds float64
	// FLOPs is the arithmetic of the products. It is 0 for a puzzle that does not count them.
	FLOPs float64
	// GPU says that another device did some of the work, which CPUSeconds leaves out.
	GPU bool
}

// spent is all of a training, that of the models it was fine-tuned from included.
func (p *Puzzle) spent(t *modelfile.Training, flopsPerBoard float64) (c Cost) {
	for ; t != nil; t = t.From {
		if t.Network != nil {
			flopsPerBoard = p.BoardFLOPs(*t.Network)
		}
		boards := float64(t.Steps) * float64(t.Batch)
		c.FLOPs += boards * flopsPerBoard
		c.Steps += float64(t.Steps)
		c.Boards += boards
		c.CPUSeconds += t.CPUSeconds
		c.GPU = c.GPU || t.Device != "" && !strings.HasPrefix(t.Device, "CPU (")
	}
	return c
}

// BoardFLOPs is the cost of learning from a board: the forward pass, and twice that backward.
func (p *Puzzle) BoardFLOPs(a modelfile.Architecture) float64 {
	if p == nil || p.ForwardFLOPs == nil {
		return 0
	}
	return 3 * p.ForwardFLOPs(a)
}

// Milestone is a score after some training.
type Milestone struct {
	Cost
	Score stats.Estimate
}
