package arena

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"math"
	"math/rand/v2"

	"unmask/model/arena/pixel"
	"unmask/model/internal/parallel"
	"unmask/model/internal/valid"
)

// Episodes is the number of levels in a ramp.
const Episodes = 100

// MaxSplitLevels is the most levels that one split can be asked for.
const MaxSplitLevels = 5000

// rampTiers is the benchmark's table. The least and the most moves of a level's
// shortest solution slide, through a tier, from their first values to their last.
var rampTiers = []struct {
	levels, crates int
	density        float64
	least, most    [2]int
}{
	{25, 1, 0.10, [2]int{4, 14}, [2]int{8, 20}},
	{25, 2, 0.12, [2]int{9, 22}, [2]int{14, 30}},
	{30, 3, 0.14, [2]int{13, 28}, [2]int{18, 38}},
	{20, 4, 0.18, [2]int{17, 34}, [2]int{23, 46}},
}

// Ramp makes the benchmark's 100 levels from a seed, which may be any text.
// Published rounds are verified with it, so its output must never change.
func Ramp(ctx context.Context, seed string) (Set, error) {
	var ramp []recipe
	for _, tier := range rampTiers {
		for k := range tier.levels {
			slide := func(edge [2]int) int {
				return int(math.RoundToEven(float64(edge[0]) + float64((edge[1]-edge[0])*k)/float64(tier.levels-1)))
			}
			ramp = append(ramp, recipe{side: Size, crates: tier.crates, density: tier.density, least: slide(tier.least), most: slide(tier.most)})
		}
	}
	return generate(ctx, len(ramp), func(i int) (recipe, dice) { return ramp[i], newDice("level", seed, i) })
}

// SplitLevels makes n levels of each split, one split after another. A level
// depends only on its split, the seed and its index, and must never change.
func SplitLevels(ctx context.Context, seed string, n int, splits ...Split) (Set, error) {
	if n < 1 || n > MaxSplitLevels {
		return nil, fmt.Errorf("a split has from 1 to %d levels, not %d", MaxSplitLevels, n)
	}
	for _, split := range splits {
		if err := valid.OneOf("split", split, Splits()...); err != nil {
			return nil, err
		}
	}
	return generate(ctx, n*len(splits), func(i int) (recipe, dice) {
		r := splits[i/n].recipe()
		return r, newDice("split "+string(cmp.Or(r.boardsOf, r.split)), seed, i%n)
	})
}

// generate makes n levels on all cores. For each it draws positions until the recipe admits one.
func generate(ctx context.Context, n int, of func(i int) (recipe, dice)) (Set, error) {
	set := make(Set, n)
	return set, parallel.Each(ctx, n, 0, func(ctx context.Context, i int) (l Level, err error) {
		r, d := of(i)
		for w := new(wave); l.Optimal == 0 && ctx.Err() == nil; {
			p := d.position(r.side, r.crates, r.density)
			l = plainLevel(p, r.admits(w, p))
		}
		l.Split = r.split
		l.Budget = cmp.Or(r.budget, l.Budget)
		if r.themed {
			l.theme = d.theme()
		}
		return l, ctx.Err()
	}, func(i int, l Level) error {
		set[i] = l
		return nil
	})
}

// originalStates is where the original's search, which prunes only corners, gives
// a board of a split up. Without the same limit our large boards would be harder than its.
const originalStates = 200_000

// admits returns the fewest moves of a position that the recipe keeps, and otherwise 0.
func (r recipe) admits(w *wave, p position) (moves int) {
	switch {
	case r.split == "":
		moves = w.forward(p, p.live(), r.most, math.MaxInt)
	case r.unbounded:
		moves, _ = p.fewestMoves() // 0 with an error
	case w.forward(p, p.live(), r.most, originalStates) >= r.least && (!r.trap || p.trapped()): // the quick tests first
		moves = w.forward(p, p.floor&^p.corners(), r.most, originalStates)
	}
	if moves < r.least || moves > r.most {
		return 0
	}
	return moves
}

// trapped reports whether some first push leaves the level with no solution.
func (p position) trapped() bool {
	for p.player = range p.walks().each() {
		for a := range pixel.Action(pixel.Actions) {
			if next := p.after(a); next.crates != p.crates && next.dead() {
				return true
			}
		}
	}
	return false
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
