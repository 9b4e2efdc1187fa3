package roomnet

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"unmask/model/diffusion"
	"unmask/model/nn/graph"
	"unmask/model/nn/runner"
	"unmask/model/sokoban"
)

// Drafter asks a network about one room at a time, for one goroutine.
// The zero Drafter has no network, and draws by chance.
type Drafter struct {
	net      *Net
	session  graph.Session
	programs map[shape]runner.Program
	// recent are the last few, newest first, since the same is often asked again.
	recent []answer
	// Cells counts those that the network has read: a measure of work that is the same on every machine.
	Cells int
	// Err is the first failure. What is drawn or said after it means nothing.
	Err error
}

// answer is the network's logits for a question.
type answer struct {
	room          sokoban.Board
	condition     Condition
	tiles, pieces []float32
}

const recentAnswers = 8

// NewDrafter asks the weights that a session holds at the time of each call.
func NewDrafter(n *Net, session graph.Session) *Drafter {
	return &Drafter{net: n, session: session, programs: map[shape]runner.Program{}}
}

// Reset forgets the answers, and zeroes Cells and Err. Call it when the weights have changed.
func (d *Drafter) Reset() {
	d.recent = nil
	d.Cells = 0
	d.Err = nil
}

func (d *Drafter) predict(b sokoban.Board, condition Condition) answer {
	s := shapeOf(b.Width, b.Height)
	if d.net == nil {
		d.Cells += s.cells() / 20
		return answer{tiles: byChance(b, condition)}
	}
	if i := slices.IndexFunc(d.recent, func(a answer) bool { return a.condition == condition && a.room.Equal(b) }); i >= 0 {
		return d.recent[i]
	}
	d.Cells += s.cells()
	a := answer{b.Clone(), condition, make([]float32, s.cells()*numTokens), make([]float32, s.cells()*numPieces)}
	d.Err = cmp.Or(d.Err, d.ask(s, a))
	d.recent = slices.Insert(d.recent[:min(len(d.recent), recentAnswers-1)], 0, a)
	return a
}

// ask fills in an answer's logits.
func (d *Drafter) ask(s shape, a answer) error {
	if _, compiled := d.programs[s]; !compiled {
		g := graph.New()
		c := runner.Compiler{Session: d.session}
		heads := d.net.forward(g, s, 1, graph.Drop{}).Last
		program := c.Forward(runner.Graph{Builder: g, Boards: 1, Outputs: []graph.Value{heads.Tiles, heads.Pieces}})
		if c.Err != nil {
			return c.Err
		}
		d.programs[s] = program
	}
	_, err := d.programs[s].Run(1, func(_ int, in [][]float32) { d.net.encode(in, a.room, a.condition) }, func(_ int, out [][]float32) {
		copy(a.tiles, out[0])
		copy(a.pieces, out[1])
	})
	return err
}

// byChance gives logits that know nothing of Sokoban: a cell tends to be what its
// neighbours are, and a room to have a few cells of floor for each box.
func byChance(b sokoban.Board, condition Condition) []float32 {
	s := shapeOf(b.Width, b.Height)
	logits := make([]float32, s.cells()*numTokens)
	count := b.Count()
	wanted := float64(10+4*condition.Boxes) - float64(count.Open-count.Masked)
	share := min(0.75, max(0.4, wanted/float64(max(1, count.Masked))))
	prior := math.Log((1 - share) / share)
	for _, cell := range inner(b) {
		wallOdds := prior
		for way := range sokoban.Direction(4) {
			switch b.Tiles[b.Neighbour(cell, way)] {
			case sokoban.Wall:
				wallOdds += 0.3
			case sokoban.Masked:
			default:
				wallOdds -= 0.3
			}
		}
		copy(logits[s.place(b, cell)*numTokens:], []float32{float32(wallOdds), 0, -2})
	}
	return logits
}

// Sampling says how masked cells are revealed.
type Sampling struct {
	Ordering    diffusion.Ordering // "" is random
	Temperature float64
	Steps       int // the most calls of the network
}

// Reveal is the drawing of one cell.
type Reveal = diffusion.Reveal[sokoban.Tile]

