package tiles

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"strconv"
	"strings"

	"unmask/model/diffusion"
	"unmask/model/internal/parallel"
	"unmask/model/internal/valid"
	"unmask/model/nn/graph"
	"unmask/model/nn/modelfile"
	"unmask/model/nn/runner"
)

// DefaultSteps is how many calls of the network draw a level, whatever its size.
const DefaultSteps = 100

// Request says what levels to make. Its zero values are the defaults.
type Request struct {
	Seed uint64
	// Width and Height default to the sketch's, or else to the examples' usual size.
	Width, Height int
	// Sketch, if it has cells, is completed: only its masked cells change.
	Sketch Grid
	// Counts fix how many of a symbol there are, as "M=1". "M=any" frees a count that is kept by default.
	Counts      []string
	Ordering    diffusion.Ordering
	Temperature *float64
	Steps       int
	// Raw leaves the network alone: no count is kept by default, and any symbols may be neighbours.
	Raw bool
}

// Generator draws grids of symbols. The generate command and the Tiles view serve any puzzle that has one.
type Generator interface {
	Alphabet() Alphabet
	// Generate makes levels start to start+n−1, and gives them to emit in order.
	// A level depends only on the model, the request and its index.
	Generate(ctx context.Context, device graph.Device, r Request, start, n int, emit func(index int, g Grid) error) error
}

// Model is a trained network.
type Model struct {
	Game
	File    *modelfile.Model
	net     *network
	weights []graph.Tensor
}

// Open reads a model file, or the folder of a run.
func Open(name string) (*Model, error) {
	file, err := modelfile.Open(name, modelfile.Tiles)
	if err != nil {
		return nil, err
	}
	net, weights, err := modelfile.Build(file, openNetwork)
	if err != nil {
		return nil, err
	}
	return &Model{net.Game, file, net, weights}, nil
}

// Redrawing is a sketch that keeps the locked cells of a level, which may be in another alphabet.
func (a Alphabet) Redrawing(g Grid, from Alphabet, locked []bool) (Grid, error) {
	sketch := Blank(g.Width, g.Height)
	for cell, kept := range locked {
		if kept {
			sketch.Cells[cell] = g.Cells[cell]
		}
	}
	if sketch.Count(Mask) == 0 {
		return sketch, errors.New("every cell is locked: unlock those that are to be drawn again")
	}
	return a.Translate(sketch, from)
}

// OpenGenerator is Open, for the table of puzzles.
func OpenGenerator(name string) (Generator, error) { return Open(name) }

// Alphabet implements Generator, as does Generate.
func (m *Model) Alphabet() Alphabet { return m.Game.Alphabet }

func (m *Model) Generate(ctx context.Context, device graph.Device, r Request, start, n int, emit func(index int, g Grid) error) error {
	p, err := m.net.plan(r)
	if err := cmp.Or(err, valid.Within("the number of levels", n, 1, 1e9), valid.Within("the first index", start, 0, 1e9)); err != nil {
		return err
	}
	session, err := device.Load(m.weights)
	if err != nil {
		return err
	}
	defer session.Close()
	threads := min(n, device.Capacity().Programs)
	c := runner.Compiler{Session: session}
	idle := make(chan runner.Program, threads)
	for _, program := range c.Copies(m.net.predicting(p.Sketch.Width, p.Sketch.Height), threads) {
		idle <- program
	}
	if c.Err != nil {
		return c.Err
	}
	return parallel.Each(ctx, n, threads, func(ctx context.Context, i int) (Grid, error) {
		program := <-idle
		defer func() { idle <- program }()
		return p.draw(ctx, program, start+i)
	}, func(i int, g Grid) error { return emit(start+i, g) })
}

// A plan is a request that has been checked, with its defaults filled in.
type plan struct {
	Request
	net    *network
	counts map[Token]int
}

func (n *network) plan(r Request) (*plan, error) {
	width, height := cmp.Or(r.Width, r.Sketch.Width, n.Game.Width), cmp.Or(r.Height, r.Sketch.Height, n.Game.Height)
	r.Ordering = cmp.Or(r.Ordering, diffusion.Random)
	r.Temperature = cmp.Or(r.Temperature, new(1.0))
	r.Steps = cmp.Or(r.Steps, DefaultSteps)
	err := cmp.Or(
		valid.Within("the width", width, MinSide, MaxSide),
		valid.Within("the height", height, MinSide, MaxSide),
		valid.Within("the number of cells", width*height, 0, MaxCells),
		valid.Within("the temperature", *r.Temperature, 0, 100),
		valid.Within("the number of steps", r.Steps, 1, MaxCells),
		r.Ordering.Check(),
	)
	switch {
	case err != nil:
		return nil, err
	case r.Sketch.Cells == nil:
		r.Sketch = Blank(width, height)
	case r.Sketch.Width != width || r.Sketch.Height != height:
		return nil, fmt.Errorf("the sketch is %d×%d, not %d×%d", r.Sketch.Width, r.Sketch.Height, width, height)
	}
	p := &plan{Request: r, net: n, counts: map[Token]int{}}
	return p, p.settleCounts()
}

