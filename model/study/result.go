package study

import (
	"cmp"
	"context"
	"slices"

	"unmask/model/files/table"
	"unmask/model/nn/modelfile"
	"unmask/model/stats"
	"unmask/model/train"
)

// Shown is how many boards of each sample are kept to look at.
const Shown = 8

// Result is a study's figures so far.
type Result struct {
	Study Study // with its defaults filled in
	Rows  []Row
	// Baselines are measured as the rows are, and have no choices.
	Baselines []Row
	// Yardsticks are the published figures that match some row, then the corpus's.
	Yardsticks []Row
	// Headline is the puzzle's, with the measures that options add.
	Headline []string
	// Corpus is set where samples are measured against real levels.
	Corpus *Corpus
	// Detail is what the puzzle keeps for charts of its own.
	Detail any

	settings []table.Setting // those that only the puzzle knows
	notes    []string
	closers  []func()
}

// Corpus is the real levels, as a chart shows them beside each row's Counts.
type Corpus struct {
	Name, Tile string
	Counts     stats.Histogram // how many levels have each number of the tile
}

// Row is one sample.
type Row struct {
	Label   string
	Choices Choices
	Place   []int // for each varied axis, which of its values this is
	// N boards have been measured, of Total.
	N, Total            int
	Replicates          int // how many samples of N boards the figures are means of, if several
	Measures, Published []stats.Measure
	Notes               []string
	Boards              []train.Sample     // the first few
	Training            modelfile.Training // of the model, if there is one
	Cost                Cost               // of that training
	// Counts and Curve set the sample against a Corpus: its counts of the tile, and its divergence by size.
	Counts stats.Histogram
	Curve  []stats.JSDPoint
	// Fields join the row's JSON, and Detail is for the puzzle's own charts.
	Fields map[string]any
	Detail any

	trial Trial
}

// Samples lists all that is measured: the rows, then the baselines.
func (r *Result) Samples() []Row { return slices.Concat(r.Rows, r.Baselines) }

// Progress counts the boards measured, and all that will be.
func (r *Result) Progress() (done, total int) {
	for _, row := range r.Samples() {
		done += row.N
		total += row.Total
	}
	return done, total
}

// Open starts every row's trial, so that a bad model is refused before any work. It is for open to set the row's Total.
func (r *Result) Open(ctx context.Context, open func(*Row) (Trial, error)) (err error) {
	for i := range r.Rows {
		row := &r.Rows[i]
		row.trial, err = open(row)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		row.trial.Summarise(row)
	}
	return nil
}

// AddBaseline, after Open, adds a sample as large as the first row's, or of most things if that is fewer.
func (r *Result) AddBaseline(label string, most int, t Trial) {
	row := Row{Label: label, Total: min(r.Rows[0].Total, most), trial: t}
	t.Summarise(&row)
	r.Baselines = append(r.Baselines, row)
}

// AddPublished, after Open, gives each row the figures that a paper reports for a sample like it, by key.
func (r *Result) AddPublished(reported func(Row) (label string, values map[string]float64)) {
	for i, row := range r.Rows {
		label, values := reported(row)
		for _, m := range row.Measures {
			if value, given := values[m.Key]; given {
				m.Estimate = stats.Exactly(value)
				r.Rows[i].Published = append(r.Rows[i].Published, m)
			}
		}
		if values != nil && !slices.ContainsFunc(r.Yardsticks, func(other Row) bool { return other.Label == label }) {
			r.Yardsticks = append(r.Yardsticks, Row{Label: label, Measures: r.Rows[i].Published})
		}
	}
}

// Defer has something released when the study ends.
func (r *Result) Defer(release func()) { r.closers = append(r.closers, release) }