// Draw fills a room's masked cells in place with wall, floor and goals, so that it has a goal for
// each box if the cells allow that. The room's border must be wall, and its masks keep to condition.Transform.
func (d *Drafter) Draw(room sokoban.Board, condition Condition, how Sampling, rng *rand.Rand) (reveals []Reveal) {
	var orbits [][]int // the sampler has one cell for each
	for _, cell := range room.Where(func(t sokoban.Tile) bool { return t == sokoban.Masked }) {
		if orbit := condition.Transform.Orbit(room, cell); cell == slices.Min(orbit) {
			orbits = append(orbits, orbit)
		}
	}
	grid := slices.Repeat([]token{masked}, len(orbits))
	wanted := condition.Boxes - room.Count().Goals
	left := func() (goals, cells int) {
		goals = wanted
		for i, t := range grid {
			switch t {
			case goal:
				goals -= len(orbits[i])
			case masked:
				cells += len(orbits[i])
			}
		}
		return goals, cells
	}
	lay := func() {
		for i, t := range grid {
			for _, cell := range orbits[i] {
				room.Tiles[cell] = tiles[t]
			}
		}
	}
	sampler := diffusion.Sampler[token]{
		Mask: masked, Ordering: cmp.Or(how.Ordering, diffusion.Random), Temperature: how.Temperature, Steps: how.Steps,
		Allow: func(_ []token, i int, t token) bool {
			goals, cells := left()
			if t == goal {
				return len(orbits[i]) <= goals
			}
			return cells-len(orbits[i]) >= goals && (t == floor || !condition.KeepWalls)
		},
	}
	s := shapeOf(room.Width, room.Height)
	logits := make([]float32, len(orbits)*numTokens)
	trace, err := sampler.Unmask(grid, rng, func([]token) ([]float32, error) {
		lay()
		a := d.predict(room, condition)
		clear(logits)
		for i, orbit := range orbits {
			for _, cell := range orbit {
				for t, z := range a.tiles[s.place(room, cell)*numTokens:][:numTokens] {
					logits[i*numTokens+t] += z / float32(len(orbit))
				}
			}
		}
		goals, _ := left()
		expectGoals(logits, grid, orbits, goals, how.Temperature)
		return logits, nil
	})
	d.Err = cmp.Or(d.Err, err)
	lay()
	for _, r := range trace {
		for _, cell := range orbits[r.Cell] {
			reveals = append(reveals, Reveal{Step: r.Step, Cell: cell, Token: tiles[r.Token], Probability: r.Probability})
		}
	}
	return reveals
}

// expectGoals shifts the goals' logits until the masked cells are expected to get so many.
// Otherwise the last cells to be revealed would have to take the rest, wherever they lie.
func expectGoals(logits []float32, grid []token, orbits [][]int, goals int, temperature float64) {
	if goals <= 0 {
		return
	}
	var p [numTokens]float64
	for range 2 {
		expected := 1e-9
		for i, t := range grid {
			if t == masked {
				diffusion.Softmax(p[:], logits[i*numTokens:][:numTokens], temperature)
				expected += p[goal] * float64(len(orbits[i]))
			}
		}
		shift := float32(temperature * math.Log(float64(goals)/expected))
		for i := range grid {
			logits[i*numTokens+int(goal)] += shift
		}
	}
}

// Start is where the network would start a whole room's pieces, given the boxes that are on it.
type Start struct {
	// Box is, for each cell, the log of the odds that one of the other boxes starts there.
	Box []float32
	// Player is, for each cell, the log of the odds that the player does.
	Player []float32
}

// Start asks the start head. Without one that was trained, all cells are alike.
func (d *Drafter) Start(room sokoban.Board, condition Condition) Start {
	start := Start{make([]float32, len(room.Tiles)), slices.Repeat([]float32{float32(math.Inf(-1))}, len(room.Tiles))}
	s := shapeOf(room.Width, room.Height)
	logits := make([]float32, s.cells()*numPieces)
	if d.net != nil && d.net.Learned.Examples != nil {
		logits = d.predict(room, condition).pieces
	}
	for _, cell := range inner(room) {
		z := logits[s.place(room, cell)*numPieces:]
		start.Box[cell] = z[boxPiece] - max(z[noPiece], z[playerPiece])
		if room.Tiles[cell] != sokoban.Wall {
			start.Player[cell] = z[playerPiece] - z[noPiece]
		}
	}
	return start
}

// Surprisal is, for each cell of a whole room, minus the log of the chance that the network
// would draw it so. It masks a quarter of the cells at a time, no two of which touch.
func (d *Drafter) Surprisal(room sokoban.Board, condition Condition) []float64 {
	surprisal := make([]float64, len(room.Tiles))
	if d.net == nil {
		return surprisal
	}
	condition.KeepWalls = false
	s := shapeOf(room.Width, room.Height)
	var p [numTokens]float64
	for quarter := range 4 {
		cells := slices.DeleteFunc(inner(room), func(cell int) bool {
			first := slices.Min(condition.Transform.Orbit(room, cell))
			return first/room.Width%2*2+first%room.Width%2 != quarter
		})
		a := d.predict(room.With(sokoban.Masked, cells...), condition)
		for _, cell := range cells {
			diffusion.Softmax(p[:], a.tiles[s.place(room, cell)*numTokens:][:numTokens], 1)
			surprisal[cell] = -math.Log(p[tokenOf(room.Tiles[cell])] + 1e-9)
		}
	}
	return surprisal
}

// Patch lists the cells inside a board's border of a rectangle that covers a cell, placed by chance.
func Patch(b sokoban.Board, cell, width, height int, rng *rand.Rand) (cells []int) {
	top := cell/b.Width - rng.IntN(height)
	left := cell%b.Width - rng.IntN(width)
	for row := max(1, top); row < min(b.Height-1, top+height); row++ {
		for col := max(1, left); col < min(b.Width-1, left+width); col++ {
			cells = append(cells, row*b.Width+col)
		}
	}
	return cells
}
