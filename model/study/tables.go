package study

import (
	"cmp"
	"slices"
	"strconv"

	"unmask/model/files/table"
	"unmask/model/stats"
)

// Summary is a table to read: a header, then the headline figures of each row
// and each yardstick.
func (r *Result) Summary() [][]string {
	measures := slices.DeleteFunc(r.Measures(), func(m stats.Measure) bool { return !slices.Contains(r.Headline, m.Key) })
	for i, m := range measures {
		measures[i].Label = cmp.Or(r.Study.Puzzle.ShortLabels[m.Key], m.Label)
	}
	return r.texts(measures)
}

// Details is like Summary, with every figure, and a column for each row.
func (r *Result) Details() [][]string {
	texts := r.texts(r.Measures())
	turned := make([][]string, len(texts[0]))
	for i := range turned {
		for _, row := range texts {
			turned[i] = append(turned[i], row[i])
		}
	}
	return turned
}

func (r *Result) texts(measures []stats.Measure) [][]string {
	header := []string{"", "n"}
	for _, m := range measures {
		header = append(header, m.Label)
	}
	texts := [][]string{header}
	for i, row := range slices.Concat(r.Samples(), r.Yardsticks) {
		line := []string{row.Label, "–"}
		if i < len(r.Rows)+len(r.Baselines) {
			line[1] = strconv.Itoa(row.N)
		}
		for _, m := range measures {
			line = append(line, stats.Find(row.Measures, m.Key).String())
		}
		texts = append(texts, line)
	}
	return texts
}

// Measures names the figures that some row has, or all before any has one.
// Their values are the first row's.
func (r *Result) Measures() []stats.Measure {
	done, _ := r.Progress()
	return slices.DeleteFunc(slices.Clone(r.Rows[0].Measures), func(m stats.Measure) bool {
		return done > 0 && !slices.ContainsFunc(r.Rows, func(row Row) bool { return stats.Find(row.Measures, m.Key).Known() })
	})
}

// Table has every figure of each row and yardstick, with intervals, for a spreadsheet.
func (r *Result) Table() table.Table {
	t := table.Table{Columns: []string{"label", "source"}, Settings: r.Settings()}
	var values [][]string // of each varied axis
	for _, v := range r.Study.Vary {
		a, _ := r.Study.Puzzle.Axis(v.Axis)
		t.Columns = append(t.Columns, v.Axis)
		values = append(values, a.public(v.Values))
	}
	t.Columns = append(t.Columns, "n", "training_steps", "training_cpu_seconds")
	for _, m := range r.Rows[0].Measures {
		t.Columns = append(t.Columns, m.Key, m.Key+"_low", m.Key+"_high")
	}
	count := func(v float64) table.Cell {
		if v == 0 {
			return table.Cell{}
		}
		return table.Value(v)
	}
	for i, row := range slices.Concat(r.Samples(), r.Yardsticks) {
		cells := []table.Cell{table.Text(row.Label), table.Text("measured")}
		if i >= len(r.Rows)+len(r.Baselines) {
			cells[1] = table.Text("yardstick")
		} else if i >= len(r.Rows) {
			cells[1] = table.Text("baseline")
		}
		cells = append(cells, make([]table.Cell, len(values))...)
		for axis, at := range row.Place {
			cells[2+axis] = table.Text(values[axis][at])
		}
		cells = append(cells, count(float64(row.N)), count(row.Cost.Steps), count(row.Cost.CPUSeconds))
		for _, like := range r.Rows[0].Measures {
			m := stats.Find(row.Measures, like.Key)
			cells = append(cells, table.Value(m.Value), table.Value(m.Low), table.Value(m.High))
		}
		t.Rows = append(t.Rows, cells)
	}
	return t
}

// JSDTable has each row's divergence and floor by sample size.
func (r *Result) JSDTable() table.Table {
	t := table.Table{Columns: []string{"label", "n", "jsd", "jsd_floor"}, Settings: r.Settings()}
	for _, row := range r.Rows {
		for _, p := range row.Curve {
			t.Rows = append(t.Rows, []table.Cell{table.Text(row.Label), table.Value(float64(p.N)), table.Value(float64(p.JSD)), table.Value(float64(p.Floor))})
		}
	}
	return t
}

// JSDCurves is the first row's divergence by sample size, to read. It is empty without a Corpus.
func (r *Result) JSDCurves() [][]string {
	if r.Corpus == nil {
		return nil
	}
	texts := [][]string{{"Boards"}, {"3×3 JSD"}, {"Held-out floor"}}
	for _, p := range r.Rows[0].Curve {
		for i, text := range []string{strconv.Itoa(p.N), stats.Exactly(float64(p.JSD)).Format(4), stats.Exactly(float64(p.Floor)).Format(4)} {
			texts[i] = append(texts[i], text)
		}
	}
	return texts
}
