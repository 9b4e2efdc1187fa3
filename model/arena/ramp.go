package arena

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// Episodes is the number of levels in a ramp.
const Episodes = 100

// rampTiers is the benchmark's table. A band holds the least and the most
// moves that a level's shortest solution may have.
var rampTiers = []struct {
	levels, crates      int
	density             float64
	firstBand, lastBand [2]float64
}{
	{25, 1, 0.10, [2]float64{4, 8}, [2]float64{14, 20}},
	{25, 2, 0.12, [2]float64{9, 14}, [2]float64{22, 30}},
	{30, 3, 0.14, [2]float64{13, 18}, [2]float64{28, 38}},
	{20, 4, 0.18, [2]float64{17, 23}, [2]float64{34, 46}},
}

// Ramp makes the benchmark's 100 levels from a seed, which may be any text.
// Published rounds are verified with it, so its output must never change.
func Ramp(ctx context.Context, seed string) (Set, error) {
	set := make(Set, Episodes)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	start := 0
	for _, tier := range rampTiers {
		for k := range tier.levels {
			index := start + k
			edge := func(side int) int {
				slide := (tier.lastBand[side] - tier.firstBand[side]) * float64(k) / float64(tier.levels-1)
				return int(math.RoundToEven(tier.firstBand[side] + slide))
			}
			group.Go(func() error {
				dice := newDice("level", seed, index)
				least, most := edge(0), edge(1)
				var w wave
				for ctx.Err() == nil {
					p := dice.position(Size, tier.crates, tier.density)
					if moves, ok := w.shortest(p, most); ok && moves >= least {
						set[index] = plainLevel(p, moves)
						return nil
					}
				}
				return ctx.Err()
			})
		}
		start += tier.levels
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return set, nil
}

// dice draws from nothing but ChaCha8's specified stream, so that a seed means
// the same under every Go release and one level tells nothing of another.
type dice struct{ stream *rand.ChaCha8 }

func newDice(purpose, seed string, index int) dice {
	return dice{rand.NewChaCha8(sha256.Sum256(fmt.Appendf(nil, "unmask arena 1/%s/%d/%s", purpose, index, seed)))}
}

func (d dice) below(n int) int       { return int(d.stream.Uint64() % uint64(n)) }
func (d dice) chance(p float64) bool { return float64(d.stream.Uint64()>>11) < p*(1<<53) }

// pick chooses n distinct cells.
func (d dice) pick(from cells, n int) (picked cells) {
	for range n {
		rest := from &^ picked
		picked |= rest.nth(d.below(rest.count()))
	}
	return picked
}

// position scatters walls, and puts each piece on a free cell of its own.
func (d dice) position(side, crates int, density float64) position {
	p := position{side: side}
	for p.floor.count() <= 2*crates {
		p.floor = 0
		for cell := range interior(side).each() {
			if !d.chance(density) {
				p.floor |= cell
			}
		}
	}
	p.goals = d.pick(p.floor, crates)
	p.crates = d.pick(p.floor&^p.goals, crates)
	p.player = d.pick(p.floor&^p.goals&^p.crates, 1)
	return p
}
