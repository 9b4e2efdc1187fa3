package boxoban

import (
	"unmask/model/nn/modelfile"
	"unmask/model/nn/nets"
	"unmask/model/sokoban/generate/boxoban/internal/network"
)

// SizeOf is the size of the boards that an architecture draws.
func SizeOf(a modelfile.Architecture) (width, height int, err error) {
	net, err := network.Open(a)
	if err != nil {
		return 0, 0, err
	}
	return net.Width, net.Height, nil
}

// ForwardFLOPs is the arithmetic of one call of a network on one board. It is 0
// for an architecture that is not a Sokoban generator's.
func ForwardFLOPs(a modelfile.Architecture) float64 {
	net, err := network.Open(a)
	if err != nil {
		return 0
	}
	plan, err := net.Inference(1).Plan()
	if err != nil {
		return 0
	}
	return plan.FLOPs()
}

// Published is the architecture of the paper's network, on Boxoban's boards.
func Published() modelfile.Architecture {
	boxoban := network.Layout{Width: 10, Height: 10, MinBoxes: 4, MaxBoxes: 4}
	return (&network.Net{Layout: boxoban, Paper: &nets.PublishedPaper}).Architecture()
}