// few is the most of a symbol that is taken for a rule of the game, such as one player. A greater
// count in examples of one size may only be the length of a border, and is kept only at that size.
const few = 8

func (p *plan) settleCounts() error {
	game := &p.net.Game
	var named set
	for _, text := range p.Counts {
		at := strings.LastIndex(text, "=")
		free := text[at+1:] == "any"
		count, err := strconv.Atoi(text[at+1:])
		isCount := err == nil && count >= 0 && count <= MaxCells
		if at < 1 || !free && !isCount {
			return fmt.Errorf("a count is SYMBOL=NUMBER or SYMBOL=any, not %q", text)
		}
		t, err := game.Token(text[:at])
		if err != nil {
			return err
		}
		named |= only(t)
		delete(p.counts, t)
		if !free {
			p.counts[t] = count
		}
	}
	if err := p.checkCounts(p.counts); err != nil || p.Raw {
		return err
	}
	// A default gives way to the request. The rarest symbols come first.
	usualSize := p.Sketch.Width == game.Width && p.Sketch.Height == game.Height
	for i := range game.Symbols {
		t := Token(len(game.Symbols) - 1 - i)
		count, kept := game.Kept[t]
		mayBeBorder := count > few && game.OneSize && !usualSize
		if !kept || named.has(t) || mayBeBorder {
			continue
		}
		more := maps.Clone(p.counts)
		more[t] = max(count, p.Sketch.Count(t))
		if p.checkCounts(more) == nil {
			p.counts = more
		}
	}
	return nil
}

func (p *plan) checkCounts(counts map[Token]int) error {
	due := 0
	for t, count := range counts {
		given := p.Sketch.Count(t)
		if given > count {
			return fmt.Errorf("the sketch already has %d of %s, which is more than %d", given, p.net.Game.Name(t), count)
		}
		due += count - given
	}
	switch room := p.Sketch.Count(Mask); {
	case due > room:
		return fmt.Errorf("the counts need %d cells, and there are %d to fill", due, room)
	case due < room && len(counts) == len(p.net.Game.Symbols):
		return errors.New("every symbol has a count, and together they do not fill the level")
	}
	return nil
}

// mendings is how often the cells around a clash are drawn again, each time further out.
const mendings = 8

func (p *plan) draw(ctx context.Context, program runner.Program, index int) (Grid, error) {
	rng := diffusion.Stream(p.Seed, uint64(index))
	g := p.Sketch.Clone()
	if err := p.fill(ctx, program, g, p.Steps, rng); err != nil || p.Raw {
		return g, err
	}
	clashes := p.net.Game.clashes(g, p.Sketch)
	for radius := 1; radius <= mendings && len(clashes) > 0; radius++ {
		again := g.Clone()
		for _, cell := range clashes {
			x, y := cell%g.Width, cell/g.Width
			first := max(0, y-radius)*g.Width + max(0, x-radius)
			last := min(g.Height-1, y+radius)*g.Width + min(g.Width-1, x+radius)
			for near := range g.Between(first, last) {
				again.Cells[near] = p.Sketch.Cells[near]
			}
		}
		if err := p.fill(ctx, program, again, 1+p.Steps/4, rng); err != nil {
			return g, err
		}
		if fewer := p.net.Game.clashes(again, p.Sketch); len(fewer) <= len(clashes) {
			g = again
			clashes = fewer
		}
	}
	return g, nil
}

// fill reveals the masked cells of a grid, in place. Rare counted symbols
// come first, so that the rest is drawn around them and cannot crowd them out.
func (p *plan) fill(ctx context.Context, program runner.Program, g Grid, steps int, rng *rand.Rand) error {
	r := newRules(p, g)
	logits := make([]float32, len(g.Cells)*len(p.net.Game.Symbols))
	predict := func() error {
		_, err := program.Run(1,
			func(_ int, in [][]float32) { p.net.encode(in, g.Width, g, [sides]int{}) },
			func(_ int, out [][]float32) { copy(logits, out[0]) })
		return cmp.Or(err, ctx.Err())
	}
	for t := range r.rare().all {
		perCall := 1 + r.left[t]/steps
		for i := range r.left[t] {
			if i%perCall == 0 {
				if err := predict(); err != nil {
					return err
				}
			}
			r.place(t, logits, rng)
		}
	}
	sampler := diffusion.Sampler[Token]{
		Mask: Mask, Ordering: p.Ordering, Temperature: *p.Temperature, Steps: steps,
		Allow: r.allow, Revealed: r.revealed,
	}
	_, err := sampler.Unmask(g.Cells, rng, func([]Token) ([]float32, error) {
		err := predict()
		r.steer(logits)
		return logits, err
	})
	return err
}
