// Package runner packs boards into batches and runs plans on them. Its callers
// write the inputs of one board, and read the outputs of one board.
package runner

import (
	"cmp"

	"unmask/model/nn/graph"
)

// Graph is a network built for a number of boards, each with an equal and
// consecutive part of every input and output.
type Graph struct {
	*graph.Builder
	Boards  int
	Outputs []graph.Value

	// Loss, if set, and its Terms are 1×1: sums over the boards.
	Loss  graph.Value
	Terms []Term
}

// Term is a figure to report beside a loss. Terms of one name are added.
type Term struct {
	Name string
	Sum  graph.Value
}

// sums lists the loss, if there is one, and its terms.
func (g Graph) sums() []Term {
	if g.Loss.Len() == 0 {
		return nil
	}
	return append([]Term{{"", g.Loss}}, g.Terms...)
}

func (g Graph) results() (values []graph.Value) {
	for _, t := range g.sums() {
		values = append(values, t.Sum)
	}
	return append(values, g.Outputs...)
}

// Plan plans the forward pass.
func (g Graph) Plan() (*graph.Plan, error) { return g.Builder.Plan(g.results()...) }

// Compiler makes programs on a session. After a failure it makes no more, so Err
// needs checking only once.
type Compiler struct {
	Session graph.Session
	Err     error
}

// Forward compiles the forward pass.
func (c *Compiler) Forward(g Graph) Program { return c.Copies(g, 1)[0] }

// Copies is Forward for n threads, which share one plan.
func (c *Compiler) Copies(g Graph, n int) (programs []Program) {
	plan, err := g.Plan()
	for range n {
		programs = append(programs, c.compile(g, plan, err))
	}
	return programs
}

// Training compiles a program that also adds the loss's gradient to the session's.
// Call it once on a graph.
func (c *Compiler) Training(g Graph) Program {
	plan, err := g.PlanTraining(g.Loss, g.results()[1:]...)
	return c.compile(g, plan, err)
}

func (c *Compiler) compile(g Graph, plan *graph.Plan, err error) Program {
	p := Program{Boards: g.Boards, sums: g.sums()}
	c.Err = cmp.Or(c.Err, err)
	if c.Err == nil {
		p.program, c.Err = c.Session.Compile(plan)
	}
	return p
}

// Most is the most boards of so many cells that suit one run.
func Most(c graph.Capacity, cells int) int { return max(1, c.Rows/cells) }

// Dividing is Most for a batch that has to fill every run.
func Dividing(c graph.Capacity, cells, batch int) int {
	n := min(batch, Most(c, cells))
	for batch%n != 0 {
		n--
	}
	return n
}
