package device

import (
	"math"
	"time"

	"unmask/model/nn/conform"
	"unmask/model/nn/graph"
	"unmask/model/nn/nets"
)

const (
	timedSide = 10
	// timedSpan is how long one batch size is timed, and longRound the round
	// after which the batch stops growing.
	timedSpan, longRound = 100 * time.Millisecond, 25 * time.Millisecond
)

// boardsPerSecond times a small generator's forward pass. The batch grows from
// one board, so that a very slow device is found out as soon as a fast one.
func boardsPerSecond(device graph.Device, progress func()) (best float64, err error) {
	capacity := device.Capacity()
	most := max(1, capacity.Rows/(timedSide*timedSide))
	for boards := 1; ; boards = min(8*boards, most) {
		round, err := fastestRound(device, boards, capacity.Programs)
		if err != nil {
			return 0, err
		}
		progress()
		best = max(best, float64(boards*capacity.Programs)/round.Seconds())
		if boards == most || round > longRound {
			return best, nil
		}
	}
}

// fastestRound is the least disturbed of several, since other programs may be busy.
func fastestRound(device graph.Device, boards, runs int) (time.Duration, error) {
	const features, tiles, pieces = 8, 8, 4
	b := graph.New()
	net := nets.Gated{Channels: 64, Blocks: 8}
	out := net.Forward(b, b.Input(boards*timedSide*timedSide, features), b.Input(boards, features), timedSide, timedSide, tiles, pieces)
	plan, err := b.Plan(out.Last.Tiles)
	if err != nil {
		return 0, err
	}
	fastest := time.Duration(math.MaxInt64)
	err = graph.Using(device, plan, func(_ graph.Session, program graph.Program) error {
		ignore := func(int, [][]float32) {}
		err := program.Run(runs, conform.Feed, ignore) // this may build kernels, and its inputs stay
		for spent := time.Duration(0); err == nil && spent < timedSpan; {
			start := time.Now()
			err = program.Run(runs, ignore, ignore)
			round := max(time.Since(start), 100*time.Microsecond) // Windows' clock can read 0
			fastest = min(fastest, round)
			spent += round
		}
		return err
	})
	return fastest, err
}
