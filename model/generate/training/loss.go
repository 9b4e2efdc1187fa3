package training

import (
	"context"

	"unmask/model/generate/internal/network"
	"unmask/model/internal/engine/graph"
	"unmask/model/sokoban"
	"unmask/model/train"
)

// example is a position, and what the network should say of it. The loss is
// weight × the sum of the cross-entropies of whichever answers it has.
type example struct {
	network.Position
	weight float32

	tiles []sokoban.Tile // the whole grid, for its masked cells
	spots []network.Spot // where the lifted pieces were
}

// lossProgram computes the loss of a batch, a few boards to a run.
type lossProgram struct {
	net     *network.Net
	program graph.Program
	boards  int
	seeded  bool // its first input is dropout's seed
}

// lossParts name the terms of the gated network's loss, the early heads' aside.
var lossParts = []string{"tile_loss", "piece_loss"}

// earlyWeight is the share of the loss given to the early heads.
const earlyWeight = 0.25

// buildLoss declares the network's inputs, then those of the targets.
func buildLoss(b *graph.Builder, net *network.Net, boards int, drop graph.Drop) (loss graph.Value, parts []graph.Value) {
	cells := net.Cells()
	cost := func(logits, targets graph.Value) graph.Value { return b.Sum(b.CrossEntropy(logits, targets)) }
	if net.Paper != nil {
		logits := net.BuildPaper(b, boards, drop)
		return cost(logits, b.Input(boards*cells, network.NumTiles)), nil
	}
	out := net.BuildGated(b, boards)
	tiles := b.Input(boards*cells, network.NumTiles)
	spots := b.Input(boards*int(network.NumPieces), cells)
	parts = []graph.Value{cost(out.Last.Tiles, tiles), cost(b.Transpose(out.Last.Pieces, cells), spots)}
	loss = b.Affine(b.Add(cost(out.Early.Tiles, tiles), cost(b.Transpose(out.Early.Pieces, cells), spots)), earlyWeight, 0)
	for _, part := range parts {
		loss = b.Add(loss, part)
	}
	return loss, parts
}

func compileLoss(net *network.Net, session graph.Session, boards int, learn bool, dropout float32) (*lossProgram, error) {
	b := graph.New()
	drop := graph.Drop{Rate: dropout}
	if dropout > 0 {
		drop.Seed = b.Input(1, 1)
	}
	loss, parts := buildLoss(b, net, boards, drop)
	var plan *graph.Plan
	var err error
	if learn {
		plan, err = b.PlanTraining(loss, parts...)
	} else {
		plan, err = b.Plan(append([]graph.Value{loss}, parts...)...)
	}
	if err != nil {
		return nil, err
	}
	program, err := session.Compile(plan)
	return &lossProgram{net, program, boards, dropout > 0}, err
}

func (p *lossProgram) run(ctx context.Context, examples []example, step train.Step) (loss float64, parts train.Metrics, err error) {
	if ctx.Err() != nil {
		return 0, nil, ctx.Err()
	}
	parts = train.Metrics{}
	err = p.program.Run((len(examples)+p.boards-1)/p.boards, func(run int, inputs [][]float32) {
		for _, in := range inputs {
			clear(in)
		}
		if p.seeded {
			inputs[0][0], inputs = float32(step.Rand(-2-run).IntN(1<<24)), inputs[1:]
		}
		part := examples[run*p.boards : min(len(examples), (run+1)*p.boards)]
		eachBoard(len(part), func(slot int) { p.encode(inputs, slot, part[slot]) })
	}, func(_ int, outputs [][]float32) {
		loss += float64(outputs[0][0])
		for i, part := range outputs[1:] {
			parts[lossParts[i]] += float64(part[0])
		}
	})
	return loss, parts, err
}

func (p *lossProgram) encode(inputs [][]float32, slot int, e example) {
	p.net.Encode(inputs, slot, e.Position)
	targets, cells := inputs[2:], p.net.Cells()
	for cell, t := range e.tiles {
		if e.Grid[cell] == sokoban.Masked {
			targets[0][(slot*cells+cell)*network.NumTiles+int(t)] = e.weight
		}
	}
	for _, s := range e.spots {
		targets[1][(slot*int(network.NumPieces)+int(s.Piece))*cells+s.Cell] = e.weight
	}
}
