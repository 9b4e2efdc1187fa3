// Package request says what levels to make. Every generator takes the same Request.
package request

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"unmask/model/diffusion"
	"unmask/model/sokoban"
	"unmask/model/sokoban/generate/style"
	"unmask/model/sokoban/level"
)

// Request, with an index, decides a level. Whatever is left zero is up to the generator.
// A field with an "option" tag is one that only some generators take; the tag is its flag's name.
// The JSON is stored in levels' origins and in the window's settings.
type Request struct {
	// Model is a shipped name, a file or a run folder.
	Model    string             `json:"-"`
	Seed     uint64             `json:"-"`
	Ordering diffusion.Ordering `json:"order,omitempty"`
	// MinPushes and MinMoves are bounds on the fewest that solve a level.
	MinPushes int `json:"min_pushes,omitempty"`
	MinMoves  int `json:"min_moves,omitempty"`
	// Unlike are boards of which no near-twin is wanted.
	Unlike []sokoban.Board `json:"-"`

	// From is the rows of a board to complete, with ? for each cell to fill.
	// No other cell changes, unless there is a Variation or a Change.
	From []string `json:"from,omitempty"`
	// Variation is the chance, up to 1, that each cell of From is drawn again.
	Variation float64 `json:"variation,omitempty"`
	// Locked lists the cells of From that stay as they are.
	Locked []int  `json:"locked,omitempty"`
	Change Change `json:"change,omitempty" option:"change"`
	// Changes is the most cells that deepening may change.
	Changes int `json:"changes,omitempty" option:"changes"`

	// Width and Height are limits, and count the outer wall.
	Width  int   `json:"width,omitempty" option:"size"`
	Height int   `json:"height,omitempty" option:"size"`
	Boxes  int   `json:"boxes,omitempty" option:"boxes"`
	Depth  Depth `json:"depth,omitzero" option:"depth"`
	// Difficulty asks for levels by their rating, in place of their depth.
	Difficulty Range `json:"difficulty,omitzero" option:"difficulty"`
	// Rising, if above 0, makes level i that of a pack of so many levels, which rises through Difficulty.
	Rising   int              `json:"rising,omitempty" option:"rising"`
	Symmetry style.Symmetry   `json:"symmetry,omitempty" option:"symmetry"`
	Goals    style.GoalLayout `json:"goals,omitempty" option:"goals"`
	Room     style.Room       `json:"room,omitempty" option:"room"`
	// Like is a pack whose look, sizes and depths a generator learns when it is opened.
	Like []sokoban.Board `json:"-" option:"like"`
	// OnGoals is the most boxes that may start on goals.
	OnGoals *int `json:"on_goals,omitempty" option:"on-goals"`
	// Budget is the most rooms to evaluate for one level. With 0, a request gets more the nearer it comes.
	Budget int     `json:"budget,omitempty" option:"budget"`
	Draft  Drafter `json:"draft,omitempty" option:"draft"`

	// Raw keeps every board as it was drawn, solvable or not, and repeats too.
	Raw         bool     `json:"raw,omitempty" option:"raw"`
	Sampler     Sampler  `json:"sampler,omitempty" option:"sampler"`
	Temperature *float64 `json:"temperature,omitempty" option:"temperature"`
	// Steps is the number of network calls in the first pass.
	Steps     int `json:"steps,omitempty" option:"steps"`
	MaxPushes int `json:"max_pushes,omitempty" option:"max-pushes"`
	// Effort is the number of positions that the solver expands.
	MinEffort int `json:"min_effort,omitempty" option:"min-effort"`
	MaxEffort int `json:"max_effort,omitempty" option:"max-effort"`
	// Attempts bounds the draws for one verified level.
	Attempts int `json:"attempts,omitempty" option:"attempts"`
	// Distributions has samples keep theirs. It changes no board.
	Distributions bool `json:"-" option:"reveals"`
}

// ErrNoMore is the miss of a request that gives only levels which the run has had.
var ErrNoMore = errors.New("this request gives no more different levels: allow more room, more boxes or a wider range")

// Sampler is how much the model may go over its own work. None uses a solver.
type Sampler string

// The samplers.
const (
	Plain   Sampler = "plain"   // one pass, nothing corrected: the published protocol
	Refined Sampler = "refined" // piece counts enforced, and the model's second thoughts
	Fast    Sampler = "fast"    // much the same, with several cells to a call
)

// Samplers lists the samplers.
func Samplers() []Sampler { return []Sampler{Plain, Refined, Fast} }

// Drafter is what draws the rooms of a level to order.
type Drafter string

// The drafters.
const (
	ModelDrafter  Drafter = "model"
	RandomDrafter Drafter = "random"
)

// Drafters lists the drafters.
func Drafters() []Drafter { return []Drafter{ModelDrafter, RandomDrafter} }

// Change is what a request does with the level in its From.
type Change string

// The changes. All keep locked cells as they are, and the board's size.
const (
	Complete Change = ""        // fill the cells marked ?, and lock all others
	Deepen   Change = "deepen"  // change a few cells, so that the level is deeper
	Furnish  Change = "furnish" // keep the walls, and place goals, boxes, the player and, in an open hall, more walls
	Vary     Change = "vary"    // draw a share of the cells again, and climb back to the level's depth
)

// Of restores the request that made a level.
func Of(o level.Origin) (Request, error) {
	r := Request{Model: o.Model, Seed: o.Seed}
	if len(o.Settings) == 0 {
		return r, nil
	}
	if err := json.Unmarshal(o.Settings, &r); err != nil {
		return r, fmt.Errorf("the level's settings cannot be read: %w", err)
	}
	return r, nil
}

// Style is the look that is asked for.
func (r Request) Style() style.Style {
	return style.Style{Symmetry: r.Symmetry, Goals: r.Goals, Room: r.Room}
}

// Options names the options that are set.
func (r Request) Options() (names []string) {
	for field, value := range reflect.ValueOf(r).Fields() {
		if name := field.Tag.Get("option"); name != "" && !value.IsZero() {
			names = append(names, name)
		}
	}
	return names
}

// Only clears all options but those named.
func (r Request) Only(names []string) Request {
	for field, value := range reflect.ValueOf(&r).Elem().Fields() {
		if name := field.Tag.Get("option"); name != "" && !slices.Contains(names, name) {
			value.SetZero()
		}
	}
	return r
}
